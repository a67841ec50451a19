"""The form for a challenge or a trap, with each hero's odds."""

from contextlib import suppress
from typing import Any

from engine.commands.slots import settable
from engine.common.errors import Refusal
from engine.common.text import in_quotes
from engine.dice.odds import chances, percent, success_chance
from engine.dice.rona import OUTCOMES
from engine.model.state import Campaign, Challenge, Result
from engine.reports.prose import Line
from engine.rules import building
from engine.rules.challenges import prepared_for
from engine.rules.traits import trait_among
from tui.pages.form import Form
from tui.pages.forms import commands, fields_for
from tui.state.screen import ScreenState
from tui.text.lines import fitted, shortened

_COLUMNS = ("passes", "2×crit", "crit", "success", "failure", "fumble", "2×fumb")


class ChallengeForm(Form):
    book = "challenge"

    def __init__(self, state: ScreenState, room: str = "", name: str = "") -> None:
        room = room or building.usual_room(state.campaign).name
        fields = [
            field.start_on(room) if field.key == "room" else field
            for field in fields_for(settable.CHALLENGE, settable.CHALLENGE)
        ]
        super().__init__(state, name, f"Challenge: {name}" if name else "New challenge", fields, room)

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

    def remarks(self, outcome: Campaign | None) -> dict[str, str]:
        remarks = {"trap": "unknown to the players until tried"}
        if not self.text_of("rona"):
            remarks["rona"] = "6, if empty"
        written: dict[str, Any] = {key: Result() for key in OUTCOMES if self.text_of(key).strip()}
        for key in OUTCOMES:
            if key not in written and (instead := prepared_for(Challenge("", **written), key)):
                remarks[key] = f"as {instead}, if empty"
        return remarks

    def below(self, width: int) -> list[Line]:
        rona, heroes = self._typed_value("rona"), [one for one in self.state.campaign.party if one.can_act]
        if rona is None or not heroes:
            return []
        trait, left = self._typed_value("trait") or "", self._label_width - 1
        lines: list[Line] = [[(f" {'odds':<{left}}" + "".join(f"{title:>8}" for title in _COLUMNS), "dim")]]
        for hero in heroes:
            helped = bool(trait_among(hero, trait))
            each = "".join(f"{percent(chance):>8}" for chance in chances(rona, trait=helped).values())
            name = shortened(hero.name, left - 6 * helped)
            lines.append(
                [
                    (f" {name}", ""),
                    (" trait" * helped, "good"),
                    (f"{percent(success_chance(rona, trait=helped)):>8}", "strong"),
                    (each, "dim"),
                ]
            )
        return [fitted(line, width) for line in lines]

    def _typed_value(self, key: str) -> Any:
        """Even while another field is refused, or the name is still to come."""
        field = self.fields[key]
        if self.subject and not field.is_changed:
            return field.opened_on
        with suppress(Refusal):
            return field.edit(*self._setting(field)).after
        return None
