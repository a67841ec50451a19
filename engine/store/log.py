"""The log that leads to one state, of which only as much is read as is asked for.

It is the longest stretch of any log here that is known to lead there. If another copy's log has taken its
place, the rest comes from history.
"""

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
from engine.store import disk, log_files, records, stamps, undo

_MOST_KEPT = 300


class Log:
    def __init__(self, places: disk.Places, stamp: Stamp) -> None:
        """Reads, and changes nothing."""
        self.stamp = stamp  # of the newest entry, if none is missing
        self.missing = 0  # how many are, after the last that a file has
        self.unreadable = False
        self._places, self._saved = places, stamp
        self._path: Path | None = None
        self._end = self._written_to = 0  # of the last record there that leads to this state
        self._unsaved: list[bytes] = []
        self._rebuilt: list[bytes] = []  # from history, to follow the file's
        self._added: dict[bytes, Entry] = {}  # the latest, which need not be parsed when they are read back
        self._in_force: tuple[int, ...] = ()  # how the file looked when it was last known to be ready for more
        try:
            self._trace()
        except OSError:
            self._path, self.unreadable = None, True

    @property
    def revision(self) -> int:
        return self.stamp.revision

    def newest_first(self, wanted: Callable[[bytes], bool] | None = None) -> Iterator[Entry]:
        """The entries as of now. `wanted` passes over records unparsed, which is far quicker."""
        return self._entries(filter(wanted, self.records()))

    def records(self) -> Iterator[bytes]:
        """As of now, newest first."""
        newest, path, end = self._rebuilt + self._unsaved, self._path, self._end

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
        """Give records that only history holds a log of their own, since history is pruned."""
        if self._rebuilt:
            self._copy()

    def put_in_force(self, *, copying: bool = True) -> None:
        """Make the usual file end at the saved state. A log that goes on further is never cut, but copied."""
        if self._path and self._in_force and disk.fingerprint(self._path) == self._in_force:
            return
        self._trace()
        own = log_files.current(self._places), *log_files.all_aside(self._places)
        if not (self._path in own and self._path and _ends_at(self._path, self._end)):
            if not copying:
                return
            if self._path:
                self._copy()
        self._path = log_files.put_in_force(self._places, self._path)
        if self._end:
            log_files.cut(self._places, self._path, self._end)
        self._in_force = disk.fingerprint(self._path)

    def prepare(self) -> None:
        if self._unsaved:
            self.put_in_force()

    def append(self) -> None:
        """After `prepare`. Either `confirm` or `take_back` must follow."""
        if self._path and self._unsaved:
            with self._path.open("ab") as file:
                if not self._end:
                    writing.match_access(self._path, self._places.campaign)
                header = b"" if self._end else records.header(self.stamp.campaign)
                file.write(b"".join([header, *self._rebuilt, *self._unsaved]))
                writing.sync(file)
                self._written_to = file.tell()

    def confirm(self) -> None:
        if self._path and self._unsaved:
            self._end, self._in_force = self._written_to, disk.fingerprint(self._path)
            self._saved, self._rebuilt, self._unsaved, self.missing = self.stamp, [], [], 0

    def take_back(self) -> None:
        if self._path and self._unsaved:
            with suppress(OSError):
                os.truncate(self._path, self._end)

    def _copy(self) -> None:
        path, raw = log_files.spare_name(self._places), self._saved_part()
        writing.write_whole(path, raw, like=disk.model_of(self._places))
        self._path, self._end, self._rebuilt = path, len(raw), []

    def _saved_part(self) -> bytes:
        filed = self._path.read_bytes()[: self._end] if self._path and self._end else b""
        return b"".join([filed or records.header(self.stamp.campaign), *self._rebuilt])

    def _entries(self, each: Iterable[bytes]) -> Iterator[Entry]:
        return filter(None, (self._added.get(record) or records.decode(record) for record in each))

    def _trace(self) -> None:
        places, stamp = self._places, self._saved
        name, known, usual = stamps.name_of(stamp), stamps.lineage(stamp), log_files.current(places)
        self._path, self._end, self._rebuilt, self.missing = None, 0, [], 0
        if not stamp.revision:
            return
        reached = self._find(known, [usual])
        if reached < stamp.revision or not _ends_at(usual, self._end):
            reached = self._find(known, [usual, *log_files.all_aside(places)])
        if reached < stamp.revision:  # it may have been copied or renamed
            logs = [usual, *log_files.all_beside(places)]
            reached = self._find(known, logs)
            # A log that was deleted starts again.
            kept = list(undo.ancestry(places, name, reached)) if usual.exists() else []
            reached = self._find(known | {one.parent for one in kept}, logs) if kept else reached
            self._rebuilt = [one.record for one in kept[: stamp.revision - reached]][::-1]
        self.missing = stamp.revision - reached - len(self._rebuilt)

    def _find(self, known: set[str], logs: list[Path]) -> int:
        """Take the log that has the newest of these states, and give its revision."""
        # Where there are no digests, the revision is all that there is to go by.
        bare = max((int(name) for name in known if not stamps.has_digest(name)), default=0)
        oldest = 0 if bare else min(map(stamps.revision_in, known))

        def is_known(name: str) -> bool:
            return name in known or (not stamps.has_digest(name) and 0 < int(name) <= bare)

        found = []
        for path in logs:
            if records.owner_of(path) == self._saved.campaign != "":
                name, end = records.last(path, is_known, oldest)
                found += [((stamps.revision_in(name), end, _ends_at(path, end)), path)] * bool(end)
        (revision, self._end, _), self._path = max(found, key=itemgetter(0), default=((0, 0, False), None))
        return revision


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


def _ends_at(path: Path, end: int) -> bool:
    return records.last(path, bool).end == end
