"""The one widget: the whole screen, painted from tiles of lines."""

from collections.abc import Callable
from typing import NamedTuple

from textual.geometry import Offset, Region, Size
from textual.strip import Strip
from textual.widget import Widget

from engine.reports.prose import Line
from tui.text.theme import Look, caret_in

Tiles = dict[Region, list[Line]]  # together they cover the screen, and none covers another


class _Piece(NamedTuple):
    """One line of one tile."""

    width: int
    line: Line
    strip: Strip
    caret: int | None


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
        self._joined: dict[int, Strip] = {}

    def wear(self, look: Look) -> None:
        self._look, self._rows = look, []

    def redraw(self) -> None:
        if self.size and (changed := self._draw()):
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != self.size:
            self._draw()
        for y in set(crop.line_range) - self._joined.keys():
            self._joined[y] = Strip.join(piece.strip for piece in self._rows[y].values())
        return [self._joined[y].crop(*crop.column_span) for y in crop.line_range]

    def _draw(self) -> list[Region]:
        size = self._drawn_for = self.size
        before, self._rows = self._rows, [{} for _ in range(size.height)]
        changed, self.caret = [], None
        for region, lines in sorted(self._tiles(*size).items()):
            x, width = region.x, region.width
            for y, line in zip(region.line_range, [*lines, *[[]] * region.height], strict=False):
                piece = before[y].get(x) if y < len(before) else None
                if piece is None or piece.width != width or piece.line != line:
                    piece = _Piece(width, line, self._look.strip(line, width), caret_in(line, width))
                    self._joined.pop(y, None)
                    changed.append(Region(x, y, width, 1))
                self._rows[y][x] = piece
                # A form that waits for real dice has a caret too, but the keys go to the prompt below it.
                if piece.caret is not None and (self.caret is None or y > self.caret.y):
                    self.caret = Offset(x + piece.caret, y)
        return changed
