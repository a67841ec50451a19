"""What every pane can do, and a pane that is a list of rows to select."""

from collections.abc import Callable, Sequence
from typing import ClassVar, TypeVar

from rich.cells import cell_len

from engine.model.state import Creature
from engine.tactics.offer import Offer
from engine.wording.spans import Line
from tui.keys.keymap import Key
from tui.state.screen import ScreenState
from tui.state.selection import Selected
from tui.text.lines import Drawing, all_wrapped, fitted, overflow, side_by_side, with_role
from tui.text.scroll import Scroll

T = TypeVar("T")
_ENDLESS = 999


class Pane:
    name: ClassVar[str]
    is_framed = True
    padding = 0  # inside each side of the frame

    def __init__(self, state: ScreenState) -> None:
        self.state = state

    @property
    def has_focus(self) -> bool:
        return self.state.selection.pane == self.name

    def draw(self, width: int, height: int) -> Drawing:
        raise NotImplementedError

    def height(self, width: int) -> int:
        """The lines that it has to show, at this width."""
        return len(self.draw(width, _ENDLESS).lines)

    def command_at(self, x: int, y: int) -> str:
        """What a click there runs, if it is on a button."""
        return ""

    def click(self, x: int, y: int) -> Key | None:
        """The place is within its borders, so a click on one is outside the drawing. It may stand for a key."""
        return None

    def take_or_pick(self, offer: Offer) -> Key | None:
        """A click on what is marked takes it, unless it has a target that may be yet to pick."""
        state = self.state
        is_marked, is_again = offer == state.offers.marked, state.clicked == offer
        state.offers.pick(offer)
        state.clicked = offer
        is_meant = is_marked and (is_again or not state.offers.targets)
        return ("enter", None) if is_meant and not (state.prompt.text or state.asking) else None

    def scroll(self, step: int) -> None:
        """A positive step goes down."""


class ListPane(Pane):
    """Draws only the rows that show."""

    def __init__(self, state: ScreenState) -> None:
        super().__init__(state)
        self._scroll = Scroll()
        self._showing: list[Selected] = []
        self._column = (1, 0)  # the width and height of each

    @property
    def shows_selection(self) -> bool:
        return True

    def click(self, x: int, y: int) -> Key | None:
        state, (width, height) = self.state, self._column
        at = min(max(0, x) // width, max(0, len(self._showing) - 1) // max(1, height)) * height + y
        row = self._showing[at] if 0 <= y < height and at < len(self._showing) else None
        if isinstance(row, int) and state.offers.pick_creature(row) and (marked := state.offers.marked):
            if state.clicked == marked:
                return self.take_or_pick(marked)
            state.clicked = marked
        else:
            state.selection.focus(state.campaign, self.name)
            state.selection.row = row or state.selection.row
        return None

    def scroll(self, step: int) -> None:
        self._scroll.by(step)

    def rows(
        self,
        things: Sequence[T],
        keys: list[list[Selected]],
        row: Callable[[T], Line],
        size: tuple[int, int],
        anchor: int | None,
        *,
        in_two_columns: bool = False,
    ) -> Drawing:
        """`keys` are what each row stands for, and `anchor` is the row to keep in view. `size` is a column's."""
        (width, deep), selected = size, self.state.selection.row if self.shows_selection else None
        self._column, height = (width + 1, deep), deep * (1 + in_two_columns)
        chosen = next((at for at, group in enumerate(keys) if selected in group), None)
        top = self._scroll.top_for(anchor, chosen, len(things), height)
        self._showing = [group[0] for group in keys[top : top + height]]
        lines = [row(thing) for thing in things[top : top + height]]
        if chosen is not None and top <= chosen < top + height:
            first, *rest = lines[chosen - top]
            marked = [("›", "accent") if first[0] in " ✓" else first, *rest]
            lines[chosen - top] = with_role(fitted(marked, width), "selected")
        if in_two_columns:
            lines = side_by_side(lines[:deep], lines[deep:], width, [("│", "faint")])
        return Drawing(lines, self.name.title(), overflow(top, len(things), height))

    def advice(self, text: str, width: int) -> Drawing:
        """In place of rows, when there are none."""
        self._showing = []
        lines = all_wrapped([[(" ", "label"), (line, "dim")] for line in text.splitlines()], width - 1)
        return Drawing(lines, self.name.title())


def with_the_dead_folded(creatures: Sequence[Creature]) -> list[list[Creature]]:
    """A row for each of the living, and then one for all the dead."""
    dead = [one for one in creatures if one.dead]
    return [[one] for one in creatures if not one.dead] + [dead] * bool(dead)


def roll_of_the_dead(dead: Sequence[Creature], width: int) -> Line:
    """They keep their numbers, which is all that is left of them if their names do not fit."""
    numbers: dict[str, list[str]] = {}
    for one in dead:
        numbers.setdefault(one.name, []).append(one.number)
    told = "; ".join(f"{name} {', '.join(own)}".strip() for name, own in numbers.items())
    if cell_len(told) + 3 > width:
        told = ", ".join(one.number or one.name for one in dead)
    return [(" ", ""), (f"✝ {told}", "dim")]


def side_role(creature: Creature) -> str:
    return "hero" if creature.fights_for == "party" else "monster"
