"""One field of a form: the value that it opened on, and the text that stands for it."""

from contextlib import suppress
from typing import Any

from engine.commands.grammar import Args, Context, Slot
from engine.commands.slots import lists
from engine.commands.words import Phrase
from engine.common.errors import Refusal
from engine.common.text import in_quotes, printable
from engine.model.actions import Edit
from engine.model.state import SHELVES
from engine.rules.fields import shown
from engine.rules.forms import merged
from tui.text.editor import Editor

_PROSE = ("name", "class", "notes")


class FormField:
    def __init__(self, key: str, slot: Slot, advice: str = "", if_empty: str = "") -> None:
        """`if_empty` is the word that an emptied field stands for."""
        self.key, self.slot, self.advice, self.if_empty = key, slot, advice, if_empty
        self.opened_on: Any = None
        self.initial = ""
        self.editor = Editor()

    @property
    def is_changed(self) -> bool:
        return self.editor.text.strip() != self.initial.strip()

    @property
    def typed(self) -> str:
        """As a command would take it."""
        return self._as_argument(self.editor.text)

    def open_on(self, value: Any) -> None:
        self.opened_on, self.initial = value, self._spelled(value)

    def edit(self, context: Context, args: Args) -> Edit:
        """Raises the refusal that its text meets."""
        wanted = self.slot.read(Phrase(self.typed), context, args)
        if self.opened_on and isinstance(wanted, tuple):
            # Text cannot say all that an entry holds, so only what differs in the text is changed.
            with suppress(Refusal):
                as_text = self.slot.read(Phrase(self._as_argument(self.initial)), context, args)
                wanted = merged(Edit(self.key, as_text, wanted), self.opened_on)
        return Edit(self.key, self.opened_on, wanted)

    def catch_up(self, now: Any, context: Context, args: Args) -> None:
        """Take in what play has done to the value. If that cannot be done yet, saving will see to it."""
        if now != self.opened_on:
            with suppress(Refusal):
                wanted = merged(self.edit(context, args), now) if self.is_changed else now
                self.open_on(now)
                self.editor.set(self._spelled(wanted))

    def _as_argument(self, text: str) -> str:
        return in_quotes(text.strip()) if self.key in _PROSE else text.strip() or self.if_empty or '""'

    def _spelled(self, value: Any) -> str:
        for shelf in SHELVES:
            if self.key == shelf:
                return lists.spell_assets(shelf, value)
        if self.key == "conditions":
            return lists.spell_conditions(value)
        if self.key == "monsters":
            return lists.spell_squads(value)
        if isinstance(value, tuple):
            return ", ".join(map(lists.safely, value))
        return "" if value is None else printable(value) if isinstance(value, str) else shown(value)
