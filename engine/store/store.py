"""One open campaign on disk, and the steps by which a command is saved.

A command appends its record to the log, then commits by renaming the new campaign file into place.
A kill before the rename leaves a record ahead of the campaign, which never happened.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from engine.common import writing
from engine.common.errors import FileProblem, Illegal, InvalidCampaign
from engine.files.document import Document
from engine.model.actions import HAND_EDIT
from engine.model.events import Entry, Notice
from engine.model.state import Campaign
from engine.store import backups, crashes, disk, records, renaming, stamps
from engine.store.comparing import Comparison, offering_latest
from engine.store.keeper import Keeper
from engine.store.lock import Lock
from engine.store.undo import Change, Stacks, UndoFile, UndoSteps

_EDIT = "the hand edit"


class Store:
    found: Comparison  # as the file was last read, or first saved after that

    def __init__(self, path: Path, clock: Callable[[], datetime]) -> None:
        self.path, self.clock = path, clock
        self.places = disk.places_of(path)
        self.keeper = Keeper(self.places, clock)
        self.trouble = ""  # a standing warning: why the campaign is not being saved
        self.blocked = False  # someone else's changes are on disk, and cannot be taken in
        self.readings = 0  # how often the state and the log have been read afresh
        self._is_changed = self._is_missing = False
        self._lock = Lock(path, self.places)
        with offering_latest(path):  # first, so that nothing is made beside a file that is not ours
            document = disk.parse(path, raw := disk.read_bytes(path))
        try:
            self._lock.take()
        except OSError as error:
            self.trouble = self._cannot_save(error)
        with suppress(FileProblem):  # the lock's last holder may have saved since
            if (newer := disk.read_bytes(path)) != raw:
                document, raw = disk.parse(path, newer), newer
        self._seen: tuple[int, ...] = ()
        self._on_disk = raw
        self._adopt(raw, document)

    @property
    def unsaved(self) -> bool:
        return self._is_changed or self._is_missing

    def close(self) -> None:
        if self._lock.held:
            self.keeper.sync()
        self._lock.close()

    # Changes on disk

    def reload_if_changed(self, *, thorough: bool = True) -> str:
        """Take in whatever has changed, and say what there is to say about it."""
        seen, self._seen = self._seen, disk.fingerprint(self.places.campaign)
        if seen == self._seen and seen and not thorough:
            return self._follow_side_files()
        if self.blocked:
            self.blocked, self.trouble = False, ""
        if not self._seen:
            self._is_missing = True
            self.save()
            return "" if self.unsaved else "The file was gone, so it has been written again."
        if self._is_missing:  # it is back, as when a drive is plugged in again
            self._is_missing, self.trouble = False, ""
        try:
            raw = disk.read_bytes(self.places.campaign)
            if raw == self._on_disk:
                return self._follow_side_files()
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
        was, old, self._on_disk = self.found, self._on_disk, raw
        self._adopt(raw, document)
        with suppress(FileProblem):
            self.keeper.replaced(was, old, self.found)
        self._side_files = disk.side_fingerprints(self.places)
        return "The file changed on disk, and was reloaded."

    def look_again(self) -> None:
        """At all that is kept beside the campaign. Nothing may be unsaved."""
        if self.raw == self._on_disk:
            self._look()
        else:  # a hand edit has been taken in
            self._adopt(self._on_disk, disk.parse(self.path, self._on_disk))

    def _follow_side_files(self) -> str:
        """Another computer's may arrive at any time, before or after its campaign."""
        if self.unsaved or self.blocked or self._side_files == disk.side_fingerprints(self.places):
            return ""
        behind = self.behind
        self.look_again()
        return "Its log or its backups changed on disk." * (behind != self.behind)

    def _adopt(self, raw: bytes, document: Document) -> None:
        self._document, self.campaign, self.stamp = document, document.campaign, document.stamp
        self.raw, self.warnings = raw, document.warnings
        self._look()

    def _look(self) -> None:
        if self._lock.held:
            with suppress(OSError, FileProblem):
                renaming.take_along(self.places, self.stamp.campaign)
                crashes.clear_up(self.places, self.stamp)
        self._compare()
        self.undo = UndoSteps(self.places, self.found.name, self.found.saved)
        self.readings += 1
        self._is_resuming = self._is_as_found = True
        if self.found.is_edited and self.found.saved and self.found.unedited:
            self._take_in_edit()

    def _compare(self) -> None:
        self.found = Comparison(self.path, self.places, self.raw, self.stamp)
        self.log, self.behind = self.found.log, self.found.warning()  # which stands
        if self._lock.held:
            self.keeper.secure(self.found)
        self._side_files = disk.side_fingerprints(self.places)

    def _take_in_edit(self) -> None:
        """It is saved with the next command. Until then the file is left alone, for the editor that has it open."""
        fight, told = self.campaign.fight, (Notice("The file was edited by hand"),)
        entry = Entry(
            self.stamp.revision + 1, self.clock(), "hand edit", fight.round if fight else 0, (), told, HAND_EDIT
        )
        with suppress(Illegal):  # as will every command be, for the same cause
            self._advance(
                self._document,
                self.campaign,
                entry,
                partial(self.undo.stacks.after_command, _EDIT),
                self.found.unedited,
            )

    # Going from one state to the next

    def commit(self, campaign: Campaign, entry: Entry, what: str, document: Document | None = None) -> None:
        """A document replaces the whole file, comments and all."""
        self._commit(document or self._document, campaign, entry, partial(self.undo.stacks.after_command, what))

    def travel(self, entry: Entry, count: int, *, back: bool) -> None:
        """Undo or redo. The stack in question must hold so many steps."""
        stacks = self.undo.stacks
        document = self.as_found_by((steps := stacks.steps(count, back=back))[-1])
        for step in steps:
            if back and step.what == _EDIT:
                self.keep_edit(step.revision)
        self._commit(document, document.campaign, entry, partial(stacks.after_travel, count, back=back))

    def as_found_by(self, change: Change) -> Document:
        return self._parsed(self.undo.before(str(change.snapshot)))

    def around(self, revision: int) -> tuple[Document, Document]:
        """The campaign before and after one step."""
        name = self.log.name_at(revision)
        return self._parsed(self.undo.before(name)), self._parsed(self.undo.after(name))

    def keep_edit(self, revision: int) -> None:
        """Before it is taken back, since undo's files are pruned."""
        if raw := self.undo.after(self.log.name_at(revision)):
            self.keeper.keep_for_good(raw, backups.TYPED)

    def take_up(self, raw: bytes) -> None:
        """Go over to another state, with its own log and undo. The next save puts it in place."""
        if self.unsaved:
            raise Illegal("Some commands here are not saved. First keep them with save FILE.")
        document = disk.parse(self.path, raw)
        self.keeper.leave(self.found, self._on_disk)
        self._adopt(raw, document)
        self._is_changed = True

    def reclaim(self) -> None:
        """Write the campaign over a change that could not be taken in, which is kept."""
        self._on_disk = disk.read_bytes(self.places.campaign) if self.places.campaign.exists() else b""
        self.keeper.keep_for_good(self._on_disk, backups.TYPED)
        self.blocked, self._is_changed = False, True
        self.save(backing_up=False)
        self.require_saved()

    def _parsed(self, raw: bytes) -> Document:
        if not raw:
            raise Illegal("The history of that command is missing or damaged, so it stands.")
        return disk.parse(self.path, raw)

    def _commit(self, document: Document, campaign: Campaign, entry: Entry, stacks: Callable[[str], Stacks]) -> None:
        if self.blocked:
            raise FileProblem(self.trouble)
        self._advance(document, campaign, entry, stacks, self.raw)
        self._is_changed = True
        self.save()

    def _advance(
        self, document: Document, campaign: Campaign, entry: Entry, stacks: Callable[[str], Stacks], before: bytes
    ) -> None:
        record, file_for = records.encode(entry), partial(document.bytes_for, campaign)
        stamp, raw = stamps.following(self.stamp, record, file_for, resuming=self._is_resuming)
        record = records.named(record, stamp.state)
        self.undo.add(stamp.state, UndoFile(raw, before, *stacks(stamp.state), stamps.name_of(self.stamp), record))
        self.log.add(entry, record, stamp)
        self._document, self.raw, self.campaign, self.stamp = document, raw, campaign, stamp
        self._is_resuming = False

    # Saving

    def save(self, *, backing_up: bool = True) -> None:
        """Write whatever is unsaved. A failure sets `trouble`, and play goes on in memory."""
        if self.blocked:
            return
        try:
            self._lock.take()  # it may have been deleted
            if self.unsaved:
                self._write(backing_up=backing_up)
                self.trouble = ""
            self.keeper.mend()
        except (OSError, FileProblem) as error:
            self.trouble = self._cannot_save(error) if self.unsaved else self.trouble

    def require_saved(self) -> None:
        if self.unsaved:
            raise FileProblem(self.trouble)

    def _write(self, *, backing_up: bool) -> None:
        path = self.places.campaign
        if self._is_as_found:
            self.keeper.go_on_from(self.found)
        if backing_up and not (self.found.is_edited and self.found.lacking):
            self.keeper.back_up_if_due(self._on_disk)
        self.log.prepare()
        staged = writing.stage(path, self.raw, None if path.exists() else disk.model_of(self.places))
        try:
            self.log.append()
            written = self.undo.write()
            writing.commit(staged, path, self._require_unchanged)
        except (OSError, FileProblem):
            self.log.take_back()  # first, since the staged file is what shows that its record never happened
            writing.discard(staged)
            raise
        self.log.confirm()
        self._on_disk, self._is_changed, self._is_missing = self.raw, False, False
        self.keeper.keep_latest(self.stamp, self.raw, written)
        if self._is_as_found and (self.behind or self.found.is_edited):
            self._compare()
        self._is_as_found, self._side_files = False, disk.side_fingerprints(self.places)

    def _require_unchanged(self) -> None:
        path = self.places.campaign
        if path.exists() and disk.read_bytes(path) != self._on_disk:
            raise FileProblem("it has just been changed by something else")

    def _cannot_save(self, error: OSError | FileProblem) -> str:
        cause = writing.cause_of(error) if isinstance(error, OSError) else str(error).rstrip(".")
        return f"{self.path}: It cannot be saved: {cause.removeprefix(f'{self.path}: ')}."
