"""The latest state of each line of play, kept among the backups where pruning cannot reach.

One goes only when a state that descends from it takes its place, or when it becomes a backup that is
never pruned. After a command it is a second name for undo's file, so it costs no write of its own.
"""

import re
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from engine.common import writing
from engine.schema.play import Stamp
from engine.store import disk, stamps, undo

_NAME = re.compile(rf"[0-9a-f]{{16}}\.({stamps.NAME})\.latest")


def path_of(places: disk.Places, stamp: Stamp) -> Path:
    is_ours = re.fullmatch("[0-9a-f]{16}", stamp.campaign)
    key = stamp.campaign if is_ours else blake2b(stamp.campaign.encode(), digest_size=8).hexdigest()
    return places.backups / f"{key}.{stamps.name_of(stamp)}.latest"


def all_of(places: disk.Places) -> dict[Path, str]:
    """Each with the name of its state."""
    with suppress(OSError):
        return {path: found[1] for path in places.backups.iterdir() if (found := _NAME.fullmatch(path.name))}
    return {}


def read(places: disk.Places, path: Path) -> undo.UndoFile | None:
    """From undo's folder if it is there, with its stacks. A bare revision there may name some other state."""
    campaign, name, _ = path.name.split(".")
    whole = undo.read(undo.file_of(places, name))
    if whole and stamps.has_digest(name):
        return whole
    own = undo.read(path)
    is_the_same = whole and (not whole.after or (whole.after == own.after if own else campaign.encode() in whole.after))
    return whole if is_the_same else own


def link(path: Path, written: Path | None) -> bool:
    """To a file that undo has just written. FAT and some network mounts have no links."""
    with suppress(OSError, NotImplementedError):
        if written:
            path.hardlink_to(written)
            return True
    return False


def secure(places: disk.Places, path: Path, raw: bytes) -> None:
    """Make it a synced file of its own, unless it is one. A link is not synced, so a power cut may have torn it."""
    if (own := undo.read(path)) and own.after == raw and path.stat().st_nlink == 1:
        return
    saved = read(places, path)
    places.backups.mkdir(exist_ok=True)
    whole = saved if saved and saved.after == raw else undo.UndoFile(raw)
    writing.write_whole(path, undo.packed(whole), like=disk.model_of(places))
