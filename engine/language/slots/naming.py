"""New names. Any words will do, except those that look like an argument which went astray.

Double quotes keep anything, and so does a name that the campaign has already. A capital letter, or an
article before it, marks a word as part of the name: "Kind Word", "the hidden one".
"""

import re
from collections.abc import Iterator
from typing import Literal

from engine.common.errors import Malformed
from engine.common.names import FILLERS
from engine.common.text import brief, one_letter_wrong, one_slip_apart, plain_signs
from engine.language.grammar import Context, Slot, Vocabulary
from engine.language.known import known
from engine.language.slots.numbers import HP_UNITS, TURN_UNITS
from engine.language.words import IN_WORDS, SHELTERS, Phrase
from engine.model.lore import NUMBERED_NOUNS
from engine.model.state import Campaign
from engine.schema import values

# Where a number is at home: "Room 12" alone, "Ambush 2", "3 daggers" and "sword +1", or also "rope 50 ft".
Numbers = Literal["none", "place", "gear", "item"]

MOST_WORDS = 24
_UNITS = frozenset((*TURN_UNITS, *HP_UNITS, "damage", "dmg", "experience", "level", "levels", "pr", "sp", "xp"))
_DICE = re.compile(r"[+-]?[0-9]*d[0-9%]+(k[hl]?[0-9]*)?([+-].*)?|[0-9]+d")
_NUMBER = re.compile(r"[+-]?[0-9][0-9.,/-]*")
_GLUED = re.compile(r"([a-z_]{2,})[=:]?[+-]?[0-9]\S*|[0-9]+-?([a-z]+)|([a-z_]+)[=:]\S+")


class Astray(Malformed):
    """Part of a new name looks like an argument."""

    def __init__(self, name: Phrase, what: str, mended: str = "") -> None:
        cause = f'"{brief(name.raw)}" holds {what}. If all of it is the name, put it in double quotes.'
        super().__init__(cause, replacements=[mended] if mended else [])
        self.span = name.span


def slot(numbers: Numbers = "none") -> Slot:
    return Slot(
        "NAME",
        lambda phrase, context, _: new_name(phrase, context, numbers),
        sorts=("text",),
        most_words=MOST_WORDS,
        is_new=True,
    )


def new_name(phrase: Phrase, context: Context, numbers: Numbers = "none") -> str:
    name = values.name(phrase.text)
    if not phrase.quoted and (stray := next(strays(phrase, context, numbers), None)):
        refuse_unless_known(phrase, context, *stray)
    return name


def refuse_unless_known(phrase: Phrase, context: Context, what: str, mended: str = "") -> None:
    if not (phrase.quoted or known(context.campaign).has(phrase.text)):
        raise Astray(phrase, what, mended)


def by_itself(option_words: frozenset[str] = frozenset()) -> Context:
    """For judging a name apart from any campaign."""
    return Context(Campaign(""), option_words=option_words, vocabulary=Vocabulary(option_words))


def is_thousands_comma(phrase: Phrase, at: int) -> bool:
    return at > 0 and bool(re.fullmatch(r"[0-9]{1,3},[0-9]{3}", phrase[at - 1 : at + 2].raw))


def strays(phrase: Phrase, context: Context, numbers: Numbers) -> Iterator[tuple[str, str]]:
    """What each is and, for a slip, the name with that mended."""
    if len(phrase) > MOST_WORDS:
        yield "too many words", ""
    words = [plain_signs(word.bare).strip("()[]!?.:").removeprefix("--") for word in phrase.words]
    if re.match(r"[+=-]\s*[^\W\d]", phrase.raw):
        yield f"a loose {phrase.raw[0]}", ""
    for at, typed in enumerate(phrase.words):
        if typed.quoted:
            yield "quotes", ""
        elif typed.text.endswith((",", ";")) and not is_thousands_comma(phrase, at):
            yield "a list", ""
        elif what := _amount(phrase, words, at, context, numbers):
            yield what, ""
        elif option := _option(phrase, words, at, context):
            is_whole = option.startswith(words[at]) and option[len(words[at]) :][:1] in ("", "_")
            what = f"the option word {option}" if is_whole else f"{typed.text}, which looks like a slip for {option}"
            yield what, phrase.raw.replace(typed.text, option) * (typed.bare != option)
    if len(words) > 1 and (loose := _loose_end(phrase, context)):
        yield f"a loose {loose}", ""


