"""A line as loose words, which are compared by their stems and forgiven a slip of the keys."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Generic, NamedTuple, TypeVar

from engine.common.names import FILLERS
from engine.common.text import fold, one_letter_wrong, one_slip_apart, plain_signs
from engine.language.search.lexicon import CHATTER, IRREGULAR
from engine.language.words import ARTICLES

T = TypeVar("T")

DICE = r"[0-9]*d(?:[0-9]+|%)(?:k[hl]?[0-9]*)?(?: ?[+-] ?[0-9]*d?[0-9]+)*"
_TOKEN = re.compile(
    rf"\S+\.(?:toml|csv|tsv|xlsx|ods|html?)\b|\b{DICE}(?!\w)|\bh[0-9]+\b|(?<!\w)[+-](?=\w)|[0-9]{{1,3}}(?:,000)+|[0-9]+"
    r"|[^\W\d_]+(?:['’][^\W\d_]+)?|[>?]",
    re.IGNORECASE,
)
_SIGNS = {"+": "plus", "-": "minus"}
_ENDINGS = (("ies", "y"), ("ied", "y"), ("ves", "f"), ("ing", ""), ("ed", ""), ("ss", "ss"), ("s", ""))
_SKIPPED = FILLERS | {"him", "them", "that", "this", "some"}
_MOST_SKIPPED = 2

BEGUN, SLIPPED = 0.85, 0.8  # what a word counts for, beside one that is typed in full


class Token(NamedTuple):
    word: str
    stem: str
    start: int
    end: int

    @property
    def is_chatter(self) -> bool:
        return self.word in CHATTER or self.word == "?"


def tokens_of(line: str) -> list[Token]:
    found = []
    for match in _TOKEN.finditer(plain_signs(line)):
        word = re.sub(r"'(s|ll|re|ve|d|m)$|'", "", fold(_SIGNS.get(match[0], match[0])))
        found.append(Token(word, stem(word), *match.span()))
    return found


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """The same for "stun", "stuns" and "stunned". It need not be a word."""
    word = IRREGULAR.get(word, word)
    for ending, instead in _ENDINGS:
        if word.endswith(ending) and len(root := word.removesuffix(ending) + instead) > 2:
            word = root
            break
    if len(word) > 3 and ((word[-1] == "e" and word != "note") or word[-1] == word[-2]):  # "note" is not "not"
        word = word[:-1]
    return word.removesuffix("s") if word.endswith("ss") else re.sub("v$", "f", word)


@cache
def stems_of(words: str) -> frozenset[str]:
    return frozenset(token.stem for token in tokens_of(words))


class Found(NamedTuple, Generic[T]):
    thing: T
    weights: dict[int, float]  # by place, how surely each token is one of its words
    share: float  # of its words that are there


class Index(Generic[T]):
    """Things, to be found by the words of their names."""

    def __init__(self, named: Iterable[tuple[str, T]]) -> None:
        self._by_stem: dict[str, list[tuple[list[str], T]]] = {}
        self._by_initial: dict[str, dict[str, str]] = {}
        for name, thing in named:
            words = [token for token in tokens_of(name) if token.word not in ("plus", "minus") or token.word == name]
            for token in words:
                self._by_stem.setdefault(token.stem, []).append(([one.stem for one in words], thing))
                self._by_initial.setdefault(token.word[:1], {})[token.word] = token.stem

    def __contains__(self, token: Token) -> bool:
        return token.stem in self._by_stem

    def like(self, token: Token, shortest: int = 3) -> dict[str, float]:
        """The stems of the words that it begins, or is a slip for."""
        typed, found = token.word, {}
        for word, its_stem in self._by_initial.get(typed[:1], {}).items() if typed.isalpha() else ():
            if len(typed) >= shortest and word.startswith(typed):
                found[its_stem] = BEGUN
            elif len(word) > 3 and any(_is_a_slip(*pair) for pair in ((typed, word), (token.stem, its_stem))):
                found[its_stem] = SLIPPED
        return found

    def find(self, tokens: list[Token], stems: list[dict[str, float]], *, apart: bool = False) -> Iterator[Found[T]]:
        """Each run of tokens that has some of a name's words, in order.

        `stems` is what each token may stand for. Words that are `apart` may have others between: "knock 5 off".
        """
        for start, firsts in enumerate(stems):
            for words, thing in (one for first in firsts for one in self._by_stem.get(first, ())):
                weights, rest, skipped = {}, words, 0
                may_part = apart and len(words) == 2 and not (tokens[start].is_chatter or words[1] in ARTICLES)
                for at in range(start, len(tokens)):
                    if matched := [place for place, word in enumerate(rest) if word in stems[at]]:
                        weights[at], rest = stems[at][rest[matched[0]]], rest[matched[0] + 1 :]
                    elif (skipped := skipped + 1) > _MOST_SKIPPED or not (may_part or tokens[at].word in _SKIPPED):
                        break
                    if not rest:
                        break
                yield Found(thing, weights, len(weights) / len(words))


def _is_a_slip(typed: str, word: str) -> bool:
    """A short word has too many neighbours for a wrong letter to be forgiven."""
    if len(typed) < 4 or abs(len(typed) - len(word)) > 2:
        return False
    if one_slip_apart(typed, word) or (len(word) > 5 and one_letter_wrong(typed, word)):
        return True
    return len(word) > 6 and not _each_less_one(typed).isdisjoint(_each_less_one(word))


def _each_less_one(word: str) -> set[str]:
    return {word[:at] + word[at + 1 :] for at in range(len(word))}
