"""The Monsters pane, which lists the prepared encounters while it has no monsters to show."""

from rich.cells import cell_len

from engine.model.state import Encounter
from engine.rules.encounters import roll_call
from engine.wording.spans import Line
from tui.panes.roster import RosterPane
from tui.state.selection import encounters_on_offer
from tui.text.lines import Drawing, shortened

_EMPTY = "None here. m4 ske adds four skeletons; bestiary lists every kind."


class MonstersPane(RosterPane):
    name = "monsters"

    def draw(self, width: int, height: int) -> Drawing:
        campaign = self.state.campaign
        if offers := encounters_on_offer(campaign):
            return self._encounters(offers, width, height)._replace(title="Monsters · prepared encounters")
        monsters = campaign.monsters
        return self.roster(monsters, width, height) if monsters else self.advice(_EMPTY, width)

    def _encounters(self, offers: tuple[Encounter, ...], width: int, height: int) -> Drawing:
        campaign = self.state.campaign
        offered = self.state.offers.encounter
        name_width = min(max(cell_len(one.name) for one in offers), width // 2)

        def row(encounter: Encounter) -> Line:
            mark = "▷" if encounter is offered else "✓" if encounter.name in campaign.played else " "
            return [
                (mark, "accent"),
                (f" {shortened(encounter.name, name_width)}", "dim" if mark == "✓" else "monster"),
                (f"  {roll_call(encounter)}", "dim"),
            ]

        anchor = offers.index(offered) if offered else None
        return self.rows(offers, [[one.name] for one in offers], row, (width, height), anchor)
