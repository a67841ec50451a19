"""The Sheet pane: whatever is selected, in full."""

from engine.model.state import Campaign
from engine.wording import sheet_contents
from tui.panes.pane import Pane
from tui.panes.sheet_layout import height_of, laid_out
from tui.state.selection import Selected
from tui.text.lines import Drawing, at_most, wrapped

_Shown = tuple[sheet_contents.Sheet, str] | None  # with the command that shows all of it


class SheetPane(Pane):
    name = "sheet"
    padding = 1
    _last: tuple[Campaign, Selected | None, _Shown] | None = None

    def command_at(self, x: int, y: int) -> str:
        creature = self.state.campaign.creatures.get(self.state.selection.creature or 0)
        return f"sheet {creature.handle}" if creature and not self.state.asking else ""

    def height(self, width: int) -> int:
        return height_of(shown[0], width) if (shown := self._shown()) else super().height(width)

    def draw(self, width: int, height: int) -> Drawing:
        if (shown := self._shown()) is None:
            return Drawing(wrapped([("Whoever is selected shows here in full.", "dim")], width), "Sheet")
        sheet, command = shown
        lines = laid_out(sheet, width, height)
        return Drawing(lines[:height], at_most(sheet.name, width - 4), f"more: {command}" if lines[height:] else "")

    def _shown(self) -> _Shown:
        """Made once for each command, though the layout and each key ask for it."""
        campaign, row = self.state.campaign, self.state.selection.row
        if self._last is None or self._last[0] is not campaign or self._last[1] != row:
            self._last = campaign, row, self._made()
        return self._last[2]

    def _made(self) -> _Shown:
        campaign, selection = self.state.campaign, self.state.selection
        if selection.creature in campaign.creatures:
            return sheet_contents.of_creature(campaign, campaign.creatures[selection.creature]), "sheet"
        encounter = next((one for one in campaign.encounters if one.name == selection.row), None)
        return (sheet_contents.of_room(campaign, encounter), "encounters") if encounter else None
