"""Log entries as TOML records, and reading them from the end of a file."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec
import tomli

from engine.model.actions import Action
from engine.model.events import Entry
from engine.schema import actions
from engine.schema.fields import defaults_of
from engine.store import stamps

_OPENING = b"\n[[entry]]"
# A torn record can still parse, with a wrong value. Only one that ends with this line counts.
_TERMINATOR = re.compile(rb"\n# end\r?\n")
_REVISION = re.compile(rb"\nrevision = ([0-9]{1,18})\r?\n")
_STATE = re.compile(rf'\nstate = "({stamps.NAME})"'.encode())
_OWNER = re.compile(rb'^campaign = "([^"\n]*)"', re.MULTILINE)
_FORMAT = re.compile(rb"^(?:\xef\xbb\xbf)?log = 1\r?\ncampaign = ", re.MULTILINE)
_BLOCK = 1 << 16


class Last(NamedTuple):
    name: str = "0"
    end: int = 0


def header(campaign_id: str) -> bytes:
    return f"log = 1\ncampaign = {_toml(campaign_id)}\n".encode()


def owner_of(path: Path) -> str:
    """The id of the campaign whose log this is, if it is a log."""
    head = _head(path) or b""
    found = _FORMAT.search(head) and _OWNER.search(head)
    return found[1].decode(errors="replace") if found else ""


def is_log(path: Path) -> bool:
    """A crash may have left only the start of its header. One that cannot be read just now is not given up."""
    try:
        head = _head(path)
    except OSError:
        return True
    return head is not None and (bool(_FORMAT.search(head)) or header("").startswith(head))


def is_cutting(path: Path) -> bool:
    with suppress(OSError):
        head = _head(path)
        return head is not None and any(one.startswith(head[: len(one)]) for one in (_OPENING, b"log = 1\n"))
    return False


def last(path: Path, wanted: Callable[[str], bool], oldest: int = 0) -> Last:
    """The newest whole record of a state that is wanted, looking back no further than the oldest revision."""
    for offset, record in backwards(path, path.stat().st_size):
        if wanted(name := name_of(record)):
            return Last(name, offset + len(record))
        if stamps.revision_in(name) < oldest:
            break
    return Last()


def encode(entry: Entry) -> bytes:
    """An event to a line, where tomli-w would take a line for each die."""
    entry = _with_actions(entry, actions.packed)
    fields = "".join(f"{key} = {_toml(value)}\n" for key, value in _said(entry) if key not in ("events", "story"))
    story = _lines("story", entry.story) if entry.story else ""
    return _OPENING + f"\n{fields}{_lines('events', entry.events)}{story}# end\n".encode()


def decode(record: bytes) -> Entry | None:
    try:
        entry = msgspec.convert(tomli.loads(record.decode())["entry"][0], Entry)
    except (ValueError, RecursionError, msgspec.ValidationError):
        return None
    return _with_actions(entry, actions.unpacked) if all(one.time.tzinfo for one in (entry, *entry.story)) else None


def named(record: bytes, name: str) -> bytes:
    return record.replace(_OPENING, _OPENING + f'\nstate = "{name}"'.encode(), 1)


def name_of(record: bytes) -> str:
    """Of the state that it led to."""
    found = _STATE.search(record) or _REVISION.search(record)
    return found[1].decode() if found else "0"


def backwards(path: Path, end: int) -> Iterator[tuple[int, bytes]]:
    """Each whole record before `end`, newest first, with its offset. Holds no file open between records."""
    start, unread = end, b""
    while start > 0:
        size = min(start, max(_BLOCK, len(unread)))
        start -= size
        with path.open("rb") as file:
            file.seek(start)
            unread = file.read(size) + unread
        stop = len(unread)
        while (at := unread.rfind(_OPENING, 0, stop)) >= 0:
            if terminator := _TERMINATOR.search(unread, at, stop + 1):
                yield start + at, unread[at : terminator.end()]
            stop = at
        unread = unread[:stop]


def _with_actions(entry: Entry, convert: Callable[[Action], Action | None]) -> Entry:
    story = tuple(_with_actions(one, convert) for one in entry.story)
    return msgspec.structs.replace(entry, action=entry.action and convert(entry.action), story=story)


def _lines(key: str, values: Iterable[object]) -> str:
    return f"{key} = [\n" + "".join(f"  {_toml(value)},\n" for value in values) + "]\n"


def _head(path: Path) -> bytes | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return file.read(1024)


def _said(struct: msgspec.Struct) -> Iterator[tuple[str, object]]:
    """The fields that are not at their defaults."""
    if tag := struct.__struct_config__.tag:
        yield "event", tag
    for name, default in defaults_of(type(struct)).items():
        if (value := getattr(struct, name)) != default:
            yield name, value


def _toml(value: object) -> str:
    match value:
        case msgspec.Struct():
            return "{ " + ", ".join(f"{key} = {_toml(inner)}" for key, inner in _said(value)) + " }"
        case dict():
            return "{ " + ", ".join(f"{key} = {_toml(inner)}" for key, inner in value.items()) + " }"
        case tuple():
            return "[" + ", ".join(map(_toml, value)) + "]"
        case datetime():
            return value.isoformat()
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "")
