"""Searching the whole log by the words that it shows, a little at a time."""

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import islice

from engine.common.text import fold, without_case
from engine.history.standing import marked, replay_of
from engine.model.events import Entry
from engine.store.log import Log
from engine.wording import narration
from engine.wording.spans import Item, paragraphs, plain

MOST_FOUND = 200
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}(-[0-9]{2})?")
_MORE = f"These are the latest {MOST_FOUND}. To reach older ones, add a word, or a date such as {{:%Y-%m}}."


class LogSearch:
    """Call it for all that it finds. A screen calls `advance` instead, and shows `found` meanwhile."""

    def __init__(self, log: Log, text: str) -> None:
        self.found: list[Item] = []
        self.reached: datetime | None = None
        self.read = 0
        self.done = False
        self._words = fold(text).split()
        self._seen: set[int] = set()
        self._entries = self._every_entry(log.newest_first(self._is_new), log.others(self._is_new))

    def __call__(self) -> list[Item]:
        self.advance(None)
        return self.found

    def advance(self, most: int | None) -> None:
        """Read so many more entries."""
        before = self.read
        for entry, state in islice(self._entries, 0 if self.done else most):
            self.read, self.reached = self.read + 1, entry.time
            if item := self._match(entry, state):
                if len(self.found) == MOST_FOUND:
                    self.found.append(Item("and more", "", paragraphs(_MORE.format(entry.time))))
                    self.done = True
                    return
                self.found.append(item)
        self.done = self.done or self.read - before != most

    def _is_new(self, record: bytes) -> bool:
        """The logs of two copies begin alike."""
        known = len(self._seen)
        self._seen.add(hash(record))
        return len(self._seen) > known

    def _every_entry(self, own: Iterator[Entry], others: Iterator[Iterator[Entry]]) -> Iterator[tuple[Entry, str]]:
        yield from ((entry, " undone" * undone) for entry, undone in marked(own))
        yield from ((entry, " set aside") for log in others for entry, _ in marked(log))

    def _match(self, entry: Entry, state: str) -> Item | None:
        told = narration.lines(entry.events)
        shown = without_case(" ".join([entry.line, *map(plain, told)]))
        for word in self._words:
            if word not in shown and not (_DATE.fullmatch(word) and f"{entry.time:%Y-%m-%d}".startswith(word)):
                return None
        title = f"{entry.time:%Y-%m-%d %H:%M}{state}"
        return Item(title, narration.headline(entry.events), told or paragraphs(entry.line), replay_of(entry))
