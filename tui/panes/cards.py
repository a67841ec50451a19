"""The cards of whoever has the turn, and of whoever is next."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.model.state import Creature
from engine.reports.prose import Line
from engine.rules.order import upcoming
from tui.panes.pane import Pane
from tui.text.lines import Drawing, at_most, spread, width_of

if TYPE_CHECKING:
    from tui.panes.card_text import Card


class CardPane(Pane):
    name = "card"
    padding = 1
    mark = "▶"
    _last: Card | None = None

    @property
    def creature(self) -> Creature | None:
        return self.state.campaign.active

    def command_at(self, x: int, y: int) -> str:
        return f"sheet {self.creature.handle}" if self.creature and not self.state.asking else ""

    def draw(self, width: int, height: int) -> Drawing:
        """As the room shrinks it loses its gaps, then the small print, and then all its foes but one."""
        if (creature := self.creature) is None:
            return Drawing([])
        card = self._card(creature, width)
        parts = [part for part in (card.reminders, card.table, card.belongings) if part]
        spaced, close = [line for part in parts for line in ([], *part)][1:], [line for part in parts for line in part]
        title = f"{self.mark} {at_most(creature.label, width - 4)}"
        if len(close) <= height:
            return Drawing(spaced if len(spaced) <= height else close, title)
        moves = card.bare_table if len(card.bare_table) <= height else card.in_a_row
        lines = card.reminders + moves if card.holds_reminders(height) else moves
        return Drawing(lines[:height], title, f"more: sheet {creature.handle}")

    def unsaid(self, width: int, card_size: tuple[int, int] | None) -> Line:
        """The reminders in one line, if there is no card or it is too small for them."""
        creature = self.creature
        if creature is None or (card_size and self._card(creature, card_size[0]).holds_reminders(card_size[1])):
            return []
        from engine.reports import reminders

        line = reminders.in_one_line(self.state.campaign, creature, width)
        if width_of(line) > width:
            line = spread(line, [(f" sheet {at_most(creature.handle, 12)}", "dim")], width)
        return [(f"{self.mark} ", "star"), *line] if line else []

    def _card(self, creature: Creature, width: int) -> Card:
        campaign, selected, card = self.state.campaign, self.state.selection.creature, self._last
        if card is None or card.campaign is not campaign or (card.selected, card.width) != (selected, width):
            from tui.panes.card_text import Card  # kept out of a launch with no fight

            card = self._last = Card(campaign, creature, selected, width)
        return card


class NextCardPane(CardPane):
    name = "next_card"
    mark = "▷"

    @property
    def creature(self) -> Creature | None:
        campaign = self.state.campaign
        following = next((one for _, one in upcoming(campaign)), None) if campaign.fight else None
        return None if following is campaign.active else following
