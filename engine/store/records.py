"""Log entries as TOML records, and reading them from the end of a file."""

import json
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from engine.model.actions import Action
from engine.model.events import Entry
from engine.schema import actions
from engine.schema.fields import defaults_of

_OPENING = b"\n[[entry]]"
# A torn record can still parse, with a wrong value. Only one that ends with this line counts.
_TERMINATOR = re.compile(rb"\n# end\r?\n")
_REVISION = re.compile(rb"\nrevision = ([0-9]{1,18})\r?\n")
_OWNER = re.compile(rb'^campaign = "([^"\n]*)"', re.MULTILINE)
_FORMAT = re.compile(rb"^(?:\xef\xbb\xbf)?log = 1\r?\ncampaign = ", re.MULTILINE)
_BARE_WORDS = re.compile(r"([a-z_]++(?= = )|(?<=time = )[0-9][-+:.T0-9]++)")  # keys and times, which JSON quotes
_BLOCK = 1 << 16


class Last(NamedTuple):
    revision: int
    end: int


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


def without_header(log: bytes) -> bytes:
    return b"".join(log.partition(_OPENING)[1:])


def split(log: bytes) -> list[bytes]:
    return log.split(_OPENING)[1:]


def last_up_to(path: Path, revision: int) -> Last:
    """The newest whole record that is not ahead of this revision."""
    for offset, record in backwards(path, path.stat().st_size):
        if (found := revision_of(record)) <= revision:
            return Last(found, offset + len(record))
    return Last(0, 0)


def encode(entry: Entry) -> bytes:
    """An event to a line, where tomli-w would take a line for each die."""
    entry = _with_actions(entry, actions.packed)
    fields = "".join(f"{key} = {_toml(value)}\n" for key, value in _said(entry) if key not in ("events", "story"))
    story = _lines("story", entry.story) if entry.story else ""
    return _OPENING + f"\n{fields}{_lines('events', entry.events)}{story}# end\n".encode()


def decode(record: bytes) -> Entry | None:
    try:
        text = record.decode()
        entry = _read_as_json(text) or msgspec.convert(tomllib.loads(text)["entry"][0], Entry)
    except (ValueError, RecursionError, msgspec.ValidationError):
        return None
    return _with_actions(entry, actions.unpacked) if all(one.time.tzinfo for one in (entry, *entry.story)) else None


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


def _read_as_json(record: str) -> Entry | None:
    """What `encode` writes is JSON but for its punctuation, and is read several times faster so. None for any other."""
    pieces = record.replace("\\\\", "\\u005c").replace('\\"', "\\u0022").split('"')
    frame = "\0".join(pieces[::2]).replace("\r\n", "\n").removeprefix("\n[[entry]]\n").removesuffix("\n# end\n")
    frame = '"'.join(_BARE_WORDS.split(frame)).replace(" = ", ":")
    frame = frame.replace("[\n", "[").replace(",\n]", "]").replace(",\n", ",").replace("\n", ",")
    try:
        pieces[::2] = frame.split("\0")
        return msgspec.json.decode("{" + '"'.join(pieces) + "}", type=Entry)
    except (ValueError, msgspec.MsgspecError):
        return None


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
