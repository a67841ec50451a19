"""A campaign's append-only log, of which only as much is read as is asked for."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from engine.common import writing
from engine.model.events import Entry
from engine.schema.play import Stamp
from engine.store import disk, log_files, records

_MOST_KEPT = 300


class Log:
    def __init__(self, places: disk.Places, stamp: Stamp) -> None:
        """Reads, and changes nothing. Records ahead of the campaign's revision are passed over."""
        self.revision = stamp.revision  # of the newest entry, if none is missing
        self.unreadable = False
        self._places, self._saved = places, stamp
        self._path: Path | None = None
        self._unsaved: list[Entry] = []
        self._written: dict[bytes, Entry] = {}  # the latest, which need not be parsed when they are read back
        self._end = 0  # of the last record that the campaign has had
        self._size = self._written_to = 0
        self._writing = False
        try:
            self._find_end()
        except OSError:
            self._path, self.unreadable = None, True

    @property
    def disturbed(self) -> bool:
        """Whether something else has moved, cut or swapped the file."""
        try:
            return self._path is None or self._path.stat().st_size != self._size
        except OSError:
            return True

    def newest_first(self, wanted: Callable[[bytes], bool] | None = None) -> Iterator[Entry]:
        """The entries as of now. `wanted` passes over records unparsed, which is far quicker."""
        unsaved, path, end = list(self._unsaved), self._path, self._end

        def entries() -> Iterator[Entry]:
            yield from reversed(unsaved)
            try:
                yield from self._read(path, end, wanted) if path else ()
            except OSError:
                self.unreadable = True

        return entries()

    def others(self, wanted: Callable[[bytes], bool]) -> Iterator[Iterator[Entry]]:
        """The logs of other copies that were played under this name: the latest first, and each newest first."""

        def entries(path: Path) -> Iterator[Entry]:
            with suppress(OSError):
                if records.owner_of(path):
                    yield from self._read(path, path.stat().st_size, wanted)

        paths = {log_files.current(self._places), *log_files.all_aside(self._places)} - {self._path}
        return map(entries, sorted(filter(None, paths), key=_changed_at, reverse=True))

    def _read(self, path: Path, end: int, wanted: Callable[[bytes], bool] | None) -> Iterator[Entry]:
        for _, record in records.backwards(path, end):
            if (wanted is None or wanted(record)) and (entry := self._written.get(record) or records.decode(record)):
                yield entry

    def add(self, entry: Entry) -> None:
        self._unsaved.append(entry)
        self.revision = entry.revision

    def write(self, campaign_id: str) -> None:
        """Append the unsaved entries. Either `confirm` or `take_back` must follow."""
        if not self._unsaved:
            return
        if branching := campaign_id != self._saved.campaign:
            self._branch(campaign_id)
        if branching or self._path is None or self._size != self._end or self.disturbed:
            self._find_end()
            self._path = log_files.put_in_force(self._places, self._path)
            if self._size:
                log_files.cut(self._places, self._path, self._end)
        self._writing = True
        with self._path.open("ab") as file:
            if not self._end:
                writing.match_access(self._path, self._places.campaign)
            file.write(self._tail(campaign_id))
            writing.sync(file)
            self._written_to = file.tell()

    def confirm(self, stamp: Stamp) -> None:
        if self._writing:
            self._end = self._size = self._written_to
        self._saved, self._unsaved, self._writing = stamp, [], False

    def take_back(self) -> None:
        if self._writing and self._path:
            self._writing = False
            with suppress(OSError):
                os.truncate(self._path, self._end)

    def whole(self, campaign_id: str) -> bytes:
        """The log as a copy of the campaign should have it."""
        saved = b""
        with suppress(OSError):
            saved = self._saved_records()
        return records.header(campaign_id) + saved + b"".join(map(records.encode, self._unsaved))

    def _branch(self, campaign_id: str) -> None:
        """Go on under a new id, in a copy of the log so far. The old log stays whole, for the old id."""
        self._find_end()
        if saved := self._saved_records():
            copy = log_files.spare_name(self._places)
            writing.write_whole(copy, records.header(campaign_id) + saved, like=self._places.campaign)
        self._saved = Stamp(campaign_id, self._saved.revision)

    def _saved_records(self) -> bytes:
        if not (self._path and self._end):
            return b""
        with self._path.open("rb") as file:
            return records.without_header(file.read(self._end))

    def _tail(self, campaign_id: str) -> bytes:
        fresh = {records.encode(entry): entry for entry in self._unsaved}
        self._written = (self._written if len(self._written) < _MOST_KEPT else {}) | fresh
        return (b"" if self._end else records.header(campaign_id)) + b"".join(fresh)

    def _find_end(self) -> None:
        self._path = log_files.find(self._places, self._saved.campaign)
        self._size = self._path.stat().st_size if self._path else 0
        self._end = records.last_up_to(self._path, self._saved.revision).end if self._path else 0


def _changed_at(path: Path) -> float:
    with suppress(OSError):
        return path.stat().st_mtime
    return 0
