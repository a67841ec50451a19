"""A campaign's append-only log, of which only as much is read as is asked for."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress

from engine.events import Entry
from engine.format.play import Stamp
from engine.store import disk, records

_LONGEST_TORN_START = 4096


class Log:
    def __init__(self, places: disk.Places, stamp: Stamp) -> None:
        """Reads, and changes nothing. Records ahead of the campaign's revision never happened."""
        self._places, self._path = places, places.log
        self._unsaved: list[Entry] = []
        self._end = 0  # of the last record that happened
        self._ahead = 0
        self._foreign = False
        self._owner = stamp.campaign
        self.revision = stamp.revision  # of the newest entry, if none is missing
        try:
            self._find_end(stamp.revision)
        except FileNotFoundError:
            pass
        except OSError:
            self._foreign = True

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
        """Cut off what a crash left, or what an older copy of the campaign never saw. Whole records are kept."""
        if self._foreign or not self._path.exists():
            return
        if self._path.stat().st_size > self._end:
            if self._ahead:
                self._places.backups.mkdir(exist_ok=True)
                cut = disk.unused(self._places.backups / f"cut-from-{self._path.name}")
                with self._path.open("rb") as file:
                    file.seek(self._end)
                    disk.write_whole(cut, file.read(), like=self._places.campaign)
            os.truncate(self._path, self._end)
        self._ahead = 0

    def write(self, campaign_id: str) -> int:
        """Append the unsaved entries. They count only once `confirm` is told the returned length."""
        if self._foreign:
            with suppress(FileNotFoundError):
                self._path.rename(disk.unused(self._path.with_suffix(".old.toml")))
            self._foreign = False
        self._owner = campaign_id
        with self._path.open("ab") as file:
            if not file.tell():
                self._end = 0
                disk.match_access(self._path, self._places.campaign)
            file.write(self._tail(campaign_id))
            file.flush()
            os.fsync(file.fileno())
            return file.tell()

    def confirm(self, length: int) -> None:
        self._end, self._unsaved = length, []

    def catch_up(self, revision: int) -> None:
        """Take the file as it is now, in case it was moved, cut or swapped during play."""
        if not self._foreign and disk.fingerprint(self._path)[2:3] != (self._end,):
            self._end = 0
            with suppress(FileNotFoundError):
                self._find_end(revision)
            self.mend()

    def whole(self, campaign_id: str) -> bytes:
        """The log as a copy of the campaign should have it."""
        with suppress(OSError), self._path.open("rb") as file:
            if self._end:
                return file.read(self._end) + self._tail(campaign_id)
        return records.header(campaign_id) + b"".join(map(records.encode, self._unsaved))

    def _tail(self, campaign_id: str) -> bytes:
        return (b"" if self._end else records.header(campaign_id)) + b"".join(map(records.encode, self._unsaved))

    def _find_end(self, revision: int) -> None:
        self._ahead = 0
        if not self._path.is_file() and self._path.exists():
            self._foreign = True
            return
        size = self._path.stat().st_size
        self._foreign = size > 0 and (not self._owner or records.owner_of(self._path) != self._owner)
        if self._foreign:
            return
        for offset, record in records.backwards(self._path, size):
            if records.revision_of(record) <= revision:
                self._end = offset + len(record)
                break
            self._ahead += 1
        if not self._end and not self._ahead and size > _LONGEST_TORN_START:
            self._foreign = True  # ours by its header, but nothing in it can be read: set it aside whole
