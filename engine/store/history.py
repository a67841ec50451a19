"""What undo needs, kept across restarts. It is disposable: losing it loses only the undoing.

Each revision has a file with the campaign as it is after, and the undo and redo stacks that apply to
just that. The campaign as it was before is in the previous revision's file or, where that would be wrong
or missing, in this one too.
"""

import zlib
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import msgspec

from engine.common import writing
from engine.store import disk
from engine.store.deflating import Deflater

DEPTH = 250


class Change(msgspec.Struct, frozen=True, array_like=True):
    revision: int  # of the command
    what: str
    snapshot: int  # the campaign to go back, or forward, to is the one from just before this revision


class _Saved(msgspec.Struct, frozen=True):
    before: bytes
    digest: bytes  # of the campaign after. Only an older file, which lacks that itself, needs one
    undo: tuple[Change, ...]
    redo: tuple[Change, ...]
    after: bytes = b""


class History:
    def __init__(self, places: disk.Places, revision: int, raw: bytes) -> None:
        self._places = places
        self._unsaved: dict[int, _Saved] = {}
        self._on_disk: set[int] | None = None
        self._deflater = Deflater()
        saved = _read(file_of(places, revision))
        applies = saved is not None and (saved.after == raw if saved.after else saved.digest == _digest(raw))
        self.undo = saved.undo if saved and applies else ()
        self.redo = saved.redo if saved and applies else ()
        self.edited_since = saved is not None and not applies
        self._last_written = saved.after if saved else b""

    def record(
        self, revision: int, before: bytes, after: bytes, undo: tuple[Change, ...], redo: tuple[Change, ...]
    ) -> None:
        self.undo, self.redo, self.edited_since = undo[-DEPTH:], redo, False
        self._unsaved[revision] = _Saved(before, b"", self.undo, self.redo, after)

    def snapshot(self, change: Change) -> bytes | None:
        saved = self._unsaved.get(change.snapshot)
        return saved.before if saved else before(self._places, change.snapshot)

    def write(self) -> Path | None:
        """The newest revision's file. A failure must not stop a save, so what is not written waits in memory."""
        path = None
        if self._unsaved:
            self._prune(max(self._unsaved))  # first, so that files from another copy's play never mix with these
        try:
            for revision, saved in list(self._unsaved.items()):
                if saved.before == self._last_written and file_of(self._places, revision - 1).exists():
                    saved = msgspec.structs.replace(saved, before=b"")
                path = file_of(self._places, revision)
                path.unlink(missing_ok=True)  # it may have a second name, as a latest state
                with path.open("wb") as file:
                    writing.match_access(path, self._places.campaign)
                    file.write(self._deflater.compress(msgspec.msgpack.encode(saved)))
                self._last_written = self._unsaved.pop(revision).after
                if self._on_disk is not None:
                    self._on_disk.add(revision)
        except OSError:
            return None
        return path

    def _prune(self, revision: int) -> None:
        """Recent revisions stay even if undo is done with them: a merge may start from any."""
        recent = range(revision - DEPTH, revision + 1)
        older = {change.snapshot for change in self.undo + self.redo if change.snapshot <= recent.start}
        needed = {*recent, *older, *(one - 1 for one in older)}
        self._unsaved = {key: saved for key, saved in self._unsaved.items() if key in needed}
        if self._on_disk is None:
            self._on_disk = set()
            with suppress(OSError):
                self._on_disk = {int(one.stem) for one in self._places.history.glob("*.undo") if one.stem.isdecimal()}
        for stale in self._on_disk - needed:
            writing.discard(file_of(self._places, stale))
        self._on_disk &= needed


def file_of(places: disk.Places, revision: int) -> Path:
    return places.history / f"{revision}.undo"


def before(places: disk.Places, revision: int) -> bytes | None:
    """The campaign file as the command of this revision found it."""
    saved = _read(file_of(places, revision))
    return (saved.before or campaign_in(file_of(places, revision - 1))) if saved else None


def campaign_in(path: Path) -> bytes | None:
    saved = _read(path)
    return saved.after if saved and saved.after else None


def packed(raw: bytes) -> bytes:
    """A file for `campaign_in`, with nothing to undo."""
    return zlib.compress(msgspec.msgpack.encode(_Saved(b"", b"", (), (), raw)), 1)


def _read(path: Path) -> _Saved | None:
    try:
        return msgspec.msgpack.decode(zlib.decompress(path.read_bytes()), type=_Saved)
    except (OSError, zlib.error, msgspec.DecodeError):
        return None


def _digest(raw: bytes) -> bytes:
    return blake2b(raw, digest_size=16).digest()
