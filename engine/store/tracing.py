"""Finding the log that leads to a state, whatever has been copied, renamed or overwritten."""

from pathlib import Path
from typing import NamedTuple

from engine.schema.play import Stamp
from engine.store import disk, log_files, records, stamps, undo


class Trace(NamedTuple):
    """The longest stretch of any log that is known to lead there."""

    revision: int = 0
    end: int = 0
    is_whole: bool = False  # the file goes no further
    path: Path | None = None
    rebuilt: tuple[bytes, ...] = ()  # the records after those, from undo's files


def trace(places: disk.Places, stamp: Stamp) -> Trace:
    """Mostly it reads only the last record of the usual log."""
    if not stamp.revision:
        return Trace()
    known, usual = stamps.lineage(stamp), log_files.current(places)
    found = _furthest([usual], stamp, known)
    if found.revision == stamp.revision and found.is_whole:
        return found
    logs = [usual, *log_files.all_aside(places)]
    if (found := _furthest(logs, stamp, known)).revision == stamp.revision:
        return found
    logs += log_files.all_beside(places)  # the campaign may be a copy of another, or renamed
    found = _furthest(logs, stamp, known)
    if not usual.exists():  # a log that was deleted starts again
        return found
    kept = list(undo.ancestry(places, stamps.name_of(stamp), found.revision))
    found = _furthest(logs, stamp, known | {one.parent for one in kept})
    return found._replace(rebuilt=tuple(one.record for one in reversed(kept[: stamp.revision - found.revision])))


def _furthest(logs: list[Path], stamp: Stamp, known: set[str]) -> Trace:
    # Where there are no digests, the revision is all that there is to go by.
    bare = max((int(name) for name in known if not stamps.has_digest(name)), default=0)
    oldest = 0 if bare else min(map(stamps.revision_in, known))

    def is_known(name: str) -> bool:
        return name in known or (not stamps.has_digest(name) and 0 < int(name) <= bare)

    found = [Trace()]
    for path in logs:
        if stamp.campaign and records.owner_of(path) == stamp.campaign:
            name, end = records.last(path, is_known, oldest)
            found += [Trace(stamps.revision_in(name), end, records.last(path, bool).end == end, path)] * bool(end)
    return max(found, key=lambda one: (one.revision, one.end, one.is_whole))
