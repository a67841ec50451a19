"""How a campaign file stands to all that is kept beside it. Nothing here writes.

Each latest state is compared with the file by the newest state that they share. If that is the latest
state itself, the file has outgrown it. If it is the file's, the file is behind. Otherwise they diverged.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from engine.common.errors import FileProblem, InvalidCampaign
from engine.common.text import counted
from engine.files.document import Document
from engine.schema.play import Stamp
from engine.store import backups, crashes, disk, latest, log_files, records, stamps, undo
from engine.store.log import Log, shared


class LineOfPlay(NamedTuple):
    """A line of play, at its latest state."""

    log: Log
    path: Path  # where that state is kept, or would be
    raw: bytes  # empty if only its log is here
    shared: int  # the revision at which it and the file part

    @property
    def commands(self) -> int:
        return self.log.revision - self.shared

    @property
    def time(self) -> datetime:
        last = next(self.log.newest_first(), None)
        return last.time if last else datetime.fromtimestamp(disk.changed_at(self.path)).astimezone()


class Comparison:
    def __init__(self, path: Path, places: disk.Places, raw: bytes, stamp: Stamp) -> None:
        self._path, self._places, self.raw, self.stamp = path, places, raw, stamp
        self.name, self.log = stamps.name_of(stamp), Log(places, stamp)
        plays: list[LineOfPlay] = []
        with suppress(OSError):
            plays += self._other_plays()
        self.outgrown = [one for one in plays if not one.commands]
        self.lacking = sorted((one for one in plays if one.commands), key=_urgency, reverse=True)

    def is_behind(self, play: LineOfPlay) -> bool:
        """As against having play of its own."""
        return play.shared == self.stamp.revision

    def went_on_from(self, play: LineOfPlay) -> bool:
        """Whether undo's files show that very state to have been played on here."""
        return undo.before(self._places, self.log.name_at(play.log.revision + 1)) == play.raw

    @cached_property
    def saved(self) -> undo.UndoFile | None:
        """This state as it was saved, if that is kept."""
        return latest.read(self._places, latest.path_of(self._places, self.stamp))

    @cached_property
    def unedited(self) -> bytes:
        """The file as play left it or went on from it. Empty if that is not known."""
        if stamps.has_digest(self.name) and not stamps.is_edited(self.raw, self.name):
            return self.raw
        if self.saved and self.saved.after:
            return self.saved.after
        for play in filter(self.is_behind, self.lacking):
            raw = undo.before(self._places, play.log.name_at(self.stamp.revision + 1))
            for one in (raw, *(backup.read() for backup in backups.newest_first(self._places, ""))):
                if self._is_unedited(one):
                    return one
        return b""

    @cached_property
    def is_edited(self) -> bool:
        """With no digest and no earlier copy to go by, a copy that lacks play may be."""
        return self.raw != self.unedited if self.unedited else stamps.has_digest(self.name) or bool(self.lacking)

    def edits(self) -> dict[backups.Backup, bool]:
        """The hand edits that have been seen since the last command, and whether the file still has each."""
        seen = backups.newest_first(self._places, backups.EDIT)
        return {one: _has_edit(self.raw, one.read(), self.unedited) for one in seen}

    def both(self) -> Document:
        """The latest play, with whatever was edited in this older copy. Raises FileProblem with why it cannot be."""
        from engine.store.merging import merged  # kept out of the launch

        play = self.lacking[0]
        if not (self.is_behind(play) and play.raw):
            raise FileProblem("This copy has been played on, so the two cannot be merged.")
        if not self.is_edited:
            raise FileProblem("This copy holds no edit.")
        if not self.unedited:
            raise FileProblem("The campaign as it was before this copy was edited is no longer kept.")
        base, edited, played = (disk.parse(self._path, one) for one in (self.unedited, self.raw, play.raw))
        return merged(base, edited, played.campaign)

    def warning(self) -> str:
        said = [self._behind()] if self.lacking else []
        if self.log.missing:
            said.append(
                f"Its log lacks {counted(self.log.missing, 'command')} of its play. "
                f"If you have a fuller {self._places.log.name}, copy it here."
            )
        if not all(self.edits().values()):
            said.append("It lacks an earlier hand edit, which backups lists.")
        return f"{self._path}: {' '.join(said)}" if said else ""

    def _behind(self) -> str:
        play = self.lacking[0]
        behind = f"It is {counted(play.commands, 'command')} behind"
        behind += " its log." if self.is_behind(play) else " the play in another copy."
        if not play.raw:
            return f"{behind} No copy of that play is kept here: put the newer file back, or go on with restore this."
        offer = ""
        with suppress(FileProblem):
            self.both()
            offer = " restore both keeps this copy's edit too;"
        return f"{behind} restore latest brings that play back;{offer} restore this sets it aside."

    def _other_plays(self) -> Iterator[LineOfPlay]:
        places, own = self._places, latest.path_of(self._places, self.stamp)
        ends = {
            path: Stamp(path.name[:16], stamps.revision_in(name), name) for path, name in latest.all_of(places).items()
        }
        if (tip := self._end_of_log()) and (path := latest.path_of(places, tip)) not in (own, *ends):
            ends |= {} if self._was_set_aside(tip) else {path: tip}
        for path, stamp in ends.items():
            if path != own:
                raw = (latest.read(places, path) or undo.UndoFile()).after
                log = Log(places, (raw and disk.stamp_in(raw)) or stamp)
                yield LineOfPlay(log, path, raw, shared(self.log, log))

    def _end_of_log(self) -> Stamp | None:
        log = log_files.current(self._places)
        if owner := records.owner_of(log):
            name = crashes.last_committed(self._places, log, self.stamp).name
            return Stamp(owner, stamps.revision_in(name), name) if name != "0" else None
        return None

    def _was_set_aside(self, stamp: Stamp) -> bool:
        copies = (one.read() for one in backups.newest_first(self._places, backups.ASIDE))
        return any(_is_state(raw, stamp) for raw in copies)

    def _is_unedited(self, raw: bytes) -> bool:
        is_edited = stamps.has_digest(self.name) and stamps.is_edited(raw, self.name)
        return bool(raw) and not is_edited and _is_state(raw, self.stamp)


def _urgency(play: LineOfPlay) -> tuple[bool, datetime, int]:
    """The latest that can be brought back comes first."""
    return bool(play.raw), play.time, play.log.revision


def _is_state(raw: bytes, stamp: Stamp) -> bool:
    name = stamps.name_of(stamp)
    found = disk.stamp_in(raw) if stamp.campaign.encode() in raw and name.lstrip("0").encode() in raw else None
    return found is not None and (found.campaign, stamps.name_of(found)) == (stamp.campaign, name)


def _has_edit(raw: bytes, edit: bytes, unedited: bytes) -> bool:
    """An editor saves again and again. A later save has an earlier one if it has every line that that added."""
    now, then, before = (Counter(one.splitlines()) for one in (raw, edit, unedited))
    added = then - before
    return raw == edit or (raw != unedited and bool(added) and added <= now - before)


@contextmanager
def offering_latest(path: Path) -> Iterator[None]:
    """Whoever is told that the file does not open is also told that the play is safe."""
    try:
        yield
    except FileProblem as problem:
        if not latest.all_of(disk.places_of(path)):
            raise
        offer = f"{path}: Its last play is kept. To bring that back: mazectl restore {path} latest"
        if isinstance(problem, InvalidCampaign):
            raise InvalidCampaign([*problem.errors, offer], problem.warnings) from None
        raise FileProblem(f"{problem}\n{offer}") from None
