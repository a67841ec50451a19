"""Going back to a backup, or forward to the latest play, in a campaign that is open or that does not open."""

from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from engine.common import writing
from engine.common.errors import FileProblem, Illegal
from engine.common.text import counted
from engine.files.document import Document
from engine.schema.play import Stamp
from engine.store import backups, crashes, disk, renaming
from engine.store.comparing import Comparison
from engine.store.keeper import Keeper
from engine.store.lock import Lock
from engine.store.log import Log, shared
from engine.store.store import Store

LACKED = "lacked"  # the kind of a play that the file lacks, and that nobody has yet set aside


class Kept(NamedTuple):
    time: datetime
    kind: str
    path: Path
    raw: bytes


def all_kept(places: disk.Places, found: Comparison | None) -> list[Kept]:
    """As `backups` numbers them. There is no comparison for a file that does not open."""
    in_force = [edit for edit, is_held in found.edits().items() if is_held] if found else []
    lacked = [Kept(one.time, LACKED, one.path, one.raw) for one in found.lacking if one.raw] if found else []
    others = (one for one in backups.newest_first(places) if one not in in_force)
    return lacked + [Kept(one.time, one.kind, one.path, one.read()) for one in others]


def numbered(kept: list[Kept], number: int) -> Kept:
    if not 1 <= number <= len(kept):
        raise Illegal(f"There is no backup {number}: this campaign has {counted(len(kept), 'backup')}.")
    return kept[number - 1]


def bring_latest(store: Store) -> str:
    """The state and its log. It is no command: the file is put back as it was."""
    if blocked := store.blocked:
        store.reclaim()
    if not store.found.lacking:
        if blocked:
            return "Brought back the latest play. What was in the file is among the backups."
        return "This is already the latest play. backups lists what else is kept."
    play = store.found.lacking[0]
    if not play.raw:
        raise Illegal("No copy of that play is kept here. Put the newer file back, or go on with restore this.")
    _go_over_to(store, play.raw)
    return f"Brought back {counted(play.commands, 'command')}. The copy that was here is among the backups."


def bring_both(store: Store) -> Document:
    """Take up the latest play, and give the file that has the older copy's edit too. One commit saves both."""
    if not store.found.lacking or store.blocked:
        raise Illegal("There is nothing to merge: that needs a valid file that is behind its log.")
    try:
        document = store.found.both()
    except FileProblem as problem:
        raise Illegal(f"{problem} Use restore latest or restore this.") from None
    store.take_up(store.found.lacking[0].raw)
    return document


def set_the_rest_aside(store: Store) -> None:
    for play in reversed(store.found.lacking):
        store.keeper.set_aside(play)
    store.look_again()


def bring_backup(store: Store, backup: Kept) -> tuple[Document, int | None] | None:
    """The file to be committed, and the last command that it holds, if it is of this line of play.

    None for other play, which comes back as it was, with its own log.
    """
    try:
        document = disk.parse(backup.path, backup.raw)
    except FileProblem as problem:
        raise Illegal(f"That backup does not open. {problem}") from None
    if store.blocked:
        store.reclaim()
    log = Log(store.places, document.stamp)
    if backup.kind in (LACKED, backups.ASIDE) and shared(store.log, log) < log.revision:
        _go_over_to(store, backup.raw)
        return None
    if later := next((one.raw for one in store.found.lacking if store.found.is_behind(one)), b""):
        store.take_up(later)  # so that it takes up from the end of the log
    store.keeper.keep_for_good(store.raw, backups.ASIDE)
    return document, log.revision if shared(store.log, log) == log.revision else None


def rescue(path: Path, backup: Kept | None, now: datetime) -> None:
    """Put a backup, or else the latest play, in place of a file that does not open, which is kept."""
    places = disk.places_of(path)
    document = backup and disk.parse(backup.path, backup.raw)
    if not (backup or _last_played(path, renaming.former(places, None))):
        raise Illegal(f"{path}: No play is kept for it. mazectl restore {path} lists any backups.")
    keeper = Keeper(places, lambda: now)
    with closing(Lock(path, places)) as lock:
        lock.take()
        renaming.take_along(places, None)
        crashes.clear_up(places, Stamp())
        raw = _last_played(path, places)
        if document:  # as if by hand, so that it takes up from the end of the log
            keeper.keep_for_good(raw, backups.ASIDE)
            raw = document.bytes_for(document.campaign, disk.stamp_in(raw) or document.stamp)
        if places.campaign.exists():
            keeper.keep_for_good(places.campaign.read_bytes(), backups.TYPED)
        writing.write_whole(places.campaign, raw, None if places.campaign.exists() else disk.model_of(places))


def _last_played(path: Path, places: disk.Places) -> bytes:
    """With any hand edit that was seen since."""
    raw = next((one.raw for one in Comparison(path, places, b"", Stamp()).lacking if one.raw), b"")
    edits = (one.read() for one in backups.newest_first(places, backups.EDIT))
    return next((one for one in edits if raw and disk.stamp_in(one) == disk.stamp_in(raw)), raw)


def _go_over_to(store: Store, raw: bytes) -> None:
    """Play that only the state in force has is set aside."""
    left = store.keeper.latest
    store.take_up(raw)
    store.save()
    store.require_saved()
    for play in store.found.lacking:
        if play.path == left:
            store.keeper.set_aside(play)
            store.look_again()
