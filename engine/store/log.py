"""A campaign's append-only log, of which only as much is read as is asked for."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from engine.common import writing
from engine.model.events import Entry
from engine.schema.play import Stamp
from engine.store import disk, records


class Log:
    def __init__(self, places: disk.Places, stamp: Stamp) -> None:
        """Reads, and changes nothing. Records ahead of the campaign's revision never happened."""
        self.revision = stamp.revision  # of the newest entry, if none is missing
        self._places, self._path = places, places.log
        self._saved = stamp
        self._unsaved: list[Entry] = []
        self._end = 0  # of the last record that happened
        self._written_to = 0
        self._foreign = self._writing = False
        self._find_end()

    def newest_first(self, wanted: Callable[[bytes], bool] | None = None) -> Iterator[Entry]:
        """The entries as of now. `wanted` passes over records unparsed, which is far quicker."""
        unsaved, end = list(self._unsaved), self._end

        def entries() -> Iterator[Entry]:
            yield from reversed(unsaved)
            with suppress(OSError):
                for _, record in records.backwards(self._path, end):
                    if (wanted is None or wanted(record)) and (entry := records.decode(record)):
                        yield entry

        return entries()

    def add(self, entry: Entry) -> None:
        self._unsaved.append(entry)
        self.revision = entry.revision

    def mend(self) -> None:
        """Move out whatever follows the last record that happened, such as what a crash left."""
        if self._foreign or self._size() <= self._end:
            return
        cuttings = self._path.with_suffix(".cut.txt")
        with self._path.open("rb") as file, cuttings.open("ab") as kept:
            writing.match_access(cuttings, self._places.campaign)
            file.seek(self._end)
            kept.write(file.read())
        os.truncate(self._path, self._end)

    def write(self, campaign_id: str) -> None:
        """Append the unsaved entries. Either `confirm` or `take_back` must follow."""
        if self._size() != self._end:  # it was moved, cut or swapped during play
            self._find_end()
            self.mend()
        if self._foreign:
            set_aside(self._path)
            self._foreign = False
        self._writing = True
        with self._path.open("ab") as file:
            if not self._end:
                writing.match_access(self._path, self._places.campaign)
            file.write(self._tail(campaign_id))
            file.flush()
            os.fsync(file.fileno())
            self._written_to = file.tell()

    def confirm(self, stamp: Stamp) -> None:
        self._saved, self._end, self._unsaved, self._writing = stamp, self._written_to, [], False

    def take_back(self) -> None:
        if self._writing:
            self._writing = False
            with suppress(OSError):
                os.truncate(self._path, self._end)

    def whole(self, campaign_id: str) -> bytes:
        """The log as a copy of the campaign should have it."""
        saved = b""
        with suppress(OSError), self._path.open("rb") as file:
            saved = file.read(self._end)
        return saved + self._tail(campaign_id)

    def _tail(self, campaign_id: str) -> bytes:
        return (b"" if self._end else records.header(campaign_id)) + b"".join(map(records.encode, self._unsaved))

    def _size(self) -> int:
        try:
            return self._path.stat().st_size
        except FileNotFoundError:
            return 0

    def _find_end(self) -> None:
        self._end, self._foreign = 0, False
        try:
            if self._path.exists() and not self._path.is_file():
                self._foreign = True
            elif size := self._size():
                self._foreign = not self._saved.campaign or records.owner_of(self._path) != self._saved.campaign
                for offset, record in () if self._foreign else records.backwards(self._path, size):
                    if records.revision_of(record) <= self._saved.revision:
                        self._end = offset + len(record)
                        break
        except OSError:
            self._foreign = True


def set_aside(log: Path) -> None:
    with suppress(FileNotFoundError):
        log.rename(writing.unused(log.with_suffix(".old.toml")))
