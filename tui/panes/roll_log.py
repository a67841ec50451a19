"""The roll log. It reads older entries only as they are scrolled to, and wraps only what it has to."""

from collections.abc import Iterable, Iterator

from engine.model.events import Entry, Undone
from engine.reports import narration
from engine.reports.history import marked, travel_in
from engine.reports.prose import Line
from tui.text.lines import Drawing, all_wrapped, with_role, wrapped

_EMPTY = "Every roll shows here with its working. Try: roll 2d12, or check - hard."


class LogView:
    def __init__(self, newest_first: Iterable[Entry]) -> None:
        self.height = 0
        self._older = marked(newest_first)
        self._entries: list[Entry] = []  # newest first
        self._undone: dict[int, bool] = {}
        self._width = 0
        self._wrapped: dict[int, list[Line]] = {}
        self._lines_below = 0

    def add(self, entry: Entry) -> None:
        self._entries.insert(0, entry)
        if travel := travel_in(entry):
            self._undone[travel.revision] = isinstance(travel, Undone)
            self._wrapped.pop(travel.revision, None)
        self.follow()

    def follow(self) -> None:
        self._lines_below = 0

    def scroll(self, lines_up: int) -> None:
        self._lines_below = max(0, self._lines_below + lines_up)

    def draw(self, width: int, height: int) -> Drawing:
        if width != self._width:
            self._width, self._wrapped = width, {}
        self.height = height
        upwards: list[Line] = []
        for entry in self._each_entry():
            upwards += reversed(self._lines_of(entry))
            if len(upwards) >= self._lines_below + height:
                break
        if not upwards:
            return Drawing(all_wrapped([[(_EMPTY, "dim")]], width), "Roll log")
        below = self._lines_below = min(self._lines_below, max(0, len(upwards) - height))
        return Drawing(upwards[below : below + height][::-1], "Roll log", f"↓{below} Esc" if below else "")

    def _each_entry(self) -> Iterator[Entry]:
        yield from self._entries
        for entry, undone in self._older:
            self._entries.append(entry)
            self._undone.setdefault(entry.revision, undone)
            yield entry

    def _lines_of(self, entry: Entry) -> list[Line]:
        if entry.revision not in self._wrapped:
            told = narration.lines(entry.events)
            if told and self._undone.get(entry.revision):
                told = [with_role(line, "undone") for line in told]
                told[0].append((" undone", "dim"))
            self._wrapped[entry.revision] = [part for line in told for part in wrapped(line, self._width, hang=4)]
        return self._wrapped[entry.revision]
