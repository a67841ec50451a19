"""The part of the log that has been looked at. Older entries are read only when they are reached."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from engine.history.standing import fix_in, marked, travels_in
from engine.model.events import Entry, Undone


class LogEntries:
    def __init__(self, newest_first: Iterable[Entry]) -> None:
        self.added = 0
        self._older = marked(newest_first)
        self._entries: list[Entry] = []  # newest first
        self._undone: dict[int, bool] = {}

    def add(self, entry: Entry) -> None:
        self.added += 1
        self._entries.insert(0, entry)
        for travel in travels_in(entry):
            self._undone[travel.revision] = isinstance(travel, Undone)

    def is_retold_by(self, entry: Entry) -> bool:
        """A fix or a restore changes what went before it, and so does its undoing."""
        revisions = {travel.revision for travel in travels_in(entry)}
        oldest = min(revisions, default=entry.revision)
        recent = takewhile(lambda one: one.revision >= oldest, (one for one, _ in self))
        seen = {one.revision: one for one in recent if one.revision in revisions}
        rewrites = (fix_in(one) or one.back_to is not None for one in (entry, *seen.values()))
        return any(rewrites) or len(seen) < len(revisions)

    def __iter__(self) -> Iterator[tuple[Entry, bool]]:
        """Newest first, each with whether it is undone."""
        for entry in self._entries:
            yield entry, self._undone.get(entry.revision, False)
        for entry, undone in self._older:
            self._entries.append(entry)
            yield entry, self._undone.setdefault(entry.revision, undone)
