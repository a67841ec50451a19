"""On which line a key is. The parser does not say, so it reads the text again with each key named for its line."""

import re
from bisect import bisect
from collections.abc import Iterator

import tomli

from engine.files.source import masked
from engine.schema.fields import Data, Key, Problems

_KEY = r'(?<![\w"-])(?:[\w-]++|"++)(?=[ \t]*=)'


def with_lines(reading: Problems, text: str, data: Data) -> list[str]:
    """Its warnings, with the line before each that is about one key."""
    lines = _lines_of(text, data)
    found = ((one, lines.get(reading.keys[one]) if one in reading.keys else None) for one in reading.warnings)
    return [f"line {line}: {one}" if line else one for one, line in found]


def _lines_of(text: str, data: Data) -> dict[Key, int]:
    ends = [found.start() for found in re.finditer("\n", text)]
    pieces, done = [], 0
    for key in re.finditer(_KEY, masked(text)):
        pieces += [text[done : key.start()], f'"\\u0000{bisect(ends, key.start()) + 1} {key.start()}"']
        done = key.end()
    return dict(_paired(data, tomli.loads("".join([*pieces, text[done:]]))))


def _paired(value: object, numbered: object) -> Iterator[tuple[Key, int]]:
    if isinstance(value, dict) and isinstance(numbered, dict):
        for (key, inner), (place, its_twin) in zip(value.items(), numbered.items(), strict=True):
            if found := re.fullmatch(r"\0([0-9]+) [0-9]+", place):
                yield (id(value), key), int(found[1])
            yield from _paired(inner, its_twin)
    elif isinstance(value, list) and isinstance(numbered, list):
        for inner, its_twin in zip(value, numbered, strict=True):
            yield from _paired(inner, its_twin)
