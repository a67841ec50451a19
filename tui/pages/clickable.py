"""Lines that know what a click on each part of them does."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from rich.cells import set_cell_size

from engine.reports.prose import Line
from tui.text.lines import fitted, width_of

Act = Callable[[], object]


class Row:
    def __init__(self, line: Line | None = None, act: Act | None = None) -> None:
        self.line: Line = []
        self.width = 0
        self._spots: list[tuple[range, Act]] = []
        self.add(line or [], act)

    def add(self, line: Line, act: Act | None = None) -> "Row":
        start, self.width = self.width, self.width + width_of(line)
        self.line += line
        if act:
            self._spots.append((range(start, self.width), act))
        return self

    def then(self, other: "Row") -> "Row":
        self._spots += [(range(cells.start + self.width, cells.stop + self.width), act) for cells, act in other._spots]
        return self.add(other.line)

    def cut(self, width: int) -> "Row":
        """A copy that is exactly this wide."""
        row = Row()
        for text, role in self.line:
            if row.width < width:
                row.add([(set_cell_size(text, min(width - row.width, width_of([(text, role)]))), role)])
        row._spots = [(range(cells.start, min(cells.stop, width)), act) for cells, act in self._spots]
        return row.add([(" " * (width - row.width), "")])

    def on(self, cells: range, act: Act) -> "Row":
        self._spots.append((cells, act))
        return self

    def otherwise(self, act: Act) -> "Row":
        """For a click on any part that does nothing yet."""
        return self.on(range(self.width), act)

    def after(self, first: Callable[[Act | None], object]) -> "Row":
        """Every click goes to `first`, along with whatever it would have done."""
        self._spots = [(cells, partial(first, act)) for cells, act in self._spots]
        return self.otherwise(partial(first, None))

    def act_at(self, x: int) -> Act | None:
        return next((act for cells, act in self._spots if x in cells), None)


class Button(NamedTuple):
    label: str
    act: Act


def button(label: str, role: str = "") -> Line:
    """The brackets mark it where there is no colour."""
    return [("[", "faint"), (label, role), ("]", "faint")]


def button_bar(buttons: Iterable[Button], width: int, status: Line | None = None) -> Row:
    """The first is the one that Enter presses."""
    buttons, row = list(buttons), Row()
    pad = " " * (sum(len(one.label) + 5 for one in buttons) <= width)
    for at, one in enumerate(buttons):
        face = (f"{pad}{one.label}{pad}", "selected" if at else "heading selected")
        row.add([("[", "faint selected"), face, ("]", "faint selected")], one.act).add([(" ", "")])
    return row.add(fitted([(" ", ""), *status], width - row.width)) if status and width - row.width > 8 else row


def beside(left: Sequence[Row], right: Sequence[Row], left_width: int, height: int) -> list[Row]:
    """With a rule between them."""
    return [
        (left[y] if y < len(left) else Row())
        .cut(left_width)
        .add([(" │ ", "faint")])
        .then(right[y] if y < len(right) else Row())
        for y in range(height)
    ]


def padded(rows: Sequence[Row], height: int) -> list[Row]:
    return [*rows[:height], *(Row() for _ in range(height - len(rows)))]


def click_on(rows: Sequence[Row], x: int, y: int) -> None:
    if 0 <= y < len(rows) and (act := rows[y].act_at(x)):
        act()
