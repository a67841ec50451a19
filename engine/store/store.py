"""One open campaign on disk, and the steps by which a command is saved.

A command appends its record to the log, then commits by renaming the new campaign file into place.
A kill before the rename leaves a record ahead of the campaign, which never happened.
"""

import os
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from engine.common import writing
from engine.common.errors import FileProblem, Illegal
from engine.common.text import counted
from engine.files.document import Document
from engine.model.events import Entry
from engine.model.state import Campaign
from engine.schema.play import Stamp
from engine.store import backups, disk, records
from engine.store.history import Change, History
from engine.store.log import Log, set_aside


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.places = disk.places_of(path)
        self.trouble = ""  # a standing warning: why the campaign is not being saved
        self._blocked = False  # someone else's changes are on disk, and cannot be taken in
        self._backed_up: datetime | None = None
        self._lock = FileLock(self.places.lock)
        raw = disk.read_bytes(path)
        document = disk.parse(path, raw)  # first, so that nothing is made beside a file that is not ours
        try:
            self._take_lock()
        except OSError as error:
            self.trouble = self._cannot_save(error)
        self._seen: tuple[int, ...] = ()
        self._adopt(raw, document)
        self.reload_if_changed()
        if self._lock.is_locked:
            with suppress(OSError):
                self.log.mend()

    @property
    def unsaved(self) -> bool:
        return self._raw != self._on_disk

    def close(self) -> None:
        self._lock.release(force=True)

    def reload_if_changed(self, *, thorough: bool = True) -> str:
        """Take in a hand edit, and say what there is to say about it."""
        seen, self._seen = self._seen, disk.fingerprint(self.places.campaign)
        if seen == self._seen and not thorough:
            return ""
        if self._blocked:
            self._blocked, self.trouble = False, ""
        try:
            raw = disk.read_bytes(self.places.campaign) if self._seen else self._on_disk
            if raw == self._on_disk:
                return ""
            if self.unsaved:
                raise FileProblem(f"{self.path}: It changed on disk while commands here were unsaved.")
            document = disk.parse(self.path, raw)
        except FileProblem as problem:
            advice = "Go" if self.unsaved else "Put it right with edit, or go"
            self._blocked = True
            self.trouble = f"{str(problem).splitlines()[0]} · {advice} on in a copy with save FILE."
            return ""
        # An editor that was opened a while ago saves the campaign as it was then.
        with suppress(OSError):
            backups.take(self.places, self._on_disk, datetime.now())
        behind = self.stamp.revision - document.stamp.revision
        self._adopt(raw, document)
        self.history.edited_since = True
        older = f" It is {counted(behind, 'command')} behind: restore 1 brings that play back." if behind > 0 else ""
        return f"The file changed on disk, and was reloaded.{older}"

    def commit(self, campaign: Campaign, entry: Entry, what: str) -> None:
        self._commit(self._document, campaign, entry, self._done(entry, what), ())

    def commit_file(self, document: Document, entry: Entry, what: str) -> None:
        """Replace the whole campaign, comments and all."""
        self._backed_up = None
        self._commit(document, document.campaign, entry, self._done(entry, what), ())

    def travel(self, entry: Entry, *, back: bool) -> None:
        """Undo or redo. The stack in question must not be empty."""
        undo, redo = self.history.undo, self.history.redo
        change = undo[-1] if back else redo[-1]
        raw = self.history.snapshot(change)
        if raw is None:
            raise Illegal("The history of that command is missing or damaged, so it stands.")
        document, reverse = disk.parse(self.path, raw), Change(change.revision, change.what, entry.revision)
        if back:
            self._commit(document, document.campaign, entry, undo[:-1], (*redo, reverse))
        else:
            self._commit(document, document.campaign, entry, (*undo, reverse), redo[:-1])

    def save(self, now: datetime) -> None:
        """Write whatever is unsaved. A failure sets `trouble`, and play goes on in memory."""
        if self._blocked or not self.unsaved:
            return
        try:
            self._take_lock()
            self._back_up(now)
            self._write()
        except (OSError, FileProblem) as error:
            self.trouble = self._cannot_save(error)
            self.log.take_back()
        else:
            self.trouble = ""
            self.history.prune(self.stamp.revision)

    def save_copy(self, path: Path) -> None:
        places, stamp = disk.places_of(path), Stamp(self.stamp.campaign or _new_id(), self.stamp.revision)
        writing.create(path, self._document.bytes_for(self.campaign, stamp), like=self.places.campaign)
        if places.log == self.places.log:  # as for "ours" and "ours.toml"
            return
        with suppress(OSError, FileProblem):  # the campaign is whole without it
            set_aside(places.log)
            writing.create(places.log, self.log.whole(stamp.campaign), like=self.places.campaign)

    def _adopt(self, raw: bytes, document: Document) -> None:
        self._raw = self._on_disk = raw
        self._document = document
        self.campaign, self.stamp, self.warnings = document.campaign, document.stamp, document.warnings
        self.log = Log(self.places, self.stamp)
        self.history = History(self.places, self.stamp.revision, raw)

    def _done(self, entry: Entry, what: str) -> tuple[Change, ...]:
        return (*self.history.undo, Change(entry.revision, what, entry.revision))

    def _commit(
        self, document: Document, campaign: Campaign, entry: Entry, undo: tuple[Change, ...], redo: tuple[Change, ...]
    ) -> None:
        if self._blocked:
            raise FileProblem(self.trouble)
        stamp = Stamp(self.stamp.campaign or _new_id(), entry.revision)
        raw = document.bytes_for(campaign, stamp)
        self.history.record(entry.revision, self._raw, raw, undo, redo)
        self.log.add(entry)
        self._document, self._raw, self.campaign, self.stamp = document, raw, campaign, stamp
        self.save(entry.time)

    def _write(self) -> None:
        path = self.places.campaign
        staged = writing.stage(path, self._raw)
        try:
            self.log.write(self.stamp.campaign)
            self.history.write()
            if path.exists() and disk.read_bytes(path) != self._on_disk:
                raise FileProblem("it has just been changed by something else")
        except (OSError, FileProblem):
            writing.discard(staged)
            raise
        writing.commit(staged, path)
        self.log.confirm(self.stamp)
        self._on_disk = self._raw

    def _take_lock(self) -> None:
        """The system drops the lock with the process, so a dead one is never in the way."""
        self.places.history.mkdir(exist_ok=True)
        if not self._lock.is_locked:
            try:
                self._lock.acquire(blocking=False)
            except Timeout:
                raise FileProblem(
                    f"{self.path}: It is already open in another mazectl, which has it locked. "
                    "Quit that one, or look on with mazectl watch."
                ) from None

    def _back_up(self, now: datetime) -> None:
        if self._backed_up is None or now - self._backed_up >= backups.INTERVAL:
            with suppress(OSError):  # the save itself may still fit
                backups.take(self.places, self._on_disk, now)
                self._backed_up = now

    def _cannot_save(self, error: OSError | FileProblem) -> str:
        cause = writing.cause_of(error) if isinstance(error, OSError) else str(error).rstrip(".")
        return f"{self.path}: It cannot be saved: {cause}."


def rescue(path: Path, backup: backups.Backup, now: datetime) -> None:
    """Put a backup in place of a campaign file that does not open, which becomes a backup itself."""
    places, document = disk.places_of(path), disk.load(backup.path)
    try:
        places.history.mkdir(exist_ok=True)
        with FileLock(places.lock, blocking=False):
            # It takes up from the end of the log, so that the log loses nothing.
            owner = document.stamp.campaign or records.owner_of(places.log)
            newest = next(Log(places, Stamp(owner, sys.maxsize)).newest_first(), None)
            stamp = Stamp(owner, newest.revision if newest else document.stamp.revision)
            if places.campaign.exists():
                backups.take(places, places.campaign.read_bytes(), now)
            writing.write_whole(places.campaign, document.bytes_for(document.campaign, stamp))
    except Timeout:
        raise FileProblem(f"{path}: It is open in another mazectl. Quit that one first.") from None
    except OSError as error:
        raise FileProblem(f"{path}: It cannot be restored: {writing.cause_of(error)}.") from None


def _new_id() -> str:
    return os.urandom(8).hex()
