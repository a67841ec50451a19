"""The sheets of an .xlsx or .ods workbook, and an .xlsx to write. Each library is slow to load, so it waits.

Both show a formula's error as what it is. One that read both formats would give an empty cell for it.
"""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from datetime import datetime, time
from typing import Any, NamedTuple
from zipfile import ZipFile

from engine.common import limits
from engine.common.errors import FileProblem, Illegal, MazeError
from engine.common.text import brief
from engine.exchange import spreadsheet
from engine.exchange.spreadsheet import Cells, Grid

_MOST_IN_A_CELL = 32_767  # characters. It is Excel's limit
_WIDEST_COLUMN = 50
_NOT_XML = re.compile("_(?=x[0-9A-Fa-f]{4}_)|[\ufffe\uffff]")  # the format has an escape for these
_TOO_LARGE = f"It is too large: the limit is {limits.WORKBOOK_BYTES // 10**6} MB, once it is unpacked."


class _Grid(NamedTuple):
    name: str
    hidden: bool
    rows: Iterator[tuple[int, list[str]]]  # each that holds anything, by its number


def read(raw: bytes) -> list[Grid]:
    try:
        with ZipFile(io.BytesIO(raw)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(one.file_size for one in archive.infolist()) > limits.WORKBOOK_BYTES:
                raise FileProblem(_TOO_LARGE)
            grids = _of_ods(raw) if "content.xml" in archive.namelist() else _of_xlsx(raw)
            return [_sheet_of(one, is_alone=len(grids) == 1) for one in grids]
    except MazeError:
        raise
    except Exception:  # a zip file, its XML and each library fail in many ways
        raise FileProblem("It is damaged, or is no .xlsx or .ods workbook. Save it again as one, or as CSV.") from None


def written(name: str, rows: Sequence[Cells]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = name, "B2"
    bold, wrapped = Font(bold=True), Alignment(vertical="top", wrap_text=True)
    for across, column in enumerate(zip(*rows, strict=True), 1):
        for down, value in enumerate(column, 1):
            cell = sheet.cell(down, across)
            cell.alignment = wrapped
            if isinstance(value, int):
                cell.value = value
            elif len(text := _NOT_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", value)) > _MOST_IN_A_CELL:
                cause = f"pass the {_MOST_IN_A_CELL:,} characters that a workbook's cell holds"
                raise Illegal(f"The {column[0]} of {brief(str(rows[down - 1][0]))} {cause}. Export it as .csv.")
            elif text:
                cell.value = text
                cell.data_type, cell.quotePrefix = "s", spreadsheet.marked(value) != value  # never a formula
        sheet.cell(1, across).font = bold
        longest = max(len(str(one)) for one in column)
        sheet.column_dimensions[get_column_letter(across)].width = min(_WIDEST_COLUMN, longest + 2)
    book.save(out := io.BytesIO())
    return out.getvalue()


def _sheet_of(grid: _Grid, *, is_alone: bool) -> Grid:
    rows, size, width = [], 0, 0
    for number, cells in grid.rows:
        rows.append((number, cells))
        size, width = size + sum(map(len, cells)), max(width, len(cells))
        if size + width * len(rows) > limits.WORKBOOK_BYTES:  # a short file may repeat a cell without end
            raise FileProblem(_TOO_LARGE)

    def placed() -> Iterator[tuple[str, list[str]]]:
        following = 1
        for number, cells in rows:
            if number > following:
                yield "", []
            yield f"row {number}" + f" of {brief(grid.name, 31)}" * (not is_alone), cells + [""] * (width - len(cells))
            following = number + 1

    return Grid(spreadsheet.rows_of(placed()), name=grid.name, hidden=grid.hidden)


def _text(value: object) -> str:
    """As a CSV file would have it."""
    match value:
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"
        case datetime() if value.time() == time():
            return str(value.date())
    return re.sub(r"\r\n?", "\n", str(value))


def _of_xlsx(raw: bytes) -> list[_Grid]:
    from openpyxl import load_workbook

    results, formulas = (load_workbook(io.BytesIO(raw), read_only=True, data_only=one) for one in (True, False))
    pairs = zip(results.worksheets, formulas.worksheets, strict=True)
    return [_Grid(one.title, one.sheet_state != "visible", _xlsx_rows(one, other)) for one, other in pairs]


def _xlsx_rows(results: Any, formulas: Any) -> Iterator[tuple[int, list[str]]]:
    from openpyxl.utils.escape import unescape

    results.reset_dimensions()  # some programs state them wrongly
    formulas.reset_dimensions()
    for number, (row, as_typed) in enumerate(zip(results.rows, formulas.rows, strict=True), 1):
        cells: list[str] = []
        for at, (cell, typed) in enumerate(zip(row, as_typed, strict=True)):
            if cell.value is not None:
                text = _text(unescape(cell.value) if cell.data_type == "s" else cell.value)
                cells += [""] * (at - len(cells)) + [spreadsheet.marked(text) if cell.style_array.quotePrefix else text]
            elif typed.data_type == "f" and cell.data_type == "n":
                cause = "is a formula with no result. Open the file in a spreadsheet, and save it."
                raise FileProblem(f"Cell {typed.coordinate} of {brief(results.title)} {cause}")
        if cells:
            yield number, cells


def _of_ods(raw: bytes) -> list[_Grid]:
    from odfdo import Document

    book = Document(io.BytesIO(raw))
    return [_Grid(one.name or "", not book.get_table_displayed(one), _ods_rows(one)) for one in book.body.tables]


def _ods_rows(table: Any) -> Iterator[tuple[int, list[str]]]:
    """A sheet ends in a million empty rows, written once. So only what holds something is spelled out."""
    number = 1
    for row in table.get_elements("descendant::table:table-row"):
        cells: list[str] = []
        at = 0
        for cell in row.get_elements("table:table-cell|table:covered-table-cell"):
            times = cell.repeated or 1
            shown = "\n".join(one.inner_text for one in cell.get_elements("text:p"))
            if text := _text(float(cell.value)) if cell.type == "float" and not shown.isalpha() else shown:
                if at + times > limits.WORKBOOK_BYTES:
                    raise FileProblem(_TOO_LARGE)
                cells += [""] * (at - len(cells)) + [text] * times
            at += times
        times = row.repeated or 1
        yield from ((number + more, cells) for more in range(times * bool(cells)))
        number += times
