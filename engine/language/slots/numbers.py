"""Numbers and dice, with the units and the signs that people put on them."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine.common.errors import BadValue, Malformed
from engine.common.text import plain_signs
from engine.dice.rona import NAMED_RONAS
from engine.language.grammar import Args, Context, Slot
from engine.language.slots.things import or_word, plain
from engine.language.words import IN_WORDS, Phrase, Word
from engine.model.actions import Adjustment
from engine.rules.health import FULL
from engine.schema import values

_ONE = ("a", "an", "another")
TURN_UNITS = ("rounds", "round", "turns", "turn", "rnds", "rds")
HP_UNITS = ("hp", "hit points", "points", "pts", "health")
_SIGNED = re.compile(r"([+-]) ?([0-9][0-9,]*)")
_TIMES = re.compile(r"[x×] ?([0-9]+)|([0-9]+) ?[x×]")


def is_numeric(word: Word) -> bool:
    """Whether it starts as a number or dice do."""
    return bool(re.match(r"[+-]?(\.?[0-9]|d[0-9%])", plain_signs(word.bare)))


def _is_counting(word: Word) -> bool:
    return is_numeric(word) or word.bare in IN_WORDS or word.bare in _ONE


def _unsigned(read: Callable[[object], int]) -> Callable[[object], int]:
    """A plus sign means "so much more", which must never be taken for the value itself."""

    def without_plus(found: object) -> int:
        if signed := re.fullmatch(r"\+([0-9]+)", plain_signs(str(found))):
            raise BadValue(found, "the number itself, since nothing is added to here", [signed[1]])
        return read(found)

    return without_plus


def _or_in_words(read: Callable[[object], Any]) -> Callable[[object], Any]:
    return lambda found: read(1 if str(found).lower() in _ONE else IN_WORDS.get(str(found).lower(), found))


def in_units(slot: Slot, *units: str) -> Slot:
    """It may be followed by one of these."""
    return replace(
        slot, read=lambda phrase, context, args: slot.read(_less_unit(phrase, units), context, args), units=units
    )


def only_in_units(slot: Slot, *units: str) -> Slot:
    """For a value with no keyword, which its unit then identifies."""

    def read(phrase: Phrase, context: Context, args: Args) -> Any:
        number = _less_unit(phrase, units)
        if len(number) == len(phrase):
            raise Malformed(f"Say what {phrase.raw} is, as in {phrase.raw} {units[0]}.")
        return slot.read(number, context, args)

    return replace(slot, read=read, starts=_is_counting, units=units)


def _less_unit(phrase: Phrase, units: tuple[str, ...]) -> Phrase:
    return next((phrase[:-size] for size in (2, 1) if len(phrase) > size and phrase[-size:].bare in units), phrase)


def adjustable(slot: Slot) -> Slot:
    """With a sign, a number is added to what is there."""

    def read(phrase: Phrase, context: Context, args: Args) -> Any:
        if signed := _SIGNED.fullmatch(plain_signs(phrase.bare)):
            return Adjustment(values.points(signed[2]) * (1 if signed[1] == "+" else -1))
        return slot.read(phrase, context, args)

    return replace(slot, read=read, sorts=(*slot.sorts, "signed"), most_words=max(2, slot.most_words))


def _amount(phrase: Phrase, context: Context, _: Args) -> str:
    if context.implied and re.fullmatch(r"[0-9]+ ?- ?[0-9]+", plain_signs(phrase.bare)):
        raise Malformed(f"{phrase.raw} is a range of monsters. After it, give the AMOUNT.")
    return values.amount(phrase.text)


def _how_many(found: object) -> int | str:
    spelled = str(found).lower()
    if times := _TIMES.fullmatch(spelled):
        spelled = times[1] or times[2]
    return values.how_many(spelled) if "d" in spelled else _unsigned(values.head_count)(spelled)


def starts_a_count(word: Word) -> bool:
    """With a capital, "Two" begins a name such as Two Face."""
    counts = re.fullmatch(r"[+-]?[0-9.]+x?|[x×][0-9]+|[0-9]*d[0-9%]+(k[hl]?[0-9]*)?([+-].*)?", plain_signs(word.bare))
    return bool(counts) or word.text in IN_WORDS or word.text in _ONE


_NUMBER, _DICE_OR_NUMBER = ("number",), ("number", "dice")
_LONGEST_SUM = 12  # words

RONA = plain("RONA", _unsigned(values.rona), NAMED_RONAS, sorts=_NUMBER, most_words=1)
LONE_RONA = replace(
    RONA, starts=lambda word: is_numeric(word) or word.bare in NAMED_RONAS or (word.quoted and word.text.isdigit())
)
LEVEL = plain("N", _unsigned(values.level), sorts=_NUMBER, most_words=3)
POINTS = plain("N", _unsigned(values.points), sorts=_NUMBER, most_words=6)
POSITIVE = plain("N", _or_in_words(_unsigned(values.positive)), sorts=_NUMBER, most_words=6)
SHIFT = plain("N", values.shift, sorts=("number", "signed"), most_words=3)
GOLD = replace(in_units(POINTS, "gold", "gp", "gold pieces"), starts=is_numeric)
TURNS = replace(in_units(POSITIVE, *TURN_UNITS), starts=_is_counting)

DICE = plain("AMOUNT", values.amount, sorts=_DICE_OR_NUMBER, most_words=_LONGEST_SUM)
HIT_POINTS = replace(DICE, read=lambda phrase, *_: values.hit_points(phrase.text))
DAMAGE = in_units(replace(DICE, read=_amount), *HP_UNITS, "damage", "dmg")
HEALING = or_word(in_units(replace(DICE, read=_amount), *HP_UNITS), FULL, FULL, "fully", "max")

PREPARED_COUNT = plain("COUNT", _or_in_words(_how_many), sorts=_DICE_OR_NUMBER, most_words=5, starts=starts_a_count)
COUNT = replace(PREPARED_COUNT, read=lambda *typed: str(PREPARED_COUNT.read(*typed)))  # as the log has always kept it


def alone(slot: Slot) -> Slot:
    """For a plain number with no keyword, where it can only be this."""
    return replace(slot, starts=is_numeric, most_words=1)
