"""What undo needs, kept across restarts. It is disposable: losing it loses only the undoing.

Each revision has a file with the campaign as it was before, the undo and redo stacks as they are
after, and a digest of the campaign file that they apply to.
"""

import zlib
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import msgspec

from engine.common import writing
from engine.store import disk

DEPTH = 250


class Change(msgspec.Struct, frozen=True, array_like=True):
    revision: int  # of the command
    what: str
    snapshot: int  # the revision whose file holds the campaign to go back, or forward, to


class _Saved(msgspec.Struct, frozen=True):
    before: bytes
    digest: bytes
    undo: tuple[Change, ...]
    redo: tuple[Change, ...]


class History:
    def __init__(self, places: disk.Places, revision: int, raw: bytes) -> None:
        self._places = places
        self._unsaved: dict[int, _Saved] = {}
        self._on_disk: set[int] | None = None
        saved = self._read(revision)
        applies = saved is not None and saved.digest == _digest(raw)
        self.undo = saved.undo if saved and applies else ()
        self.redo = saved.redo if saved and applies else ()
        self.edited_since = saved is not None and not applies

    def record(
        self, revision: int, before: bytes, after: bytes, undo: tuple[Change, ...], redo: tuple[Change, ...]
    ) -> None:
        self.undo, self.redo, self.edited_since = undo[-DEPTH:], redo, False
        self._unsaved[revision] = _Saved(before, _digest(after), self.undo, self.redo)

    def snapshot(self, change: Change) -> bytes | None:
        saved = self._unsaved.get(change.snapshot) or self._read(change.snapshot)
        return saved.before if saved else None

    def write(self) -> None:
        """A failure here must not stop a save, so what is not written waits in memory."""
        with suppress(OSError):
            for revision, saved in list(self._unsaved.items()):
                with self._path(revision).open("wb") as file:
                    writing.match_access(self._path(revision), self._places.campaign)
                    file.write(zlib.compress(msgspec.msgpack.encode(saved), 1))
                del self._unsaved[revision]
                if self._on_disk is not None:
                    self._on_disk.add(revision)

    def prune(self, revision: int) -> None:
        needed = {revision, *(change.snapshot for change in self.undo + self.redo)}
        self._unsaved = {key: saved for key, saved in self._unsaved.items() if key in needed}
        if self._on_disk is None:
            self._on_disk = set()
            with suppress(OSError):
                self._on_disk = {int(one.stem) for one in self._places.history.glob("*.undo") if one.stem.isdecimal()}
        for stale in self._on_disk - needed:
            writing.discard(self._path(stale))
        self._on_disk &= needed

    def _path(self, revision: int) -> Path:
        return self._places.history / f"{revision}.undo"

    def _read(self, revision: int) -> _Saved | None:
        try:
            return msgspec.msgpack.decode(zlib.decompress(self._path(revision).read_bytes()), type=_Saved)
        except (OSError, zlib.error, msgspec.DecodeError):
            return None


def _digest(raw: bytes) -> bytes:
    return blake2b(raw, digest_size=16).digest()
