"""A file cut into its top-level entries, each with the comments that lead up to it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import tomli

from engine.files.source import STRING, comment_line, commented_lines
from engine.schema.fields import plain_key

_TOKEN = rf"{STRING}|#.*|[\[\]]"  # not compiled, since only a save needs it
_HEADER = rf"\[(?P<entry>\[?)\s*(?P<root>{STRING}|[\w-]+)\s*(?P<nested>\.?)"
PREAMBLE, COMMENTS = "", "#"


class Block(NamedTuple):
    root: str  # the top-level key that it belongs to
    text: str


def split(text: str) -> list[Block]:
    """A sub-table stays with the entry that it belongs to, even if it was written far from it."""
    text = text if text.endswith("\n") else text + "\n"
    headers = list(_headers(text))
    ends = [start for start, _ in headers] + [len(text)]
    roots, pieces = [PREAMBLE], [[text[: ends[0]]]]
    latest: dict[str, list[str]] = {}
    for (start, header), end in zip(headers, ends[1:], strict=True):
        root = _root_of(header["root"])
        if root not in latest or (header["entry"] and not header["nested"]):
            roots.append(root)
            pieces.append([])
            latest[root] = pieces[-1]
        latest[root].append(text[start:end])
    return [Block(root, "".join(parts)) for root, parts in zip(roots, pieces, strict=True)]


def lost_comments(old: str, new: str = "") -> str:
    """The comments of `old` that `new` lacks, a line each."""
    kept = Counter(comment for _, comment in commented_lines(new))
    lost = []
    for code, comment in commented_lines(old):
        kept[comment] -= 1
        if kept[comment] < 0:
            lost.append(comment_line(code, comment))
    return "".join(lost)


def pair_up(old: Sequence[object], new: Sequence[object]) -> list[int | None]:
    """For each new name, the place of the old one that it continues: the same name, else a renamed one."""
    places: dict[object, list[int]] = {}
    for at, name in enumerate(old):
        places.setdefault(name, []).append(at)
    sources = [places[name].pop(0) if places.get(name) else None for name in new]
    if len(old) != len(new):
        return sources
    claimed = set(sources)
    return [at if source is None and at not in claimed else source for at, source in enumerate(sources)]


@lru_cache(maxsize=64)
def _root_of(spelled: str) -> str:
    [key] = tomli.loads(f"{spelled} = 0")
    return plain_key(key) or spelled


def _headers(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Each table header, and where the comments and blank lines that lead up to it start."""
    depth = code_end = 0
    for token in re.finditer(_TOKEN, text):
        if token[0] == "[" and depth == 0:
            line_start = text.rfind("\n", 0, token.start()) + 1
            header = re.compile(_HEADER).match(text, token.start())
            if header and not text[line_start : token.start()].strip():
                yield _lead_in(text, line_start, code_end), header
        depth += (token[0] == "[") - (token[0] == "]")
        if token[0][0] != "#":
            code_end = token.end()


def _lead_in(text: str, header_line: int, code_end: int) -> int:
    """Comments that follow a key with no blank line between stay with that key, if one comes later."""
    start, first_blank = header_line, None
    while start > code_end:
        above = text.rfind("\n", 0, start - 1) + 1
        line = text[above:start].strip()
        if above < code_end or (line and not line.startswith("#")):
            break
        start, first_blank = above, first_blank if line else above
    if first_blank is not None:
        return first_blank
    return start or header_line  # comments that open the file stay at its top
