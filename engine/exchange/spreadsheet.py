"""Rows of text from a CSV file, however a spreadsheet saved it, and back to one that any of them opens."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from engine.common import limits
from engine.common.errors import FileProblem, Malformed
from engine.files.encoding import decoded

_SEPARATORS = ",;\t|"
_MOST_ROWS_ABOVE = 100
_PLAINLY_HEADINGS = 3
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ERROR = r"#(?:N/?[ABDV]|[¡¿]?[A-ZÀ-ÞА-Я/0_]{3,12}[!?]|#{2,})|Err:[0-9]{3}"  # in any language, and LibreOffice's
_TOTAL = r"(?i:(?:[^'].{0,60} |sub-?)?totals?(?: monsters| creatures| hp| ?[(:].{0,60})?|sum|average):?"
_SAYS_ITS_SEPARATOR = re.compile(r'"?sep=([^"\n ])', re.IGNORECASE)
# An apostrophe marks as text what looks like a formula, or like an error, a total or a comment. Any that has
# apostrophes there already gets one more, so that reading can always take one off.
_FORMULA = re.compile(rf"'*(?:[-=+@\t\r－＝＋＠]|#\s|(?:{_ERROR}|{_TOTAL})\Z)")
_COMMENT = re.compile(r"#\s")
_TEXT_FORMULA = re.compile(r'="([^"]*)"')  # how some programs keep 007 from becoming 7


class Row(NamedTuple):
    line: int  # where it starts
    cells: list[str]
    errors: frozenset[int]  # the places of the cells that show a formula's error
    totals: frozenset[int]  # and of those that say Total
    is_comment: bool
    after_a_gap: bool  # an empty row


class Sheet(NamedTuple):
    rows: list[Row]  # from the headings on, less the empty ones
    separator: str
    remarks: list[str]


def read(raw: bytes, as_headings: Callable[[list[str]], int]) -> Sheet:
    """`as_headings` says how good a row would be as the headings, where 0 is no good."""
    text, remarks = _text_of(raw)
    said = _SAYS_ITS_SEPARATOR.match(text)
    csv.field_size_limit(limits.FILE_BYTES)
    found = [(*_headings_in(text, one, as_headings), one) for one in (said[1] if said else _SEPARATORS)]
    (worth, *_), line, separator = max(found, key=lambda one: one[0])
    if not worth:
        return Sheet([], separator, remarks)
    rest = text.split("\n", line - 1)[-1]
    try:
        rows = list(_rows(rest, separator, line))
    except Malformed:
        # Google Sheets quotes nothing among tabs. That shows in lines which all have the same number of them.
        if separator != "\t" or len({one.count("\t") for one in rest.split("\n") if one}) > 1:
            raise
        rows = list(_rows(rest, separator, line, quoted=False))
    return Sheet(rows, separator, remarks)


def written(rows: Iterable[Sequence[str | int]]) -> bytes:
    """With the byte-order mark by which Excel knows UTF-8."""
    out = io.StringIO()
    csv.writer(out).writerows([_guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")


def _guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def _unguarded(cell: str) -> str:
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell[1:]
    return found[1] if (found := _TEXT_FORMULA.fullmatch(cell)) else cell


def _places_of(pattern: str, cells: list[str]) -> frozenset[int]:
    return frozenset(at for at, cell in enumerate(cells) if cell and re.fullmatch(pattern, cell))


def _text_of(raw: bytes) -> tuple[str, list[str]]:
    if raw.startswith(_WORKBOOKS):
        raise FileProblem("It is a spreadsheet's own workbook. There, save it as CSV.")
    text, _, notices = decoded(raw.removesuffix(b"\x1a"))  # how MS-DOS ends a file
    return text, notices


def _headings_in(text: str, separator: str, as_headings: Callable[[list[str]], int]) -> tuple[tuple[int, ...], int]:
    """The first row that is plainly the headings, or else the best and then the widest: its rank, and its line."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    best, line = ((0, 0, 0), 0), 1
    for cells in islice(reader, _MOST_ROWS_ABOVE):
        rank = as_headings(cells), sum(map(bool, cells)), len(cells)
        if rank[0] >= _PLAINLY_HEADINGS:
            return rank, line
        if rank > best[0]:
            best = rank, line
        line = reader.line_num + 1
    return best


def _rows(text: str, separator: str, first_line: int, *, quoted: bool = True) -> Iterable[Row]:
    """Strictly, since a stray quote would swallow the rows after it. Only the padding of quoted cells is let pass."""
    ends = re.escape(separator) + r"\n"
    if quoted:
        text = re.sub(rf'(?<![^{ends}])[ \xa0]*+("(?:[^"]++|"")*+")[ \xa0]*+(?![^{ends}])', r"\1", text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=True, quotechar='"' if quoted else None)
    line, gap = first_line, False
    try:
        for padded in reader:
            if any(cells := [cell.strip() for cell in padded]):
                errors, totals = _places_of(_ERROR, cells), _places_of(_TOTAL, cells)
                yield Row(line, list(map(_unguarded, cells)), errors, totals, bool(_COMMENT.match(cells[0])), gap)
            gap = not any(cells)
            line = first_line + reader.line_num
    except csv.Error:
        cause = 'A cell starts with a double quote, and does not end with one. Inside quotes, "" stands for one.'
        raise Malformed(f"line {line}: {cause}") from None
