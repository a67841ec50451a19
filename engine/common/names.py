"""Finding the one thing that a few typed letters stand for."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Protocol, TypeVar

from engine.common.errors import Ambiguous, Unknown
from engine.common.text import fold, singulars


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T")
N = TypeVar("N", bound=Named)

FILLERS = frozenset((
    "a", "an", "and", "at", "by", "for", "from", "her", "his", "in", "is", "it", "its", "my", "of", "on", "the",
    "their", "to", "with",
))  # fmt: skip
# What commands take in place of a name. One that is spelled the same needs quotes.
RESERVED = ("dead", "dice", "failed", "group", "kept", "monsters", "nobody", "none", "party", "passed", "purse", "self")
_WORD_START = re.compile(r"(?<!\S)\S|(?<=[^\w\s'])\w")


@lru_cache(maxsize=4096)
def _tails(name: str) -> tuple[str, ...]:
    """The name from each of its words onward. A word also starts after a bracket or a hyphen."""
    folded = fold(name)
    return tuple(folded[start.start() :] for start in _WORD_START.finditer(folded))


@lru_cache(maxsize=16384)
def abbreviates(typed: str, name: str) -> bool:
    """Whether each typed word starts a word of the name, in order. A number or a filler must be whole."""
    tails, words = iter(_tails(name)), fold(typed).split()
    return not FILLERS.issuperset(words) and all(any(_starts(word, tail) for tail in tails) for word in words)


def _starts(word: str, tail: str) -> bool:
    if not tail.startswith(word):
        return False
    following = tail[len(word) :][:1]
    return not (following.isalnum() if word in FILLERS else word[-1].isdigit() and following.isdigit())


def exactly(name: str, things: Sequence[N]) -> N | None:
    wanted = fold(name)
    for thing in things:
        if fold(thing.name) == wanted:
            return thing
    return None


def pick(typed: str, *shelves: Sequence[T], name: Callable[[T], str], what: str, advice: str = "") -> T:
    """An exact name, else an unambiguous abbreviation, else a plural. Earlier shelves win."""
    wanted = fold(typed)
    for shelf in shelves:
        for thing in shelf:
            if fold(name(thing)) == wanted:
                return thing
    for spelling in sorted(singulars(typed), key=lambda form: (form != wanted, -len(form), form)):
        for shelf in shelves:
            matches = {fold(name(thing)): thing for thing in reversed(shelf) if abbreviates(spelling, name(thing))}
            if spelling in matches:
                return matches[spelling]
            if len(matches) > 1:
                raise Ambiguous(typed, (name(thing) for thing in reversed(matches.values())))
            if matches:
                return matches.popitem()[1]
        if len(wanted) < 4:  # too short to be a plural: "as" does not mean everything in A
            break
    raise Unknown(what, typed, (name(thing) for shelf in shelves for thing in shelf), advice)


def pick_named(typed: str, *shelves: Sequence[N], what: str, advice: str = "") -> N:
    return pick(typed, *shelves, name=lambda thing: thing.name, what=what, advice=advice)


def begun(typed: str, known: Iterable[str]) -> str:
    """Three letters are enough for one of the game's own words. Anything else stays as typed."""
    return next((name for name in known if len(typed) > 2 and fold(name).startswith(fold(typed))), typed)
