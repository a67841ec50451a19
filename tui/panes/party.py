"""The Party pane."""

from tui.panes.roster import RosterPane
from tui.text.lines import Drawing

_EMPTY = "No heroes yet. Type hero for a form, or: hero Ann fighter"


class PartyPane(RosterPane):
    name = "party"

    def draw(self, width: int, height: int) -> Drawing:
        party = self.state.campaign.party
        return self.roster(party, width, height) if party else self.advice(_EMPTY, width)
