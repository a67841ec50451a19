"""The panes that cover the table: a page in its place, and the whole screen."""

from tui.panes.pane import Pane
from tui.text.lines import Drawing, centred, wrapped

LEAST_WIDTH, LEAST_HEIGHT = 70, 20


class PagePane(Pane):
    name = "page"

    def draw(self, width: int, height: int) -> Drawing:
        return self.state.page.draw(width, height) if self.state.page else Drawing([])

    def click(self, x: int, y: int) -> None:
        if page := self.state.focused_page:
            page.click(x, y)


class WholeScreenPane(PagePane):
    """A page that fills the screen, or a plea for more room."""

    name = "whole"

    def draw(self, width: int, height: int) -> Drawing:
        if not too_small(width, height):
            return super().draw(width, height)
        needed = f"mazectl needs {LEAST_WIDTH}×{LEAST_HEIGHT}, and is best from 80×24."
        text = f"This terminal is too small: {width}×{height}. {needed}"
        lines = [centred(line, width) for line in wrapped([(text, "warn")], width)]
        return Drawing([*[[]] * ((height - len(lines)) // 2), *lines])

    def click(self, x: int, y: int) -> None:
        pass


def too_small(width: int, height: int) -> bool:
    return width < LEAST_WIDTH or height < LEAST_HEIGHT
