"""The Sheet pane: whatever is selected, in full."""

from engine.reports import sheets
from tui.panes.pane import Pane
from tui.text.lines import Drawing, all_wrapped, at_most


class SheetPane(Pane):
    name = "sheet"
    padding = 1

    def draw(self, width: int, height: int) -> Drawing:
        campaign, selection = self.state.campaign, self.state.selection
        if selection.creature in campaign.creatures:
            creature = campaign.creatures[selection.creature]
            title, lines = creature.label, sheets.creature_sheet(campaign, creature)
        elif encounter := next((one for one in campaign.encounters if one.name == selection.row), None):
            title, lines = encounter.name, sheets.encounter_sheet(campaign, encounter)
        else:
            title, lines = "Sheet", [[("Whoever is selected shows here in full.", "dim")]]
        lines = all_wrapped(lines, width)
        return Drawing(lines[:height], at_most(title, width - 4), "more: sheet" if lines[height:] else "")
