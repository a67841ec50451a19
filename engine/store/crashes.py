"""Telling a record that a crash left from one that an older copy of the campaign lacks.

The new campaign file is staged before the record is appended, and the commit is its rename. So while the
staged file is still there, its record never happened.
"""

from contextlib import suppress
from itertools import takewhile
from os.path import lexists
from pathlib import Path

from engine.common import writing
from engine.common.errors import FileProblem
from engine.files.document import BANNER
from engine.schema.play import Stamp
from engine.store import disk, latest, log_files, records, stamps


def last_committed(places: disk.Places, log: Path, on_disk: Stamp) -> records.Last:
    """The newest record in this log that really happened. One save may carry several commands."""
    staged = {name for stamp in _staged_stamps(places) for name in stamps.lineage(stamp)}
    acknowledged = {*stamps.lineage(on_disk), *latest.all_of(places).values()} if staged else set()
    return records.last(log, lambda name: name in acknowledged or name not in staged)


def clear_up(places: disk.Places, on_disk: Stamp) -> None:
    """Move what never happened out of the log. It needs the lock."""
    log = log_files.current(places)
    owner = records.owner_of(log)
    if owner and owner in (on_disk.campaign, *(stamp.campaign for stamp in _staged_stamps(places))):
        log_files.cut(places, log, last_committed(places, log, on_disk).end)
    for staged in _staged(places):
        writing.discard(staged)


def _staged(places: disk.Places) -> list[Path]:
    """Anything else of that name may be the user's."""
    ours = []
    for path in takewhile(lexists, writing.numbered(writing.staging_name(places.campaign))):
        with suppress(FileProblem):
            if not (raw := disk.read_bytes(path)) or BANNER.encode() in raw:
                ours.append(path)
    return ours


def _staged_stamps(places: disk.Places) -> list[Stamp]:
    return [stamp for path in _staged(places) if (stamp := disk.stamp_in(path.read_bytes()))]
