"""The latest state that was acknowledged, kept among the backups where pruning cannot reach.

There is one for each campaign id that has been played under this name and not set aside. After a command
it is a second name for the file that undo's history has just written, so it costs no write of its own.
"""

import re
from contextlib import suppress
from datetime import datetime
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from engine.common import writing
from engine.schema.play import Stamp
from engine.store import backups, disk, history, log_files, records

_NAME = re.compile(r"([0-9a-f]{16})\.([0-9]{1,18})\.latest")


class Latest(NamedTuple):
    key: str  # the campaign's id, in a form that is safe in a file's name
    revision: int
    path: Path

    def read(self) -> bytes | None:
        return history.campaign_in(self.path)


def key_of(campaign_id: str) -> str:
    ours = re.fullmatch("[0-9a-f]{16}", campaign_id)
    return campaign_id if ours else blake2b(campaign_id.encode(), digest_size=8).hexdigest()


def newest_first(places: disk.Places) -> list[Latest]:
    """One for each id. A crash can leave two, of which the higher revision counts."""
    each = {one.key: one for one in sorted(_all(places))}
    return sorted(each.values(), key=lambda one: disk.fingerprint(one.path), reverse=True)


def of(places: disk.Places, campaign_id: str) -> Latest | None:
    return max((one for one in _all(places) if one.key == key_of(campaign_id)), default=None)


def keep(places: disk.Places, stamp: Stamp, raw: bytes, written: Path | None = None, last: Path | None = None) -> Path:
    """`written` is a file of undo's history that already holds `raw`, and `last` is what this gave last time."""
    key = key_of(stamp.campaign)
    path = places.backups / f"{key}.{stamp.revision}.latest"
    if written and last and last.name.startswith(key) and _linked(written, path):  # as after most commands
        writing.discard(last)
        return path
    places.backups.mkdir(exist_ok=True)
    if not (written and _linked(written, path)):
        writing.write_whole(path, history.packed(raw), like=places.campaign)
    for older in _all(places):
        if older.key == key and older.path != path:
            writing.discard(older.path)
    return path


def take_over(places: disk.Places, stamp: Stamp, raw: bytes, *, replace: bool) -> Path:
    """For a file that has just been read. One that was only edited by hand replaces the latest if asked to."""
    old = of(places, stamp.campaign)
    if old and (held := old.read()):
        if old.revision == stamp.revision and (held == raw or not replace):
            return old.path
        log = log_files.find(places, stamp.campaign)
        if old.revision < stamp.revision and not (
            log and records.last_up_to(log, stamp.revision).revision > old.revision
        ):
            # The log does not lead from there to here, so this may be a copy that was played elsewhere.
            backups.take(places, held, datetime.now(), backups.ASIDE)
    return keep(places, stamp, raw)


def set_aside(places: disk.Places, one: Latest, now: datetime) -> None:
    """It becomes a backup that is never pruned."""
    if raw := one.read():
        backups.take(places, raw, now, backups.ASIDE)
    for same in _all(places):
        if same.key == one.key:
            same.path.unlink()


def _linked(source: Path, path: Path) -> bool:
    try:
        path.hardlink_to(source)
    except (OSError, NotImplementedError):  # as on FAT, and on some network mounts
        return False
    return True


def _all(places: disk.Places) -> list[Latest]:
    found = []
    with suppress(OSError):
        for path in places.backups.iterdir():
            if parts := _NAME.fullmatch(path.name):
                found.append(Latest(parts[1], int(parts[2]), path))
    return found
