"""A pane on Textual's screen."""

from collections.abc import Callable

from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tui.text.lines import Drawing
from tui.text.theme import Look


class PaneWidget(Widget):
    """Shows what its `draw` returns, and repaints only the lines that changed."""

    ALLOW_SELECT = False

    def __init__(self, name: str, draw: Callable[[int, int], Drawing], look: Callable[[], Look]) -> None:
        super().__init__(id=name)
        self._draw, self._look = draw, look
        self._drawn_for = Size()
        self._placed: Region | None = Region()
        self.drawing = Drawing([])

    def place(self, region: Region | None) -> None:
        if region != self._placed:
            self._placed, self.display = region, region is not None
            self._drawn_for = Size()  # it may have been hidden while things changed
            self.refresh()
            if region:
                self.styles.offset, self.styles.width, self.styles.height = region.offset, *region.size

    def redraw(self) -> None:
        size = self.size
        if not (self._placed and size):
            return
        old, self.drawing, self._drawn_for = self.drawing, self._draw(*size), size
        new, look = self.drawing, self._look()
        if (new.title, new.note) != (old.title, old.note):
            self.border_title, self.border_subtitle = look.title(new.title), look.title(new.note)
        changed = [y for y in range(size.height) if old.lines[y : y + 1] != new.lines[y : y + 1]]
        if changed:
            self.refresh(*(Region(0, y, size.width, 1) for y in changed))

    def forget(self) -> None:
        self.drawing, self._drawn_for = Drawing([]), Size()
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != self.size:
            self.redraw()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        lines = self.drawing.lines
        return self._look().strip(lines[y] if y < len(lines) else [], self._drawn_for.width)
