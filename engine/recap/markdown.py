"""Markdown in which the users' text stays text."""

import re
from collections.abc import Iterable

from engine.common.text import printable

# Whatever could start emphasis, code, a link, HTML, a table cell or a block of another kind.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|#~$]|^[-+=]|(?<=\w):(?=//)|(?<=www)\.")
# GitHub links addresses and @names after it has undone escapes. An invisible word joiner stops it.
_AT_SIGN = re.compile(r"@(?=\S)")
_LIST_NUMBER = re.compile(r"^([0-9]+)([.)])")


def escaped(text: str) -> str:
    text = _MARKUP.sub(lambda mark: "\\" + mark[0], printable(text).strip())
    return _AT_SIGN.sub("@\N{WORD JOINER}", _LIST_NUMBER.sub(r"\1\\\2", text))


def bullets(sentences: Iterable[str]) -> str:
    return "\n".join(f"- {escaped(one)}" for one in sentences)
