"""The field that is being typed in, over several rows if it needs them."""

import re

from rich.cells import cell_len, chop_cells

from engine.reports.prose import Line
from tui.text.editor import Editor
from tui.text.lines import editing, fitted

_MOST_ROWS = 4
_WORD = re.compile(r"[^ ]+ ?| ")


def in_rows(editor: Editor, width: int) -> list[Line]:
    """Those around the cursor. No space is dropped at a break, since the cursor may be on it."""
    if cell_len(editor.text) + 2 <= width:
        return [editing(editor, width)]
    rows = [""]
    for word in _WORD.findall(editor.text + " "):
        for piece in chop_cells(word, max(2, width)):
            if rows[-1] and cell_len(rows[-1] + piece) > width:
                rows.append("")
            rows[-1] += piece
    lines: list[Line] = []
    at, cursor_row = editor.cursor, 0
    for y, row in enumerate(rows):
        if 0 <= at < len(row):
            cursor_row = y
            lines.append([(row[:at], ""), (row[at], "cursor"), (row[at + 1 :], "")])
        else:
            lines.append([(row, "")])
        at -= len(row)
    top = max(0, cursor_row - _MOST_ROWS + 1)
    return [fitted(line, width) for line in lines[top : top + _MOST_ROWS]]
