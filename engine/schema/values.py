"""Readers for single values. Each forgives how people write things, at the prompt and in files."""

import re
from collections.abc import Callable, Mapping

from engine.common import limits
from engine.common.errors import BadValue
from engine.common.text import fold, listed, plain_signs, printable, printable_lines
from engine.dice.formulas import formula
from engine.dice.rona import NAMED_RONAS
from engine.model.lore import is_the_games, usual_spelling
from engine.schema import lists

_WHOLE_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,18}|[0-9]{1,3}(?:,[0-9]{3}){1,5})")
_FLAGS = {"yes": True, "true": True, "on": True, "y": True, "1": True}
_FLAGS |= {"no": False, "false": False, "off": False, "n": False, "0": False}


def whole(least: int, most: int, words: Mapping[str, int] | None = None) -> Callable[[object], int]:
    named = words or {}
    expected = listed([*named, f"a whole number from {least:,} to {most:,}"], "or")

    def read(found: object) -> int:
        value = found
        if isinstance(found, str):
            spelled = plain_signs(fold(found))
            value = int(spelled.replace(",", "")) if _WHOLE_NUMBER.fullmatch(spelled) else named.get(spelled)
        elif isinstance(found, float) and found.is_integer():
            value = int(found)
        if type(value) is not int or not least <= value <= most:
            raise BadValue(found, expected)
        return value

    return read


def one_of(*words: str, **synonyms: str) -> Callable[[object], str]:
    meanings = {word: word for word in words} | synonyms

    def read(found: object) -> str:
        if not isinstance(found, str) or fold(found) not in meanings:
            raise BadValue(found, listed(words or synonyms, "or", most=30))
        return meanings[fold(found)]

    return read


counter = whole(0, 10**15)
points = whole(0, limits.NUMBER)
positive = whole(1, limits.NUMBER)
level = whole(1, limits.LEVEL)
head_count = whole(1, limits.COMBATANTS)
shift = whole(-limits.RONA, limits.RONA)
rona = whole(-limits.RONA, limits.RONA, NAMED_RONAS)


def gold(found: object) -> int:
    return points(re.sub(r"(?i)(?<=[0-9]) ?(gold|gp)$", "", found) if isinstance(found, str) else found)


def flag(found: object) -> bool:
    spelled = fold(str(found)) if isinstance(found, str | int) else ""
    if spelled not in _FLAGS:
        raise BadValue(found, "true, false, yes or no")
    return _FLAGS[spelled]


def text(found: object) -> str:
    """Prose. A list of strings is taken as its lines."""
    if isinstance(found, list) and all(isinstance(line, str) for line in found):
        found = "\n".join(found)
    if not isinstance(found, str):
        raise BadValue(found, "text in quotes")
    return printable_lines(found).strip()


def word(found: object) -> str:
    """A short label, which may be empty."""
    if type(found) not in (str, int):
        raise BadValue(found, "a name in quotes")
    cleaned = printable(str(found)).strip()
    if len(cleaned) > limits.NAME_LENGTH:
        raise BadValue(found, f"a name of at most {limits.NAME_LENGTH} characters")
    return cleaned


def name(found: object) -> str:
    cleaned = word(found)
    if not fold(cleaned):
        raise BadValue(found, "a name")
    return cleaned


def names(found: object) -> tuple[str, ...]:
    """A list of names, or one string of them."""
    if isinstance(found, str):
        found = lists.names(found)
    if not isinstance(found, list):
        raise BadValue(found, "a list of names")
    return tuple(map(name, found))


def amount(found: object) -> str:
    """A number or dice, in its tidiest spelling."""
    if isinstance(found, float) and found.is_integer():
        found = int(found)
    if type(found) not in (str, int):
        raise BadValue(found, 'a number or dice such as "2d12+3"')
    return str(formula(str(found)))


def amount_or_blank(found: object) -> str:
    return "" if found == "" else amount(found)


def how_many(found: object) -> int | str:
    """Of monsters: a number, or dice to roll for one."""
    if "d" not in str(found).lower():
        return head_count(found)
    if formula(spelled := amount(found)).span[-1] > limits.COMBATANTS:
        raise BadValue(found, f"dice that cannot give more than {limits.COMBATANTS:,}")
    return spelled


def hit_points(found: object) -> str:
    spelled = amount_or_blank(found)
    if spelled == "0":
        raise BadValue(found, "at least 1 hit point, or dice")
    return spelled


def keyword(found: object) -> str:
    """A full stop after one of the game's words is no part of it."""
    bare = usual_spelling((typed := word(found)).removesuffix("."))
    return bare if is_the_games(bare) else typed


def keywords(found: object) -> tuple[str, ...]:
    return tuple(map(usual_spelling, names(lists.words(found) if isinstance(found, str) else found)))


def ids(found: object) -> tuple[int, ...]:
    if not isinstance(found, list):
        raise BadValue(found, "a list of ids")
    return tuple(map(counter, found))
