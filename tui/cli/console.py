"""Printing, for the calls that have no full screen. No control character gets through."""

import io
import json
import locale
import sys

from engine.common.text import printable_lines
from engine.wording.spans import Line, plain

DONE, REFUSED, BAD_CALL = 0, 1, 2


def terminal_encoding() -> str:
    """The locale's. Python's own idea is UTF-8 in its UTF-8 mode, which is the default from 3.15."""
    return "utf-8" if sys.platform == "win32" else locale.getencoding().lower()


def speak_utf8() -> None:
    """Except to a terminal that has letters of its own beyond ASCII."""
    own = terminal_encoding()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            wider = own in ("ascii", "us-ascii", "ansi_x3.4-1968") or not stream.isatty()
            stream.reconfigure(encoding="utf-8" if wider else own, errors="replace")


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
