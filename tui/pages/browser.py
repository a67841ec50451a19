"""A list that narrows as you type, with the chosen entry in full beside it."""

from functools import partial

from rich.cells import cell_len

from engine.wording.spans import Item, Line, Listing, matching
from tui.keys import form_keys
from tui.state.overlay import Overlay
from tui.state.screen import ScreenState
from tui.text.editor import Editor
from tui.text.lines import (
    Drawing,
    all_wrapped,
    editing,
    fitted,
    overflow,
    shortened,
    width_of,
    window,
    with_role,
    wrapped,
)
from tui.widgets.clickable import Button, Clickable, beside, button_bar, click_on, padded

_SIDE_BY_SIDE_FROM = 64
_LEAST_LIST, _LEAST_CELL = 20, 12
_LEAST_COLUMN = 52  # of text to read
_LEAST_BLOCK = 5  # rows worth beginning another entry for


class Browser(Overlay):
    keymap = form_keys.BROWSER
    heads: tuple[str, ...] = ()
    least_detail = 53  # cells
    list_share = 40  # percent, at most

    def __init__(self, state: ScreenState, listing: Listing) -> None:
        self.state, self._title, self._items, self._advice = state, listing.title, listing.items, listing.advice
        self._search = Editor(listing.search)
        self.at = self._top = self._detail_top = self._height = 0
        self._detail_at = (0, 0)
        self._rows: list[Clickable] = []
        self.resume()

    @property
    def editor(self) -> Editor:
        return self._search

    @property
    def chosen(self) -> Item | None:
        return self._shown[self.at] if self._shown else None

    @property
    def chosen_title(self) -> str:
        return self.chosen.title if self.chosen else ""

    def resume(self) -> None:
        self._all = self._items()
        table = [*[self.heads] * bool(self.heads), *((one.title, *self.cells(one)) for one in self._all)]
        self._widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
        self._shown = matching(self._all, self._search.text)
        self._choose(self.at)

    def edited(self) -> None:
        self._shown = matching(self._all, self._search.text)
        self._choose(0)

    def take(self) -> None:
        if self.chosen and self.chosen.command:
            self.state.prompt.set(self.chosen.command)
            self.state.close_pages()
            if self.state.being_fixed:
                self.state.begin_fix(self.state.being_fixed)

    def leave_unless_searching(self) -> bool:
        if idle := not self._search.text:
            self.leave()
        return idle

    def read_on(self, step: int) -> None:
        self._detail_top += max(1, self._height - 2) * step

    def scroll(self, step: int) -> None:
        self._choose(self.at + step)

    def wheel(self, step: int, x: int, y: int) -> None:
        left, top = self._detail_at
        if x >= left and y >= top:
            self._detail_top += step
        else:
            self.scroll(step)

    def click(self, x: int, y: int) -> None:
        click_on(self._rows, x, y)

    def input_line(self, width: int) -> Line:
        return [("search › ", "heading"), *editing(self._search, width - 9)]

    def help_line(self) -> Line:
        if self.chosen and self.chosen.command:
            return [("Enter puts at the prompt: ", "dim"), (self.chosen.command, "")]
        return [(self._advice, "dim")]

    def buttons(self) -> list[Button]:
        use = [Button("Use", self.take)] if self.chosen and self.chosen.command else []
        return [*use, Button("Close", self.leave)]

    def cells(self, item: Item) -> tuple[str, ...]:
        """What follows its title in the list, under `heads`. Columns go from the right as space runs short."""
        return (item.summary,)

    def in_full(self, item: Item, width: int, height: int) -> list[Line]:
        return all_wrapped(item.detail, width)

    def reading(self, width: int, height: int) -> tuple[list[Clickable], int]:
        """The chosen entry from where it is scrolled to, then the next ones as space allows; and its length."""
        count = max(1, (width + 3) // (_LEAST_COLUMN + 3))
        each = (width + 3) // count - 3
        own = self.block(self.at, each, height)
        self._detail_top = window(self._detail_top, None, len(own), height * count)
        rows, at = own[self._detail_top :], self.at + 1
        while at < len(self._shown) and len(rows) + _LEAST_BLOCK <= height * count:
            block, left = self.block(at, each, height), -len(rows) % height
            fits_the_next_column = len(rows) < height * (count - 1) and left <= len(block) <= height
            rows += [Clickable()] * (left if left < _LEAST_BLOCK or fits_the_next_column else 1) + block
            at += 1
        columns = rows[:height]
        for place in range(1, count):
            columns = beside(columns, rows[place * height :], place * (each + 3) - 3, height)
        return columns, len(own) - height * (count - 1)

    def draw(self, width: int, height: int) -> Drawing:
        room, more, buttons = height - 1, "", button_bar(self.buttons(), width)
        if self.chosen is None:
            nothing = Clickable([("Nothing matches." if self._all else "There is nothing here yet.", "dim")])
            self._rows = [*padded([nothing], room), buttons]
        elif width < _SIDE_BY_SIDE_FROM:
            listed = self._list(width, min(len(self._shown), max(2, room // 3)) + bool(self.heads))
            self._height, self._detail_at = room - len(listed), (0, len(listed))
            detail, length = self.reading(width, self._height)
            self._rows = [*listed, *padded(detail, self._height), buttons]
        else:
            across = self._list_width(width)
            self._detail_at = across + 2, 0
            self._height = height if buttons.width <= across + 1 else room  # beside the buttons too, if it can be
            detail, length = self.reading(width - across - 3, self._height)
            listed = [*padded(self._list(across, room), room), buttons]
            self._rows = [*beside(listed, detail, across, self._height), *listed[self._height :]]
        if self.chosen:
            more = overflow(self._detail_top, length, self._height)
        place = f"{self.at + 1} of {len(self._shown)}" * bool(self._shown)
        return Drawing([row.line for row in self._rows], self._title, place + (more and f" · PgUp PgDn {more}"))

    def _list_width(self, width: int) -> int:
        """No more than it needs, and no more than the entry beside it can spare."""
        wanted = 1 + sum(self._widths) + 2 * (len(self._widths) - 1)
        most = max(_LEAST_LIST, min(width - 3 - self.least_detail, width * self.list_share // 100))
        return min(wanted, most) if most >= self._widths[0] + _LEAST_CELL else min(most, self._widths[0] + 2)

    def _list(self, width: int, height: int) -> list[Clickable]:
        title_width, heads = min(self._widths[0], width - 1), bool(self.heads)

        def line(mark: str, title: str, cells: tuple[str, ...], role: str) -> Line:
            parts: Line = [(mark, "accent"), (shortened(title, title_width), role)]
            for cell, each in zip(cells, self._widths[1:], strict=True):
                if (spare := width - width_of(parts) - 2) < min(each, _LEAST_CELL):
                    break
                parts.append((f"  {shortened(cell, min(each, spare))}", "dim"))
            return fitted(parts, width)

        rows = [Clickable(line(" ", self.heads[0], self.heads[1:], "dim"))] if heads else []
        self._top = window(self._top, self.at, len(self._shown), height - heads)
        for at, item in enumerate(self._shown[self._top : self._top + height - heads], self._top):
            is_chosen = at == self.at
            row = line("›" if is_chosen else " ", item.title, self.cells(item), "strong" * is_chosen)
            rows.append(Clickable(with_role(row, "selected") if is_chosen else row, partial(self._choose, at)))
        return rows

    def block(self, at: int, width: int, height: int) -> list[Clickable]:
        item, is_chosen = self._shown[at], at == self.at
        look = "heading selected" if is_chosen else "strong field"
        title = [with_role(fitted(line, width), look) for line in wrapped([(item.title, "")], width)]
        lines = [*title, *self.in_full(item, width, height - len(title))]
        return [Clickable(line, None if is_chosen else partial(self._choose, at)) for line in lines]

    def _choose(self, at: int) -> None:
        self.at, self._detail_top = max(0, min(at, len(self._shown) - 1)), 0
