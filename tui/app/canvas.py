"""The one widget: the whole screen, painted from tiles of lines."""

from collections.abc import Callable
from typing import NamedTuple

from rich.console import Console
from textual._compositor import CompositorUpdate
from textual.geometry import Offset, Region, Size
from textual.strip import Strip
from textual.widget import Widget

from engine.wording.spans import Line
from tui.text.theme import Look, caret_in

Tiles = dict[Region, list[Line]]  # together they cover the screen, and none covers another


class _Piece(NamedTuple):
    """One line of one tile."""

    width: int
    line: Line
    strip: Strip
    caret: int | None


class Repaint(CompositorUpdate):
    """Sent at once. Textual's own would wait for a timer, and send the whole of each row."""

    def __init__(self, strips: dict[Offset, Strip]) -> None:
        self._strips = strips

    def render_segments(self, console: Console) -> str:
        return "".join(f"\x1b[{y + 1};{x + 1}H{strip.render(console)}" for (x, y), strip in self._strips.items())


class Canvas(Widget):
    """Repaints only the lines that changed. Panes are not widgets, so moving one costs no layout."""

    ALLOW_SELECT = False

    def __init__(self, tiles: Callable[[int, int], Tiles], look: Look) -> None:
        super().__init__()
        self.styles.width = self.styles.height = "100%"
        self.caret: Offset | None = None
        self._tiles, self._look = tiles, look
        self._drawn_for = Size()
        self._rows: list[dict[int, _Piece]] = []  # each by its left edge

    def wear(self, look: Look) -> None:
        self._look, self._rows = look, []

    def redraw(self) -> Repaint | None:
        changed = self._draw() if self.size else {}
        return Repaint(changed) if changed else None

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != self.size:
            self._draw()
        rows = (Strip.join(piece.strip for piece in self._rows[y].values()) for y in crop.line_range)
        return [row.crop(*crop.column_span) for row in rows]

    def _draw(self) -> dict[Offset, Strip]:
        """Returns the pieces that changed."""
        size = self._drawn_for = self.size
        before, self._rows = self._rows, [{} for _ in range(size.height)]
        changed, self.caret = {}, None
        for region, lines in sorted(self._tiles(*size).items()):
            x, width = region.x, region.width
            for y, line in zip(region.line_range, [*lines, *[[]] * region.height], strict=False):
                piece = before[y].get(x) if y < len(before) else None
                if piece is None or piece.width != width or piece.line != line:
                    piece = _Piece(width, line, self._look.strip(line, width), caret_in(line, width))
                    changed[Offset(x, y)] = piece.strip
                self._rows[y][x] = piece
                # A form that waits for real dice has a caret too, but the keys go to the prompt below it.
                if piece.caret is not None and (self.caret is None or y > self.caret.y):
                    self.caret = Offset(x + piece.caret, y)
        return changed
