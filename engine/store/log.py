"""The log that leads to one state, of which only as much is read as is asked for."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from heapq import merge
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from engine.common import writing
from engine.model.events import Entry
from engine.schema.play import Stamp
from engine.store import disk, log_files, records, stamps
from engine.store.tracing import Trace, trace

_MOST_KEPT = 300


class Log:
    def __init__(self, places: disk.Places, stamp: Stamp) -> None:
        """Reads, and changes nothing."""
        self.stamp = stamp  # of the newest entry, if none is missing
        self.unreadable = False
        self._places, self._saved = places, stamp
        self._unsaved: list[bytes] = []
        self._added: dict[bytes, Entry] = {}  # the latest, which need not be parsed when they are read back
        self._ready: tuple[int, ...] = ()  # how the file looked when it was last known to end at the saved state
        self._written_to = 0
        try:
            self._trace = trace(places, stamp)
        except OSError:
            self._trace, self.unreadable = Trace(), True

    @property
    def missing(self) -> int:
        """How many records are lacking, after the last that a file has."""
        return self._saved.revision - self._trace.revision - len(self._trace.rebuilt)

    @property
    def revision(self) -> int:
        return self.stamp.revision

    def newest_first(self, wanted: Callable[[bytes], bool] | None = None) -> Iterator[Entry]:
        """The entries as of now. `wanted` passes over records unparsed, which is far quicker."""
        return self._entries(filter(wanted, self.records()))

    def records(self) -> Iterator[bytes]:
        """As of now, newest first."""
        newest, path, end = [*self._trace.rebuilt, *self._unsaved], self._trace.path, self._trace.end

        def each() -> Iterator[bytes]:
            yield from reversed(newest)
            try:
                yield from (record for _, record in records.backwards(path, end)) if path else ()
            except OSError:
                self.unreadable = True

        return each()

    def name_at(self, revision: int) -> str:
        """Of the state that the command of this revision made."""
        names = (name for name in map(records.name_of, self.records()) if stamps.revision_in(name) <= revision)
        return name if stamps.revision_in(name := next(names, "0")) == revision else "0"

    def others(self, wanted: Callable[[bytes], bool]) -> Iterator[Iterator[Entry]]:
        """The logs of other copies that were played under this name: the latest first, and each newest first."""

        def entries(path: Path) -> Iterator[Entry]:
            with suppress(OSError):
                if records.owner_of(path):
                    whole = (record for _, record in records.backwards(path, path.stat().st_size))
                    yield from self._entries(filter(wanted, whole))

        paths = {log_files.current(self._places), *log_files.all_aside(self._places)}
        return map(entries, sorted(paths, key=disk.fingerprint, reverse=True))

    def whole(self) -> bytes:
        """The log as a copy of the campaign should have it."""
        saved = records.header(self.stamp.campaign)
        with suppress(OSError):
            saved = self._saved_part()
        return saved + b"".join(self._unsaved)

    def add(self, entry: Entry, record: bytes, stamp: Stamp) -> None:
        self._unsaved.append(record)
        self._added = self._added if len(self._added) < _MOST_KEPT else {}
        self._added[record], self.stamp = entry, stamp

    # What follows needs the lock

    def secure(self) -> None:
        """Give records that only undo's files hold a log of their own, since those are pruned."""
        if self._trace.rebuilt:
            self._copy()

    def put_in_force(self) -> None:
        """Give it the usual name, if it is a whole file already."""
        path, places = self._trace.path, self._places
        if path and self._trace.is_whole and path in (log_files.current(places), *log_files.all_aside(places)):
            self._trace = self._trace._replace(path=(path := log_files.put_in_force(places, path)))
            log_files.cut(places, path, self._trace.end)
            self._ready = disk.fingerprint(path)

    def prepare(self) -> None:
        """Make the usual file end at the saved state. A log that goes on further is never cut, but copied."""
        if not self._unsaved or (
            self._ready and self._trace.path and disk.fingerprint(self._trace.path) == self._ready
        ):
            return
        self._trace, self._ready = trace(self._places, self._saved), ()
        self.put_in_force()
        if not self._trace.path:
            self._trace = self._trace._replace(path=log_files.put_in_force(self._places, None))
        elif not self._ready:
            self._copy()
            self.put_in_force()

    def append(self) -> None:
        """After `prepare`. Either `confirm` or `take_back` must follow."""
        if self._unsaved and (path := self._trace.path):
            with path.open("ab") as file:
                if not self._trace.end:
                    writing.match_access(path, self._places.campaign)
                header = b"" if self._trace.end else records.header(self.stamp.campaign)
                file.write(b"".join([header, *self._trace.rebuilt, *self._unsaved]))
                writing.sync(file)
                self._written_to = file.tell()

    def confirm(self) -> None:
        if self._unsaved and (path := self._trace.path):
            self._trace, self._ready = Trace(self.revision, self._written_to, True, path), disk.fingerprint(path)
            self._saved, self._unsaved = self.stamp, []

    def take_back(self) -> None:
        if self._unsaved and self._trace.path:
            with suppress(OSError):
                os.truncate(self._trace.path, self._trace.end)

    def _copy(self) -> None:
        path, raw = log_files.spare_name(self._places), self._saved_part()
        writing.write_whole(path, raw, like=disk.model_of(self._places))
        self._trace = Trace(self._saved.revision - self.missing, len(raw), True, path)

    def _saved_part(self) -> bytes:
        filed = self._trace.path.read_bytes()[: self._trace.end] if self._trace.path else b""
        return b"".join([filed or records.header(self.stamp.campaign), *self._trace.rebuilt])

    def _entries(self, each: Iterable[bytes]) -> Iterator[Entry]:
        return filter(None, (self._added.get(record) or records.decode(record) for record in each))


def shared(one: Log, other: Log) -> int:
    """The revision of the newest state that both are known to have gone through."""
    newest_first = merge(*_marks(one), *_marks(other), key=itemgetter(0), reverse=True)
    for revision, group in groupby(newest_first, itemgetter(0)):
        marks = {(log, mark) for _, log, mark in group}
        if any((other, mark) in marks for log, mark in marks if log is one):
            return int(revision)
    return 0


def _marks(log: Log) -> list[Iterable[tuple[int, Log, object]]]:
    """What tells each state: its name, and its record, which is all that 1ad1463's branches have in common."""
    campaign, named = log.stamp.campaign, sorted(stamps.lineage(log.stamp), key=stamps.revision_in, reverse=True)
    logged = ((records.name_of(record), record) for record in log.records())
    return [
        ((stamps.revision_in(name), log, (campaign, name)) for name in named),
        ((stamps.revision_in(name), log, mark) for name, record in logged for mark in ((campaign, name), record)),
    ]
