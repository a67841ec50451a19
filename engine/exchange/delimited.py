"""A sheet from a CSV file, however a spreadsheet saved it, and back to one that any of them opens."""

import _csv
import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from engine.common import limits
from engine.common.errors import Malformed
from engine.exchange import spreadsheet
from engine.exchange.spreadsheet import Cells, Grid
from engine.files.encoding import decoded

SEPARATORS = ",;\t|"
_SAYS_ITS_SEPARATOR = re.compile(r'"?sep=([^"\n ]).*', re.IGNORECASE)


def read(raw: bytes) -> tuple[Grid, list[str]]:
    """With what should be known of how its text was read."""
    text, _, notices = decoded(raw.removesuffix(b"\x1a"))  # how MS-DOS ends a file
    said = _SAYS_ITS_SEPARATOR.match(text)
    text = text.removeprefix(said[0]) if said else text
    csv.field_size_limit(limits.FILE_BYTES)
    found = {one: spreadsheet.headings_among(_loosely(text, one)) for one in (said[1] if said else SEPARATORS)}
    separator = max(found, key=lambda one: found[one][0])
    (worth, *_), at = found[separator]
    reader = _loosely(text, separator)
    above = [
        (f"line {reader.line_num}", cells) for cells in islice(reader, at if worth else spreadsheet.MOST_ROWS_ABOVE)
    ]
    if not worth:
        return Grid(spreadsheet.rows_of(above), separator), notices
    line, rest = reader.line_num + 1, text.split("\n", reader.line_num)[-1]
    try:
        below = list(_strictly(rest, separator, line))
    except Malformed:
        # Google Sheets quotes nothing among tabs. That shows in lines which all have the same number of them.
        if separator != "\t" or len({one.count("\t") for one in rest.split("\n") if one}) > 1:
            raise
        below = list(_strictly(rest, separator, line, quoted=False))
    return Grid(spreadsheet.rows_of(above + below), separator), notices


def written(rows: Iterable[Cells]) -> bytes:
    """With the byte-order mark by which Excel knows UTF-8. All is quoted, or a spreadsheet may split at a semicolon."""
    out = io.StringIO()
    marked = ([spreadsheet.marked(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows(marked)
    return out.getvalue().encode("utf-8-sig")


def _loosely(text: str, separator: str) -> _csv.Reader:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _strictly(text: str, separator: str, first_line: int, *, quoted: bool = True) -> Iterator[tuple[str, list[str]]]:
    """A stray quote would swallow the rows after it. Only the padding of quoted cells is let pass."""
    ends = re.escape(separator) + r"\n"
    if quoted:
        text = re.sub(rf'(?<![^{ends}])[ \xa0]*+("(?:[^"]++|"")*+")[ \xa0]*+(?![^{ends}])', r"\1", text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=True, quotechar='"' if quoted else None)
    line = first_line
    try:
        for cells in reader:
            yield f"line {line}", cells
            line = first_line + reader.line_num
    except csv.Error:
        cause = 'A cell starts with a double quote, and does not end with one. Inside quotes, "" stands for one.'
        raise Malformed(f"line {line}: {cause}") from None
