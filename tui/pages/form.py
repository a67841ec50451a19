"""A form. Saving it runs ordinary commands as one step, so it has no rules of its own."""

from typing import NamedTuple

from engine.commands.grammar import Args, Context, Slot
from engine.commands.words import Phrase, in_quotes
from engine.common.errors import Refusal
from engine.model.state import Campaign
from engine.reports.prose import Line
from engine.session.session import LineRefused
from tui.state.page import Page
from tui.state.screen import ScreenState
from tui.text.editor import Editor
from tui.text.lines import Drawing, all_wrapped, editing, fitted, overflow, width_of, window, with_role, wrapped

_LABEL_WIDTH = 12
_PAGE = 8
_PROSE = ("name", "class", "notes")


class Blank(NamedTuple):
    key: str
    slot: Slot
    initial: str = ""
    advice: str = ""
    if_empty: str = ""  # the word that an emptied field stands for


class Form(Page):
    hints: tuple[tuple[str, str], ...] = (("enter", "save"), ("tab ↑↓", "field"), ("esc", "close, keeping the draft"))

    def __init__(self, state: ScreenState, title: str, blanks: list[Blank], args: Args | None = None) -> None:
        self.state, self._title, self._blanks, self._args = state, title, blanks, args or {}
        draft = state.drafts.pop(title, {})
        self.editors = {blank.key: Editor(draft.get(blank.key, blank.initial)) for blank in blanks}
        self._at = self._top = 0
        self._field_on_line: list[int] = []
        self._follows_field = True
        self._saved = self._tried_saving = False
        self._review()

    def commands(self, typed: dict[str, str]) -> list[tuple[str, str]]:
        """The lines that would save the changed fields, each with the field to blame if it is refused."""
        raise NotImplementedError

    def remarks(self, outcome: Campaign | None) -> dict[str, str]:
        """What to say beside the fields, given the campaign as saving would leave it, if it can be saved."""
        return {}

    def below(self, width: int) -> list[Line]:
        return []

    def value(self, key: str) -> str:
        """A field as a command takes it."""
        text = self.editors[key].text.strip()
        blank = next(one for one in self._blanks if one.key == key)
        return in_quotes(text) if key in _PROSE else text or blank.if_empty or '""'

    @property
    def editor(self) -> Editor:
        return self.editors[self._blanks[self._at].key]

    def press(self, key: str, character: str | None) -> bool:
        self._follows_field = True
        if key in ("escape", "ctrl+c"):
            self.state.close_page()
        elif key in ("enter", "ctrl+s"):
            self._save()
        elif key in ("up", "down", "tab", "shift+tab"):
            self.scroll(1 if key in ("down", "tab") else -1)
        elif key in ("pageup", "pagedown"):
            self._top, self._follows_field = self._top + (_PAGE if key == "pagedown" else -_PAGE), False
        elif character == " " and self._blanks[self._at].if_empty == "no":
            self.editor.set("no" if self.editor.text == "yes" else "yes")
            self._review()
        elif self.editor.press(key, character):
            self._review()
        return True

    def scroll(self, step: int) -> None:
        self._at = (self._at + step) % len(self._blanks)

    def click(self, x: int, y: int) -> None:
        if 0 <= y < len(self._field_on_line) - self._top:
            self._at = self._field_on_line[self._top + y]

    def close(self) -> None:
        if not self._saved and (changed := self._changed()):
            self.state.drafts[self._title] = {key: self.editors[key].text for key in changed}

    def help_line(self) -> Line:
        return [(f"{self._blanks[self._at].key}  ", "accent"), (self._blanks[self._at].advice, "dim")]

    def draw(self, width: int, height: int) -> Drawing:
        lines: list[Line] = []
        self._field_on_line = []
        for at in range(len(self._blanks)):
            rows = self._rows(at, width)
            lines += rows
            self._field_on_line += [at] * len(rows)
        last_line = max(y for y, at in enumerate(self._field_on_line) if at == self._at)
        lines += all_wrapped(self.below(width), width)
        self._top = window(self._top, last_line if self._follows_field else None, len(lines), height)
        more = overflow(self._top, len(lines), height)
        return Drawing(lines[self._top :], self._title, more and f"PgUp PgDn {more}")

    def _rows(self, at: int, width: int) -> list[Line]:
        key, here = self._blanks[at].key, at == self._at
        editor, room = self.editors[key], width - _LABEL_WIDTH
        untouched = not self._tried_saving and not editor.text and not self._blanks[at].initial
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

    def _changed(self) -> list[str]:
        return [blank.key for blank in self._blanks if self.editors[blank.key].text.strip() != blank.initial.strip()]

    def _review(self) -> None:
        """Find every bad value, then rehearse the save to see what the rules make of the rest."""
        context, typed = Context(self.state.campaign), {key: self.value(key) for key in self._changed()}
        self._errors: dict[str, str] = {}
        for blank in self._blanks:
            try:
                if blank.key in typed or blank.key == "name":
                    blank.slot.read(Phrase(self.value(blank.key)), context, self._args)
            except Refusal as refusal:
                self._errors[blank.key] = str(refusal)
        self._lines = self.commands({key: value for key, value in typed.items() if key not in self._errors})
        self.outcome = None
        try:
            self.outcome = self.state.session.rehearse([line for _, line in self._lines]).campaign
        except LineRefused as refused:
            self._errors.setdefault(self._lines[refused.at][0], str(refused))
        self._remarks = self.remarks(self.outcome)

    def _save(self) -> None:
        self._tried_saving = True
        self.state.check_file()
        self._review()
        if self._errors:
            self._at = next(at for at, blank in enumerate(self._blanks) if blank.key in self._errors)
            return
        if self._lines:
            made = f"{self._title}: {self.editors['name'].text.strip()}" if not self._blanks[0].initial else ""
            self.state.show(self.state.session.run_together([line for _, line in self._lines], made))
        self._saved = True
        self.state.close_page()
