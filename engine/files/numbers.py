"""Changing an entry's numbers where they stand, which is all that most blows need, and is quick."""

import re
from typing import Any

from engine.files.source import masked
from engine.model.state import WORN
from engine.schema.fields import Data, Schema

# Each of these defaults to what the others or the rules say, so any change spells them all out.
PINNED = ("max_hp", "hp", "max_sp", "sp", "dead")
_OWN_LINES = re.compile(r"\s*\[\[.*(?:\n(?![ \t]*\[).*)*")  # from the header to the first sub-table
_PAIR = re.compile(r'^[ \t]*(?P<key>[\w"-]+)[ \t]*=[ \t]*(?P<value>\S+).*', re.MULTILINE)


def renumbered(text: str, old: Data, new: Data, table: Schema[Any]) -> str | None:
    """`text` is one [[entry]] that says `old`. None if more than numbers and flags differ, or its layout is odd."""
    changed = [key for key in new | old if new.get(key) != old.get(key)]
    if not all(isinstance(new.get(key), int) for key in changed):
        return None
    own_lines = _OWN_LINES.match(masked(text))
    code = own_lines[0] if own_lines else ""
    pairs = list(_PAIR.finditer(code))
    if not pairs or code.count("[") != code.count("]") or any('"' in pair["key"] for pair in pairs):
        return None
    written = {field.key: pair for pair in pairs if (field := table.field_for(pair["key"]))}
    missing = [key for key in new if key not in written and (key in changed or key in PINNED)]
    if any(key in WORN and not new[key] for key in missing):  # it is worn by being among the items
        return None
    end = max((written[key].end() for key in PINNED if key in written), default=text.index("\n", len(code.rstrip())))
    edits = [(*written[key].span("value"), _spelled(new[key])) for key in changed if key in written]
    edits.append((end, end, "".join(f"\n{key} = {_spelled(new[key])}" for key in missing)))
    for start, stop, replacement in sorted(edits, reverse=True):
        text = text[:start] + replacement + text[stop:]
    return text


def _spelled(number: int) -> str:
    return str(number).lower()
