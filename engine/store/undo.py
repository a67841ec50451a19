"""The latest states, a file to each, named as the state is. So those of two copies never mix.

Each has the campaign, the undo and redo stacks that apply to just that, and its log record. It is all
disposable: nothing is ever kept here alone.
"""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from engine.common import writing
from engine.store import disk, stamps
from engine.store.packing import Packer

DEPTH = 250
_PACKER = Packer()


class Change(msgspec.Struct, frozen=True, array_like=True):
    revision: int  # of the command
    what: str
    snapshot: str | int  # the campaign to go back, or forward, to is the one from just before this state


class Stacks(NamedTuple):
    undo: tuple[Change, ...] = ()
    redo: tuple[Change, ...] = ()

    def after_command(self, what: str, name: str) -> "Stacks":
        return Stacks((*self.undo, Change(stamps.revision_in(name), what, name))[-DEPTH:])

    def steps(self, count: int, *, back: bool) -> tuple[Change, ...]:
        return (self.undo if back else self.redo)[-count:][::-1]

    def after_travel(self, count: int, name: str, *, back: bool) -> "Stacks":
        """The way back from each step is to the state that it was taken from."""
        taken = self.steps(count, back=back)
        starts = [name, *(change.snapshot for change in taken)]
        turned = tuple(Change(one.revision, one.what, start) for one, start in zip(taken, starts, strict=False))
        if back:
            return Stacks(self.undo[:-count], self.redo + turned)
        return Stacks(self.undo + turned, self.redo[:-count])


class UndoFile(msgspec.Struct, frozen=True):
    after: bytes = b""  # the campaign. 51f4e86 did not keep it
    before: bytes = b""  # its parent, unless that has a file of its own
    undo: tuple[Change, ...] = ()
    redo: tuple[Change, ...] = ()
    parent: str = ""
    record: bytes = b""


class UndoSteps:
    def __init__(self, places: disk.Places, name: str, saved: UndoFile | None) -> None:
        self.stacks = Stacks(saved.undo, saved.redo) if saved else Stacks()
        self._places = places
        self._unsaved: dict[str, UndoFile] = {}
        self._on_disk: dict[str, int] | None = None
        # A bare revision may name another copy's state, so no file rests on one.
        self._last_written = name if saved and stamps.has_digest(name) else ""

    def add(self, name: str, saved: UndoFile) -> None:
        self.stacks, self._unsaved[name] = Stacks(saved.undo, saved.redo), saved

    def after(self, name: str) -> bytes:
        return (self._unsaved.get(name) or read(file_of(self._places, name)) or UndoFile()).after

    def before(self, name: str) -> bytes:
        return self._unsaved[name].before if name in self._unsaved else before(self._places, name)

    def write(self) -> Path | None:
        """The newest state's file. A failure must not stop a save, so what is not written waits in memory."""
        path = None
        if self._unsaved:
            self._prune(max(map(stamps.revision_in, self._unsaved)))
        try:
            for name, saved in list(self._unsaved.items()):
                if saved.parent == self._last_written and file_of(self._places, saved.parent).exists():
                    saved = msgspec.structs.replace(saved, before=b"")
                path = file_of(self._places, name)
                with path.open("wb") as file:
                    writing.match_access(path, self._places.campaign)
                    file.write(packed(saved))
                self._last_written = name
                del self._unsaved[name]
        except OSError:
            return None
        return path

    def _prune(self, newest: int) -> None:
        """Recent states stay even if undo is done with them: a merge may start from any."""
        oldest = newest - DEPTH
        older = [one for one in self.stacks.undo + self.stacks.redo if one.revision <= oldest]
        needed = {*(one.revision for one in older), *(stamps.revision_in(str(one.snapshot)) for one in older)}
        if self._on_disk is None:
            self._on_disk = {}
            with suppress(OSError):
                names = (one.stem for one in self._places.undo.glob("*.undo"))
                self._on_disk = {one: stamps.revision_in(one) for one in names if re.fullmatch(stamps.NAME, one)}
        self._on_disk |= {name: stamps.revision_in(name) for name in self._unsaved}
        for name, revision in list(self._on_disk.items()):
            if revision < oldest and revision not in needed and revision + 1 not in needed:
                writing.discard(file_of(self._places, name))
                self._unsaved.pop(name, None)
                del self._on_disk[name]


def file_of(places: disk.Places, name: str) -> Path:
    return places.undo / f"{name}.undo"


def before(places: disk.Places, name: str) -> bytes:
    """The campaign file as the command that made this state found it. Empty if that is not kept."""
    saved = read(file_of(places, name))
    if saved is None or saved.before:
        return saved.before if saved else b""
    return (read(file_of(places, saved.parent or str(stamps.revision_in(name) - 1))) or UndoFile()).after


def ancestry(places: disk.Places, name: str, beyond: int) -> Iterator[UndoFile]:
    """This state and those before it, as far as their records are kept."""
    while stamps.revision_in(name) > beyond and (saved := read(file_of(places, name))) and saved.record:
        yield saved
        name = saved.parent


def packed(saved: UndoFile) -> bytes:
    return _PACKER.compress(msgspec.msgpack.encode(saved))


def read(path: Path) -> UndoFile | None:
    try:
        return msgspec.msgpack.decode(zlib.decompress(path.read_bytes()), type=UndoFile)
    except (OSError, zlib.error, msgspec.DecodeError):
        return None
