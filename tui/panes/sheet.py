"""The Sheet pane: whatever is selected, in full."""

from engine.reports import sheet_contents
from tui.panes.pane import Pane
from tui.panes.sheet_layout import laid_out
from tui.text.lines import Drawing, at_most, wrapped


class SheetPane(Pane):
    name = "sheet"
    padding = 1

    def command_at(self, x: int, y: int) -> str:
        creature = self.state.campaign.creatures.get(self.state.selection.creature or 0)
        return f"sheet {creature.handle}" if creature and not self.state.asking else ""

    def draw(self, width: int, height: int) -> Drawing:
        campaign, selection = self.state.campaign, self.state.selection
        if selection.creature in campaign.creatures:
            sheet, whole = sheet_contents.of_creature(campaign, campaign.creatures[selection.creature]), "sheet"
        elif encounter := next((one for one in campaign.encounters if one.name == selection.row), None):
            sheet, whole = sheet_contents.of_room(campaign, encounter), "encounters"
        else:
            return Drawing(wrapped([("Whoever is selected shows here in full.", "dim")], width), "Sheet")
        lines = laid_out(sheet, width, height)
        return Drawing(lines[:height], at_most(sheet.name, width - 4), f"more: {whole}" if lines[height:] else "")
