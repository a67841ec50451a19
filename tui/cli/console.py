"""Printing, for the calls that have no full screen. No control character gets through."""

import io
import json
import sys

from engine.common.text import printable_lines
from engine.wording.spans import Line, plain

DONE, REFUSED, BAD_CALL = 0, 1, 2


def speak_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            wider = stream.encoding.lower() in ("ascii", "ansi_x3.4-1968") or not stream.isatty()
            stream.reconfigure(encoding="utf-8" if wider else None, errors="replace")


def as_utf8(text: str) -> str:
    """In an ASCII locale, other letters in an argument arrive as escaped bytes."""
    return text.encode(errors="surrogateescape").decode(errors="replace")


def say(text: str) -> None:
    print(printable_lines(as_utf8(text)), flush=True)


def say_lines(lines: list[Line]) -> None:
    if lines:
        say("\n".join(map(plain, lines)))


def to_json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False)


def complain(problem: object) -> None:
    print(printable_lines(as_utf8(str(problem))), file=sys.stderr)
