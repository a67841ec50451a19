"""Lines that know what a click on each part of them does."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from engine.wording.spans import Line
from tui.text.lines import width_of

Act = Callable[[], object]
Finder = Callable[[int], Act | None]  # of the act for a click so many cells in


class Clickable:
    def __init__(self, line: Line | None = None, act: Act | None = None) -> None:
        self.line: Line = []
        self.width = 0
        self._spots: list[tuple[range, Finder]] = []
        self.add(line or [], act)

    def add(self, line: Line, act: Act | None = None) -> "Clickable":
        return self.add_with(line, lambda _: act)

    def add_with(self, line: Line, finder: Finder) -> "Clickable":
        start, self.width = self.width, self.width + width_of(line)
        self.line += line
        self._spots.append((range(start, self.width), finder))
        return self

    def then(self, other: "Clickable") -> "Clickable":
        return self.add_with(other.line, other.act_at)

    def cut(self, width: int) -> "Clickable":
        """A copy that is exactly this wide."""
        kept: Line = []
        room = width
        for text, role in self.line:
            if room > 0:
                kept.append((text if cell_len(text) <= room else set_cell_size(text, room), role))
                room -= cell_len(text)
        return Clickable().add_with([*kept, (" " * room, "")], self.act_at)

    def through(self, first: Callable[[Act | None], object]) -> "Clickable":
        """A copy whose clicks go to `first`, along with whatever they would have done."""
        return Clickable().add_with(self.line, lambda x: partial(first, self.act_at(x)))

    def act_at(self, x: int) -> Act | None:
        return next((finder(x - cells.start) for cells, finder in self._spots if x in cells), None)


class Run:
    """An act that is a command. The table runs it, having asked the page's `command_at`."""

    def __init__(self, line: str) -> None:
        self.line = line

    def __call__(self) -> None:
        pass


class Button(NamedTuple):
    label: str
    act: Act


def button(label: str, role: str = "") -> Line:
    """The brackets mark it where there is no colour."""
    return [("[", "faint"), (label, role), ("]", "faint")]


def button_bar(buttons: Iterable[Button], width: int) -> Clickable:
    """The first is the one that Enter presses."""
    buttons, row = list(buttons), Clickable()
    pad = " " * (sum(len(one.label) + 5 for one in buttons) <= width)
    for at, one in enumerate(buttons):
        face = (f"{pad}{one.label}{pad}", "selected" if at else "heading selected")
        row.add([("[", "faint selected"), face, ("]", "faint selected")], one.act).add([(" ", "")])
    return row


def beside(left: Sequence[Clickable], right: Sequence[Clickable], left_width: int, height: int) -> list[Clickable]:
    """With a rule between them."""
    return [
        (left[y] if y < len(left) else Clickable())
        .cut(left_width)
        .add([(" │ ", "faint")])
        .then(right[y] if y < len(right) else Clickable())
        for y in range(height)
    ]


def padded(rows: Sequence[Clickable], height: int) -> list[Clickable]:
    return [*rows[:height], *(Clickable() for _ in range(height - len(rows)))]


def click_on(rows: Sequence[Clickable], x: int, y: int) -> bool:
    """Whether there was anything there."""
    if act := rows[y].act_at(x) if 0 <= y < len(rows) else None:
        act()
    return act is not None
