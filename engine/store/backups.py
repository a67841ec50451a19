"""Rolling backups, thinned by the calendar so that a busy hour cannot push out last week."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from engine.common import writing
from engine.common.errors import FileProblem, Illegal
from engine.common.text import counted
from engine.schema.play import Stamp
from engine.store import disk

INTERVAL = timedelta(minutes=30)
# Two kinds of backup say so in their names.
ASIDE = "aside"  # play that was set aside, which is never pruned
STALE = "stale"  # an older copy that was put in place, which is no state that play went through
_NEWEST = 5
# The first backup of each period is kept, for so many periods in which there was play.
_PERIODS = (("%Y-%m-%d %H", 8), ("%Y-%m-%d", 14), ("%G-%V", 12), ("%Y-%m", 24))
_NAME = "%Y-%m-%d_%H-%M-%S"


class Backup(NamedTuple):
    time: datetime
    path: Path
    kind: str = ""


def newest_first(places: disk.Places) -> list[Backup]:
    found = []
    with suppress(OSError):
        for path in places.backups.glob("*.toml"):
            time, _, kind = path.stem.partition(".")
            if kind in ("", ASIDE, STALE):
                with suppress(ValueError):
                    found.append(Backup(datetime.strptime(time, _NAME), path, kind))
    return sorted(found, reverse=True)


def numbered(places: disk.Places, number: int) -> Backup:
    known = newest_first(places)
    if not 1 <= number <= len(known):
        raise Illegal(f"There is no backup {number}: this campaign has {counted(len(known), 'backup')}.")
    return known[number - 1]


def stamped(places: disk.Places) -> Iterator[tuple[bytes, Stamp]]:
    """The states that play went through, newest first."""
    for backup in newest_first(places):
        if backup.kind != STALE:
            with suppress(FileProblem):
                raw = disk.read_bytes(backup.path)
                yield raw, disk.parse(backup.path, raw).stamp


def take(places: disk.Places, raw: bytes, now: datetime, kind: str = "") -> None:
    known = newest_first(places)
    if known and kind in ("", known[0].kind) and known[0].path.read_bytes() == raw:
        return
    time = now.replace(microsecond=0, tzinfo=None)
    if known:  # they must sort in the order taken, within one second and when the clock goes back
        time = max(time, known[0].time + timedelta(seconds=1))
    places.backups.mkdir(exist_ok=True)
    new = Backup(time, places.backups / ".".join(filter(None, [f"{time:{_NAME}}", kind, "toml"])), kind)
    writing.write_whole(new.path, raw, like=places.campaign if places.campaign.exists() else places.log)
    known = sorted((one for one in [new, *known] if one.kind != ASIDE), reverse=True)
    kept = {new, *known[:_NEWEST]}
    for pattern, count in _PERIODS:
        # `known` is newest first, so each period ends up with its oldest.
        first_of_each = {f"{backup.time:{pattern}}": backup for backup in known}
        kept.update(list(first_of_each.values())[:count])
    for backup in set(known) - kept:
        writing.discard(backup.path)
