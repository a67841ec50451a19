"""The cards of whoever has the turn, and of whoever is next."""

from engine.model.state import Creature
from engine.reports.prose import Line, paragraphs
from engine.rules.order import upcoming
from tui.panes.pane import Pane
from tui.text.lines import Drawing, all_wrapped, at_most, spread, width_of

_MOST_FOES = 6


class CardPane(Pane):
    name = "card"
    padding = 1
    mark = "▶"

    @property
    def creature(self) -> Creature | None:
        return self.state.campaign.active

    def command_at(self, x: int, y: int) -> str:
        return f"sheet {self.creature.handle}" if self.creature and not self.state.asking else ""

    def draw(self, width: int, height: int) -> Drawing:
        if (creature := self.creature) is None:
            return Drawing([])
        parts = self._parts(creature, width, with_terms=True)
        lines = [line for part in parts if part for line in ([], *part)][1:]
        if len(lines) > height:
            lines = [line for part in parts for line in part]
        is_cut = len(lines) > height
        if is_cut:
            reminders, table, _ = self._parts(creature, width, with_terms=False)
            lines = reminders + table if len(reminders + table) <= height else table + reminders
        return Drawing(lines[:height], f"{self.mark} {creature.label}", f"more: sheet {creature.handle}" * is_cut)

    def unsaid(self, width: int, card_size: tuple[int, int] | None) -> Line:
        """The reminders in one line, if there is no card or it is too small for them."""
        if (creature := self.creature) is None:
            return []
        if card_size and sum(map(len, self._parts(creature, card_size[0], with_terms=False)[:2])) <= card_size[1]:
            return []
        from engine.reports import reminders

        line = reminders.in_one_line(self.state.campaign, creature, width)
        if width_of(line) > width:
            line = spread(line, [(f" sheet {at_most(creature.handle, 12)}", "dim")], width)
        return [(f"{self.mark} ", "star"), *line] if line else []

    def _parts(self, creature: Creature, width: int, *, with_terms: bool) -> tuple[list[Line], list[Line], list[Line]]:
        """What to remember, what it can do, and what else it has."""
        from engine.reports import moves, reminders  # these are kept out of a launch with no fight
        from tui.panes.odds_table import odds_table

        campaign = self.state.campaign
        foes = moves.likely_foes(campaign, creature, self.state.selection.creature, _MOST_FOES)
        lists = {
            "Traits ": [*(one.name for one in creature.traits), *creature.lent],
            "Items  ": [one.name for one in creature.items],
        }
        return (
            all_wrapped([*reminders.on_its_turn(campaign, creature), *paragraphs(creature.notes)], width),
            odds_table(moves.moves_of(campaign.rules, creature, foes), foes, width, with_terms=with_terms),
            all_wrapped(([(label, "label"), (", ".join(names), "")] for label, names in lists.items() if names), width),
        )


class NextCardPane(CardPane):
    name = "next_card"
    mark = "▷"

    @property
    def creature(self) -> Creature | None:
        campaign = self.state.campaign
        following = next((one for _, one in upcoming(campaign)), None) if campaign.fight else None
        return None if following is campaign.active else following