def _loose_end(phrase: Phrase, context: Context) -> str:
    """A first or last word that belongs with what is beside the name."""
    first, last = phrase.words[0], phrase.words[-1].text
    follows_a_number = phrase.line[: first.start].rstrip()[-1:].isdigit()
    if first.text in ("to", "named", "called") or (first.text in _UNITS and follows_a_number):
        return first.text
    takes_a_number = _is_or_is_near_an_option(last, context) and bool(_NUMBER.match(phrase.following.raw))
    return last * (last in FILLERS or last in ("each", "apiece") or takes_a_number)


def _amount(phrase: Phrase, words: list[str], at: int, context: Context, numbers: Numbers) -> str:
    before, word, after = ["", *words, ""][at : at + 3]
    if _DICE.fullmatch(word):
        return "dice"
    if (glued := _GLUED.fullmatch(word)) and (glued[1] or glued[2] or glued[3]) in context.vocabulary.every | _UNITS:
        return f"the option {word}"
    if after in _UNITS and (_NUMBER.fullmatch(word) or word in IN_WORDS or (before, word) == ("for", "a")):
        return f"a number with a unit, {phrase[at : at + 2].raw}"
    if not _NUMBER.fullmatch(word) or before in NUMBERED_NOUNS:
        return ""
    if numbers == "place" and (not at or phrase.words[at - 1].is_titled):
        return ""
    if before not in (*FILLERS, ",") and _is_or_is_near_an_option(before, context):
        return f"the option {phrase[at - 1 : at + 1].raw}"
    is_a_bonus = word[0] in "+-" and (at or not after.endswith(("s", "gold")))  # "+5 gems" may mean five more
    is_a_count = word[0] not in "+-" and after and not at
    is_a_second_count = _NUMBER.fullmatch(words[0]) and before not in (*SHELTERS, ",")
    is_a_measure = word[0] not in "+-" and (after or "(" in phrase.words[at].text) and not is_a_second_count
    at_home = {"none": False, "place": True, "gear": is_a_bonus or is_a_count}
    return "" if at_home.get(numbers, is_a_bonus or is_a_count or is_a_measure) else f"the number {word}"


def _option(phrase: Phrase, words: list[str], at: int, context: Context) -> str:
    """The option word that this one is, or is a slip for."""
    word, after = [*words, ""][at : at + 2]
    if not at or phrase.shelters(at) or phrase.words[at].is_titled:
        return ""
    if word in FILLERS:  # "hole in the wall" is prose, and in "Will with Wisp with 2 rats" the option comes later
        is_prose = after in SHELTERS and phrase.words[at + 1].text.islower()
        return word * (word in context.option_words and not is_prose and phrase.following.bare != word)
    vocabulary = context.vocabulary
    options = context.option_words | vocabulary.of_secrecy | (vocabulary.before_a_word if after else frozenset())
    if not after and phrase.words[at - 1].is_titled:  # "Wasp poison": a name with capitals has ended
        begun = (
            one for one in sorted(options | vocabulary.flags) if one == word or (len(word) > 4 and one.startswith(word))
        )
        if option := next(begun, ""):
            return option
    return next((one for one in (word, f"{word}_{after}") if one in options), "") or _slip_for(word, options)


def _is_or_is_near_an_option(word: str, context: Context) -> bool:
    return word in context.vocabulary.every or bool(_slip_for(word, context.vocabulary.every))


def _slip_for(typed: str, options: frozenset[str]) -> str:
    """A short word has too many neighbours, and a word with another ending is another word."""
    alike = (one for one in options if one[0] == typed[:1] and not (typed.startswith(one) or one.startswith(typed)))
    for option in sorted(alike):
        is_long = len(option) > 4
        if (one_slip_apart(typed, option) and (is_long or len(typed) == len(option) == 4)) or (
            len(option) > 5 and one_letter_wrong(typed, option)
        ):
            return option
    return ""
