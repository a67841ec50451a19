"""A form. Saving it is one action, so it has no rules of its own."""

from engine.commands.grammar import Context
from engine.common.errors import Refusal
from engine.model.actions import Action, Edit
from engine.model.events import Entry
from engine.model.state import Campaign
from engine.reports.prose import Line
from engine.rules import forms
from engine.rules.apply import action_for
from tui.keys import form_keys
from tui.pages.form_field import FormField
from tui.pages.long_field import in_rows
from tui.state.page import Page
from tui.state.screen import Request, ScreenState
from tui.text.editor import Editor
from tui.text.lines import Drawing, all_wrapped, fitted, overflow, width_of, window, with_role, wrapped

_LABEL_WIDTH = 12
_PAGE = 8


class Form(Page):
    keymap = form_keys.FORM
    book: forms.Book

    def __init__(
        self, state: ScreenState, subject: int | str, title: str, fields: list[FormField], room: str = ""
    ) -> None:
        """`subject` is a creature's id or an entry's name, and `room` is a challenge's. With none, it makes one."""
        self.state, self.subject, self.room, self._title = state, subject, room, title
        self._label_width = max(_LABEL_WIDTH, *(len(field.key) + 2 for field in fields))
        drafts = state.drafts.pop(self._draft_key, {})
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

    def links(self) -> dict[str, Line]:
        """Rows after the fields, which can be chosen but not typed in. No key may be a field's."""
        return {}

    @property
    def original(self) -> forms.Subject | None:
        """Its subject as it is now, if it has one and that is still there."""
        try:
            return forms.subject_of(self.state.campaign, self.book, self.subject, self.room) if self.subject else None
        except Refusal:
            return None

    @property
    def editor(self) -> Editor | None:
        return self.fields[self._key].editor if self._key in self.fields else None

    @property
    def takes_typing(self) -> bool:
        return True

    @property
    def changes(self) -> dict[str, FormField]:
        """Something new always needs its name and its room."""
        needed = () if self.subject else ("name", "room")
        return {key: field for key, field in self.fields.items() if field.is_changed or key in needed}

    def text_of(self, key: str) -> str:
        return self.fields[key].editor.text

    def resume(self) -> None:
        if original := self.original:
            for field in self.fields.values():
                field.catch_up(forms.value_of(original, field.key), *self._setting(field))
        if self._key not in (*self.fields, *self.links()):
            self._key = [*self.fields, *self.links()][-1]
        self._review()

    def press(self, key: str, character: str | None) -> bool:
        self._follows_field = True
        return super().press(key, character)

    def edited(self) -> None:
        self._review()

    def toggle(self) -> bool:
        field = self.fields.get(self._key)
        if field is None or field.if_empty != "no":
            return False
        field.editor.set("no" if field.editor.text == "yes" else "yes")
        self._review()
        return True

    def break_line(self) -> None:
        if field := self.fields.get(self._key):
            field.editor.insert(field.line_break)
            self._review()

    def scroll(self, step: int) -> None:
        keys = [*self.fields, *self.links()]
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
        elif typed := {key: field.typed for key, field in self.changes.items()}:
            self.state.carry_out(Request(self._action, self.line(typed), (), self._done, form=self))
        else:
            self.leave()

    def leave(self) -> None:
        self.state.close_page()

    def close(self) -> None:
        if not self._saved and (changed := {key: field for key, field in self.fields.items() if field.is_changed}):
            self.state.drafts[self._draft_key] = changed

    def help_line(self) -> Line:
        return [(f"{self._key}  ", "accent"), (self.fields[self._key].advice, "dim")]

    def draw(self, width: int, height: int) -> Drawing:
        lines: list[Line] = []
        self._field_on_line = []
        for field in self.fields.values():
            rows = self._rows(field, width)
            if field.line_break and self.state.ascii_only:
                rows = [[(text.replace(field.line_break, "|"), role) for text, role in row] for row in rows]
            lines += rows
            self._field_on_line += [field.key] * len(rows)
        for key, link in self.links().items():
            row = fitted([("›" if key == self._key else " ", "accent"), *link], width)
            lines.append(row[:2] + with_role(row[2:], "selected") if key == self._key else row)
            self._field_on_line.append(key)
        last_line = max(y for y, key in enumerate(self._field_on_line) if key == self._key)
        lines += all_wrapped(self.below(width), width)
        self._top = window(self._top, last_line if self._follows_field else None, len(lines), height)
        more = overflow(self._top, len(lines), height)
        return Drawing(lines[self._top :], self._title, more and f"PgUp PgDn {more}")

    def _rows(self, field: FormField, width: int) -> list[Line]:
        key, editor, here, room = field.key, field.editor, field.key == self._key, width - self._label_width
        untouched = not self._tried_saving and not editor.text and not field.initial
        error = "" if untouched else self._errors.get(key, "")
        aside: Line = [(error, "bad")] if error else [(self._remarks.get(key, ""), "dim")]
        label: Line = [("›" if here else " ", "accent"), (f"{key:<{self._label_width - 1}}", "bad" if error else "dim")]
        box = max(14, width_of([(editor.text, "")]) + 2)
        fits_beside = box + 1 + width_of(aside) <= room
        box = box if fits_beside else room
        text, *more = (
            [with_role(row, "selected") for row in in_rows(editor, box)] if here else [fitted([(editor.text, "")], box)]
        )
        if fits_beside:
            return [[*label, *text, (" ", ""), *aside]]
        indent: Line = [(" " * self._label_width, "label")]
        return [label + text, *(indent + row for row in more), *(wrapped(indent + aside, width) if aside[0][0] else [])]

    @property
    def _draft_key(self) -> tuple[str, int | str, str]:
        return self.book, self.subject, self.room

    def _setting(self, field: FormField) -> tuple[Context, dict[str, object]]:
        """What its slot would see in the command that sets it."""
        return Context(self.state.campaign), {"name": self.subject, "field": field.key}

    def _review(self) -> None:
        """Find every bad value, then rehearse the save to see what the rules make of the rest."""
        self._errors: dict[str, str] = {}
        edits: list[Edit] = []
        for key, field in self.changes.items():
            try:
                edits.append(field.edit(*self._setting(field)))
            except Refusal as refusal:
                self._errors[key] = str(refusal)
        where = {"room": self.room} if self.room and self.subject else {}
        self._action: Action = action_for(forms.save, book=self.book, edits=tuple(edits), subject=self.subject, **where)
        self.outcome: Campaign | None = None
        self._stale = ""
        try:
            if self.subject or self._errors.keys().isdisjoint(("name", "room")):
                self.outcome = self.state.session.rehearse(self._action)
        except forms.FieldRefused as refused:
            self._errors.setdefault(refused.field, str(refused))
            self._stale = refused.field if isinstance(refused, forms.Stale) else ""
        self._remarks = self.remarks(self.outcome)

    def _done(self, _: Entry) -> None:
        self._saved = True
        self.leave()
