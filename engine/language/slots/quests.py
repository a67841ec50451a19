"""The name of a quest to generate, which must not swallow what was meant as its size or its verdict."""

import re
from dataclasses import replace

from engine.common.text import one_slip_apart
from engine.forecast.verdicts import VERDICTS
from engine.language.grammar import Args, Context
from engine.language.slots import naming, new_things
from engine.language.words import Phrase

SYNONYMS = {"medium": "fair", "average": "fair"}
_LOOKS_LIKE_AN_OPTION = re.compile(
    r"\b(?:tough|difficult|difficulty|easier|harder|very|not|too|seed( [0-9]+|$)|[0-9]+-rooms?|boss$)(?!\S)"
)
_INTRODUCTION = re.compile(r"a (quest|maze) (called|named)")
_LOOSE_NOUN = re.compile(r"(quest|maze)(?!\S)|(a|the) (quest|maze)$")  # as in generate quest NAME
_NO_SLIPS = ("hardy", "heard", "hoard", "shard", "fairy", "flair")


def _name(phrase: Phrase, context: Context, args: Args) -> str:
    """As elsewhere, a capital marks a word as part of the name."""
    if len(phrase) > 3 and _INTRODUCTION.fullmatch(phrase[:3].raw):
        phrase = phrase[3:]
    words = [word.text for word in phrase.words]
    if verdict := next(filter(_is_like_a_verdict, words), ""):
        naming.refuse_unless_known(phrase, context, f"{verdict}, which looks like a verdict")
    if option := _LOOKS_LIKE_AN_OPTION.search(" ".join(words)):
        naming.refuse_unless_known(phrase, context, f"{option[0]}, which is neither rooms N nor a verdict")
    if loose := _LOOSE_NOUN.match(" ".join(words)):
        naming.refuse_unless_known(phrase, context, f"a loose {loose[0]}")
    return str(new_things.PLACE.read(phrase, context, args))


def _is_like_a_verdict(word: str) -> bool:
    may_be_a_slip = len(word) > 4 and word.islower() and word not in _NO_SLIPS
    return any(word == one or (may_be_a_slip and one_slip_apart(word, one)) for one in (*VERDICTS, *SYNONYMS))


NAME = replace(new_things.PLACE, read=_name)
