"""Fields in groups, with buttons below: the focus, and where each key and click goes."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar

from engine.editing.forms import merged
from engine.language.grammar import Args, Context, Slot
from engine.language.words import Phrase
from engine.model.actions import Edit
from engine.model.state import Campaign
from engine.wording.spans import Line
from tui.keys import form_keys
from tui.keys.keymap import Binding, Keymap
from tui.state.overlay import Overlay
from tui.state.page import Page
from tui.state.screen import ScreenState
from tui.text.lines import Drawing, all_wrapped, at_most
from tui.widgets.clickable import Act, Button, Clickable, Run, beside, button_bar, click_on, padded
from tui.widgets.field import Field
from tui.widgets.form_layout import Groups, Viewport, lay_out
from tui.widgets.form_undo import FormUndo

_ASIDE_FROM = 112
_USUAL_FIELDS, _WIDEST_FIELDS = 76, 100
_MOST_STATUS = 2  # lines
_PAGE = 8


class FormPage(Overlay):
    keys: ClassVar[Keymap]  # its own. `keymap` has those of the focused field too, for the footer

    def __init__(self, state: ScreenState, title: str, groups: Groups) -> None:
        self.state, self._title, self._groups = state, title, groups
        self.fields = {field.key: field for fields in groups.values() for field in fields}
        for field in self.fields.values():
            field.host = self
        self.field = next(iter(self.fields.values()))
        self.errors: dict[str, str] = {}
        self.remarks: dict[str, str] = {}
        self.has_tried_saving = False
        self.view = Viewport()
        self.history = FormUndo(self.fields)
        self._rows: list[Clickable] = []

    def review(self) -> None:
        """Work out the errors and the remarks afresh."""
        raise NotImplementedError

    def buttons(self) -> list[Button]:
        raise NotImplementedError

    def setting(self) -> tuple[Context, Args]:
        """What a slot would see in the command that sets a field."""
        return Context(self.state.campaign), {}

    @property
    def world(self) -> Campaign:
        return self.state.campaign

    def read(self, slot: Slot, typed: str) -> Any:
        return slot.read(Phrase(typed), *self.setting())

    def merged(self, key: str, before: Any, after: Any, now: Any) -> Any:
        return merged(Edit(key, before, after), now)

    def say(self, text: str) -> None:
        self.state.say(text)

    def open(self, form_for: Callable[..., Page], *args: Any) -> None:
        self.state.open_page(form_for(self.state, *args))

    def aside(self, width: int, height: int) -> list[Line]:
        """What shows beside the fields, on a wide screen."""
        return []

    def further(self, width: int, height: int) -> list[Line]:
        """What follows `aside`, where that leaves room."""
        return []

    def below(self, width: int) -> list[Line]:
        """What follows the fields, on a screen with no room beside them."""
        return []

    def status(self) -> Line:
        """A line that stays in view."""
        return []

    @property
    def needs_the_width(self) -> bool:
        """Whether `below` shows in place of `aside` on a wide screen too."""
        return False

    @property
    def takes_typing(self) -> bool:
        return True

    @property
    def has_unsaved_typing(self) -> bool:
        return any(field.is_changed for field in self.fields.values())

    def resume(self) -> None:
        self.history.record()  # a row's own form may have changed it
        self.catch_up_with_play()
        self.history.mark()
        self.refresh()

    def catch_up_with_play(self) -> None:
        pass

    def travel(self, step: int) -> None:
        """Undo or redo."""
        if self.field.picker:
            self.field.picker.close()
        if field := self.history.travel(step):
            self.field = field
            self.resume()
        else:
            self.state.say(f"There is nothing to {'undo' if step < 0 else 'redo'} in this form.")

    def reset(self) -> None:
        self.field.shut_picker()
        if self.has_unsaved_typing:
            for field in self.fields.values():
                field.reset()
            self.history.record()
            self.resume()
            self.state.say("Your changes are dropped. ^Z puts them back.")

    def refresh(self) -> None:
        """The footer gets each key's hint from whatever would take that key."""
        self.review()
        hinted: dict[str, Binding] = {}
        for binding in (one for _, keymap in self._handlers() for one in keymap.bindings if one.hint):
            if not (binding.action == "offer" and self._is_picking):
                hinted.setdefault(binding.keys[0], binding)
        first, *others = hinted.values()
        self.keymap = Keymap(first, *[form_keys.SAVE] * (hinted["enter"].action != "save"), *others)

    def press(self, key: str, character: str | None) -> bool:
        self.view.follows = "caret"
        self.history.mark()
        if typed := not any(keymap.press(handler, key, character) for handler, keymap in self._handlers()):
            self.field.type(key, character)
        self._settle(typed=typed and (bool(character) or key == "backspace"))
        return True

    def paste(self, lines: list[str]) -> None:
        self.view.follows = "caret"
        self.history.mark()
        self.field.paste(lines)
        self._settle()

    def command_at(self, x: int, y: int) -> str:
        act = self._rows[y].act_at(x) if 0 <= y < len(self._rows) else None
        return act.line if isinstance(act, Run) else ""

    def click(self, x: int, y: int) -> None:
        self.state.message = None
        self.history.mark()
        if not click_on(self._rows, x, y) and self.field.picker:
            self.field.picker.close()
        self._settle()

    def focus(self, field: Field, arrow: int = 0) -> None:
        self.field.depart()
        self.field, self.view.follows = field, "caret"
        field.arrive(arrow)

    def focus_on_an_error(self) -> None:
        self.focus(next(field for key, field in self.fields.items() if key in self.errors), -1)

    def tab(self, step: int) -> None:
        self.focus(self._neighbour(step))

    def arrow(self, step: int) -> None:
        if not self.field.step(step):
            self.focus(self._neighbour(step), step)

    def scroll(self, step: int) -> None:
        if self.field.picker and self.field.picker.is_open:
            self.field.picker.move(step)
            self._settle()
        else:
            self.view.scroll(step)

    def read_on(self, step: int) -> None:
        self.view.scroll(step * _PAGE)

    def input_line(self, width: int) -> Line:
        return [(f"{self.field.label}  ", "heading"), (self.field.hint, "")]

    def help_line(self) -> Line:
        """Every error is beside its field, but that may be out of view."""
        wrong = [self.fields[key].label for key in self._errors_to_show()]
        return [("To put right: ", "bad"), (", ".join(wrong), "")] if wrong else []

    def draw(self, width: int, height: int) -> Drawing:
        status = all_wrapped(filter(None, [self.status()]), width)[:_MOST_STATUS]
        room = max(1, height - 1 - len(status))
        own = min(_WIDEST_FIELDS, max(_USUAL_FIELDS, width * 11 // 20)) if width >= _ASIDE_FROM else width
        has_aside = own < width and not self.needs_the_width
        below = [] if has_aside else [Clickable(line) for line in all_wrapped(self.below(width), width)]
        errors, air = self._errors_to_show(), self.view.most_air((own, room))
        layout = lay_out(
            self._groups, self.field, errors, self.remarks, (own, room - len(below)), self._click_field, air
        )
        rows, more = self.view.rows(layout, below, self.field.picker, (own, room))
        if has_aside:
            aside = self.aside(width - own - 3, room)
            aside += self.further(width - own - 3, room - len(aside))
            rows = beside(rows, [Clickable(line) for line in aside], own, room)
        self._rows = [*padded(rows, room), *map(Clickable, status), button_bar(self.buttons(), width)]
        return Drawing([row.line for row in self._rows], at_most(self._title, width - 4), more and f"PgUp PgDn {more}")

    @property
    def _is_picking(self) -> bool:
        return bool(self.field.picker and self.field.picker.is_open)

    def _handlers(self) -> Iterator[tuple[object, Keymap]]:
        if (picker := self.field.picker) and picker.is_open:
            yield picker, form_keys.PICKING if picker.chosen else form_keys.OFFERING
        yield self.field, self.field.keymap
        yield self, self.keys

    def _settle(self, *, typed: bool = False) -> None:
        self.history.record(typed=typed)
        if self in self.state.pages:
            self.refresh()

    def _errors_to_show(self) -> dict[str, str]:
        """Not of a field that is still to be filled in, nor of half a name that its picker can finish."""
        picking = self.field.key * self._is_picking
        return {
            key: self.errors[key]
            for key, field in self.fields.items()
            if key in self.errors and key != picking and (self.has_tried_saving or not field.is_blank)
        }

    def _neighbour(self, step: int) -> Field:
        fields = list(self.fields.values())
        return fields[(fields.index(self.field) + step) % len(fields)]

    def _click_field(self, field: Field, act: Act | None) -> None:
        if field is not self.field:
            self.focus(field, -1)
        else:
            field.shut_picker()
        self.view.follows = "caret"
        if act:
            act()
