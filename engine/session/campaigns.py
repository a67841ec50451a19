"""Campaign files that are not open: making, reading and mending them. Reading takes no lock and writes nothing."""

import os
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from engine.common import writing
from engine.common.errors import FileProblem, InvalidCampaign
from engine.model.state import Campaign
from engine.reports.prose import Item
from engine.store import backups, disk
from engine.store.log import Log


class Saved(NamedTuple):
    campaign: Campaign
    warnings: list[str]


def create(path: Path, like: Path | None = None) -> None:
    """An empty campaign, or a copy of one. Never overwrites."""
    if like:
        writing.create(path, like.read_bytes())
    else:
        disk.create_campaign(path)


def read(path: Path) -> Saved:
    document = disk.load(path)
    return Saved(document.campaign, document.warnings)


def read_with_log(path: Path, *, discreetly: bool = False) -> tuple[Saved, Log]:
    """What is wrong with a file may quote the Maze Controller's notes, so it is kept from the players."""
    try:
        document = disk.load(path)
    except InvalidCampaign:
        if not discreetly:
            raise
        raise FileProblem(f"{path}: It is not a valid campaign. mazectl validate says why.") from None
    return Saved(document.campaign, [] if discreetly else document.warnings), Log(disk.places_of(path), document.stamp)


def recap_of(campaign: Campaign, log: Log, *, players: bool, everything: bool) -> str:
    from engine.reports.recap import recap  # kept out of the launch

    return recap(campaign, log.newest_first(), players=players, everything=everything, newest=log.revision)


def exists(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 - this one never raises


def beside(path: Path) -> list[Path]:
    """The files in its folder that may be campaigns."""
    return [one for one in sorted(path.parent.glob("*.toml")) if ".log." not in one.name and one.stem != "settings"]


def has_backups(path: Path) -> bool:
    return bool(backups.newest_first(disk.places_of(path)))


def list_backups(path: Path) -> list[Item]:
    from engine.session.listings import backup_items

    return backup_items(disk.places_of(path))


def prepare_to_restore(path: Path, number: int) -> str:
    """The command that finishes going back to a backup. A file that does not open is replaced first."""
    from engine.store.store import rescue

    backup = backups.numbered(disk.places_of(path), number)
    try:
        disk.load(path)
    except FileProblem:
        rescue(path, backup, datetime.now())
        return f"note Restored the backup of {backup.time:%Y-%m-%d %H:%M}, in place of a file that did not open."
    return f"restore {number}"
