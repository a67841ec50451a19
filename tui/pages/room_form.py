"""The form for a room, which lists its challenges."""

from engine.common.errors import Illegal
from engine.common.text import fold
from engine.model.events import Entry
from engine.model.state import Campaign, Challenge, Encounter
from engine.reports.prose import Line
from engine.rules import building, forms
from tui.keys import form_keys
from tui.pages.challenge_form import ChallengeForm
from tui.pages.forms import EncounterForm, book_commands
from tui.state.screen import Request

_ADD = "add a challenge"


class RoomForm(EncounterForm):
    keymap = form_keys.ROOM_FORM
    book = "room"
    keys = ("name", "quest", "read_aloud", "notes", "monsters", "exits", "treasure", "boss", "xp")

    def line(self, typed: dict[str, str]) -> str:
        return book_commands(self, "room", typed)

    def remarks(self, outcome: Campaign | None) -> dict[str, str]:
        remarks = super().remarks(outcome) | {"xp": "offered when the room is beaten"}
        # An exit is written once, so those written at the far end are edited there.
        if outcome and (made := self._made(outcome)):
            ways_in = [
                building.with_its_terms(room.name, one)
                for room in outcome.encounters
                for one in room.exits
                if fold(one.to) == fold(made.name)
            ]
            remarks["exits"] = f"also from {', '.join(ways_in)}" if ways_in else ""
        return remarks

    def links(self) -> dict[str, Line]:
        rows: dict[str, Line] = {
            key: [(one.name, ""), (f"  {_terms(one)}", "dim")] for key, one in self._challenges.items()
        }
        rows[_ADD] = [(f"+ {_ADD}", "dim")]
        return {
            key: [(("" if at else "challenges").ljust(self._label_width - 1), "dim"), *row]
            for at, (key, row) in enumerate(rows.items())
        }

    def resume(self) -> None:
        super().resume()
        self._choose_keymap()

    def scroll(self, step: int) -> None:
        super().scroll(step)
        self._choose_keymap()

    def click(self, x: int, y: int) -> None:
        super().click(x, y)
        self._choose_keymap()

    def save(self) -> None:
        super().save()
        self._choose_keymap()

    def help_line(self) -> Line:
        if self._key in self.fields:
            return super().help_line()
        if self._key in self._challenges:
            return [("challenge  ", "accent"), ("Enter opens it. At the prompt, forget challenge deletes one", "dim")]
        return [
            ("challenge  ", "accent"),
            ("Enter adds one" + ", and saves the room first" * (not self.subject), "dim"),
        ]

    def open_challenge(self) -> None:
        if challenge := self._challenges.get(self._key):
            self.state.open_page(ChallengeForm(self.state, str(self.subject), challenge.name))
        else:
            self.add_challenge()

    def add_challenge(self) -> None:
        """A challenge needs its room, so a new room is saved first. What was refused stays in the form."""
        self.state.check_file()
        if self.subject:
            if self.original is None:
                raise Illegal(f"{self.subject} is no longer there.")
            self.state.open_page(ChallengeForm(self.state, str(self.subject)))
            return
        self._tried_saving = True
        self._review()
        if self.outcome is None:
            self.save()  # which goes to the field that is in the way
            return
        typed = {key: field.typed for key, field in self.changes.items() if key not in self._errors}
        self.state.carry_out(Request(self._action, self.line(typed), (), self._go_on_as_saved, form=self))

    @property
    def _challenges(self) -> dict[str, Challenge]:
        room = self.original
        return {f"challenge {at}": one for at, one in enumerate(room.challenges)} if isinstance(room, Encounter) else {}

    def _choose_keymap(self) -> None:
        self.keymap = form_keys.ROOM_FORM if self._key in self.fields else form_keys.CHALLENGE_LIST

    def _go_on_as_saved(self, entry: Entry) -> None:
        room, refused = self.state.campaign.encounters[-1], {key: self.fields[key] for key in self._errors}
        self._done(entry)
        for key, field in refused.items():
            field.open_on(forms.value_of(room, key))
        self.state.drafts[self.book, room.name, ""] = refused
        self.state.open_page(RoomForm(self.state, room.name))
        self.state.open_page(ChallengeForm(self.state, room.name))


def _terms(challenge: Challenge) -> str:
    return ", ".join(filter(None, ["trap" * challenge.trap, f"RONA {challenge.rona}", challenge.trait]))
