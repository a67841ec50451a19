"""The header: the campaign, the round, and whether play is being saved."""

from engine.wording.spans import Line, joined, plain
from tui.panes.pane import Pane
from tui.state.screen import ScreenState
from tui.text.lines import Drawing, spread, width_of, with_role, wrapped

_FORMS = {"hero": "hero", "monster": "monster", "room": "room", "encounter": "prepare"}  # each with its command
_LEAST_NAME = 18


class HeaderPane(Pane):
    name = "header"
    is_framed = False

    def __init__(self, state: ScreenState) -> None:
        super().__init__(state)
        self._buttons: dict[range, str] = {}

    def command_at(self, x: int, y: int) -> str:
        return next((line for cells, line in self._buttons.items() if x in cells and y == 0), "")

    def height(self, width: int) -> int:
        return 1 + len(self._warning(width))

    def draw(self, width: int, height: int) -> Drawing:
        campaign, session = self.state.campaign, self.state.session
        fight = campaign.fight
        failing = "NOT SAVED" if session.unsaved else "CANNOT SAVE"
        right = joined(
            [
                [(f"Round {fight.round}", "heading")] if fight else [],
                [("serving", "dim")] * bool(self.state.phones.serving),
                [("real dice", "dim")] * campaign.rules.real_dice,
                [(failing, "disaster") if session.trouble else ("saved", "dim")],
            ]
        )
        if (alert := self.state.alert) and not self.state.page:
            self._buttons = {}
            band = spread([(f" {alert.story}", "")], [(f" {plain(right)} ", "")], width)
            return Drawing([with_role(band, f"{alert.colour} band"), *self._warning(width)])
        right = [*self._ways_to_prepare(width - width_of(right) - 1), *right]
        left = joined([[(campaign.name, "strong")], [(fight.name, "")] if fight and fight.name else []])
        return Drawing([spread([(" ", ""), *left], [(" ", ""), *right, (" ", "")], width), *self._warning(width)])

    def _ways_to_prepare(self, end: int) -> Line:
        """As many buttons as fit before this cell, while the table is idle."""
        self._buttons, state = {}, self.state
        if state.campaign.fight or state.page or state.asking:
            return []
        forms, least = list(_FORMS), min(_LEAST_NAME, width_of([(state.campaign.name, "")]) + 2)
        while (x := end - sum(len(f"[+ {form}] ") for form in forms)) < least and forms:
            forms.pop()
        line: Line = []
        for form in forms:
            self._buttons[range(x + width_of(line), x + width_of(line) + len(f"[+ {form}]"))] = _FORMS[form]
            line += [("[", "faint"), ("+ ", "accent"), (form, "dim"), ("] ", "faint")]
        return line

    def _warning(self, width: int) -> list[Line]:
        if not self.state.session.trouble:
            behind = self.state.shortened(self.state.session.behind)
            return wrapped([(f" {behind}", "strong warn")], width - 1, hang=1)[:3] if behind else []
        text = self.state.shortened(self.state.session.trouble)
        advice = "" if "save FILE" in text else " Play on, or use save FILE to go on elsewhere."
        return wrapped([(f" {text}{advice}", "strong bad")], width - 1, hang=1)[:3]
