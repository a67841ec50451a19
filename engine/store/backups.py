"""Rolling backups, thinned by the calendar so that a busy hour cannot push out last week."""

from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from engine.common import writing
from engine.common.errors import Illegal
from engine.common.text import counted
from engine.store import disk

INTERVAL = timedelta(minutes=30)
_NEWEST = 5
# The first backup of each period is kept, for so many periods in which there was play.
_PERIODS = (("%Y-%m-%d %H", 8), ("%Y-%m-%d", 14), ("%G-%V", 12), ("%Y-%m", 24))
_NAME = "%Y-%m-%d_%H-%M-%S"


class Backup(NamedTuple):
    time: datetime
    path: Path


def newest_first(places: disk.Places) -> list[Backup]:
    found = []
    with suppress(OSError):
        for path in places.backups.glob("*.toml"):
            with suppress(ValueError):
                found.append(Backup(datetime.strptime(path.stem, _NAME), path))
    return sorted(found, reverse=True)


def numbered(places: disk.Places, number: int) -> Backup:
    known = newest_first(places)
    if not 1 <= number <= len(known):
        raise Illegal(f"There is no backup {number}: this campaign has {counted(len(known), 'backup')}.")
    return known[number - 1]


def take(places: disk.Places, raw: bytes, now: datetime) -> None:
    known = newest_first(places)
    if known and known[0].path.read_bytes() == raw:
        return
    time = now.replace(microsecond=0, tzinfo=None)
    if known:  # they must sort in the order taken, within one second and when the clock goes back
        time = max(time, known[0].time + timedelta(seconds=1))
    places.backups.mkdir(exist_ok=True)
    new = Backup(time, places.backups / f"{time:{_NAME}}.toml")
    writing.write_whole(new.path, raw, like=places.campaign)
    known = sorted([new, *known], reverse=True)
    kept = {new, *known[:_NEWEST]}
    for pattern, count in _PERIODS:
        # `known` is newest first, so each period ends up with its oldest.
        first_of_each = {f"{backup.time:{pattern}}": backup for backup in known}
        kept.update(list(first_of_each.values())[:count])
    for backup in set(known) - kept:
        writing.discard(backup.path)
