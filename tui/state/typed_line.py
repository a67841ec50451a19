"""What the line at the prompt comes to: a command, a target for what is on offer, or a search."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from engine.common.errors import Illegal, Refusal
from engine.dice.source import Face
from engine.session.session import Session
from engine.tactics.offer import Offer
from engine.wording.spans import Line
from tui.state.offers import Offers

if TYPE_CHECKING:
    from engine.language.command import Call
    from engine.language.completion import Completion

_DICE = re.compile(r" dice ", re.IGNORECASE)


class Preview(NamedTuple):
    line: Line  # what it would do, or why it would be refused
    refusal: type[Refusal] | None = None

    @property
    def is_forbidden(self) -> bool:
        return self.refusal is not None and issubclass(self.refusal, Illegal)


class TypedLine:
    """Of one line, in one state of the campaign and with one row selected. Each part is worked out once."""

    def __init__(
        self,
        session: Session,
        offers: Offers,
        line: str,
        selected: int | None,
        complete: Callable[[], list[Completion]],
    ) -> None:
        self._session, self._line, self._selected, self._complete = session, line, selected, complete
        self._previews: dict[tuple[str, int], Preview] = {}
        self.call: Call | None = None
        self.offer: Offer | None = None
        self.faces: tuple[Face, ...] = ()  # real dice for that offer
        self.marked = 0  # among the results
        try:
            self.call = session.parse(line, selected)
        except Refusal as refusal:
            self._refusal = refusal
            self.offer = self._as_a_target(offers)

    def preview(self, width: int, result: str = "") -> Preview:
        """Of the line, or else of one of its results."""
        if (result, width) not in self._previews:
            try:
                if not (call := self._session.parse(result, self._selected) if result else self.call):
                    raise self._refusal
                self._previews[result, width] = Preview(self._session.reader.preview(call, width))
            except Refusal as refusal:
                self._previews[result, width] = Preview([(refusal.cause, "dim")], type(refusal))
        return self._previews[result, width]

    @cached_property
    def choices(self) -> list[Completion]:
        """For Tab."""
        return self._complete()

    @cached_property
    def results(self) -> list[str]:
        """The lines to pick from, best first. There are none for a line that would run."""
        return [] if self.offer else self._session.reader.search(self._line, self._selected)

    def _as_a_target(self, offers: Offers) -> Offer | None:
        campaign = self._session.campaign
        named, *dice = _DICE.split(self._line, maxsplit=1)
        with suppress(Refusal):
            self.faces = self._session.reader.faces(dice[0]) if dice else ()
            if campaign.questions:
                chosen = campaign.creatures.get(self._session.parse(f"choose {named}").args["chosen"])
                return next((one for one in offers.listed if one.target is chosen), None)
            if campaign.fight:
                return offers.on(*map(campaign.creatures.__getitem__, self._session.reader.creatures(named)))
        return None
