"""What every field can do, and the simplest of them: a toggle."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from typing import Any, NamedTuple, Protocol, Self

from engine.common.errors import Refusal
from tui.keys import form_keys
from tui.keys.keymap import Keymap
from tui.text.editor import Editor
from tui.widgets.clickable import Clickable
from tui.widgets.picker import Picker


class Host(Protocol):
    """The form that a field is in. It knows the game, so that the field need not."""

    @property
    def world(self) -> Any:
        """What choices are drawn from, and what rows are described by."""

    def read(self, slot: Any, typed: str) -> Any:
        """Raises the refusal that the text meets."""

    def merged(self, key: str, before: Any, after: Any, now: Any) -> Any:
        """A change, made to a value that has itself changed since."""

    def say(self, text: str) -> None: ...

    def open(self, form_for: Callable[..., Any], *args: Any) -> None: ...


class Space(NamedTuple):
    """What a field is drawn in."""

    width: int  # all that is right of the labels
    box: int  # of a box for a few words
    focused: bool
    roomy: bool


class Drawn(NamedTuple):
    rows: list[Clickable]
    caret: int = 0  # the row to keep in view


class Field:
    host: Host
    is_wide = False  # on a narrow screen it goes under its label
    hint_is_inside = False  # so it need not be beside it

    def __init__(self, key: str, label: str, hint: str = "") -> None:
        self.key, self.label, self.hint = key, label, hint
        self.opened_on: Any = None
        self.editor: Editor | None = None
        self.picker: Picker | None = None

    @property
    def keymap(self) -> Keymap:
        """Its own keys, which come before the form's."""
        return Keymap()

    @property
    def is_changed(self) -> bool:
        raise NotImplementedError

    @property
    def is_blank(self) -> bool:
        """Whether it has never held anything, so that to complain of it would be hasty."""
        return False

    @property
    def typed(self) -> str:
        """As a command would take it."""
        raise NotImplementedError

    @property
    def contents(self) -> object:
        """All that the user has put in it, whether or not it can be read."""
        return self.editor and self.editor.text

    def value(self) -> Any:
        """Raises the refusal that its text meets."""
        raise NotImplementedError

    def show(self, value: Any) -> None:
        raise NotImplementedError

    def draw(self, space: Space) -> Drawn:
        raise NotImplementedError

    def open_on(self, value: Any) -> None:
        """What it shows is from now on a change to this value."""
        self.opened_on = value

    def start_on(self, value: Any) -> Self:
        self.open_on(value)
        self.show(value)
        return self

    def copy(self) -> Self:
        twin = copy(self)
        twin.editor = copy(self.editor)
        return twin

    def take_over(self, draft: Self) -> None:
        """From a copy, or from the same field of a form that was closed unsaved."""
        self.open_on(draft.opened_on)
        self.editor = draft.editor

    def reset(self) -> None:
        if self.editor:
            self.editor.set("")
        self.show(self.opened_on)

    def catch_up(self, now: Any) -> None:
        """Take in what play has done to the value. If that cannot be done yet, saving will see to it."""
        if now != self.opened_on:
            with suppress(Refusal):
                wanted = self.host.merged(self.key, self.opened_on, self.value(), now) if self.is_changed else now
                self.open_on(now)
                self.show(wanted)

    def arrive(self, arrow: int = 0) -> None:
        """The focus has come to it: by an arrow that went this way, or else by Tab."""

    def depart(self) -> None:
        self.shut_picker()

    def shut_picker(self) -> None:
        """Half a name stands for the choice that is marked, however the field is left."""
        if self.picker:
            if self.editor and self.editor.text and self.editor.suggestion_at is None:
                self.picker.pick()
            self.picker.close()

    def step(self, step: int) -> bool:
        """Whether an arrow has somewhere to go inside it."""
        return False

    def type(self, key: str, character: str | None) -> None:
        if self.editor:
            before = self.editor.text
            self.editor.press(key, character)
            if self.picker and self.editor.text != before:
                self.picker.open(self.editor.text)

    def paste(self, lines: list[str]) -> None:
        if text := " ".join(lines).strip():
            self.type("paste", text)


class Toggle(Field):
    on = False

    @property
    def keymap(self) -> Keymap:
        return form_keys.TOGGLE

    @property
    def is_changed(self) -> bool:
        return self.on != bool(self.opened_on)

    @property
    def typed(self) -> str:
        return "yes" if self.on else "no"

    @property
    def contents(self) -> object:
        return self.on

    def value(self) -> bool:
        return self.on

    def show(self, value: Any) -> None:
        self.on = bool(value)

    def take_over(self, draft: Self) -> None:
        super().take_over(draft)
        self.on = draft.on

    def switch(self) -> None:
        self.on = not self.on

    def draw(self, space: Space) -> Drawn:
        mark = ("x" if self.on else " ", "strong good" + " cursor" * space.focused)
        row = Clickable(
            [("[", "dim"), mark, ("] ", "dim"), (self.typed.ljust(3), "" if self.on else "dim")], self.switch
        )
        return Drawn([row.cut(space.box)])
