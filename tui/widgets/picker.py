"""A list of choices that drops from a field, and narrows as it is typed in."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from rich.cells import cell_len

from engine.common.names import abbreviates
from engine.common.text import fold
from engine.wording.spans import Line
from tui.text.lines import fitted, overflow, shortened, window, with_role
from tui.widgets.clickable import Clickable

_LONGEST_SEARCH = 60


class Choice(NamedTuple):
    name: str
    detail: str
    value: Any


class Picker:
    """While nothing in it is chosen, Enter and Tab keep whatever was typed."""

    def __init__(self, choices: Callable[[str], Iterable[Choice]], take: Callable[[Any], None]) -> None:
        """`choices` is given what has been typed."""
        self._choices, self._take = choices, take
        self.showing: list[Choice] = []
        self._at: int | None = None
        self._top = 0

    @property
    def is_open(self) -> bool:
        return bool(self.showing)

    @property
    def chosen(self) -> Choice | None:
        return None if self._at is None else self.showing[self._at]

    def open(self, typed: str = "") -> None:
        self.showing, self._at, self._top = list(self._choices(typed.strip())), None, 0

    def choose_what_begins(self, typed: str) -> None:
        """Three letters are enough, as at the prompt, if they stop inside a word of just one choice."""
        start = fold(typed)
        begun = [at for at, one in enumerate(self.showing) if fold(one.name).startswith(start)]
        if len(start) > 2 and len(begun) == 1 and fold(self.showing[begun[0]].name)[len(start) :][:1].isalpha():
            self._at = begun[0]

    def close(self) -> None:
        self.showing, self._at = [], None

    def move(self, step: int) -> None:
        at = step - 1 if self._at is None else self._at + step
        self._at = None if at < 0 else min(at, len(self.showing) - 1)

    def up(self) -> bool:
        """From the field itself, the arrow goes on to the field above."""
        is_inside = self._at is not None
        self.move(-1)
        return is_inside

    def pick(self) -> bool:
        if chosen := self.chosen:
            self._pick(chosen)
        return chosen is not None

    def pick_and_pass(self) -> bool:
        self.pick()
        return False

    def draw(self, width: int, most: int) -> list[Clickable]:
        """In a frame, with at most so many choices."""
        count, inside = min(most, len(self.showing)), width - 2
        top = self._top = window(self._top, self._at, len(self.showing), count)
        names = min(max(cell_len(one.name) for one in self.showing), max(inside // 2, min(inside - 3, 20)))
        rows = [Clickable([("╭" + "─" * inside + "╮", "dim")], partial(self.move, -count))]
        for at, one in enumerate(self.showing[top : top + count], top):
            name = shortened(one.name, names) if one.detail else one.name
            line: Line = fitted(
                [("›" if at == self._at else " ", "accent"), (name, ""), (f"  {one.detail}", "dim")][
                    : 2 + bool(one.detail)
                ],
                inside,
            )
            line = with_role(line, "selected strong" if at == self._at else "field")
            rows.append(Clickable([("│", "dim"), *line, ("│", "dim")], partial(self._pick, one)))
        more = overflow(top, len(self.showing), count)
        return [
            *rows,
            Clickable([("╰" + (more and f" {more} ─").rjust(inside, "─") + "╯", "dim")], partial(self.move, count)),
        ]

    def _pick(self, choice: Choice) -> None:
        self.close()
        self._take(choice.value)


def narrowed(choices: Iterable[Choice], typed: str) -> list[Choice]:
    if len(typed) > _LONGEST_SEARCH:
        return []
    found = (one for one in choices if not typed or abbreviates(typed, one.name))
    return sorted(found, key=lambda one: not fold(one.name).startswith(fold(typed)))
