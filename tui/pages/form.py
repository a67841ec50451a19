"""A form. Saving it is one action, so it has no rules of its own."""

from engine.commands.grammar import Context
from engine.common.errors import Refusal
from engine.model.actions import Action, Edit
from engine.model.events import Entry
from engine.model.state import Campaign, Creature, Encounter, Kind
from engine.reports.prose import Line
from engine.rules import forms
from engine.rules.apply import action_for
from tui.keys import bindings
from tui.pages.form_field import FormField
from tui.state.page import Page
from tui.state.screen import Request, ScreenState
from tui.text.editor import Editor
from tui.text.lines import Drawing, all_wrapped, editing, fitted, overflow, width_of, window, with_role, wrapped

_LABEL_WIDTH = 12
_PAGE = 8


class Form(Page):
    keymap = bindings.FORM
    book: forms.Book

    def __init__(self, state: ScreenState, subject: int | str, title: str, fields: list[FormField]) -> None:
        """`subject` is a creature's id or an entry's name. With none, the form makes something new."""
        self.state, self.subject, self._title = state, subject, title
        drafts = state.drafts.pop((self.book, subject), {})
        self.fields: dict[str, FormField] = {field.key: drafts.get(field.key, field) for field in fields}
        self._key, self._top = fields[0].key, 0
        self._field_on_line: list[str] = []
        self._follows_field = True
        self._saved = self._tried_saving = False
        self.resume()

    def line(self, typed: dict[str, str]) -> str:
        """For the log: the commands that would make the same changes."""
        raise NotImplementedError

    def remarks(self, outcome: Campaign | None) -> dict[str, str]:
        """What to say beside the fields, given the campaign as saving would leave it, if it can be saved."""
        return {}

    def below(self, width: int) -> list[Line]:
        return []

    @property
    def original(self) -> Creature | Kind | Encounter | None:
        """Its subject as it is now, if it has one and that is still there."""
        try:
            return forms.subject_of(self.state.campaign, self.book, self.subject) if self.subject else None
        except Refusal:
            return None

    @property
    def editor(self) -> Editor:
        return self.fields[self._key].editor

    def text_of(self, key: str) -> str:
        return self.fields[key].editor.text

    def resume(self) -> None:
        if original := self.original:
            for field in self.fields.values():
                field.catch_up(forms.value_of(original, field.key), *self._setting(field))
        self._review()

    def press(self, key: str, character: str | None) -> bool:
        self._follows_field = True
        return super().press(key, character)

    def edited(self) -> None:
        self._review()

    def toggle(self) -> bool:
        if is_a_flag := self.fields[self._key].if_empty == "no":
            self.editor.set("no" if self.editor.text == "yes" else "yes")
            self._review()
        return is_a_flag

    def scroll(self, step: int) -> None:
        keys = list(self.fields)
        self._key = keys[(keys.index(self._key) + step) % len(keys)]

    def read_on(self, step: int) -> None:
        self._top, self._follows_field = self._top + step * _PAGE, False

    def click(self, x: int, y: int) -> None:
        if 0 <= y < len(self._field_on_line) - self._top:
            self._key = self._field_on_line[self._top + y]

    def save(self) -> None:
        self._tried_saving = True
        self.state.check_file()
        self._review()
        if self._errors:
            self._key = next(key for key in self.fields if key in self._errors)
            if self._key == self._stale and (original := self.original):
                self.fields[self._key].open_on(forms.value_of(original, self._key))
        elif typed := {key: field.typed for key, field in self.fields.items() if field.is_changed}:
            self.state.carry_out(Request(self._action, self.line(typed), (), self._done, form=self))
        else:
            self.leave()

    def leave(self) -> None:
        self.state.close_page()

    def close(self) -> None:
        if not self._saved and (changed := {key: field for key, field in self.fields.items() if field.is_changed}):
            self.state.drafts[self.book, self.subject] = changed

    def help_line(self) -> Line:
        return [(f"{self._key}  ", "accent"), (self.fields[self._key].advice, "dim")]

    def draw(self, width: int, height: int) -> Drawing:
        lines: list[Line] = []
        self._field_on_line = []
        for field in self.fields.values():
            rows = self._rows(field, width)
            lines += rows
            self._field_on_line += [field.key] * len(rows)
        last_line = max(y for y, key in enumerate(self._field_on_line) if key == self._key)
        lines += all_wrapped(self.below(width), width)
        self._top = window(self._top, last_line if self._follows_field else None, len(lines), height)
        more = overflow(self._top, len(lines), height)
        return Drawing(lines[self._top :], self._title, more and f"PgUp PgDn {more}")

    def _rows(self, field: FormField, width: int) -> list[Line]:
        key, editor, here, room = field.key, field.editor, field.key == self._key, width - _LABEL_WIDTH
        untouched = not self._tried_saving and not editor.text and not field.initial
        error = "" if untouched else self._errors.get(key, "")
        aside: Line = [(error, "bad")] if error else [(self._remarks.get(key, ""), "dim")]
        label: Line = [("›" if here else " ", "accent"), (f"{key:<{_LABEL_WIDTH - 1}}", "bad" if error else "dim")]
        box = max(14, width_of([(editor.text, "")]) + 2)
        fits_beside = box + 1 + width_of(aside) <= room
        box = box if fits_beside else room
        text = with_role(editing(editor, box), "selected") if here else fitted([(editor.text, "")], box)
        if fits_beside:
            return [[*label, *text, (" ", ""), *aside]]
        return [label + text, *(wrapped([(" " * _LABEL_WIDTH, "label"), *aside], width) if aside[0][0] else [])]

    def _setting(self, field: FormField) -> tuple[Context, dict[str, object]]:
        """What its slot would see in the command that sets it."""
        return Context(self.state.campaign), {"name": self.subject, "field": field.key}

    def _review(self) -> None:
        """Find every bad value, then rehearse the save to see what the rules make of the rest."""
        self._errors: dict[str, str] = {}
        edits: list[Edit] = []
        for key, field in self.fields.items():
            try:
                if field.is_changed or (key == "name" and not self.subject):
                    edits.append(field.edit(*self._setting(field)))
            except Refusal as refusal:
                self._errors[key] = str(refusal)
        self._action: Action = action_for(forms.save, book=self.book, edits=tuple(edits), subject=self.subject)
        self.outcome: Campaign | None = None
        self._stale = ""
        try:
            if self.subject or "name" not in self._errors:
                self.outcome = self.state.session.rehearse(self._action)
        except forms.FieldRefused as refused:
            self._errors.setdefault(refused.field, str(refused))
            self._stale = refused.field if isinstance(refused, forms.Stale) else ""
        self._remarks = self.remarks(self.outcome)

    def _done(self, _: Entry) -> None:
        self._saved = True
        self.leave()
