"""Log entries as TOML records, and reading them from the end of a file."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec

from engine.model.events import Entry
from engine.schema import actions
from engine.schema.fields import defaults_of

_OPENING = b"\n[[entry]]"
# A torn record can still parse, with a wrong value. Only one that ends with this line counts.
_TERMINATOR = re.compile(rb"\n# end\r?\n")
_REVISION = re.compile(rb"\nrevision = ([0-9]{1,18})\r?\n")
_OWNER = re.compile(rb'^campaign = "([^"\n]*)"', re.MULTILINE)
_BLOCK = 1 << 16


def header(campaign_id: str) -> bytes:
    return f"log = 1\ncampaign = {_toml(campaign_id)}\n".encode()


def owner_of(path: Path) -> str:
    found = None
    with suppress(OSError), path.open("rb") as file:
        found = _OWNER.search(file.read(1024))
    return found[1].decode(errors="replace") if found else ""


def encode(entry: Entry) -> bytes:
    """An event to a line, where tomli-w would take a line for each die."""
    entry = msgspec.structs.replace(entry, action=entry.action and actions.packed(entry.action))
    fields = "".join(f"{key} = {_toml(value)}\n" for key, value in _said(entry) if key != "events")
    events = "".join(f"  {_toml(event)},\n" for event in entry.events)
    return _OPENING + f"\n{fields}events = [\n{events}]\n# end\n".encode()


def decode(record: bytes) -> Entry | None:
    try:
        entry = msgspec.convert(tomllib.loads(record.decode())["entry"][0], Entry)
    except (ValueError, RecursionError, msgspec.ValidationError):
        return None
    if entry.action:
        entry = msgspec.structs.replace(entry, action=actions.unpacked(entry.action))
    return entry if entry.time.tzinfo else None


def revision_of(record: bytes) -> int:
    found = _REVISION.search(record)
    return int(found[1]) if found else 0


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
