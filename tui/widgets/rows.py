"""Lists that are edited by the row. Each row is the value itself, so it keeps whatever no form can show."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, Protocol, Self

from rich.cells import cell_len

from engine.common.errors import Refusal
from engine.wording.spans import Line
from tui.keys import form_keys
from tui.keys.keymap import Keymap
from tui.text.editor import Editor
from tui.text.lines import at_most, fitted, width_of, with_role
from tui.widgets.clickable import Clickable, button
from tui.widgets.field import Drawn, Field, Space
from tui.widgets.picker import Choice, Picker, narrowed
from tui.widgets.text import box

_WORDS_FROM = 50  # below this width, Remove is a cross


class Described(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def detail(self) -> str: ...


class Sort(NamedTuple):
    """What a list holds."""

    noun: str  # with its article
    slot: Any  # by which the host reads any number of them from what is typed
    spell: Callable[[Any], str]  # the reverse
    describe: Callable[[Any, Any], Described]
    choices: Callable[[Any], Iterable[Any]]
    form_for: Callable[..., Any] | None = None  # for the host to open, with the row and how to keep it


class Rows(Field):
    """The entries, and below them a box that adds more."""

    editor: Editor
    is_wide = True

    def __init__(self, key: str, label: str, hint: str, sort: Sort) -> None:
        super().__init__(key, label, hint)
        self.sort, self.editor = sort, Editor()
        self.picker = Picker(self._choices, self._add_picked)
        self.entries: list[Any] = []
        self.at: int | None = None  # the row that has the focus, if the box has not

    @property
    def keymap(self) -> Keymap:
        if self.at is not None:
            return form_keys.ROW if self.can_open(self.entries[self.at]) else form_keys.PLAIN_ROW
        return form_keys.ADDING if self.editor.text.strip() else form_keys.EMPTY_BOX

    @property
    def is_changed(self) -> bool:
        return bool(self.editor.text.strip()) or self.entries != self.listed(self.opened_on)

    @property
    def typed(self) -> str:
        return self.sort.spell(self.value()) or "none"

    @property
    def contents(self) -> object:
        return self.editor.text, self.entries

    def value(self) -> Any:
        """What is still in the box counts too."""
        return (*self.entries, *self._read())

    def listed(self, value: Any) -> list[Any]:
        return list(value or ())

    def show(self, value: Any) -> None:
        self.entries = self.listed(value)
        self._go_to(self.at)

    def copy(self) -> Self:
        twin = super().copy()
        twin.entries = self.entries.copy()
        return twin

    def take_over(self, draft: Self) -> None:
        super().take_over(draft)
        self.entries = draft.entries
        self._go_to(draft.at)

    def catch_up(self, now: Any) -> None:
        if now != self.opened_on:
            before, after = self.opened_on or (), tuple(self.entries)
            self.show(now if after == before else self.host.merged(self.key, before, after, now))
            self.open_on(now)

    def arrive(self, arrow: int = 0) -> None:
        self._go_to(0 if arrow > 0 else None)
        if not arrow and self.at is None:
            self.offer()

    def depart(self) -> None:
        super().depart()
        with suppress(Refusal):  # what cannot be read stays in the box, beside its cause
            self._add_typed()

    def step(self, step: int) -> bool:
        self.depart()
        at = (len(self.entries) if self.at is None else self.at) + step
        if is_inside := 0 <= at < len(self.entries) + self.has_box:
            self._go_to(at)
        return is_inside

    def type(self, key: str, character: str | None) -> None:
        if character and character.strip() and self.has_box:
            self.at = None
        if self.at is None:
            super().type(key, character)
        if character and self.picker:
            self.picker.choose_what_begins(self.search_in(self.editor.text))

    def paste(self, lines: list[str]) -> None:
        super().paste([", ".join(filter(None, map(str.strip, lines)))])

    @property
    def has_box(self) -> bool:
        return True

    def can_open(self, entry: Any) -> bool:
        return self.sort.form_for is not None

    def offer(self) -> None:
        if self.picker and not self.picker.pick():
            self.picker.open(self.editor.text)

    def add(self) -> None:
        self.depart()

    def open(self) -> None:
        assert self.at is not None and self.sort.form_for
        entry = self.entries[self.at]
        self.host.open(self.sort.form_for, entry, partial(self._replace, self.at, entry))

    def remove(self) -> None:
        assert self.at is not None
        entry = self.entries.pop(self.at)
        self._go_to(self.at)
        self.host.say(f"{at_most(self._described(entry).name, 30)} is off the list. ^Z puts it back.")

    def reorder(self, step: int) -> None:
        assert self.at is not None
        entry = self.entries.pop(self.at)
        self.at = max(0, min(self.at + step, len(self.entries)))
        self.entries.insert(self.at, entry)

    def draw(self, space: Space) -> Drawn:
        described = [self._described(entry) for entry in self.entries]
        names = min(max((cell_len(one.name) for one in described), default=0), space.width // 3)
        rows = [self._row(at, one, names, space) for at, one in enumerate(described)]
        if self.has_box:
            rows.append(self.draw_box(space))
        return Drawn(rows, len(rows) - 1 if self.at is None else self.at)

    def draw_box(self, space: Space) -> Clickable:
        focused, width = (
            space.focused and self.at is None,
            min(space.width, max(space.box, cell_len(self.editor.text) + 10)),
        )
        ground = "selected" if focused else "field"
        row = Clickable([("+ ", f"accent {ground}")], self._click_box)
        if not self.editor.text:
            line = box(self.editor, width - 4, f"add {self.sort.noun}", focused=focused)
            return row.add([*line, ("▾ ", f"dim {ground}")], self._click_box)
        row.add(box(self.editor, width - 8, "", focused=focused), self._click_box)
        return row.add([(" ", ""), *button("Add", "accent")], self.add)

    def lead(self, at: int) -> Clickable:
        """What comes before a row's name."""
        return Clickable()

    def _row(self, at: int, entry: Described, names: int, space: Space) -> Clickable:
        is_here = space.focused and at == self.at
        role, buttons = "accent" if is_here else "dim", Clickable()
        if self.can_open(self.entries[at]):
            buttons.add([(" ", "")]).add(button("Edit", role), self.on_row(at, self.open))
        label = "Remove" if space.width >= _WORDS_FROM else "×"
        buttons.add([(" ", "")]).add(button(label, role), self.on_row(at, self.remove))
        row = self.lead(at)
        name = entry.name + " " * (names - cell_len(entry.name))
        line: Line = [(name[:1], "cursor" * is_here), (name[1:], ""), (entry.detail and f"  {entry.detail}", "dim")]
        line = fitted(line, space.width - buttons.width - width_of(row.line))
        return row.add(with_role(line, "selected") if is_here else line, partial(self._go_to, at)).then(buttons)

    def on_row(self, at: int, act: Callable[[], object]) -> Callable[[], None]:
        """For a click, which may come before the rows are drawn again."""

        def there() -> None:
            if at < len(self.entries):
                self._go_to(at)
                act()

        return there

    def _go_to(self, at: int | None) -> None:
        is_a_row = at is not None and at < len(self.entries)
        self.at = at if is_a_row else None if self.has_box else len(self.entries) - 1
        if self.picker and self.at is not None:
            self.picker.close()

    def _click_box(self) -> None:
        self.at = None
        self.offer()

    def _described(self, entry: Any) -> Described:
        return self.sort.describe(self.host.world, entry)

    def _read(self) -> tuple[Any, ...]:
        text = self.editor.text.strip()
        return tuple(self.host.read(self.sort.slot, text)) if text else ()

    def _choices(self, typed: str) -> list[Choice]:
        offered = (one for one in self.sort.choices(self.host.world) if self.is_on_offer(one))
        listed = ((self._described(one), one) for one in offered)
        return narrowed((Choice(row.name, row.detail, one) for row, one in listed), self.search_in(typed))

    def is_on_offer(self, entry: Any) -> bool:
        return entry not in self.entries

    def search_in(self, typed: str) -> str:
        return typed

    def _add_typed(self) -> None:
        self.entries += self._read()
        self.editor.set("")
        self._go_to(self.at)

    def _add_picked(self, entry: Any) -> None:
        self.take(entry)
        self.editor.set("")
        self._go_to(None)

    def take(self, picked: Any) -> None:
        self.entries.append(picked)

    def _replace(self, at: int, old: Any, new: Any) -> None:
        """The list may have moved since the entry's form was opened."""
        if self.entries[at : at + 1] != [old]:
            at = self.entries.index(old) if old in self.entries else len(self.entries)
        self.entries[at : at + 1] = [new]


class OneRow(Rows):
    """Holds one thing, or None."""

    @property
    def has_box(self) -> bool:
        return not self.entries

    def listed(self, value: Any) -> list[Any]:
        return [] if value is None else [value]

    def value(self) -> Any:
        if len(entries := super().value()) > 1:
            raise Refusal(f"There is room for only {self.sort.noun}. Remove the rest.")
        return entries[0] if entries else None
