"""A form for something in the campaign. Saving it is one action, so it has no rules of its own."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rich.cells import cell_len

from engine.common.errors import Refusal
from engine.common.text import in_quotes
from engine.editing import forms
from engine.language.grammar import Args, Context
from engine.model.actions import Action, Edit
from engine.model.events import Entry
from engine.model.state import Campaign
from engine.rules.apply import action_for
from engine.wording.sheet_contents import Sheet
from engine.wording.spans import Line
from tui.forms.form_page import FormPage
from tui.keys import form_keys
from tui.panes.sheet_layout import titled
from tui.state.screen import Request, ScreenState
from tui.text.lines import fitted, heading, shortened
from tui.widgets.clickable import Button
from tui.widgets.field import Field
from tui.widgets.form_layout import Groups
from tui.widgets.picker import Choice

_UNNAMED = "(no name yet)"
_LEAST_OTHERS = 4  # rows


class Form(FormPage):
    keys = form_keys.FORM
    book: forms.Book

    def __init__(self, state: ScreenState, subject: int | str, title: str, groups: Groups, room: str = "") -> None:
        """`subject` is a creature's id or an entry's name, and `room` is a challenge's. With none, it makes one."""
        super().__init__(state, title, groups)
        self.subject, self.room = subject, room
        self._saved = False
        self._stands_alone = not (subject or state.pages)
        for key, draft in state.drafts.pop(self._draft_key, {}).items():
            if key in self.fields:
                self.fields[key].take_over(draft)
        self._resumed = [field for field in self.fields.values() if field.is_changed]
        self.history.mark()
        self.resume()

    def line(self, typed: dict[str, str]) -> str:
        """For the log: the commands that would make the same changes."""
        raise NotImplementedError

    def another(self) -> "Form":
        """For the next thing of the same sort."""
        raise NotImplementedError

    def remark(self) -> dict[str, str]:
        """What to say beside the fields, in place of their hints."""
        return {}

    def sheet(self) -> Sheet | None:
        """Of what saving would make."""
        return None

    def others(self) -> list[Choice]:
        """Those of its sort that the campaign has already."""
        return []

    def button_to_others(self) -> Button:
        raise NotImplementedError

    def way_back(self) -> str:
        """How to find again what it has just made."""
        return ""

    @property
    def original(self) -> forms.Subject | None:
        """Its subject as it is now, if it has one and that is still there."""
        try:
            return forms.subject_of(self.state.campaign, self.book, self.subject, self.room) if self.subject else None
        except Refusal:
            return None

    @property
    def changes(self) -> dict[str, Field]:
        """Something new always needs its name, and whatever its form began with."""
        needed = () if self.subject else ("name", *(key for key, field in self.fields.items() if field.opened_on))
        return {key: field for key, field in self.fields.items() if field.is_changed or key in needed}

    def setting(self) -> tuple[Context, Args]:
        return Context(self.state.campaign), {"name": self.subject}

    def value_of(self, key: str, otherwise: Any = None) -> Any:
        """Even while another field is refused."""
        field = self.fields[key]
        with suppress(Refusal):
            value = field.value() if field.is_changed else field.opened_on
            return otherwise if value is None else value
        return otherwise

    def buttons(self) -> list[Button]:
        buttons = [
            Button("Save", self.save),
            Button("Save + new", self.save_and_make_another),
            Button("Close", self.leave),
        ]
        if self._from_before():
            return [*buttons, Button("Reset", self.reset)]
        return [*buttons, self.button_to_others()] if self._stands_alone and self.others() else buttons

    def help_line(self) -> Line:
        """A draft may be out of view, and long forgotten, and would be saved with the rest."""
        if (errors := super().help_line()) or not (labels := self._from_before()):
            return errors
        return [("^R drops what was left unsaved: ", "warn"), (", ".join(labels), "")]

    def aside(self, width: int, height: int) -> list[Line]:
        return titled(sheet, width, height) if (sheet := self.sheet()) else []

    def further(self, width: int, height: int) -> list[Line]:
        others = self.others() if height >= _LEAST_OTHERS and not self.subject else []
        names = min(width // 2, max((cell_len(one.name) for one in others), default=0))
        shown = others if len(others) <= height - 2 else others[: height - 3]
        lines = [fitted([(shortened(one.name, names), ""), (f"  {one.detail}", "dim")], width) for one in shown]
        lines += [[(f"and {len(others) - len(shown)} more", "dim")]] * (shown is not others)
        return [[], heading("Already there", width), *lines] if others else []

    def catch_up_with_play(self) -> None:
        if original := self.original:
            for field in self.fields.values():
                field.catch_up(forms.value_of(original, field.key))

    def review(self) -> None:
        """Find every bad value, and rehearse the save of all the others. `outcome` is how that leaves things."""
        self.errors, self._stale = {}, set[str]()
        edits: dict[str, Edit] = {}
        for key, field in self.changes.items():
            try:
                edits[key] = Edit(key, field.opened_on, field.value())
            except Refusal as refusal:
                self.errors[key] = "It needs a name." if key == "name" and field.typed == '""' else str(refusal)
        self.outcome: Campaign | None = None
        while self.subject or "room" not in self.errors:
            stand_in = {} if self.subject else {"name": Edit("name", None, _UNNAMED)}
            self.name = (stand_in | edits)["name"].after if stand_in or "name" in edits else self.subject
            where = {"room": self.room} if self.room and self.subject else {}
            wanted = tuple((stand_in | edits).values())
            self._action: Action = action_for(forms.save, book=self.book, edits=wanted, subject=self.subject, **where)
            try:
                self.outcome = self.state.session.rehearse(self._action)
                break
            except forms.FieldRefused as refused:
                self.errors.setdefault(refused.field, str(refused))
                self._stale |= {refused.field} if isinstance(refused, forms.Stale) else set()
                if edits.pop(refused.field, None) is None:
                    break
        self.remarks = self.remark()

    def save(self) -> None:
        def point_the_way() -> None:
            if not (self.subject or self.state.page) and (way := self.way_back()):
                self.state.say(f"{self.name} is saved. {way}", "good")

        self.save_then(point_the_way)

    def save_and_make_another(self) -> None:
        def go_on() -> None:
            self.state.open_page(self.another())
            self.state.say(f"{name} is saved.", "good")

        name = self.value_of("name")
        self.save_then(go_on)

    def save_then(self, go_on: Callable[[], None], *, whole: bool = True) -> None:
        """Unless it must be `whole`, the fields that are refused are left out, so long as it has a name."""

        def done(_: Entry | None = None) -> None:
            self._saved = True
            self.leave()
            go_on()

        self.has_tried_saving = True
        self.field.shut_picker()
        self.state.check_file()
        self.review()
        if self.errors and (whole or "name" in self.errors):
            self.focus_on_an_error()
            if self.field.key in self._stale and (original := self.original):
                self.field.open_on(forms.value_of(original, self.field.key))
                self.state.say(self.errors[self.field.key], "warn")
        elif typed := {key: field.typed for key, field in self.changes.items() if key not in self.errors}:
            self.state.carry_out(Request(self._action, self.line(typed), (), done, form=self))
        else:
            done()

    def close(self) -> None:
        if not self._saved and self.has_unsaved_typing:
            self.state.drafts[self._draft_key] = self.changes
            self.state.say("Not saved. What you typed will be there when you open this form again.", "warn")

    def _from_before(self) -> list[str]:
        return [field.label for field in self._resumed if field.is_changed]

    @property
    def _draft_key(self) -> tuple[str, int | str, str]:
        return self.book, self.subject, self.room


def commands(make: str, change: str, typed: dict[str, str]) -> str:
    """The command that makes something, if it is new, then one that changes each field."""
    changes = (f"{change} {key} {typed[key]}" for key in sorted(typed, key=lambda key: key == "name"))
    return "; ".join(filter(None, [make, *changes]))


def book_commands(form: Form, make: str, typed: dict[str, str]) -> str:
    name = in_quotes(str(form.subject)) if form.subject else typed.pop("name")
    return commands("" if form.subject else f"{make} {name}", f"amend {form.book} {name}", typed)
