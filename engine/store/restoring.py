"""Going back to a backup, or forward to the latest play, in a campaign that is open or that does not open."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from engine.common import writing
from engine.common.errors import FileProblem, Illegal
from engine.common.text import counted
from engine.files.document import Document
from engine.schema.play import Stamp
from engine.store import backups, crashes, disk, gaps, latest, log_files, records
from engine.store.lock import Lock
from engine.store.store import Store


def bring_latest(store: Store, now: datetime) -> str:
    """The state and its log. It is no command: the file is put back as it was."""
    with _naming_the_cause(store.path):
        blocked = store.blocked
        if blocked:
            store.reclaim(now)
        if not store.gaps:
            if blocked:
                return "Brought back the latest play. What was in the file is among the backups."
            return "This is already the latest play. backups lists what else is kept."
        gap = store.gaps[0]
        if not gap.state:
            raise Illegal("No copy of that play is kept here. Put the newer file back, or go on with restore this.")
        store.go_over_to(gap.state, now)
    left = sum(one.commands for one in store.gaps if one.tip.campaign == gap.tip.campaign)
    return f"Brought back {counted(gap.commands - left, 'command')}. The copy that was here is among the backups."


def bring_both(store: Store, now: datetime) -> Document:
    """Bring back the latest play, and give the file that has the older copy's edit too, to be committed."""
    if not store.gaps or store.blocked:
        raise Illegal("There is nothing to merge: that needs a valid file that is behind its log.")
    try:
        document = gaps.both(store.path, store.places, store.raw, store.gaps[0])
    except FileProblem as problem:
        raise Illegal(f"{problem} Use restore latest or restore this.") from None
    bring_latest(store, now)
    return document


def set_the_rest_aside(store: Store, now: datetime) -> None:
    with _naming_the_cause(store.path):
        for one in reversed(latest.newest_first(store.places)):
            if one.key != latest.key_of(store.stamp.campaign):
                latest.set_aside(store.places, one, now)
    store.look_again()


def bring_backup(store: Store, backup: backups.Backup, now: datetime) -> Document | None:
    """The file to be committed. None for play that was set aside, which comes back as it was, with its own log."""
    try:
        document = disk.parse(backup.path, raw := disk.read_bytes(backup.path))
    except FileProblem as problem:
        raise Illegal(f"That backup does not open. {problem}") from None
    with _naming_the_cause(store.path):
        if store.blocked:
            store.reclaim(now)
        if backup.kind == backups.ASIDE and document.stamp.campaign != store.stamp.campaign:
            store.go_over_to(raw, now)
            return None
        if store.gaps and (gap := store.gaps[0]).older:  # it takes up from the end of the log, which loses nothing
            state = disk.parse(store.path, gap.state or store.raw)
            whole = gap.state if state.stamp == gap.tip else None
            store.go_over_to(whole or state.bytes_for(state.campaign, gap.tip), now)
    return document


def place_in_log(store: Store, backup: Stamp) -> int | None:
    """The last command that a backup holds. None for another line of play, whose numbers mean other commands."""
    is_ours = backup.campaign == store.stamp.campaign and backup.revision <= store.stamp.revision
    return backup.revision if is_ours or not backup.revision else None


def rescue(path: Path, backup: backups.Backup | None, now: datetime) -> None:
    """Put a backup, or else the latest play, in place of a file that does not open, which becomes a backup."""
    places = disk.places_of(path)
    with _naming_the_cause(path):
        owner = records.owner_of(log_files.current(places))
        newest = next(filter(None, (one.read() for one in latest.newest_first(places))), None)
        raw = newest = newest or gaps.furthest(places, _end_of_log(places, Stamp(owner, 0)), 0)
        if backup:  # it takes up from the end of the log, so that the log loses nothing
            document = disk.load(backup.path)
            stamp = disk.parse(path, newest).stamp if newest else Stamp(owner, 0) if owner else document.stamp
            raw = document.bytes_for(document.campaign, _end_of_log(places, stamp))
        if raw is None:
            raise Illegal(f"{path}: No play is kept for it. mazectl restore {path} lists any backups.")
        lock = Lock(path, places)
        try:
            lock.take()
            crashes.clear_up(places, disk.parse(path, newest or raw).stamp)
            if backup and newest:
                backups.take(places, newest, now)
            if places.campaign.exists() and (broken := places.campaign.read_bytes()):
                backups.take(places, broken, now)
            # A deleted campaign that was private comes back private.
            writing.write_whole(places.campaign, raw, None if places.campaign.exists() else log_files.current(places))
        finally:
            lock.release()


def _end_of_log(places: disk.Places, stamp: Stamp) -> Stamp:
    log = log_files.find(places, stamp.campaign)
    return Stamp(stamp.campaign, max(stamp.revision, crashes.last_committed(places, log, stamp) if log else 0))


@contextmanager
def _naming_the_cause(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileProblem(f"{path}: It cannot be restored: {writing.cause_of(error)}.") from None
