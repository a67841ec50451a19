"""Fields of several lines: notes, and a challenge's outcomes."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, Self

from msgspec.structs import replace
from rich.cells import cell_len, chop_cells, set_cell_size

from engine.common import limits
from engine.common.text import in_quotes, printable_lines
from engine.language.slots.rooms import spell_result
from engine.model.state import Result
from engine.schema import values
from engine.wording.sheets import effects_of
from engine.wording.spans import Line
from tui.keys import form_keys
from tui.keys.keymap import Keymap
from tui.state.page import Page
from tui.state.screen import ScreenState
from tui.text.editor import Editor
from tui.text.lines import fitted, width_of, with_role, wrapped
from tui.widgets.clickable import Act, Clickable, button
from tui.widgets.field import Drawn, Field, Space

_WORD = re.compile(r"[^ ]+ ?| ")
_LOGGED_BREAK = "¶"  # a command has one line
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
        return in_quotes(self.editor.text.strip().replace("\n", _LOGGED_BREAK))

    def value(self) -> Any:
        return values.text(self.editor.text)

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


class OutcomeField(Prose):
    """The words for the players, and a button for what else happens."""

    def __init__(
        self,
        key: str,
        label: str,
        hint: str,
        form_for: Callable[[ScreenState, str, Result, Callable[[Any], None]], Page],
    ) -> None:
        super().__init__(key, label, hint)
        self._effects, self._form_for = Result(), form_for

    @property
    def keymap(self) -> Keymap:
        return form_keys.OUTCOME

    @property
    def is_changed(self) -> bool:
        return (self.value() or Result()) != (self.opened_on or Result())

    @property
    def typed(self) -> str:
        return spell_result(self.value()).replace("\n", _LOGGED_BREAK) or "none"

    @property
    def contents(self) -> object:
        return self.editor.text, self._effects

    def value(self) -> Result | None:
        result = replace(self._effects, text=values.text(self.editor.text))
        return None if result == Result() else result

    def show(self, value: Any) -> None:
        self._effects = value or Result()
        self.editor.set(self._effects.text)

    def take_over(self, draft: Self) -> None:
        super().take_over(draft)
        self._effects = draft._effects

    def open_effects(self) -> None:
        state = self.host.state
        state.open_page(self._form_for(state, self.label, self._effects, self._keep_effects))

    def draw(self, space: Space) -> Drawn:
        face = [(" ", ""), *button("Effects", "accent" if space.focused else "dim")]
        rows, caret = self._box(space.width - width_of(face), 1, focused=space.focused)
        rows[0].add(face, self.open_effects)
        if does := effects_of(self._effects):
            rows += [
                Clickable(line, self.open_effects) for line in wrapped([("→ ", "label"), (does, "warn")], space.width)
            ]
        return Drawn(rows, caret)

    def _keep_effects(self, result: Result) -> None:
        self._effects = result
