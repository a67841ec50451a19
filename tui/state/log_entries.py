"""The part of the log that has been looked at. Older entries are read only when they are reached."""

from collections.abc import Iterable, Iterator

from engine.model.events import Entry, Undone
from engine.reports.history import marked, travel_in


class LogEntries:
    def __init__(self, newest_first: Iterable[Entry]) -> None:
        self.added = 0
        self._older = marked(newest_first)
        self._entries: list[Entry] = []  # newest first
        self._undone: dict[int, bool] = {}

    def add(self, entry: Entry) -> None:
        self.added += 1
        self._entries.insert(0, entry)
        if travel := travel_in(entry):
            self._undone[travel.revision] = isinstance(travel, Undone)

    def __iter__(self) -> Iterator[tuple[Entry, bool]]:
        """Newest first, each with whether it is undone."""
        for entry in self._entries:
            yield entry, self._undone.get(entry.revision, False)
        for entry, undone in self._older:
            self._entries.append(entry)
            yield entry, self._undone.setdefault(entry.revision, undone)
