"""A typed line as words. Double quotes hold spaces, commas and keywords; "" inside them is a quote."""

import re
from typing import NamedTuple

from engine.common.text import fold

_WORD = re.compile(r'"(?P<inside>(?:[^"]|"")*)(?P<closed>"?)|,|[^\s,]+')


class Word(NamedTuple):
    text: str
    start: int
    end: int
    quoted: bool = False
    unclosed: bool = False

    @property
    def bare(self) -> str:
        """The word as it would count as a keyword."""
        return "" if self.quoted else fold(self.text)


class Phrase:
    """A run of words from one line."""

    __slots__ = ("line", "words")

    def __init__(self, line: str, words: list[Word] | None = None) -> None:
        self.line = line
        self.words = [_word(found) for found in _WORD.finditer(line)] if words is None else words

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, part: slice) -> "Phrase":
        return Phrase(self.line, self.words[part])

    @property
    def raw(self) -> str:
        """Exactly as typed, unless all of it is in quotes."""
        if self.quoted:
            return self.words[0].text
        return self.line[self.words[0].start : self.words[-1].end] if self.words else ""

    @property
    def text(self) -> str:
        if any(word.quoted for word in self.words):
            return " ".join(word.text for word in self.words)
        return self.raw

    @property
    def quoted(self) -> bool:
        return len(self.words) == 1 and self.words[0].quoted and not self.words[0].unclosed

    @property
    def bare(self) -> str:
        return "" if any(word.quoted for word in self.words) else fold(self.raw)

    def parts(self) -> list["Phrase"]:
        """What lies between the commas."""
        commas = [at for at, word in enumerate(self.words) if word.bare == ","]
        return [self[start + 1 : end] for start, end in zip([-1, *commas], [*commas, len(self)], strict=True)]


def in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _word(found: re.Match[str]) -> Word:
    if found["inside"] is None:
        return Word(found[0], *found.span())
    return Word(found["inside"].replace('""', '"'), *found.span(), quoted=True, unclosed=not found["closed"])
