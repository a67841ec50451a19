"""A campaign that was renamed finds its log and backups by its id, and takes them along."""

from contextlib import closing, suppress
from pathlib import Path

from engine.common import writing
from engine.store import disk, log_files, records
from engine.store.lock import Lock


def former(places: disk.Places, campaign_id: str | None) -> disk.Places:
    """Where its side files still are. None is the id of a file that does not open."""
    real = places.campaign
    with suppress(OSError):
        if campaign_id == "" or (owner := records.owner_of(log_files.current(places))) == campaign_id:
            return places
        others = [one for one in real.parent.iterdir() if one != real and not one.is_dir()]
        in_use = {stem for one in others for stem in (disk.stem_of(one), _released_stem(one))}
        for log in real.parent.glob("*.log.toml"):
            stem = log.name.removesuffix(".log.toml")
            is_ours = (
                records.owner_of(log) == campaign_id if campaign_id else stem == _released_stem(real) and not owner
            )
            if is_ours and stem not in in_use:
                return disk.places_under(real, stem)
    return places


def take_along(places: disk.Places, campaign_id: str | None) -> None:
    """It needs the lock. The log goes last, so that after a crash the rest is still found."""
    if (old := former(places, campaign_id)) == places:
        return
    with closing(Lock(places.campaign, old)) as lock:
        lock.take()
        for source, target in ((old.backups, places.backups), (old.undo, places.undo)):
            target.mkdir(exist_ok=True)
            for path in set(source.glob("*")) - {old.lock}:
                if not (target / path.name).exists():
                    writing.rename(path, target / path.name)
        for log in filter(records.is_log, log_files.all_aside(old)):
            writing.rename(log, log_files.spare_name(places))
        log_files.put_in_force(places, old.log)
    writing.discard(old.lock)
    for folder in (old.backups, old.undo):
        with suppress(OSError):
            folder.rmdir()


def _released_stem(path: Path) -> str:
    """Under 1ad1463 "maze", "maze.toml" and "maze.TOML" all had the same."""
    return path.stem if path.suffix.lower() == ".toml" else path.name
