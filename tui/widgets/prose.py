"""Fields of several lines, such as notes."""

import re
from functools import partial
from typing import Any

from rich.cells import cell_len, chop_cells, set_cell_size

from engine.common import limits
from engine.common.text import in_quotes, printable_lines
from engine.wording.spans import Line
from tui.keys import form_keys
from tui.keys.keymap import Keymap
from tui.text.editor import Editor
from tui.text.lines import fitted, with_role
from tui.widgets.clickable import Act, Clickable
from tui.widgets.field import Drawn, Field, Space

_WORD = re.compile(r"[^ ]+ ?| ")
LOGGED_BREAK = "¶"  # a command has one line
_ROOMY_ROWS = 3


class LinesEditor(Editor):
    """The keys for the start and the end keep to the caret's own line."""

    def insert(self, typed: str) -> None:
        self._splice(self.cursor, self.cursor, printable_lines(typed)[: max(0, limits.LINE_LENGTH - len(self.text))])

    def to_start(self) -> None:
        self._go(self._line_start())

    def to_end(self) -> None:
        self._go(self._line_end())

    def delete_to_start(self) -> None:
        self._splice(self._line_start(), self.cursor)

    def delete_to_end(self) -> None:
        self._splice(self.cursor, self._line_end())

    def _line_start(self) -> int:
        return self.text.rfind("\n", 0, self.cursor) + 1

    def _line_end(self) -> int:
        return (self.text + "\n").index("\n", self.cursor)


def in_rows(text: str, width: int) -> list[tuple[int, str]]:
    """Each row after its place in the text. A space stands for the end of a line, since the caret may be there."""
    rows: list[tuple[int, str]] = []
    at = 0
    for line in text.split("\n"):
        row, used = "", 0
        for word in _WORD.findall(line + " "):
            for piece in chop_cells(word, max(2, width)) if cell_len(word) > width else [word]:
                if row and used + cell_len(piece) > width:
                    rows.append((at, row))
                    at, row, used = at + len(row), "", 0
                row, used = row + piece, used + cell_len(piece)
        rows.append((at, row))
        at += len(row)
    return rows


class Prose(Field):
    editor: Editor
    is_wide = hint_is_inside = True

    def __init__(self, key: str, label: str, hint: str) -> None:
        super().__init__(key, label, hint)
        self.editor, self.placeholder = LinesEditor(), hint

    @property
    def keymap(self) -> Keymap:
        return form_keys.PROSE

    @property
    def is_changed(self) -> bool:
        return self.editor.text.strip() != (self.opened_on or "").strip()

    @property
    def typed(self) -> str:
        return in_quotes(self.editor.text.strip().replace("\n", LOGGED_BREAK))

    def value(self) -> Any:
        return printable_lines(self.editor.text).strip()

    def show(self, value: Any) -> None:
        self.editor.set(value or "")

    def break_line(self) -> None:
        self.editor.insert("\n")

    def paste(self, lines: list[str]) -> None:
        self.editor.insert("\n".join(lines))

    def step(self, step: int) -> bool:
        """By the lines that were typed, so that it does the same whether or not they have been drawn."""
        text, at = self.editor.text, self.editor.cursor
        lines, y = text.split("\n"), text.count("\n", 0, at) + step
        if not 0 <= y < len(lines):
            return False
        column = at - text.rfind("\n", 0, at) - 1
        self._put_caret(sum(len(line) + 1 for line in lines[:y]) + min(column, len(lines[y])))
        return True

    def draw(self, space: Space) -> Drawn:
        return self._box(space.width, _ROOMY_ROWS if space.roomy else 1, focused=space.focused)

    def _box(self, width: int, least: int, *, focused: bool) -> Drawn:
        rows: list[Clickable] = []
        caret, ground = 0, "selected" if focused else "field"
        for start, text in in_rows(self.editor.text, width):
            role, at = "", self.editor.cursor - start
            is_here = focused and 0 <= at < len(text)
            if not self.editor.text:
                text, role = self.placeholder or " ", "dim"
            line: Line = (
                [(text[:at], role), (text[at], "cursor"), (text[at + 1 :], role)] if is_here else [(text, role)]
            )
            caret = len(rows) if is_here else caret
            rows.append(
                Clickable().add_with(with_role(fitted(line, width), ground), partial(self._clicked, start, text))
            )
        return Drawn(rows + [Clickable([(" " * width, ground)]) for _ in range(least - len(rows))], caret)

    def _clicked(self, start: int, row: str, x: int) -> Act:
        return partial(self._put_caret, start + min(len(set_cell_size(row, x)), len(row) - 1))

    def _put_caret(self, at: int) -> None:
        self.editor.move(at - self.editor.cursor)
