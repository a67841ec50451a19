"""The plainest slots, and the ways to make others from them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from engine.commands.grammar import Args, Context, Slot
from engine.commands.words import Phrase
from engine.common.errors import Unknown
from engine.schema import values
from engine.schema.fields import plain_key


def plain(label: str, read: Callable[[object], Any], choices: Iterable[str] = (), **more: Any) -> Slot:
    return Slot(label, lambda phrase, *_: read(phrase.text), lambda *_: choices, **more)


def among(meanings: dict[str, str] | Iterable[str], label: str = "", **synonyms: str) -> Slot:
    """One word of a few. It must be whole, so that adding another never breaks a script."""
    meant = meanings if isinstance(meanings, dict) else {word: word for word in meanings}

    def read(phrase: Phrase, *_: object) -> str:
        word = synonyms.get(plain_key(phrase.text), plain_key(phrase.text))
        if word not in meant:
            raise Unknown(label.lower() or "choice", phrase.text, meant)
        return meant[word]

    return Slot(label or "|".join(meant), read, lambda *_: meant, most_words=1, own_words=frozenset(meant))


def or_word(slot: Slot, meaning: Any, word: str, *synonyms: str) -> Slot:
    def read(phrase: Phrase, context: Context, args: Args) -> Any:
        return meaning if phrase.bare in (word, *synonyms) else slot.read(phrase, context, args)

    return replace(slot, read=read, choices=lambda context, args: [*slot.choices(context, args), word])


TEXT = Slot("TEXT", lambda phrase, *_: values.text(phrase.raw), reach="end")
FILE = Slot("FILE", lambda phrase, *_: phrase.raw, reach="end")
SIDE = among(("party", "monsters"), heroes="party")


def _side_surprised(phrase: Phrase, context: Context, args: Args) -> Any:
    side = phrase.without(("the",))
    if side[1:].bare.removeprefix("is ").removeprefix("are ") != "surprised":
        raise Unknown("option", phrase.text, ("surprised party", "surprised monsters"))
    return SIDE.read(side[:1], context, args)


SIDE_SURPRISED = Slot(
    "", _side_surprised, most_words=4, starts=lambda word: word.bare in ("the", "heroes", *SIDE.own_words)
)
