"""From a file's bytes to its text, however an editor saved it."""

import codecs
import re
from typing import NamedTuple

from engine.common.errors import FileProblem
from engine.common.text import brief

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# In Windows-1252, an accented letter before closing punctuation (É”, ß“, é…”) can pass for UTF-8.
_LOOKS_LIKE_UTF8 = rb"[\xc7-\xee][\x85\x91-\x94\x96\x97\xa0\xab\xbb]+"


class Decoded(NamedTuple):
    text: str  # with plain line ends
    newline: str  # the line end to save it with
    notices: list[str]


def decoded(raw: bytes) -> Decoded:
    text, notices = _text_of(raw)
    newline = "\r\n" if text.count("\r\n") * 2 > text.count("\n") else "\n"
    return Decoded(re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff")), newline, notices)


def _text_of(raw: bytes) -> tuple[str, list[str]]:
    if wide := next((name for bom, name in _BOMS if raw.startswith(bom)), None):
        try:
            return raw.decode(wide), []
        except UnicodeDecodeError:
            raise FileProblem(f"It starts as {wide.upper()} text but is damaged. Save it as UTF-8.") from None
    if b"\0" in raw:
        raise FileProblem("It has NUL bytes: it is not text, or is UTF-16 with no byte-order mark. Save it as UTF-8.")
    try:
        return raw.decode(), []
    except UnicodeDecodeError as bad:
        return _as_windows_1252(raw, bad.start)


def _as_windows_1252(raw: bytes, first_odd: int) -> tuple[str, list[str]]:
    # Read as Windows-1252, whatever is UTF-8 would be garbled, and then saved so.
    if not re.sub(_LOOKS_LIKE_UTF8, b" ", raw).decode(errors="ignore").isascii():
        problem = "is not UTF-8, though the rest of the file is. Type that character again"
        raise FileProblem(f"{_byte_at(raw, first_odd)} {problem}.")
    try:
        text = raw.decode("cp1252")
    except UnicodeDecodeError as bad:
        raise FileProblem(f"{_byte_at(raw, bad.start)} is neither UTF-8 nor Windows-1252. Save it as UTF-8.") from None
    word = re.split(r"[\s\"']", text[:first_odd][-20:])[-1] + re.split(r"[\s\"']", text[first_odd:][:20])[0]
    return text, [
        f"line {_line_of(raw, first_odd)}: The text is not UTF-8, so it was read as Windows-1252, "
        f'as in "{brief(word)}". A save makes it UTF-8.'
    ]


def _byte_at(raw: bytes, offset: int) -> str:
    return f"line {_line_of(raw, offset)}: Byte 0x{raw[offset]:02X}"


def _line_of(raw: bytes, offset: int) -> int:
    return len(raw[: offset + 1].splitlines())
