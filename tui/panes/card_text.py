"""The parts of a creature's card, at one width."""

from functools import cached_property

from engine.dice.odds import percent
from engine.model.state import Campaign, Creature
from engine.reports import moves, reminders
from engine.reports.prose import Line, joined, paragraphs
from tui.panes.odds_table import odds_table
from tui.panes.pane import side_role
from tui.text.lines import all_wrapped, at_most, wrapped

_MOST_FOES = 6


class Card:
    def __init__(self, campaign: Campaign, creature: Creature, selected: int | None, width: int) -> None:
        self.campaign, self.selected, self.width = campaign, selected, width
        self._foes = moves.likely_foes(campaign, creature, selected, _MOST_FOES)
        self._moves = moves.moves_of(campaign.rules, creature, self._foes)
        self.reminders = all_wrapped([*reminders.on_its_turn(campaign, creature), *paragraphs(creature.notes)], width)
        self.table = odds_table(self._moves, self._foes, width, with_terms=True)
        traits, items = ([one.name for one in shelf] for shelf in (creature.traits, creature.items))
        lists = {"Traits ": [*traits, *creature.lent], "Items  ": items}
        lines = ([(label, "label"), (", ".join(names), "")] for label, names in lists.items() if names)
        self.belongings = all_wrapped(lines, width)

    @cached_property
    def bare_table(self) -> list[Line]:
        return odds_table(self._moves, self._foes, self.width, with_terms=False)

    @cached_property
    def in_a_row(self) -> list[Line]:
        """The attacks alone, against the first foe."""
        said: list[Line] = [
            [(move.name, ""), (f" {move.does} ", "dim"), (percent(odds.chance), "strong")]
            for move in self._moves
            if move.odds and (odds := move.odds[0])
        ]
        if not said:
            return self.bare_table
        foe = self._foes[0]
        aim: Line = [("→ ", "dim"), (at_most(foe.label, 20), side_role(foe)), (": ", "dim")]
        return wrapped(aim + joined(said), self.width, hang=2)

    def holds_reminders(self, height: int) -> bool:
        """Whether they fit with the moves. If not, the moves have it to themselves."""
        if len(self.reminders) + len(self.table) <= height:
            return True
        shortest = self.bare_table if len(self.bare_table) <= height else self.in_a_row
        return len(self.reminders) + len(shortest) <= height
