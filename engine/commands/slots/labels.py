"""Labels: free text that says what a roll is for, and must not hide an argument."""

import re

from engine.commands.grammar import Args, Context, Slot
from engine.commands.slots import naming, numbers, owned, strays
from engine.commands.words import Phrase
from engine.common.errors import Malformed
from engine.common.text import brief, fold
from engine.dice.rona import NAMED_RONAS
from engine.model.lore import COMMON_ELEMENTS, TRAITS
from engine.rules.traits import traits_of
from engine.schema import values

_CHANGES_DICE = re.compile(
    r"[-+−*/×]|x ?[0-9]|(plus|minus|times|twice|half|drop|keep|k[hl]|reroll|(with )?(dis)?adv(antage)?)\b"
)


def _refusal(phrase: Phrase, what: str, *replacements: str) -> Malformed:
    cause = f'"{brief(phrase.raw)}" {what}. If all of it is the label, put it in double quotes.'
    return Malformed(cause, replacements=replacements)


def _of_a_check(phrase: Phrase, context: Context, args: Args) -> str:
    if phrase.quoted:
        return values.name(phrase.text)
    if len(phrase) > 1 and phrase[-1:].bare == ",":
        phrase = phrase[:-1]
    typed, last = phrase.bare, phrase[-1:]
    if re.search(
        r"\b(vs|rona|dc) ([-+0-9]|" + "|".join(NAMED_RONAS) + r")|\btrait \w|(^| )[-+][0-9]|\bdice [0-9]", typed
    ):
        raise _refusal(phrase, "holds an option that does not apply")
    is_number = numbers.is_numeric(last.words[0]) and strays.stray_in(phrase[-2:], naming.HERO)
    if "rona" not in args and (is_number or last.bare in NAMED_RONAS):
        raise _refusal(phrase, "ends in what may be the RONA", f"{phrase[:-1].raw} vs {last.raw}")
    own = [trait.name for roller in owned.owners(context, args, "rollers") for trait in traits_of(roller)]
    names = [*own, *(one.label for one in context.campaign.creatures.values())]
    if any(f" to {typed}" in fold(name) for name in names):
        raise _refusal(phrase, "is the end of a name")
    for name in () if "trait" in args else (*own, *TRAITS):
        if typed.endswith((f" with {fold(name)}", f" using {fold(name)}")) or (
            name in own and typed.endswith(f" {fold(name)}")
        ):
            before = phrase[: -len(name.split())]
            raise _refusal(phrase, "ends in a trait", f"{before.raw} trait {name}")
    return values.name(phrase.raw)


def _of_a_roll(phrase: Phrase, *_: object) -> str:
    has_dice = any(numbers.is_numeric(word) and "d" in word.bare.rstrip("nrd") for word in phrase.words)
    if len(phrase) > 1 and phrase.words[0].quoted:
        raise Malformed(f'"{brief(phrase[1:].raw)}" is not expected after the label.')
    has_dice |= bool(re.search(r"(^| )([-+−] ?[0-9]|k[hl]?[0-9]|total [0-9])", phrase.bare))
    if numbers.is_numeric(phrase.words[0]) or has_dice or _CHANGES_DICE.match(phrase.bare):
        raise _refusal(phrase, "looks like more of the dice, which are written as in 2d12+d6-1 or 4d6kh3")
    return values.name(phrase.without(("for",)).raw)


def _of_damage(phrase: Phrase, context: Context, _: Args) -> str:
    if any(word.bare == "half" for word in phrase.words):
        raise _refusal(phrase, "holds the option half")
    return naming.new_name(phrase, context, naming.KEYWORD)


def _element(phrase: Phrase, *_: object) -> str:
    if phrase[1:].bare not in ("", "damage", "dmg"):
        raise Malformed(f'"{brief(phrase[1:].raw)}" is not expected here.')
    return phrase[:1].raw


OF_DAMAGE = Slot("LABEL", _of_damage, reach="keyword")
ELEMENT = Slot("LABEL", _element, most_words=2, starts=lambda word: word.bare in COMMON_ELEMENTS)
OF_A_CHECK = Slot("LABEL", _of_a_check, reach="keyword", read_last=True)
OF_A_ROLL = Slot("LABEL", _of_a_roll, reach="dice")
