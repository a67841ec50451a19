"""Which rows of a spreadsheet are monsters, and which only head a group of them or say something in passing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.common.errors import Malformed
from engine.common.text import fold
from engine.exchange import headings
from engine.exchange.headings import Column
from engine.exchange.spreadsheet import Row

_ASIDE = re.compile(r"#(?![0-9])|```|~~~")  # how a line that is no row may start
_LABEL = re.compile(
    r".*:|[-=*_~†].*|\[.*\]|\(.*\)|(?:note|notes|source|key|updated|last updated): .*"
    r"|(?:level|tier|floor|table|sheet|page|part|chapter|act)s? ?(?:[0-9].*|[ivx]+)"
    r"|(?:.* )?(?:undead|vermin|monsters|creatures|enemies|npcs|bosses)|other|misc|miscellaneous"
)
_PLURAL = re.compile(r".*(?<![siuoa'])(?<!cyclop)s")
_FILLER = re.compile(r"[0-9]*|false")  # a row's number, or a box that is not ticked


class Placed(NamedTuple):
    row: Row
    columns: list[Column]
    is_first: bool  # under its headings

    @property
    def filled(self) -> list[tuple[Column, str]]:
        return [(column, cell) for column, cell in zip(self.columns, self.row.cells, strict=False) if cell]

    @property
    def lone_cell(self) -> str:
        """Its text, if it has only one, and that is under the name or in an unknown column before it."""
        places = [at for at, cell in enumerate(self.row.cells) if cell]
        keys = [column.key for column in self.columns]
        if len(places) > 1 or self.row.errors or "name" not in keys[places[0] :] or keys[places[0]] not in ("name", ""):
            return ""
        return self.row.cells[places[0]]


def sorted_out(rows: list[Row]) -> tuple[list[Placed], list[Row]]:
    """The monsters' rows, and those with words that are passed over. The first row is the headings."""
    placed = [one for one in _under_headings(rows) if not _is_unused(one)]
    _refuse_if_on_its_side(placed)
    asides = [one.row for one in placed if _is_an_aside(one)]
    placed = [one for one in placed if not _is_an_aside(one)]
    labels = set(_labels(placed))
    asides += [one.row for at, one in enumerate(placed) if at in labels]
    return [one for at, one in enumerate(placed) if at not in labels], sorted(asides, key=lambda row: row.line)


def _under_headings(rows: list[Row]) -> Iterator[Placed]:
    """Headings may come again, as at the top of each page, or for a second table."""
    columns, is_first = headings.columns_of(rows[0].cells), True
    for row in rows[1:]:
        has_numbers = any(cell.lstrip("-").isdigit() for cell in row.cells)
        is_headings = not has_numbers and headings.worth(row.cells) > 1
        if is_headings or row.cells == rows[0].cells or [fold(cell) for cell in row.cells if cell] == ["name"]:
            columns, is_first = headings.columns_of(row.cells), True
        else:
            yield Placed(row, columns, is_first)
            is_first = False


def _is_unused(one: Placed) -> bool:
    if all(re.fullmatch(r"[-=:]{2,}", cell) for cell in one.row.cells if cell):  # a line under the headings
        return True
    is_all_filler = all(not column.key and _FILLER.fullmatch(fold(cell)) for column, cell in one.filled)
    return is_all_filler and not any(one.row.cells[len(one.columns) :])


def _is_an_aside(one: Placed) -> bool:
    first, *others = one.row.cells
    return one.row.is_comment or bool(_ASIDE.match(first) and not any(others) and not one.row.errors)


def _refuse_if_on_its_side(placed: list[Placed]) -> None:
    if placed and {column.key for column in placed[0].columns} <= {"name", ""}:
        keys = {headings.key_of(cell) for one in placed for column, cell in one.filled if column.key}
        if len(keys - {"", "name"}) > 1:
            raise Malformed("It has a monster to a column. Transpose it, so that each has a row under the headings.")


def _labels(placed: list[Placed]) -> Iterator[int]:
    """A name alone is a monster, unless others have more and its wording or its place shows it for a label."""
    lone = [one.lone_cell for one in placed]
    if all(lone):
        return
    leading = {at for at in range(len(placed) - 1) if lone[at] and not lone[at + 1]}
    set_off = {at for at in leading if placed[at].is_first or placed[at].row.after_a_gap}
    in_capitals = all(cell.isupper() for one in placed for column, cell in one.filled if column.key == "name")
    for at, text in enumerate(lone):
        if not text:
            continue
        is_a_title = at + 1 < len(placed) and placed[at + 1].is_first and placed[at].row.after_a_gap
        is_a_group = at in leading and (_PLURAL.fullmatch(fold(text)) or (text.isupper() and not in_capitals))
        is_beside = at in leading and not placed[at].filled[0][0].key
        if (
            _LABEL.fullmatch(fold(text))
            or is_a_title
            or is_a_group
            or is_beside
            or (at in set_off and len(set_off) > 1)
        ):
            yield at
