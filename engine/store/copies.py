"""Making a campaign file under a name that may have been played under before."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from engine.common import writing
from engine.common.errors import FileProblem
from engine.store import backups, disk, latest, log_files
from engine.store.lock import Lock


def create(path: Path, raw: bytes, like: Path | None = None, log: bytes = b"") -> None:
    """Never overwrites. Play that an earlier campaign left is set aside, so that this one is not behind it."""
    writing.create(path, raw, like)
    places = disk.places_of(path)
    lock = Lock(path, places)
    with suppress(OSError, FileProblem):  # the campaign is whole without the rest
        try:
            _set_play_aside(places, lock)
            if log:
                writing.create(log_files.current(places), log, like)
        finally:
            lock.close()


def overwrite(path: Path, raw: bytes) -> None:
    """As `create`, in place of a file that is there. One that is open in another mazectl is refused."""
    places = disk.places_of(path)
    lock = Lock(path, places)
    try:
        if places.lock.exists():
            lock.take()
        writing.write_whole(path, raw)
        with suppress(OSError, FileProblem):
            _set_play_aside(places, lock)
    finally:
        lock.close()


def _set_play_aside(places: disk.Places, lock: Lock) -> None:
    if (kept := latest.all_of(places)) or log_files.current(places).exists():
        lock.take()
        for one in sorted(kept, key=disk.fingerprint):
            if (saved := latest.read(places, one)) and saved.after:
                backups.take(places, saved.after, datetime.now(), backups.ASIDE)
            one.unlink()
        log_files.set_aside(places)
