"""From a file's bytes to its text, however an editor or a spreadsheet saved it."""

import re
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from engine.common.errors import FileProblem
from engine.common.text import brief, listed

READ_AS = "Read as"
# What editors and spreadsheets save. Among all that chardet knows, a short text too often fits a rare one.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *(f"cp{page}" for page in (874, 932, 949, *range(1250, 1258))),
    *("gb18030", "big5", "euc-jp", "koi8-r", "mac-roman"),
)
_ASCII_LINE = rb"(?<![^\r\n])[\t -~]*+[\r\n]"
_WORD_BEYOND_ASCII = r"""(?<![^\s"',;|=\[\]{}])(?=[^\s"',;|=\[\]{}]*?[^\0-\x7f])[^\s"',;|=\[\]{}]+"""
_MOST_WORDS_SHOWN = 4


class Decoded(NamedTuple):
    text: str  # with plain line ends
    newline: str  # the line end to save it with
    notices: list[str]


def decoded(raw: bytes) -> Decoded:
    text, notices = _text_of(raw)
    newline = "\r\n" if text.count("\r\n") * 2 > text.count("\n") else "\n"
    return Decoded(re.sub(r"\r\r?\n|\r", "\n", text.lstrip("\ufeff")), newline, notices)


def _text_of(raw: bytes) -> tuple[str, list[str]]:
    if b"\0" not in raw:
        with suppress(UnicodeDecodeError):  # what we save is never guessed at, and its launch never waits for chardet
            return raw.decode(), []
    import chardet

    # It weighs only the start of what it is given, where our English keys would outvote a few names.
    telling = re.sub(_ASCII_LINE, b"", raw)
    found = chardet.detect(telling, max_bytes=len(raw), include_encodings=_ENCODINGS, no_match_encoding=None)
    if (encoding := found["encoding"]) is None:
        raise FileProblem("It is not text. Save it as UTF-8.")
    try:
        text = raw.decode(encoding)
    except UnicodeError:
        raise FileProblem(f"It starts as {encoding} text but is damaged. Save it as UTF-8.") from None
    if encoding.lower().startswith("utf"):
        return text, []
    words = dict.fromkeys(brief(word[0], 24) for word in islice(re.finditer(_WORD_BEYOND_ASCII, text), 100))
    shown = listed(islice(words, _MOST_WORDS_SHOWN))
    return text, [f"{READ_AS} {encoding}, which gives {shown}. If that is garbled, save it as UTF-8."]
