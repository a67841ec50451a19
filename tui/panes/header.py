"""The header: the campaign, the round, and whether play is being saved."""

from engine.reports.prose import Line, joined
from tui.panes.pane import Pane
from tui.text.lines import Drawing, spread, wrapped


class HeaderPane(Pane):
    name = "header"

    def height(self, width: int) -> int:
        return 1 + len(self._warning(width))

    def draw(self, width: int, height: int) -> Drawing:
        campaign, session = self.state.campaign, self.state.session
        fight = campaign.fight
        failing = "NOT SAVED" if session.unsaved else "CANNOT SAVE"
        right = joined(
            [
                [(f"Round {fight.round}", "heading")] if fight else [],
                [("real dice", "dim")] * campaign.rules.real_dice,
                [(failing, "disaster") if session.trouble else ("saved", "dim")],
            ]
        )
        left = joined([[(campaign.name, "strong")], [(fight.name, "")] if fight and fight.name else []])
        return Drawing([spread([(" ", ""), *left], [(" ", ""), *right, (" ", "")], width), *self._warning(width)])

    def _warning(self, width: int) -> list[Line]:
        if not self.state.session.trouble:
            behind = self.state.shortened(self.state.session.behind)
            return wrapped([(f" {behind}", "strong warn")], width - 1, hang=1)[:3] if behind else []
        text = self.state.shortened(self.state.session.trouble)
        advice = "" if "save FILE" in text else " Play on, or use save FILE to go on elsewhere."
        return wrapped([(f" {text}{advice}", "strong bad")], width - 1, hang=1)[:3]
