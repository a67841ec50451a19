"""Which file is a campaign's log. A log is known by its header, never by its name alone."""

import os
from glob import escape
from pathlib import Path

from engine.common import writing
from engine.store import disk, records


def current(places: disk.Places) -> Path:
    """Where the log in force belongs: NAME.log.toml, or NAME.log-2.toml if that is some other file."""
    return disk.side_name(places.log, records.is_log)


def all_aside(places: disk.Places) -> list[Path]:
    return list(places.log.parent.glob(f"{escape(places.log.stem)}.old*.toml"))


def all_beside(places: disk.Places) -> list[Path]:
    """What may be the logs of any campaign in the folder."""
    return list(places.log.parent.glob("*.log*.toml"))


def spare_name(places: disk.Places) -> Path:
    return writing.unused(places.log.with_suffix(".old.toml"))


def set_aside(places: disk.Places) -> None:
    if (log := current(places)).exists():
        writing.rename(log, spare_name(places))


def put_in_force(places: disk.Places, log: Path | None) -> Path:
    """Make way for this log, or for a new one."""
    usual = current(places)
    if log != usual:
        if usual.exists() and usual.stat().st_size:
            set_aside(places)
        if log:
            writing.rename(log, usual)
    return usual


def cut(places: disk.Places, log: Path, end: int) -> None:
    """Move out whatever follows `end`, such as what a crash left."""
    if log.stat().st_size <= end:
        return
    cuttings = disk.side_name(places.log.with_suffix(".cut.txt"), records.is_cutting)
    with log.open("rb") as file, cuttings.open("ab") as kept:
        writing.match_access(cuttings, places.campaign)
        file.seek(end)
        kept.write(file.read())
    os.truncate(log, end)
