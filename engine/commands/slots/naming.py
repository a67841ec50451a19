"""New names. Any words will do, except those that look like an argument which went astray.

Double quotes keep anything, and so does a name that the campaign has already. A capital letter or an
article before it marks a word as part of the name, as in "Kind Word" and "the hidden one".
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.commands.grammar import Context, Slot
from engine.commands.slots.numbers import HP_UNITS, IN_WORDS, TURN_UNITS
from engine.commands.words import ARTICLES, Phrase, Word
from engine.common.errors import Malformed
from engine.common.text import brief, fold, one_letter_wrong, one_slip_apart, plain_signs
from engine.dice.rona import NAMED_RONAS, OUTCOMES
from engine.model.lore import COMMON_CONDITIONS
from engine.model.state import SHELVES, Campaign
from engine.schema import values


class Sort(NamedTuple):
    """A sort of thing that is given a name."""

    noun: str
    options: tuple[str, ...] = ()  # the option words of its own commands
    flags: tuple[str, ...] = ()  # those of them that take no value
    is_gear: bool = False  # it may be "3 daggers" or "sword +1"
    has_measures: bool = False  # it may be "rope, 50 ft" or "a bag of 20 gems"
    is_numbered: bool = False  # any word may have a number after it
    ordinary_options: tuple[
        str, ...
    ] = ()  # option words that a name may well start or end with, as "treasure room" does


_GEAR_OPTIONS = ("kind", "damage", "element", "trait", "level", "cost", "mazes", "rona", "tags")
HERO = Sort("hero", ("level", "hp", "class", "trait"))
CLASS = Sort("class", HERO.options, ("hidden", "secret"))
KIND = Sort("monster", ("level", "pr", "hp", "damage", "named", "resists", "weak_to"), ("hidden",))
ENCOUNTER = Sort("encounter", is_numbered=True)
ROOM = Sort("room", ("xp", "read_aloud"), is_numbered=True, ordinary_options=("with", "text", "treasure", "quest"))
CHALLENGE = Sort("challenge", ("rona", "trait", "vs"), ordinary_options=("in", *OUTCOMES))
CONDITION = Sort("condition", ("turns", "rounds", "until", "trait", "pr"), ("secret", "hidden", "skips"))
KEYWORD = Sort("word", _GEAR_OPTIONS, ("poisoned", "heals"))
FILE = Sort("file", is_numbered=True)
ON_SHELF = {
    "weapons": Sort("weapon", _GEAR_OPTIONS, ("poisoned",), is_gear=True),
    "spells": Sort("spell", _GEAR_OPTIONS, ("poisoned", "heals", "harmless", "skips")),
    "traits": Sort("trait", _GEAR_OPTIONS),
    "items": Sort("item", _GEAR_OPTIONS, is_gear=True, has_measures=True),
}

# The option words of any command, by what follows them.
_BEFORE_A_NUMBER = {
    "level",
    "lvl",
    "lv",
    "pr",
    "p.r",
    "hp",
    "sp",
    "max_hp",
    "max_sp",
    "damage",
    "dmg",
    "cost",
    "points",
}
_BEFORE_A_NUMBER |= {
    "rona",
    "vs",
    "dc",
    "mazes",
    "init",
    "count",
    "xp",
    "burns",
    "heal",
    "heals",
    "dice",
    "total",
    *TURN_UNITS,
}
_BEFORE_A_WORD = {
    "trait",
    "traits",
    "until",
    "till",
    "element",
    "resists",
    "weak_to",
    "named",
    "called",
    "kind",
    "tags",
}
_BEFORE_A_WORD |= {
    "rona",
    "notes",
    "weapons",
    "spells",
    "tricks",
    "class",
    "surprised",
    "immune",
    "resisted_by",
    "condition",
    "needs",
}
_NEEDS_MORE = {"until", "till", "named", "called", "resists", "weak", "weak_to", "rona"}
_ALONE = {"hidden", "secret", "secretly"}

_GAME_UNITS = {*TURN_UNITS, *HP_UNITS, "r", "t", "sp", "pr", "damage", "dmg", "level", "levels"}
_TIMES = {*TURN_UNITS, "minute", "minutes", "hour", "hours", "day", "days", "night", "fight", "battle", "combat"}
_NUMBERED = {"room", "hall", "floor", "cell", "door", "gate", "vault", "tower", "area", "sector", "ward", "wave", "no"}
_NUMBERED |= {"number", "mark", "mk", "type", "model", "unit", "agent", "subject", "experiment", "prisoner", "guard"}
_NUMBERED |= {"catch", "formula", "key", "page", "part", "volume", "chapter", "act", "rank", "tier", "stage", "phase"}
_SHELTERS = {*ARTICLES, "of", "his", "her", "their", "my", "your", "no", "one"}
_LOOSE_ENDS = {*ARTICLES, "and", "with", "for", "to", "vs"}
# Real words that are one letter from an option word.
_INNOCENT = {"poison", "poisoner", "secrete", "damaged", "heal", "leash", "name", "note", "tones", "stone", "strait"}
_INNOCENT |= {
    "kin",
    "whit",
    "wit",
    "witch",
    "width",
    "stag",
    "iron",
    "roan",
    "elements",
    "secrets",
    "trails",
    "sisters",
}
_INNOCENT |= {
    "ridden",
    "bidden",
    "midden",
    "spell",
    "weapon",
    "trick",
    "maze",
    "amazes",
    "coast",
    "cot",
    "still",
    "ill",
}

_DICE = re.compile(r"[+-]?[0-9]*d[0-9%]+(k[hl]?[0-9]*)?([+-].*)?|[0-9]+d")
_NUMBER = re.compile(r"[+-]?[0-9][0-9.,/-]*")
_GLUED = re.compile(r"([a-z_]+)[=:]?[+-]?[0-9]\S*|[0-9]+-?([a-z]+)|([a-z_]+)[=:]\S+")


class Astray(Malformed):
    """Part of a new name looks like an argument."""

    def __init__(self, name: Phrase, what: str) -> None:
        cause = f'"{brief(name.raw)}" holds {what}. If all of it is the name, put it in double quotes.'
        slip = re.fullmatch(r"(\S+), which looks like a slip for (\S+)", what)
        super().__init__(cause, replacements=[name.raw.replace(slip[1], slip[2])] if slip else [])
        self.span = name.span


def new_name(phrase: Phrase, context: Context, sort: Sort) -> str:
    name = values.name(phrase.text)
    if not phrase.quoted and (what := stray_in(phrase, sort)):
        refuse_unless_known(phrase, context, what)
    return name


def refuse_unless_known(phrase: Phrase, context: Context, what: str) -> None:
    if not phrase.quoted and fold(phrase.text) not in map(fold, _names_in(context.campaign)):
        raise Astray(phrase, what)


def slot(sort: Sort, label: str = "NAME") -> Slot:
    return Slot(label, lambda phrase, context, _: new_name(phrase, context, sort), is_new_name=True)


def stray_in(phrase: Phrase, sort: Sort) -> str:
    """What there is in these words that looks like an argument, if anything."""
    if len(phrase) > 40:
        return "too many words"
    words = [_core(word) for word in phrase.words]
    for at, word in enumerate(phrase.words):
        if word.quoted:
            continue
        if word.text.endswith((",", ";")) and not is_thousands_comma(phrase, at):
            return "a list"
        if what := _stray_number(phrase, words, at, sort) or _stray_word(phrase, words, at, sort):
            return what
    last, following = phrase.words[-1].text, phrase.following.raw
    # A class of any words follows a hero's name, and would take the value.
    needs_more = _BEFORE_A_WORD | {"weak"} if sort is HERO else _NEEDS_MORE
    takes_a_number = last in _BEFORE_A_NUMBER or (
        last.islower() and any(_is_slip(last, one) for one in _BEFORE_A_NUMBER)
    )
    cut_short = re.match(r"[-+]?[0-9]", following) if takes_a_number else following and last in needs_more
    if len(words) > 1 and (cut_short or phrase.words[-1].text in _LOOSE_ENDS):
        return f"a loose {words[-1]}"
    return f"a loose {phrase.raw[0]}" if re.match(r"[+=-]\s*[^\W\d]", phrase.raw) else ""


def is_thousands_comma(phrase: Phrase, at: int) -> bool:
    return at > 0 and bool(re.fullmatch(r"[0-9]{1,3},[0-9]{3}", phrase[at - 1 : at + 2].raw))


def _core(word: Word) -> str:
    return plain_signs(word.bare).strip("()[]!?.:").removeprefix("--")


def _stray_number(phrase: Phrase, words: list[str], at: int, sort: Sort) -> str:
    word, typed = words[at], phrase.words[at]
    before, after = words[at - 1] if at else "", "".join(words[at + 1 : at + 2])
    if _DICE.fullmatch(word):
        return "dice"
    if glued := _GLUED.fullmatch(word):
        letters = glued[1] or glued[2] or glued[3]
        if glued[1] and len(letters) == 1 and not at:  # T1, R2D2
            return ""
        is_argument = letters in _BEFORE_A_NUMBER | _BEFORE_A_WORD | _ALONE | _GAME_UNITS or (at and letters == "l")
        return f"the option {typed.text}" * bool(is_argument or (letters == "x" and not sort.is_gear))
    counts = word in IN_WORDS or word in ("next", "this") or (word in ARTICLES and before == "for")
    if counts and after in _TIMES and not phrase.words[at + 1].is_titled:
        return "a length of time" * (sort is CONDITION or after in TURN_UNITS)
    if not _NUMBER.fullmatch(word):
        return ""
    if after in _GAME_UNITS or (after in _TIMES and not sort.has_measures and not phrase.words[at + 1].is_titled):
        return f"a number with a unit, {phrase[at : at + 2].raw}"
    if before in _NUMBERED or (sort.is_numbered and (not at or phrase.words[at - 1].is_titled)):
        return ""
    if before in _BEFORE_A_NUMBER or any(len(one) > 3 and _is_slip(before, one) for one in _BEFORE_A_NUMBER):
        return f"the option {phrase[at - 1 : at + 1].raw}"
    if sort.is_numbered or (sort.is_gear and (word[0] in "+-" or (after and not at))):
        return ""
    if sort.has_measures and (after or typed.text.startswith("(")):
        return ""
    return f"the number {typed.text}"


def _stray_word(phrase: Phrase, words: list[str], at: int, sort: Sort) -> str:
    word, typed, is_last = words[at], phrase.words[at], at == len(words) - 1
    if word == "weak" and words[at + 1 : at + 2] == ["to"]:
        word = "weak_to"
    if at and words[at - 1] in _SHELTERS:
        return ""
    if typed.is_titled:  # but "Cursed Hidden" is no name
        follows_a_state = at and is_last and (words[at - 1] in COMMON_CONDITIONS or words[at - 1].endswith("ed"))
        if not (follows_a_state and any(word == one or _is_slip(word, one) for one in sort.flags)):
            return ""
    if word in sort.options or (word in sort.flags and (len(words) > 1 or sort is not CONDITION)):
        return f"the option word {word}"
    if not at and not (sort is CLASS and len(words) > 1):
        return ""
    takes_a_value = _BEFORE_A_WORD | ({"mazes", "vs", "pr"} if words[-1] in NAMED_RONAS else set())
    options = {*sort.flags, *_ALONE, *(() if is_last else takes_a_value)}
    is_prose = word == "in" and not is_last and words[at + 1] in _SHELTERS  # "hole in the wall"
    is_followed_by_the_option = word == "with" and phrase.following[:1].bare == "with"
    if not (is_last or is_prose or is_followed_by_the_option):
        options.update(sort.ordinary_options)
    if word == "poison" and is_last and sort in (KEYWORD, ON_SHELF["weapons"]):
        return "poison, which looks like a slip for poisoned"
    if word in options:
        return f"the option word {word}"
    slips = (one for one in sorted({*options, *sort.options, "with"}) if _is_slip(word, one))
    return next((f"{typed.text}, which looks like a slip for {one}" for one in slips if one not in TURN_UNITS), "")


def _is_slip(typed: str, option: str) -> bool:
    if typed in _INNOCENT or len(typed) < 3 or len(option) < 4:
        return False
    one_wrong = len(option) > 5 and one_letter_wrong(typed, option)
    return one_wrong or (typed[0] == option[0] and one_slip_apart(typed, option))


def _names_in(campaign: Campaign) -> Iterator[str]:
    for creature in campaign.creatures.values():
        yield from (creature.name, creature.kind, creature.hero_class, *creature.resists, *creature.weak_to)
        yield from (name for one in creature.conditions for name in (one.name, one.trait))
        for asset in (one for shelf in SHELVES for one in creature.shelf(shelf)):
            yield from (asset.name, asset.kind, asset.element, asset.trait, asset.chosen)
    for kind in campaign.bestiary:
        yield from (kind.name, *kind.resists, *kind.weak_to, *(one.name for one in kind.weapons + kind.spells))
    for encounter in campaign.encounters:
        yield from (encounter.name, *(name for squad in encounter.monsters for name in (squad.kind, squad.name)))
