"""What the line at the prompt comes to: a command, a target for what is on offer, or a search."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from engine.common.errors import Refusal
from engine.reports.prose import Line
from engine.session.session import Session
from engine.tactics.offer import Offer
from tui.state.offers import Offers

if TYPE_CHECKING:
    from engine.commands.command import Call


class Reading:
    """Of one line, in one state of the campaign and with one row selected."""

    def __init__(self, session: Session, offers: Offers, line: str, selected: int | None) -> None:
        self._session, self.line, self._selected = session, line, selected
        self._preview: tuple[int, Line | Refusal] | None = None  # with its width
        self._previews_of_results: dict[tuple[str, int], Line] = {}
        self.call: Call | None = None
        self.offer: Offer | None = None
        self.marked = 0  # among the results
        try:
            self.call = session.parse(line, selected)
        except Refusal as refusal:
            self._refusal = refusal
            self.offer = self._as_a_target(offers)

    def preview(self, width: int) -> Line | Refusal:
        """What the line would do, or why it would be refused."""
        if self.call is None:
            return self._refusal
        if self._preview is None or self._preview[0] != width:
            try:
                self._preview = width, self._session.reader.preview(self.call, width)
            except Refusal as refusal:
                self._preview = width, refusal
        return self._preview[1]

    @property
    def will_run(self) -> bool:
        return bool(self.offer) or not isinstance(self.preview(self._preview[0] if self._preview else 80), Refusal)

    @cached_property
    def results(self) -> list[str]:
        """The lines to pick from, best first. They take longer than an echo may, so they follow it."""
        return [] if self.will_run else self._session.reader.search(self.line, self._selected)

    def preview_of_result(self, line: str, width: int) -> Line:
        if (line, width) not in self._previews_of_results:
            self._previews_of_results[line, width] = []
            with suppress(Refusal):
                call = self._session.parse(line, self._selected)
                self._previews_of_results[line, width] = self._session.reader.preview(call, width)
        return self._previews_of_results[line, width]

    def _as_a_target(self, offers: Offers) -> Offer | None:
        campaign = self._session.campaign
        with suppress(Refusal):
            if campaign.questions:
                chosen = campaign.creatures.get(self._session.parse(f"choose {self.line}").args["chosen"])
                return next((one for one in offers.listed if one.target is chosen), None)
            if campaign.fight:
                return offers.on(campaign.creatures[self._session.parse(f"select {self.line}").args["target"]])
        return None
