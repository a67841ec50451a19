"""A list that narrows as you type, with the chosen entry in full beside it."""

from engine.reports.prose import Item, Line, Listing, matching
from tui.keys import form_keys
from tui.state.page import Page
from tui.state.screen import ScreenState
from tui.text.editor import Editor
from tui.text.lines import Drawing, all_wrapped, editing, fitted, overflow, shortened, side_by_side, window, with_role

_SUMMARIES_FROM = 110


class Browser(Page):
    keymap = form_keys.BROWSER

    def __init__(self, state: ScreenState, listing: Listing) -> None:
        self.state, self._title, self._items, self._advice = state, listing.title, listing.items, listing.advice
        self._search = Editor(listing.search)
        self._at = self._top = self._detail_top = self._list_width = self._height = 0
        self.resume()

    @property
    def editor(self) -> Editor:
        return self._search

    @property
    def chosen(self) -> Item | None:
        return self._shown[self._at] if self._shown else None

    @property
    def chosen_title(self) -> str:
        return self.chosen.title if self.chosen else ""

    def resume(self) -> None:
        self._all = self._items()
        self._shown = matching(self._all, self._search.text)
        self._choose(self._at)

    def edited(self) -> None:
        self._shown = matching(self._all, self._search.text)
        self._choose(0)

    def take(self) -> None:
        if self.chosen and self.chosen.command:
            self.state.prompt.set(self.chosen.command)
            self.state.close_pages()
            if self.state.being_fixed:
                self.state.begin_fix(self.state.being_fixed)

    def leave(self) -> None:
        self.state.close_page()

    def leave_unless_searching(self) -> bool:
        if idle := not self._search.text:
            self.leave()
        return idle

    def read_on(self, step: int) -> None:
        self._detail_top += max(1, self._height - 2) * step

    def scroll(self, step: int) -> None:
        self._choose(self._at + step)

    def click(self, x: int, y: int) -> None:
        if x < self._list_width and 0 <= y < len(self._shown) - self._top:
            self._choose(self._top + y)

    def input_line(self, width: int) -> Line:
        return [("search › ", "heading"), *editing(self._search, width - 9)]

    def help_line(self) -> Line:
        if self.chosen and self.chosen.command:
            return [("Enter puts at the prompt: ", "dim"), (self.chosen.command, "")]
        return [(self._advice, "dim")]

    def draw(self, width: int, height: int) -> Drawing:
        if self.chosen is None:
            nothing = "Nothing matches." if self._all else "There is nothing here yet."
            return Drawing([[(nothing, "dim")]], self._title)
        title_width = min(24 if width >= _SUMMARIES_FROM else 19, max(len(item.title) for item in self._all) + 1)
        self._list_width, self._height = (width * 2 // 5 if width >= _SUMMARIES_FROM else title_width + 1, height)
        self._top = window(self._top, self._at, len(self._shown), height)
        rows: list[Line] = []
        for item in self._shown[self._top : self._top + height]:
            row = [("›" if item is self.chosen else " ", "accent"), (shortened(item.title, title_width), "")]
            row = fitted([*row, (f" {item.summary}", "dim")] if width >= _SUMMARIES_FROM else row, self._list_width)
            rows.append(with_role(row, "selected") if item is self.chosen else row)
        detail = all_wrapped([[(self.chosen.title, "heading")], *self.chosen.detail], width - self._list_width - 3)
        top = self._detail_top = window(self._detail_top, None, len(detail), height)
        lines = side_by_side(
            rows + [[]] * (height - len(rows)), detail[top : top + height], self._list_width, [(" │ ", "faint")]
        )
        more = overflow(top, len(detail), height)
        return Drawing(
            lines, self._title, f"{self._at + 1} of {len(self._shown)}{f' · PgUp PgDn {more}' if more else ''}"
        )

    def _choose(self, at: int) -> None:
        self._at, self._detail_top = max(0, min(at, len(self._shown) - 1)), 0
