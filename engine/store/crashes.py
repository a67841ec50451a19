"""Telling a record that a crash left from one that an older copy of the campaign lacks.

The new campaign file is staged before the record is appended, and the commit is its rename. So while the
staged file is still there, its record never happened.
"""

import sys
from contextlib import suppress
from itertools import takewhile
from os.path import lexists
from pathlib import Path

from engine.common import writing
from engine.common.errors import FileProblem
from engine.files.document import BANNER
from engine.schema.play import Stamp
from engine.store import disk, latest, log_files, records


def last_committed(places: disk.Places, log: Path, on_disk: Stamp) -> int:
    """The newest revision in this log that really happened."""
    owner, newest = records.owner_of(log), records.last_up_to(log, sys.maxsize).revision
    in_file = on_disk.revision if on_disk.campaign == owner else 0
    if newest <= in_file:
        return newest
    kept = latest.of(places, owner)
    if kept and kept.revision >= newest:
        return newest
    if any(stamp.campaign == owner and stamp.revision >= newest for stamp in _staged_stamps(places)):
        # One save may carry several commands, if those before it failed.
        return max(in_file, kept.revision if kept else newest - 1 if on_disk.campaign == owner else 0)
    # A power cut can lose the staged file too.
    return kept.revision if kept and kept.revision == newest - 1 else newest


def clear_up(places: disk.Places, on_disk: Stamp) -> None:
    """Move what never happened out of the log. It needs the lock."""
    log = log_files.current(places)
    owner = records.owner_of(log)
    if owner and owner in (on_disk.campaign, *(stamp.campaign for stamp in _staged_stamps(places))):
        log_files.cut(places, log, records.last_up_to(log, last_committed(places, log, on_disk)).end)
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
    stamps = []
    for path in _staged(places):
        with suppress(FileProblem):
            stamps.append(disk.load(path).stamp)
    return stamps
