"""The panes that cover the table: a page in its place, and the whole screen."""

from engine.wording.spans import Line
from tui.panes.pane import Pane
from tui.text.lines import Drawing, all_wrapped, centred

LEAST_WIDTH, LEAST_HEIGHT = 50, 16
CRAMPED_BELOW, _CRAMPED_HEIGHT = 70, 20


class PagePane(Pane):
    name = "page"
    padding = 1

    @property
    def has_focus(self) -> bool:
        return True

    def draw(self, width: int, height: int) -> Drawing:
        return self.state.page.draw(width, height) if self.state.page else Drawing([])

    def command_at(self, x: int, y: int) -> str:
        return page.command_at(x, y) if (page := self.state.focused_page) else ""

    def click(self, x: int, y: int) -> None:
        if page := self.state.focused_page:
            page.click(x, y)


class WholeScreenPane(PagePane):
    """A page that fills the screen, or a plea for more room."""

    name = "whole"
    is_framed = False

    def draw(self, width: int, height: int) -> Drawing:
        if not too_small(width, height):
            return super().draw(width, height)
        needed = f"mazectl needs {LEAST_WIDTH}×{LEAST_HEIGHT}, and is best from 80×24."
        notice: list[Line] = [
            [(f"This terminal is too small: {width}×{height}.", "strong warn")],
            [("Keys do nothing here, but ^C quits.", "")],
            [self.state.message or (needed, "dim")],
        ]
        lines = [centred(line, width) for line in all_wrapped(notice, width)]
        return Drawing([*[[]] * ((height - len(lines)) // 2), *lines])

    def click(self, x: int, y: int) -> None:
        pass


def too_small(width: int, height: int) -> bool:
    return width < LEAST_WIDTH or height < LEAST_HEIGHT


def is_cramped(width: int, height: int) -> bool:
    """Too small for the panes to go side by side."""
    return width < CRAMPED_BELOW or height < _CRAMPED_HEIGHT
