"""What an open campaign puts among its backups, and when.

Whatever was played or typed, and is not carried forward, is synced and never pruned. So it is kept as soon
as it is seen, and let go only once something later is known to hold it. All of this needs the lock.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from engine.common import writing
from engine.common.errors import FileProblem
from engine.schema.play import Stamp
from engine.store import backups, disk, latest, stamps
from engine.store.comparing import Comparison, LineOfPlay


class Keeper:
    def __init__(self, places: disk.Places, clock: Callable[[], datetime]) -> None:
        self.latest: Path | None = None  # of the state in force, unless a later one holds its play
        self._places, self._clock = places, clock
        self._raw = b""  # of that state
        self._outgrown: set[Path] = set()
        self._backed_up: datetime | None = None

    def secure(self, found: Comparison) -> None:
        """For a file that has just been read."""
        self.latest, self._outgrown = None, set()
        with suppress(OSError, FileProblem):
            for play in found.lacking:
                if play.raw:
                    latest.secure(self._places, play.path, play.raw)
                    play.log.secure()
            if found.is_edited and found.raw not in (one.read() for one in found.edits()):
                backups.take(self._places, found.raw, self._clock(), backups.EDIT)
            for play in found.outgrown:
                if not stamps.has_digest(stamps.name_of(play.log.stamp)) and not found.went_on_from(play):
                    self.keep_for_good(play.raw, backups.ASIDE)
                self._outgrown.add(play.path)
            found.log.put_in_force()
        raw = found.unedited or found.raw
        if found.stamp.revision and not any(one.raw and found.is_behind(one) for one in found.lacking):
            self.latest, self._raw = latest.path_of(self._places, found.stamp), raw
            self.sync()
            self._let_go()

    def keep_latest(self, stamp: Stamp, raw: bytes, written: Path | None) -> None:
        """After a save. `written` is undo's file for this state."""
        if stamp.revision:
            path = latest.path_of(self._places, stamp)
            self._outgrown = {*self._outgrown, self.latest or path} - {path}
            self.latest, self._raw = path, raw
            if not latest.link(path, written):
                self.sync()
            self._let_go()

    def sync(self) -> None:
        """The campaign file is synced with each command. This copy must be too, before it can be the only one."""
        if self.latest:
            with suppress(OSError):  # the campaign is saved, and this is tried again
                latest.secure(self._places, self.latest, self._raw)

    def mend(self) -> None:
        if self.latest and not self.latest.exists():
            self.sync()

    def go_on_from(self, found: Comparison) -> None:
        """Before the first save. Until that is done, the file itself has the edit that goes on."""
        self._settle_edits(found)
        if found.is_edited and self.latest:
            if stamps.has_digest(found.name):
                self.back_up(self._raw)
            else:  # what seems an edit of it may be another computer's play
                self.keep_for_good(self._raw, backups.ASIDE)

    def replaced(self, was: Comparison, on_disk: bytes, found: Comparison) -> None:
        """The file was changed from outside. An edit, and play that it now lacks, are kept already."""
        if found.stamp.revision and not was.log.revision:
            self.keep_for_good(on_disk, backups.TYPED)
        elif not (was.is_edited or found.lacking):
            self.back_up(on_disk)

    def leave(self, found: Comparison, on_disk: bytes) -> None:
        """Before another state takes the place of this one."""
        self._settle_edits(found)
        if found.is_edited:
            self.keep_for_good(on_disk, backups.TYPED)
        else:
            self.back_up(on_disk)
        self._backed_up = self._clock()

    def set_aside(self, play: LineOfPlay) -> None:
        self.keep_for_good(play.raw, backups.ASIDE)
        writing.discard(play.path)

    def keep_for_good(self, raw: bytes, kind: str) -> None:
        try:
            if not disk.is_blank(raw):
                backups.take(self._places, raw, self._clock(), kind)
        except OSError as error:
            raise FileProblem(f"A backup cannot be written: {writing.cause_of(error)}.") from None

    def back_up(self, raw: bytes) -> bool:
        with suppress(OSError):  # the save itself may still fit
            backups.take(self._places, raw, self._clock())
            return True
        return False

    def back_up_if_due(self, raw: bytes) -> None:
        now = self._clock()
        if (self._backed_up is None or now - self._backed_up >= backups.INTERVAL) and self.back_up(raw):
            self._backed_up = now

    def _settle_edits(self, found: Comparison) -> None:
        for edit, is_held in reversed(found.edits().items()):
            if not is_held:
                self.keep_for_good(edit.read(), backups.TYPED)
            writing.discard(edit.path)

    def _let_go(self) -> None:
        """Of the states that the latest descends from."""
        if self.latest and self.latest.exists():
            for path in self._outgrown:
                writing.discard(path)
            self._outgrown = set()
