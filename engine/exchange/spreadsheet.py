"""A sheet's rows, whatever sort of file held them, and the mark that keeps a cell as text."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.exchange import headings

Cells = Sequence[str | int]  # of a row to write

MOST_ROWS_ABOVE = 100
_PLAINLY_HEADINGS = 2
_ERROR = r"#(?:N/?[ABDV]|[¡¿]?[A-ZÀ-ÞА-Я/0_]{3,12}[!?]|#{2,})|Err:[0-9]{3}"  # in any language, and LibreOffice's
_TOTAL = r"(?i:(?:[^'].{0,60} |sub-?)?totals?(?: monsters| creatures| hp| ?[(:].{0,60})?|sum|average):?"
# An apostrophe marks as text what looks like a formula, or like an error, a total or a comment. Any that has
# apostrophes there already gets one more, so that reading can always take one off.
_FORMULA = re.compile(rf"'*(?:[-=+@\t\r－＝＋＠]|#\s|(?:{_ERROR}|{_TOTAL})\Z)")
_COMMENT = re.compile(r"#\s")
_LONE_COMMENT = re.compile(r"#(?![0-9])|```|~~~")
_TEXT_FORMULA = re.compile(r'="([^"]*)"')  # how some programs keep 007 from becoming 7


class GridRow(NamedTuple):
    where: str  # "line 3"
    cells: list[str]
    errors: frozenset[int]  # the places of the cells that show a formula's error
    totals: frozenset[int]  # and of those that say Total
    is_comment: bool
    after_a_gap: bool  # an empty row

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))


class Grid(NamedTuple):
    rows: list[GridRow]  # less the empty ones
    separator: str = ""  # a workbook has none
    name: str = ""
    hidden: bool = False


def rows_of(placed: Iterable[tuple[str, list[str]]]) -> list[GridRow]:
    rows, gap = [], False
    for where, padded in placed:
        if filled := [cell for cell in map(str.strip, padded) if cell]:
            cells = [cell.strip() for cell in padded]
            errors, totals = _places_of(_ERROR, cells), _places_of(_TOTAL, cells)
            is_comment = (_COMMENT if filled[1:] or errors else _LONE_COMMENT).match(filled[0]) is not None
            rows.append(GridRow(where, list(map(_unmarked, cells)), errors, totals, is_comment, gap))
        gap = not filled
    return rows


def headings_among(rows: Iterable[list[str]]) -> tuple[tuple[int, int, int], int]:
    """The first row that is plainly the headings, or else the best and then the widest: its rank, and its place."""
    best = (0, 0, 0), 0
    for at, cells in zip(range(MOST_ROWS_ABOVE), rows, strict=False):
        rank = headings.worth(cells), sum(map(bool, cells)), len(cells)
        if rank[0] >= _PLAINLY_HEADINGS:
            return rank, at
        if rank > best[0]:
            best = rank, at
    return best


def marked(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def _unmarked(cell: str) -> str:
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell[1:]
    return found[1] if (found := _TEXT_FORMULA.fullmatch(cell)) else cell


def _places_of(pattern: str, cells: list[str]) -> frozenset[int]:
    return frozenset(at for at, cell in enumerate(cells) if cell and re.fullmatch(pattern, cell))
