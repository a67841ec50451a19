"""The monsters of an encounter: rows that have counts."""

import re
from functools import partial
from typing import Any

from msgspec.structs import replace

from engine.common import limits
from engine.model.state import Squad
from engine.schema import values
from tui.keys import form_keys
from tui.keys.keymap import Keymap
from tui.widgets.clickable import Clickable, button
from tui.widgets.rows import Rows

_COUNT = re.compile(r"\s*([1-9][0-9]{0,2}|[1-9]?d[1-9][0-9]?)(?:\s+|$)")


class Squads(Rows):
    _latest = -1  # the row that was last picked for

    @property
    def keymap(self) -> Keymap:
        if self.at is not None:
            return form_keys.SQUAD if self.can_open(self.entries[self.at]) else form_keys.PLAIN_ROW
        return form_keys.EMPTY_SQUAD_BOX if self.entries and not self.editor.text else super().keymap

    @property
    def in_question(self) -> Squad | None:
        """The one that is chosen in the picker, or has the focus."""
        picked = self.picker.chosen if self.picker else None
        squad: Squad | None = picked.value if picked else None if self.at is None else self.entries[self.at]
        return squad

    def can_open(self, entry: Any) -> bool:
        """A survivor is one creature, just as the fight left it."""
        return entry.survivor is None

    def is_on_offer(self, entry: Any) -> bool:
        return True

    def search_in(self, typed: str) -> str:
        return typed[count.end() :] if (count := _COUNT.match(typed)) else typed

    def take(self, picked: Any) -> None:
        """A number or dice in the box say how many. A kind that is there already gets more."""
        count = values.how_many(typed[1]) if (typed := _COUNT.match(self.editor.text)) else 1
        alike = (
            at for at, one in enumerate(self.entries) if replace(one, count=1) == picked and one.count == one.heads
        )
        if isinstance(count, str) or (at := next(alike, None)) is None:
            self.entries.append(replace(picked, count=count))
            self._latest = -1
        else:
            self._latest = at
            self._count(at, count)

    def add(self) -> None:
        super().add()
        self._latest = -1

    def count(self, step: int) -> None:
        """From the box, of the row that was last added to."""
        self._count(min(self._latest, len(self.entries) - 1) if self.at is None else self.at, step)

    def hide(self) -> None:
        assert self.at is not None
        self.entries[self.at] = replace(self.entries[self.at], hidden=not self.entries[self.at].hidden)

    def lead(self, at: int) -> Clickable:
        digits = max(2, *(len(str(one.count)) for one in self.entries))
        if self.entries[at].survivor:
            return Clickable([(f"    {1:>{digits}}     ", "strong")])
        row = Clickable().add(button("-", "accent"), self.on_row(at, partial(self.count, -1)))
        row.add([(f" {self.entries[at].count:>{digits}} ", "strong")])
        return row.add(button("+", "accent"), self.on_row(at, partial(self.count, 1))).add([(" ", "")])

    def _count(self, at: int, step: int) -> None:
        squad: Squad = self.entries[at]
        if not squad.survivor:
            self.entries[at] = replace(squad, count=max(1, min(squad.heads + step, limits.COMBATANTS)))
