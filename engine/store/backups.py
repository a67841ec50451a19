"""Rolling backups, thinned by the calendar, and the copies that are never pruned."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from engine.common import writing
from engine.store import disk, stamps

INTERVAL = timedelta(minutes=30)
# A backup with one of these kinds in its name is never pruned.
ASIDE = "aside"  # play that was set aside
EDIT = "edit"  # a hand edit, from when it is seen until play goes on with it or without it
TYPED = "typed"  # a hand edit that play went on without
OUTSIDE = "stale"  # what 1ad1463 found in the campaign's place, edited or not
_NEWEST = 5
# The first backup of each period is kept, for so many periods in which there was play.
_PERIODS = (("%Y-%m-%d %H", 8), ("%Y-%m-%d", 14), ("%G-%V", 12), ("%Y-%m", 24))
_TIME = "%Y-%m-%d_%H-%M-%S"
_NAME = re.compile(rf"([-_0-9]+)(?:\.({ASIDE}|{EDIT}|{TYPED}|{OUTSIDE})(?:-[0-9a-f]+)?)?")


class Backup(NamedTuple):
    time: datetime
    path: Path
    kind: str = ""

    def read(self) -> bytes:
        with suppress(OSError):
            return self.path.read_bytes()
        return b""


def newest_first(places: disk.Places, *kinds: str) -> list[Backup]:
    found = []
    with suppress(OSError):
        for path in places.backups.glob("*.toml"):
            if parts := _NAME.fullmatch(path.stem):
                with suppress(ValueError):
                    found.append(Backup(datetime.strptime(parts[1], _TIME), path, parts[2] or ""))
    return sorted((one for one in found if one.kind in kinds or not kinds), reverse=True)


def take(places: disk.Places, raw: bytes, now: datetime, kind: str = "") -> None:
    known = newest_first(places)
    if not kind and any(one.read() == raw for one in [one for one in known if one.kind != EDIT][:1]):
        return
    time = now.replace(microsecond=0, tzinfo=None)
    if known:  # they must sort in the order taken, within one second and when the clock goes back
        time = max(time, known[0].time + timedelta(seconds=1))
    # With its digest in its name, one from another computer cannot be copied over it.
    ending = f".{kind}-{stamps.digest(raw)}.toml" if kind else ".toml"
    new = Backup(time, places.backups / f"{time:{_TIME}}{ending}", kind)
    places.backups.mkdir(exist_ok=True)
    writing.write_whole(new.path, raw, like=disk.model_of(places))
    twins = [one for one in known if one.path.name.endswith(ending)]
    for backup in [one for one in twins if one.read() == raw] if kind else _thinned_out([new, *known]):
        writing.discard(backup.path)


def _thinned_out(known: list[Backup]) -> set[Backup]:
    """So that a busy hour cannot push out last week."""
    rolling = [one for one in known if not one.kind]
    kept = set(rolling[:_NEWEST])
    for pattern, count in _PERIODS:
        # They come newest first, so each period ends up with its oldest.
        first_of_each = {f"{backup.time:{pattern}}": backup for backup in rolling}
        kept.update(list(first_of_each.values())[:count])
    return set(rolling) - kept
