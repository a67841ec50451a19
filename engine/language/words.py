"""A typed line as words. Double quotes hold spaces, commas and keywords; "" inside them is a quote."""

import re
from collections.abc import Collection
from typing import NamedTuple

from engine.common.names import FILLERS, RESERVED
from engine.common.text import fold, in_quotes

ARTICLES = ("a", "an", "the")
SHELTERS = frozenset((*ARTICLES, "her", "his", "my", "no", "of", "one", "their", "your"))  # no keyword follows one
SENTENCE_ENDS = (".", "!", "?", "…")
IN_WORDS = {
    word: number
    for number, word in enumerate(
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"], 1
    )
}
IN_WORDS |= {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "dozen": 12, "a dozen": 12}
_WORD = re.compile(r'"(?P<inside>(?:[^"]|"")*)(?P<closed>"?)|,|[^\s,]+')


class Word(NamedTuple):
    text: str
    start: int
    end: int
    bare: str  # as it would count as a keyword, which in quotes it never does
    quoted: bool = False
    unclosed: bool = False

    @property
    def is_titled(self) -> bool:
        """Written as a word of a name is, with a capital and then small letters."""
        return self.text[:1].isupper() and self.text[1:2].islower()


class Phrase:
    """A run of words from one line."""

    __slots__ = ("line", "words")

    def __init__(self, line: str, words: list[Word] | None = None, start: int = 0) -> None:
        self.line = line
        self.words = [_word(found) for found in _WORD.finditer(line, start)] if words is None else words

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
    def as_typed(self) -> str:
        return self.line[slice(*self.span)]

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

    @property
    def span(self) -> tuple[int, int]:
        """Where it is in the line."""
        return (self.words[0].start, self.words[-1].end) if self.words else (len(self.line), len(self.line))

    @property
    def following(self) -> "Phrase":
        """The next word of its line."""
        found = _WORD.search(self.line, self.span[1])
        return Phrase(self.line, [_word(found)] if found else [])

    def parts(self, *separators: str) -> list["Phrase"]:
        """What lies between the commas, or between these words."""
        return self.cut_at([at for at, word in enumerate(self.words) if word.bare in (separators or (",",))])

    def cut_at(self, cuts: list[int]) -> list["Phrase"]:
        """What lies between the words at these places."""
        return [self[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(self)], strict=True)]

    def shelters(self, at: int) -> bool:
        """Whether the word before marks this one as part of a name, as in "the hidden one"."""
        return self.words[at - 1].bare in SHELTERS and not any(one.is_titled for one in self.words[at + 1 : at + 2])

    def without(self, leading: Collection[str]) -> "Phrase":
        """Less its first word, if that is one of these and is not all of it."""
        return self[1:] if len(self) > 1 and self.words[0].bare in leading else self


def safely(name: str, keywords: Collection[str] = ()) -> str:
    """A name that the campaign has, in quotes if it could be taken for anything else."""
    words = fold(name).split()
    is_odd = not words or any(mark in name for mark in ',"') or not words[0][0].isalpha() or words[0] in RESERVED
    is_odd = is_odd or FILLERS.issuperset(words)
    return in_quotes(name) if is_odd or any(word in keywords or word == "dice" for word in words) else name


def _word(found: re.Match[str]) -> Word:
    if found["inside"] is None:
        return Word(found[0], *found.span(), fold(found[0]))
    return Word(found["inside"].replace('""', '"'), *found.span(), "", quoted=True, unclosed=not found["closed"])
