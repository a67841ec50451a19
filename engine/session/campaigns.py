"""Campaign files that are not open: making, reading and mending them. Reading takes no lock and writes nothing."""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from engine.common import writing
from engine.common.errors import FileProblem, InvalidCampaign
from engine.files.document import Document
from engine.model.state import Campaign
from engine.store import backups, disk, records
from engine.store.comparing import Comparison, offering_latest
from engine.store.log import Log
from engine.wording.spans import Item

if TYPE_CHECKING:
    from engine.store.restoring import Kept


class Saved(NamedTuple):
    campaign: Campaign
    warnings: list[str]


def create(path: Path, like: Path | None = None) -> None:
    """An empty campaign, or a copy of one. Never overwrites."""
    from engine.store import copies  # kept out of the calls that only read

    copies.create(path, like.read_bytes() if like else disk.empty_campaign(path))


def read(path: Path) -> Saved:
    document = _load(path)
    return Saved(document.campaign, document.warnings)


def read_with_log(path: Path, *, discreetly: bool = False) -> tuple[Saved, Log]:
    """What is wrong with a file may quote the Maze Controller's notes, so it is kept from the players."""
    try:
        document = disk.load(path) if discreetly else _load(path)
    except InvalidCampaign:
        if not discreetly:
            raise
        raise InvalidCampaign([f"{path}: It is not a valid campaign. mazectl validate says why."], []) from None
    return Saved(document.campaign, [] if discreetly else document.warnings), Log(disk.places_of(path), document.stamp)


def _load(path: Path) -> Document:
    """With a warning if it does not match what is kept beside it."""
    places, seen = disk.places_of(path), disk.fingerprint(path)
    with offering_latest(path):
        document = disk.parse(path, raw := disk.read_bytes(path))
    behind = Comparison(path, places, raw, document.stamp).warning()
    if behind and disk.fingerprint(path) == seen:  # otherwise it is being played, and was saved just now
        document.warnings.append(behind)
    return document


def recap_of(campaign: Campaign, log: Log, *, players: bool, everything: bool, full: bool = False) -> str:
    from engine.players.knowledge import knowledge_of  # these are kept out of the launch
    from engine.recap import players_recap, recap

    if players:
        return players_recap(knowledge_of(campaign, log.newest_first(), log.revision), everything=everything, full=full)
    return recap(campaign, log.newest_first(), everything=everything, full=full)


def exists(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 - this one never raises


def is_empty(path: Path) -> bool:
    with suppress(FileProblem):
        return disk.is_blank(disk.read_bytes(path))
    return False


def beside(path: Path) -> list[Path]:
    """The files in its folder that may be campaigns."""
    found = sorted(path.parent.glob("*.toml"))
    return [one for one in found if one.stem != "settings" and not (".log" in one.name and records.is_log(one))]


def has_backups(path: Path) -> bool:
    return bool(backups.newest_first(disk.places_of(path)))


def list_backups(path: Path) -> list[Item]:
    from engine.session.listings import backup_items

    return backup_items(_kept(path))


def _kept(path: Path) -> "list[Kept]":
    from engine.store import renaming
    from engine.store.restoring import all_kept

    try:
        stamp = disk.parse(path, raw := disk.read_bytes(path)).stamp
    except FileProblem:
        return all_kept(renaming.former(disk.places_of(path), None), None)
    places = renaming.former(disk.places_of(path), stamp.campaign)
    return all_kept(places, Comparison(path, places, raw, stamp))


def prepare_to_restore(path: Path, which: int | str) -> tuple[str, str]:
    """A file that does not open is replaced first. Gives what to say of that, and any command still to run."""
    from engine.store.restoring import numbered, rescue

    backup = numbered(_kept(path), which) if isinstance(which, int) else None
    if backup is None and which != "latest":
        return "", f"restore {which}"
    with suppress(FileProblem):
        disk.load(path)
        return "", f"restore {which}"
    try:
        rescue(path, backup, datetime.now())
    except OSError as error:
        raise FileProblem(f"{path}: It cannot be restored: {writing.cause_of(error)}.") from None
    if backup:
        return "", f"note Restored the backup of {backup.time:%Y-%m-%d %H:%M}, in place of a file that did not open."
    return "Brought back the latest play, in place of a file that did not open.", ""
