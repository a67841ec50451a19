"""The plainest slots, and the ways to make others from them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from engine.common.errors import Malformed, Unknown
from engine.language.grammar import Args, Context, Slot
from engine.language.words import Phrase
from engine.schema import values
from engine.schema.fields import plain_key

_SPOILS = re.compile(
    r"out (the|[0-9]+) .*|((the|our|their|[0-9]+) )*(gold|loot|money|treasure)( out| \w+ly| (among|between|with) .*)*"
)


def plain(label: str, read: Callable[[object], Any], words: Iterable[str] = (), **more: Any) -> Slot:
    return Slot(label, lambda phrase, *_: read(phrase.text), lambda *_: words, words=tuple(words), **more)


def among(meanings: dict[str, str] | Iterable[str], label: str = "", **synonyms: str) -> Slot:
    """One word of a few. It must be whole, so that adding another never breaks a script."""
    meant = meanings if isinstance(meanings, dict) else {word: word for word in meanings}

    def read(phrase: Phrase, *_: object) -> str:
        word = synonyms.get(plain_key(phrase.text), plain_key(phrase.text))
        if word not in meant:
            raise Unknown(label.lower() or "choice", phrase.text, meant)
        return meant[word]

    return Slot(label or "|".join(meant), read, lambda *_: meant, words=(*meant, *synonyms), most_words=1)


def or_word(slot: Slot, meaning: Any, word: str, *synonyms: str) -> Slot:
    def read(phrase: Phrase, context: Context, args: Args) -> Any:
        return meaning if phrase.bare in (word, *synonyms) else slot.read(phrase, context, args)

    return replace(
        slot,
        read=read,
        choices=lambda context, args: [*slot.choices(context, args), word],
        words=(*slot.words, word, *synonyms),
    )


def _for_the_players(phrase: Phrase, context: Context, args: Args) -> Any:
    if _SPOILS.fullmatch(phrase.bare):
        raise Malformed("share shows text to the players, and split divides gold. For the text, use double quotes.")
    return TEXT.read(phrase, context, args)


TEXT = Slot("TEXT", lambda phrase, *_: values.text(phrase.raw), sorts=("text",), reach="text")
FOR_THE_PLAYERS = replace(TEXT, read=_for_the_players)
FILE = Slot("FILE", lambda phrase, *_: phrase.raw, sorts=("file",), reach="text")
SIDE = among(("party", "monsters"), heroes="party")
