"""One field of a form: the value that it opened on, and the text that stands for it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from engine.commands.grammar import Args, Context, Slot
from engine.commands.slots import lists, rooms
from engine.commands.words import Phrase
from engine.common.errors import Refusal
from engine.common.text import in_quotes, printable_lines
from engine.dice.rona import OUTCOMES
from engine.model.actions import Edit
from engine.model.state import SHELVES
from engine.rules.fields import shown
from engine.rules.forms import merged, retyped
from tui.text.editor import Editor

_PROSE = ("name", "class", "notes", "quest", "read_aloud")
_WITH_LINES = ("notes", "read_aloud", *OUTCOMES)
_LINE_BREAKS = "¶↵␤"  # the editor has one line, so the first of these that the text lacks stands for a break
_SPELLERS: dict[str, Callable[[Any], str]] = {
    **{shelf: partial(lists.spell_assets, shelf) for shelf in SHELVES},
    **dict.fromkeys(OUTCOMES, rooms.spell_result),
    "conditions": lists.spell_conditions,
    "monsters": lists.spell_squads,
    "treasure": lists.spell_treasure,
    "exits": rooms.spell_exits,
}


class FormField:
    def __init__(self, key: str, slot: Slot, advice: str = "", if_empty: str = "") -> None:
        """`if_empty` is the word that an emptied field stands for."""
        self.key, self.slot, self.advice, self.if_empty = key, slot, advice, if_empty
        self.opened_on: Any = None
        self.initial = ""
        self.editor = Editor()
        self.line_break = _LINE_BREAKS[0] * (key in _WITH_LINES)

    @property
    def is_changed(self) -> bool:
        return self.editor.text.strip() != self.initial.strip()

    @property
    def typed(self) -> str:
        """As a command would take it."""
        return self._as_argument(self.editor.text)

    def open_on(self, value: Any) -> None:
        if self.line_break and not self.is_changed:
            text = self._in_words(value)
            self.line_break = next((mark for mark in _LINE_BREAKS if mark not in text), self.line_break)
        self.opened_on, self.initial = value, self._spelled(value)

    def start_on(self, value: Any) -> "FormField":
        """For something new, which has this value unless another is typed."""
        self.open_on(value)
        self.editor.set(self.initial)
        return self

    def edit(self, context: Context, args: Args) -> Edit:
        """Raises the refusal that its text meets."""
        wanted = self._read(self.editor.text, context, args)
        if self.opened_on and (self.key in _SPELLERS or isinstance(wanted, tuple)):
            with suppress(Refusal):
                wanted = retyped(self.opened_on, self._read(self.initial, context, args), wanted)
        return Edit(self.key, self.opened_on, wanted)

    def catch_up(self, now: Any, context: Context, args: Args) -> None:
        """Take in what play has done to the value. If that cannot be done yet, saving will see to it."""
        if now != self.opened_on:
            with suppress(Refusal):
                wanted = merged(self.edit(context, args), now) if self.is_changed else now
                self.open_on(now)
                self.editor.set(self._spelled(wanted))

    def _read(self, text: str, context: Context, args: Args) -> Any:
        text = text.replace(self.line_break, "\n") if self.line_break else text
        return self.slot.read(Phrase(self._as_argument(text)), context, args)

    def _as_argument(self, text: str) -> str:
        text = text.strip()
        return in_quotes(text) if text and self.key in _PROSE else text or self.if_empty or '""'

    def _spelled(self, value: Any) -> str:
        return self._in_words(value).replace("\n", self.line_break or " ")

    def _in_words(self, value: Any) -> str:
        if value is None:
            return ""
        if self.key in _SPELLERS:
            return _SPELLERS[self.key](value)
        if isinstance(value, tuple):
            return ", ".join(map(lists.safely, value))
        return printable_lines(value) if isinstance(value, str) else shown(value)
