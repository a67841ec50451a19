"""One open campaign on disk, and the steps by which a command is saved.

A command appends its record to the log, then commits by renaming the new campaign file into place.
A kill before the rename leaves a record ahead of the campaign, which never happened.

An id names one line of play and its log. So play that goes on from an older copy gets a new id, and
whichever copy is put in place later finds its own log.
"""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from engine.common import writing
from engine.common.errors import FileProblem, Illegal, InvalidCampaign
from engine.files.document import Document
from engine.model.events import Entry
from engine.model.state import Campaign
from engine.schema.play import Stamp
from engine.store import backups, copies, crashes, disk, gaps, latest, log_files
from engine.store.history import Change, History, campaign_in
from engine.store.lock import Lock
from engine.store.log import Log


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.places = disk.places_of(path)
        self.trouble = ""  # a standing warning: why the campaign is not being saved
        self.blocked = False  # someone else's changes are on disk, and cannot be taken in
        self.readings = 0  # how often the state and the log have been read afresh
        self._backed_up: datetime | None = None
        self._kept: Path | None = None  # the latest state
        self._missing = False
        self._lock = Lock(path, self.places)
        with gaps.offering_latest(path):  # first, so that nothing is made beside a file that is not ours
            document = disk.parse(path, raw := disk.read_bytes(path))
        try:
            self._lock.take()
        except OSError as error:
            self.trouble = self._cannot_save(error)
        with suppress(FileProblem):  # the lock's last holder may have saved since
            if (newer := disk.read_bytes(path)) != raw:
                document, raw = disk.parse(path, newer), newer
        self._seen: tuple[int, ...] = ()
        self._adopt(raw, document)

    @property
    def unsaved(self) -> bool:
        return self._missing or self.raw != self._on_disk

    def close(self) -> None:
        self._lock.release()

    def reload_if_changed(self, *, thorough: bool = True) -> str:
        """Take in a hand edit, and say what there is to say about it."""
        seen, self._seen = self._seen, disk.fingerprint(self.places.campaign)
        if seen == self._seen and seen and not thorough:
            return ""
        if self.blocked:
            self.blocked, self.trouble = False, ""
        if not self._seen:
            self._missing = True
            self.save(datetime.now().astimezone())
            return "" if self.unsaved else "The file was gone, so it has been written again."
        if self._missing:  # it is back, as when a drive is plugged in again
            self._missing, self.trouble = False, ""
        try:
            raw = disk.read_bytes(self.places.campaign)
            if raw == self._on_disk:
                return ""
            if self.unsaved:
                raise InvalidCampaign([f"{self.path}: It changed on disk while commands here were unsaved."], [])
            document = disk.parse(self.path, raw)
        except FileProblem as problem:
            if not isinstance(problem, InvalidCampaign):
                self._seen = ()  # reading may fail for a moment, with no change to show when it ends
            advice = "Use restore latest," if self.unsaved else "Put it right with edit, use restore latest,"
            self.blocked = True
            self.trouble = f"{str(problem).splitlines()[0]} · {advice} or go on in a copy with save FILE."
            return ""
        with suppress(OSError):
            self._take_backup(self.raw, datetime.now())
        self._adopt(raw, document, acknowledged=True)
        self.history.edited_since = True
        return "The file changed on disk, and was reloaded."

    def look_again(self) -> None:
        """Put the log of this state in force, and find what play the state lacks."""
        if self._lock.held:
            with suppress(OSError):
                crashes.clear_up(self.places, self.stamp)
                if log := log_files.find(self.places, self.stamp.campaign):
                    log_files.put_in_force(self.places, log)
        self.log = Log(self.places, self.stamp)
        self.gaps = gaps.find(self.places, self.stamp)
        self.behind = gaps.warning(self.path, self.places, self.raw, self.gaps)  # a standing warning

    def commit(self, campaign: Campaign, entry: Entry, what: str) -> None:
        self._commit(self._document, campaign, entry, self._done(entry, what), ())

    def commit_file(self, document: Document, entry: Entry, what: str) -> None:
        """Replace the whole campaign, comments and all."""
        self._backed_up = None
        self._commit(document, document.campaign, entry, self._done(entry, what), ())

    def travel(self, entry: Entry, steps: int, *, back: bool) -> None:
        """Undo or redo. The stack in question must hold so many steps."""
        source, other = (self.history.undo, self.history.redo) if back else (self.history.redo, self.history.undo)
        taken = source[-steps:][::-1]
        document = self.as_found_by(taken[-1])
        # The way back from each step is to the state that it was taken from.
        starts = [entry.revision, *(change.snapshot for change in taken)]
        other += tuple(Change(one.revision, one.what, start) for one, start in zip(taken, starts, strict=False))
        undo, redo = (source[:-steps], other) if back else (other, source[:-steps])
        self._commit(document, document.campaign, entry, undo, redo)

    def as_found_by(self, change: Change) -> Document:
        raw = self.history.snapshot(change)
        if raw is None:
            raise Illegal("The history of that command is missing or damaged, so it stands.")
        return disk.parse(self.path, raw)

    def save(self, now: datetime) -> None:
        """Write whatever is unsaved. A failure sets `trouble`, and play goes on in memory."""
        if self.blocked:
            return
        if not self.unsaved:
            self._mend_side_files()
            return
        try:
            self._lock.take()
            self._back_up(now)
            self._write()
        except (OSError, FileProblem) as error:
            self.trouble = self._cannot_save(error)
        else:
            self.trouble = ""
            if any(gap.older for gap in self.gaps):
                self.look_again()

    def save_copy(self, path: Path) -> None:
        stamp = Stamp(self._id_to_go_on_with(), self.stamp.revision)
        raw = self._document.bytes_for(self.campaign, stamp)
        copies.create(path, raw, self.places.campaign, lambda: self.log.whole(stamp.campaign))

    def reclaim(self, now: datetime) -> None:
        """Write the campaign over a change that could not be taken in, which becomes a backup."""
        self._lock.take()
        self._on_disk = disk.read_bytes(self.places.campaign) if self.places.campaign.exists() else b""
        if self._on_disk:
            backups.take(self.places, self._on_disk, now, backups.STALE)
        self.blocked, self.trouble, self._backed_up = False, "", now
        self.save(now)
        if self.unsaved:
            raise FileProblem(self.trouble)

    def go_over_to(self, raw: bytes, now: datetime) -> None:
        """Put another state in place, as it is and with its own log. Play that only this one has is set aside."""
        if self.unsaved:
            raise Illegal("Some commands here are not saved. First keep them with save FILE.")
        document = disk.parse(self.path, raw)
        self._lock.take()
        left = None
        if self._is_latest and self.stamp.campaign != document.stamp.campaign:
            latest.keep(self.places, self.stamp, self.raw)
            left = latest.of(self.places, self.stamp.campaign)
        else:
            self._take_backup(self.raw, now)
        self._require_unchanged()
        writing.write_whole(self.places.campaign, raw)
        try:
            if left:
                latest.set_aside(self.places, left, now)
        finally:
            self.trouble = ""
            self._adopt(raw, document, acknowledged=True)

    @property
    def _is_latest(self) -> bool:
        """Whether this state is the newest that has its id."""
        return bool(self.stamp.campaign) and all(gap.tip.campaign != self.stamp.campaign for gap in self.gaps)

    def _id_to_go_on_with(self) -> str:
        return self.stamp.campaign if self._is_latest else os.urandom(8).hex()

    def _adopt(self, raw: bytes, document: Document, *, acknowledged: bool = False) -> None:
        self.raw = self._on_disk = raw
        self._document = document
        self.campaign, self.stamp, self.warnings = document.campaign, document.stamp, document.warnings
        self.history = History(self.places, self.stamp.revision, raw)
        self.readings += 1
        self.look_again()
        self._kept = None
        if self._is_latest and self._lock.held:
            with suppress(OSError):
                self._kept = latest.take_over(self.places, self.stamp, raw, replace=acknowledged)

    def _done(self, entry: Entry, what: str) -> tuple[Change, ...]:
        return (*self.history.undo, Change(entry.revision, what, entry.revision))

    def _commit(
        self, document: Document, campaign: Campaign, entry: Entry, undo: tuple[Change, ...], redo: tuple[Change, ...]
    ) -> None:
        if self.blocked:
            raise FileProblem(self.trouble)
        if self.raw == self._on_disk and self.log.disturbed:  # a longer log may have come in, by sync
            self.look_again()
        stamp = Stamp(self._id_to_go_on_with(), entry.revision)
        raw = document.bytes_for(campaign, stamp)
        self.history.record(entry.revision, self.raw, raw, undo, redo)
        self.log.add(entry)
        self._document, self.raw, self.campaign, self.stamp = document, raw, campaign, stamp
        self.save(entry.time)

    def _write(self) -> None:
        path = self.places.campaign
        # A deleted campaign that was private comes back private.
        staged = writing.stage(path, self.raw, None if path.exists() else log_files.current(self.places))
        try:
            self.log.write(self.stamp.campaign)
            written = self.history.write()
            writing.commit(staged, path, self._require_unchanged)
        except (OSError, FileProblem):
            self.log.take_back()  # first, since the staged file is what shows that its record never happened
            writing.discard(staged)
            raise
        self.log.confirm(self.stamp)
        self._on_disk, self._missing = self.raw, False
        self._keep(written)

    def _require_unchanged(self) -> None:
        path = self.places.campaign
        if path.exists() and disk.read_bytes(path) != self._on_disk:
            raise FileProblem("it has just been changed by something else")

    def _keep(self, written: Path | None = None) -> None:
        last, self._kept = self._kept, None
        if self._is_latest:
            with suppress(OSError):  # the campaign is saved, and this is tried again
                self._kept = latest.keep(self.places, self.stamp, self.raw, written, last)

    def _mend_side_files(self) -> None:
        """The lock and the latest state may have been deleted."""
        with suppress(OSError, FileProblem):  # the next save says why
            self._lock.take()
            if not (self._kept and self._kept.exists()):
                self._keep()

    def _back_up(self, now: datetime) -> None:
        if self._backed_up is None or now - self._backed_up >= backups.INTERVAL:
            with suppress(OSError):  # the save itself may still fit
                if self._kept and (played := campaign_in(self._kept)) and played != self._on_disk:
                    backups.take(self.places, played, now)  # as it was before an edit between launches
                self._take_backup(self._on_disk, now)
                self._backed_up = now

    def _take_backup(self, raw: bytes, now: datetime) -> None:
        backups.take(self.places, raw, now, backups.STALE if any(gap.older for gap in self.gaps) else "")

    def _cannot_save(self, error: OSError | FileProblem) -> str:
        cause = writing.cause_of(error) if isinstance(error, OSError) else str(error).rstrip(".")
        return f"{self.path}: It cannot be saved: {cause.removeprefix(f'{self.path}: ')}."
