"""Changing only what differs in hand-written TOML, so that its comments and spellings stay."""

from typing import Any

import tomlkit

from engine.files.blocks import pair_up
from engine.files.numbers import PINNED
from engine.files.source import masked
from engine.model.state import WORN
from engine.schema.fields import Data, Schema, toml_of


def patched(text: str, old: Data, new: Data, table: Schema[Any]) -> str:
    """`old` is what `text` says and `new` what it should say, both as `table` writes them."""
    # tomlkit is slow over a page of comments, and would add new keys below those that trail the entry.
    code = masked(text)
    start = code.rfind("\n", 0, len(code) - len(code.lstrip())) + 1
    end = text.index("\n", len(code.rstrip())) + 1 if code.strip() else start
    document = tomlkit.parse(text[start:end])
    _patch_table(document, old, new, table)
    return text[:start] + document.as_string().strip("\n") + "\n" + text[end:]


def _patch_table(node: Any, old: Data, new: Data, table: Schema[Any]) -> None:
    spellings = {field.key: key for key in node if (field := table.field_for(key))}
    pinned = PINNED + WORN * (old.get("items") != new.get("items"))  # which may be all that said what is worn
    for field in table.fields:
        key, before, after = spellings.get(field.key), old.get(field.key), new.get(field.key)
        if key is None:
            if after is not None and (after != before or field.key in pinned):
                node[field.key] = _inline(after)
        elif after == before:
            continue
        elif field.one and isinstance(node[key], dict):
            _patch_table(node[key], before or {}, after or {}, field.one)
        elif field.many and after and isinstance(node[key], list) and len(node[key]) == len(before or ()):
            _patch_list(node, key, before or [], after, field.many)
        elif after is not None:
            node[key] = _inline(after)
        elif before is True:  # a flag keeps its line, and so its comment
            node[key] = False
        else:
            del node[key]


def _patch_list(parent: Any, key: str, old: list[Any], new: list[Any], table: Schema[Any]) -> None:
    first = table.fields[0].key
    olds, news = ([one if isinstance(one, dict) else {first: one} for one in side] for side in (old, new))
    sources = pair_up([one[first] for one in olds], [one[first] for one in news])
    reached = -1
    for at, source in enumerate(sources):  # an entry that moves up is deleted and written again
        sources[at] = source if source is not None and source > reached else None
        reached = max(reached, -1 if source is None else source)
    node = parent[key]
    has_headers = isinstance(node, tomlkit.items.AoT)
    for at in sorted(set(range(len(old))).difference(sources), reverse=True):
        del node[at]
    for at, source in enumerate(sources):
        if source is None and has_headers:
            entry = tomlkit.table()
            entry.update({name: _inline(value) for name, value in news[at].items()})
            node.insert(at, entry)
        elif source is None:
            node.insert(at, _inline(new[at]))
        elif new[at] != old[source] and isinstance(node[at], dict):
            _patch_table(node[at], olds[source], news[at], table)
        elif new[at] != old[source]:
            node[at] = _inline(new[at])


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(inner) for key, inner in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    if isinstance(value, str):  # tomlkit would put prose on one line
        return tomlkit.value(toml_of({"text": value}).removeprefix("text = ").rstrip())
    return value
