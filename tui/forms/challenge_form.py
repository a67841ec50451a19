"""The form for a challenge or a trap, with each hero's odds."""

import re
from typing import Any

from engine.common.text import in_quotes
from engine.dice.odds import chances, percent, success_chance
from engine.dice.rona import OUTCOMES, Outcome
from engine.editing import building
from engine.language.slots import settable
from engine.model.actions import Adjustment
from engine.model.state import Challenge
from engine.rules.challenges import prepared_for
from engine.rules.mazes import Placed
from engine.rules.traits import trait_among
from engine.wording.spans import Line, bar, joined
from tui.forms import choices, entries
from tui.forms.form import Form, commands
from tui.forms.outcome_field import OutcomeField
from tui.state.screen import ScreenState
from tui.text.lines import at_most, fitted, heading, width_of
from tui.widgets.field import Toggle
from tui.widgets.form_layout import Groups
from tui.widgets.prose import Prose
from tui.widgets.text import Name, Number, Text

_LABELS = dict(zip(OUTCOMES, ("2× critical", "Critical", "Success", "Failure", "Fumble", "2× fumble"), strict=True))
_COMMON_FIRST: tuple[Outcome, ...] = (
    "success",
    "failure",
    "critical",
    "fumble",
    "double_critical",
    "double_fumble",
)
_COLUMNS = ("2× crit", "critical", "success", "failure", "fumble", "2× fumble")
_MOST_HEROES = 6
_DICE = re.compile(r"\b[0-9]*d[0-9]+\b")
_USUAL_RONA = Challenge("").rona


class ChallengeForm(Form):
    book = "challenge"

    def __init__(self, state: ScreenState, room: str = "", name: str = "") -> None:
        room, slots = room or building.usual_room(state.campaign).name, settable.CHALLENGE
        rona = Number("rona", "RONA", "easy 3, medium 6, hard 9", slots["rona"], entries.RONAS, str(_USUAL_RONA))
        rona.placeholder = str(_USUAL_RONA)
        self._outcomes = [
            OutcomeField(key, _LABELS[key], "what the players hear", entries.effects_form) for key in _COMMON_FIRST
        ]
        groups: Groups = {
            "": [
                Name("name", "Name", "such as Rusted wheel", slots["name"]),
                Name("room", "Room", "where it is", slots["room"], choices=choices.room_names).start_on(room),
                rona,
                Text("trait", "Trait", "it helps any hero who has it", slots["trait"], "none", choices.trait_names),
                Toggle("trap", "Trap", "unknown to the players until tried"),
            ],
            "Outcomes": [*self._outcomes, Prose("notes", "Notes", "for the MC alone")],
        }
        super().__init__(state, name, f"Challenge: {name}" if name else "New challenge", groups, room)

    def line(self, typed: dict[str, str]) -> str:
        if not self.subject:
            place = f"{typed.pop('name')} in {typed.pop('room')}"
            return commands(f"challenge {place}", f"amend challenge {place}", typed)
        # Each command must find it under the name and in the room that the one before left it with.
        amend, room, lines = f"amend challenge {in_quotes(str(self.subject))} in", in_quotes(self.room), []
        for key in sorted(typed, key=lambda key: (key == "name", key == "room")):
            lines.append(f"{amend} {room} {key} {typed[key]}")
            room = typed[key] if key == "room" else room
        return "; ".join(lines)

    def another(self) -> Form:
        return ChallengeForm(self.state, self.value_of("room"))

    def remark(self) -> dict[str, str]:
        written: dict[str, Any] = {field.key: result for field in self._outcomes if (result := field.value())}
        for outcome, field in zip(_COMMON_FIRST, self._outcomes, strict=True):
            instead = prepared_for(Challenge("", **written), outcome)
            field.placeholder = f"as {_LABELS[instead].lower()}" if instead and instead != field.key else field.hint
        return {
            key: "Note: dice in the words are not rolled. Put them in Effects."
            for key, result in written.items()
            if _DICE.search(result.text) and not (result.damage or result.heal or result.condition)
        }

    def status(self) -> Line:
        rona = self._rona()
        each = (
            [
                (f"{at_most(name, 16)} ", ""),
                (percent(success_chance(rona, trait=helped)), "strong"),
                (" (trait)" * helped, "good"),
            ]
            for name, helped in self._heroes()[:_MOST_HEROES]
        )
        return [("Passes  ", "label"), *joined(each)] if self._heroes() and "rona" not in self.errors else []

    def below(self, width: int) -> list[Line]:
        if "rona" in self.errors:
            return []
        lines: list[Line] = [[(f"{'Odds':<14}", "heading"), ("".join(f"{one:>10}" for one in _COLUMNS), "dim")]]
        for helped in (False, True):
            each = chances(self._rona(), trait=helped).values()
            label = "with a trait" if helped else "one die"
            lines.append([(f"  {label:<12}", ""), ("".join(f"{percent(one):>10}" for one in each), "dim")])
        return lines if width_of(lines[0]) <= width else []

    def aside(self, width: int, height: int) -> list[Line]:
        rona = self._rona()
        lines: list[Line] = []
        for helped in () if "rona" in self.errors else (True, False):
            names = ", ".join(name for name, has_it in self._heroes() if has_it == helped)
            title = f"With {at_most(self.value_of('trait', ''), 20)}" if helped else "With one die"
            if names or not helped:
                lines += [
                    heading(f"{title}: {percent(success_chance(rona, trait=helped))} pass", width),
                    fitted([(names, "hero")], width),
                ]
                for outcome, chance in chances(rona, trait=helped).items():
                    role = "good" if outcome in OUTCOMES[:3] else "bad"
                    lines.append(
                        [
                            (f"{_LABELS[outcome]:<12}", "dim"),
                            *bar(chance, min(40, width - 19), role),
                            (f" {percent(chance):>6}", ""),
                        ]
                    )
                lines.append([])
        return lines

    def _rona(self) -> int:
        """As saving would leave it."""
        rona = self.value_of("rona", _USUAL_RONA)
        was = self.original.challenge.rona if isinstance(self.original, Placed) else _USUAL_RONA
        return was + rona.by if isinstance(rona, Adjustment) else int(rona)

    def _heroes(self) -> list[tuple[str, bool]]:
        """Those who could try it, each with whether its trait helps them."""
        trait = self.value_of("trait", "")
        return [(one.name, bool(trait_among(one, trait))) for one in self.state.campaign.party if one.can_act]
