"""Fields of one line: words, which may have a picker, and numbers, which have steppers."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from rich.cells import cell_len, set_cell_size

from engine.common.errors import Refusal
from engine.common.text import in_quotes
from engine.wording.spans import Line
from tui.keys import form_keys
from tui.keys.keymap import Keymap
from tui.text.editor import Editor
from tui.text.lines import editing, fitted, with_role
from tui.widgets.clickable import Clickable, button
from tui.widgets.field import Drawn, Field, Space
from tui.widgets.picker import Choice, Picker, narrowed

Choices = Callable[[Any], Iterable[Choice]]


def box(editor: Editor, width: int, placeholder: str, *, focused: bool) -> Line:
    if focused:
        line = editing(editor, width, "" if editor.text else placeholder)
        return with_role([(text, role.replace("faint", "dim")) for text, role in line], "selected")
    return with_role(fitted([(editor.text, "") if editor.text else (placeholder, "dim")], width), "field")


class Text(Field):
    editor: Editor

    def __init__(
        self, key: str, label: str, hint: str, slot: Any, if_empty: str = "", choices: Choices | None = None
    ) -> None:
        """`if_empty` is the word that an emptied field stands for."""
        super().__init__(key, label, hint)
        self._slot, self._if_empty = slot, if_empty
        self.editor, self.initial = Editor(), ""
        self.placeholder = ""
        if choices:
            self.picker = Picker(lambda typed: narrowed(choices(self.host.world), typed), self._take)
        self._picked: str | None = None

    @property
    def keymap(self) -> Keymap:
        return form_keys.PICKABLE if self.picker else super().keymap

    @property
    def is_changed(self) -> bool:
        return self.editor.text.strip() != self.initial.strip()

    @property
    def is_blank(self) -> bool:
        return not (self.editor.text or self.initial)

    @property
    def typed(self) -> str:
        text = self.editor.text.strip()
        return in_quotes(text) if text == self._picked else text or self._if_empty or '""'

    def value(self) -> Any:
        return self.host.read(self._slot, self.typed)

    def open_on(self, value: Any) -> None:
        self.opened_on, self.initial = value, self.spelled(value)

    def show(self, value: Any) -> None:
        self.editor.set(self.spelled(value))

    def take_over(self, draft: "Text") -> None:
        super().take_over(draft)
        self._picked = draft._picked

    def spelled(self, value: Any) -> str:
        return "" if value is None else ", ".join(value) if isinstance(value, tuple) else str(value)

    def arrive(self, arrow: int = 0) -> None:
        if self.picker:
            self.offer_text(self.editor.text)
            if not (arrow or self.editor.text):
                self.picker.open()

    def offer_text(self, text: str) -> None:
        """Typing will replace it."""
        self.editor.set("", text)

    def offer(self) -> bool:
        """Space is only a space in the middle of typing."""
        is_idle = not self.editor.text or self.editor.suggestion_at == 0
        if is_idle and self.picker and not self.picker.pick():
            self.picker.open()
        return is_idle

    def draw(self, space: Space) -> Drawn:
        width = min(space.width, max(space.box, cell_len(self.editor.text) + 4))
        if self.picker:
            line = box(self.editor, width - 2, self.placeholder, focused=space.focused)
            return Drawn(
                [Clickable([*line, ("▾ ", "dim selected" if space.focused else "dim field")], self._drop_down)]
            )
        return Drawn([Clickable(box(self.editor, width, self.placeholder, focused=space.focused))])

    def _drop_down(self) -> None:
        assert self.picker
        self.picker.open()

    def _take(self, name: str) -> None:
        self._picked = name
        self.offer_text(name)


class Name(Text):
    """Any words, taken just as they are."""

    @property
    def typed(self) -> str:
        text = self.editor.text.strip()
        return in_quotes(text) if text else self._if_empty or '""'

    def draw(self, space: Space) -> Drawn:
        """A click puts the caret there, unless the words are long enough to scroll."""
        drawn, text = super().draw(space), self.editor.text
        if self.picker or cell_len(text) + 8 > space.width:
            return drawn
        return Drawn([Clickable().add_with(drawn.rows[0].line, lambda x: partial(self._put_caret, x))])

    def _put_caret(self, x: int) -> None:
        self.editor.move(len(set_cell_size(self.editor.text, x)) - self.editor.cursor)


class Amount(Text):
    """A number or dice. Typing replaces what it held."""

    def arrive(self, arrow: int = 0) -> None:
        self.offer_text(self.editor.text)


class Number(Amount):
    def __init__(self, key: str, label: str, hint: str, slot: Any, span: range, if_empty: str = "") -> None:
        """The steppers keep within the `span`."""
        super().__init__(key, label, hint, slot, if_empty)
        self._span = span

    def add(self, step: int) -> None:
        now = int(self.placeholder) if self.placeholder.lstrip("-").isdigit() else 0
        with suppress(Refusal):
            value = self.value() if self.editor.text.strip() and self.is_changed else None
            was = self.opened_on if self.editor.text.strip() and type(self.opened_on) is int else now
            now = value if type(value) is int else was + getattr(value, "by", 0)  # a sign adjusts
        self.offer_text(str(max(self._span.start, min(now + step * self._span.step, self._span.stop - 1))))

    def draw(self, space: Space) -> Drawn:
        width = min(space.width - 8, max(space.box - 8, cell_len(self.editor.text) + 2))
        row = Clickable(box(self.editor, width, self.placeholder, focused=space.focused))
        for sign, step in (("-", -1), ("+", 1)):
            row.add([(" ", "")]).add(button(sign, "accent" if space.focused else "dim"), partial(self.add, step))
        return Drawn([row])
