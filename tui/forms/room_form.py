"""The form for a room: an encounter with more to say, and a list of its challenges."""

import re
from typing import Any

from engine.common import limits
from engine.common.errors import Illegal
from engine.common.text import fold, in_quotes
from engine.editing import building, forms
from engine.language.slots import settable, things
from engine.model.state import Challenge
from engine.wording import sheets
from engine.wording.sheet_contents import Thing
from tui.forms import choices, entries
from tui.forms.challenge_form import ChallengeForm
from tui.forms.encounter_form import EncounterForm
from tui.forms.form import Form, book_commands
from tui.forms.form_page import FormPage
from tui.keys import form_keys
from tui.keys.keymap import Keymap
from tui.text.lines import fitted, with_role
from tui.widgets.clickable import Clickable
from tui.widgets.field import Field, Space, Toggle
from tui.widgets.form_layout import Groups
from tui.widgets.prose import Prose
from tui.widgets.rows import Rows, Sort
from tui.widgets.text import Name, Number

_COMMAND_ADVISED = re.compile(r" (Make one with room NAME|Make it first, with challenge NAME|Try: challenge ).*")
_ADVICE = {
    "No room": "If it is still to be made, add this exit from there.",
    "No challenge": "Add it under Challenges.",
}


class RoomForm(EncounterForm):
    book = "room"

    def groups(self, name: Field, monsters: Field, notes: Field) -> Groups:
        slots = settable.ROOM
        quest = Name("quest", "Quest", "rooms of one quest are one maze", slots["quest"], "none", choices.quests)
        xp = Number(
            "xp", "Experience", "offered when the room is beaten", slots["xp"], range(0, limits.NUMBER + 1, 50), "0"
        )
        return {
            "": [name, quest, Prose("read_aloud", "Read aloud", "shared as the party enters"), notes],
            "What is there": [
                monsters,
                Exits("exits", "Exits", "to a saved room; it leads both ways", entries.EXITS),
                Rows("treasure", "Treasure", "such as: 40 gold, weapon Frostbite", entries.TREASURE),
                Challenges(self),
            ],
            "Reward": [Toggle("boss", "Boss", "the maze ends with this fight"), xp],
        }

    def line(self, typed: dict[str, str]) -> str:
        field = self.fields["challenges"]
        kept = {one.name for one in field.value()}
        gone = [one.name for one in field.opened_on or () if one.name not in kept] * bool(typed.pop("challenges", ""))
        forgetting = [f"forget challenge {in_quotes(name)} in {in_quotes(str(self.name))}" for name in gone]
        return "; ".join(filter(None, [book_commands(self, "room", typed), *forgetting]))

    def another(self) -> Form:
        """In the same quest."""
        form = RoomForm(self.state)
        if not form.fields["quest"].is_changed:
            form.fields["quest"].start_on(self.value_of("quest"))
            form.refresh()
        return form

    def review(self) -> None:
        """The rules advise a command, and none can be typed here."""
        super().review()
        error = self.errors.get("exits", "")
        for fault, advice in _ADVICE.items():
            if error.startswith(fault):
                self.errors["exits"] = f"{_COMMAND_ADVISED.sub('', error)} {advice}"

    def remark(self) -> dict[str, str]:
        # An exit is written once, so those written at the far end are edited there.
        ways_in = [
            building.with_its_terms(room.name, one)
            for room in (self.outcome.encounters if self.outcome else ())
            for one in room.exits
            if fold(one.to) == fold(str(self.name))
        ]
        advice = "Edit locks one, or makes it secret" * bool(self.value_of("exits"))
        return super().remark() | {"exits": f"also from {', '.join(ways_in)}" if ways_in else advice}

    def open_challenge(self, name: str = "") -> None:
        """A challenge needs its room, so a new room is saved first. What was refused stays in the form."""
        self.state.check_file()
        if not self.subject:
            self.save_then(self._go_on_as_saved, whole=False)
        elif self.original is None:
            raise Illegal(f"{self.subject} is no longer there.")
        else:
            self._open_challenge_in(str(self.subject), name)

    def _open_challenge_in(self, room: str, name: str = "") -> None:
        """A new one is offered the name that an exit is waiting for."""
        self.state.open_page(form := ChallengeForm(self.state, room, name))
        if isinstance(field := form.fields["name"], Name) and field.is_blank:
            field.offer_text(self._missing_lock())
            form.refresh()

    def _missing_lock(self) -> str:
        known = {"", *(fold(one.name) for one in choices.challenge_names(self.state.campaign))}
        old = self.fields["exits"].opened_on or ()
        new = (one for one in self.value_of("exits", ()) if one not in old)
        return next((one.needs for one in new if fold(one.needs) not in known), "")

    def _go_on_as_saved(self) -> None:
        room, refused = self.state.campaign.encounters[-1], {key: self.fields[key] for key in self.errors}
        for key, field in refused.items():
            field.open_on(forms.value_of(room, key))
        self.state.drafts[self.book, room.name, ""] = refused
        self.state.open_page(form := RoomForm(self.state, room.name))
        form.focus(form.fields["challenges"])
        form._open_challenge_in(room.name)


class Exits(Rows):
    host: FormPage

    def is_on_offer(self, entry: Any) -> bool:
        """Not the room itself, nor one that it leads to already."""
        taken = [str(self.host.setting()[1]["name"]), *(one.to for one in self.entries)]
        return fold(entry.to) not in map(fold, taken)


class Challenges(Rows):
    """Each has a form that saves it. Those taken off the list are forgotten when the room is saved."""

    host: FormPage

    def __init__(self, form: RoomForm) -> None:
        sort = Sort("a challenge", things.TEXT, repr, _described, lambda _: ())
        super().__init__("challenges", "Challenges", "a door, a riddle or a trap", sort)
        self._form, self.picker = form, None

    @property
    def keymap(self) -> Keymap:
        return form_keys.NEW_CHALLENGE if self.at is None else form_keys.CHALLENGE

    def can_open(self, entry: Any) -> bool:
        return True

    def open(self) -> None:
        assert self.at is not None
        self._form.open_challenge(self.entries[self.at].name)

    def make(self) -> None:
        self._form.open_challenge()

    def type(self, key: str, character: str | None) -> None:
        """It looks like the other lists' boxes, so typing begins a name."""
        if character and character.strip() and self.at is None:
            self.make()
            if isinstance(page := self.host.state.page, ChallengeForm):
                page.press(key, character)

    def draw_box(self, space: Space) -> Clickable:
        is_here = space.focused and self.at is None
        line = fitted([("+ ", "accent"), ("a", "cursor" if is_here else "dim"), ("dd a challenge", "dim")], space.box)
        return Clickable(with_role(line, "selected" if is_here else "field"), self.make)


def _described(_: object, challenge: Challenge) -> Thing:
    return Thing(challenge.name, sheets.challenge_terms(challenge))
