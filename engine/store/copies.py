"""Making a campaign file under a name that may have been played under before."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from engine.common import writing
from engine.common.errors import FileProblem
from engine.store import disk, latest, log_files
from engine.store.lock import Lock


def create(path: Path, raw: bytes, like: Path | None = None, log: Callable[[], bytes] | None = None) -> None:
    """Never overwrites. Play that an earlier campaign left is set aside, so that this one is not behind it."""
    writing.create(path, raw, like)
    places = disk.places_of(path)
    if disk.has_twin(places):
        return
    lock = Lock(path, places)
    with suppress(OSError, FileProblem):  # the campaign is whole without the rest
        try:
            if (kept := latest.newest_first(places)) or log_files.current(places).exists():
                lock.take()
                for one in kept:
                    latest.set_aside(places, one, datetime.now())
                log_files.set_aside(places)
            if log:
                writing.create(log_files.current(places), log(), like)
        finally:
            lock.release()
