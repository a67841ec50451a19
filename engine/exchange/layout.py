"""Which rows of a sheet are monsters. A row that could be either a monster or something else is never guessed at."""

import csv
import re
from typing import NamedTuple

from engine.common.errors import Malformed
from engine.common.text import brief, fold
from engine.exchange import headings, spreadsheet
from engine.exchange.delimited import SEPARATORS
from engine.exchange.headings import Column
from engine.exchange.spreadsheet import Grid, GridRow

_FILLER = re.compile(r"[0-9]*|false")  # a row's number, or a box that is not ticked
_RULED = re.compile(r"[-=:]{2,}")  # a line under the headings
_HEROES_HEADINGS = {"class", "armor", "helm", "shield", "traits"}
_IN_ONE_CELL = (
    "The whole row is in one cell, as happens when a spreadsheet opens a file with the wrong separator. "
    "Split it with Text to Columns, and save it again."
)


class HeadedRow(NamedTuple):
    row: GridRow
    columns: list[Column]
    separator: str

    @property
    def filled(self) -> list[tuple[Column, str]]:
        return [(column, cell) for column, cell in zip(self.columns, self.row.cells, strict=False) if cell]


def sorted_out(sheet: Grid) -> tuple[list[HeadedRow], list[GridRow]]:
    """The monsters' rows, and the titles and comments. Refuses a sheet that is no list of monsters."""
    (worth, *_), at = spreadsheet.headings_among(row.cells for row in sheet.rows)
    if worth < 2 and (whole := next(filter(_is_headings_in_one_cell, sheet.rows[: spreadsheet.MOST_ROWS_ABOVE]), None)):
        raise Malformed(f"{whole.where}: {_IN_ONE_CELL}")
    if not worth:
        raise Malformed(
            "No row of headings has a column called name. The others may be level, pr, hp, damage and so on."
        )
    first, asides = sheet.rows[at], sheet.rows[:at]
    if _HEROES_HEADINGS.issubset(map(fold, first.cells)):
        raise Malformed("Its rows are heroes, and import takes only monsters and encounters.")
    columns, placed = headings.columns_of(first.cells), list[HeadedRow]()
    for row in sheet.rows[at + 1 :]:
        if row.is_comment:
            asides.append(row)
        elif _is_headings_again(row, first):
            if placed and placed[-1].row.after_a_gap and len(placed[-1].row.filled) == 1:
                asides.append(placed.pop().row)  # the title of a second table
            columns = headings.columns_of(row.cells)
        elif not _is_unused(one := HeadedRow(row, columns, sheet.separator)):
            placed.append(one)
    if not placed:
        raise Malformed(f"It has headings, on {first.where}, and no monsters under them.")
    _refuse_if_on_its_side(placed)
    return placed, asides


def doubt_about(one: HeadedRow, *, others_are_fuller: bool) -> str:
    """Why a row of one cell cannot be taken for a monster, if it cannot."""
    lone, *others = one.row.filled
    if others or one.row.errors or one.row.totals:
        return ""
    if len(one.columns) > 1 and re.search(rf"[{SEPARATORS}](?! )", lone):
        return _IN_ONE_CELL
    if others_are_fuller and not lone.isdigit():
        ways = "For a monster, give it a level. For a heading or a note, put # before it."
        return f'"{brief(lone, 40)}" is alone in its row, so it may be a monster or a heading. {ways}'
    return ""


def _is_headings_in_one_cell(row: GridRow) -> bool:
    line = row.filled[0].partition("\n")[0]
    return any(headings.worth(next(csv.reader([line], delimiter=one), [])) > 1 for one in SEPARATORS)


def _is_headings_again(row: GridRow, first: GridRow) -> bool:
    """As at the top of each page, or for a second table."""
    has_numbers = any(cell.lstrip("-").isdigit() for cell in row.cells)
    is_headings = not has_numbers and headings.worth(row.cells) > 1
    return is_headings or row.cells == first.cells or list(map(fold, row.filled)) == ["name"]


def _is_unused(one: HeadedRow) -> bool:
    if all(map(_RULED.fullmatch, one.row.filled)):
        return True
    is_all_filler = all(not column.key and _FILLER.fullmatch(fold(cell)) for column, cell in one.filled)
    return is_all_filler and not any(one.row.cells[len(one.columns) :])


def _refuse_if_on_its_side(placed: list[HeadedRow]) -> None:
    if {column.key for column in placed[0].columns} <= {"name", ""}:
        keys = {headings.key_of(cell) for one in placed for column, cell in one.filled if column.key}
        if len(keys - {"", "name"}) > 1:
            raise Malformed("It has a monster to a column. Transpose it, so that each has a row under the headings.")
