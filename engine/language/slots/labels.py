"""Labels: free text that says what a roll is for, and must not hide an argument."""

import re

from engine.common.errors import Malformed
from engine.common.text import brief, fold
from engine.dice.rona import NAMED_RONAS
from engine.language.grammar import Args, Context, Slot
from engine.language.known import known
from engine.language.slots import naming, numbers, owned
from engine.language.words import Phrase
from engine.model.lore import COMMON_ELEMENTS, NUMBERED_NOUNS
from engine.rules.traits import traits_of
from engine.schema import values

_MORE_DICE = re.compile(
    r"^([-+−*/×0-9]|x ?[0-9]|(plus|minus|times|twice|half|drop|keep|k[hl]|reroll|(with )?(dis)?adv(antage)?)\b)"
    r"|(^| )([0-9]*d[0-9%]|[-+−] ?[0-9]|k[hl]?[0-9]|total [0-9])"
)


def _refusal(phrase: Phrase, what: str) -> Malformed:
    return Malformed(f'"{brief(phrase.raw)}" {what}. If all of it is the label, put it in double quotes.')


def _of_a_check(phrase: Phrase, context: Context, args: Args) -> str:
    if phrase.quoted:
        return values.name(phrase.text)
    typed, words, names = values.name(phrase.raw), [word.bare for word in phrase.words], known(context.campaign)
    for at, word in enumerate(words):
        following = phrase[at + 1 : at + 2]
        is_rona = bool(following) and (numbers.is_numeric(following.words[0]) or following.bare in NAMED_RONAS)
        is_trait = word == "trait" or any(names.has(phrase[at + 1 : at + end].text, "trait") for end in range(2, 6))
        if (word in context.option_words and following and (is_rona or is_trait)) or re.match(r"[-+][0-9]", word):
            raise _refusal(phrase, "holds an option")
    is_numbered = words[-2:][0] in NUMBERED_NOUNS
    if "rona" not in args and ((numbers.is_numeric(phrase.words[-1]) and not is_numbered) or words[-1] in NAMED_RONAS):
        raise _refusal(phrase, "ends in what may be the RONA")
    own = (trait.name for roller in owned.owners(context, args, "rollers") for trait in traits_of(roller))
    if "trait" not in args and any(phrase.bare.endswith(f" {fold(name)}") for name in own):
        raise _refusal(phrase, "ends in a trait")
    return typed


def _of_a_roll(phrase: Phrase, *_: object) -> str:
    if len(phrase) > 1 and phrase.words[0].quoted:
        raise Malformed(f'"{brief(phrase[1:].raw)}" is not expected after the label.')
    if _MORE_DICE.search(phrase.bare):
        raise _refusal(phrase, "looks like more of the dice, which are written as in 2d12+d6-1 or 4d6kh3")
    return values.name(phrase.without(("for",)).raw)


OF_DAMAGE = Slot("LABEL", lambda phrase, context, _: naming.new_name(phrase, context), sorts=("text",), reach="keyword")
ELEMENT = Slot(
    "LABEL",
    lambda phrase, *_: phrase.raw,
    sorts=("element",),
    starts=lambda word: word.bare in COMMON_ELEMENTS,
    most_words=1,
)
OF_A_CHECK = Slot("LABEL", _of_a_check, sorts=("text",), is_prose=True, reach="keyword", read_last=True)
OF_A_ROLL = Slot("LABEL", _of_a_roll, sorts=("text",), reach="rest")
