"""A list as people write one: at the prompt, in a spreadsheet's cell, or as one string in the campaign file."""

import re
from collections.abc import Callable

from engine.common.text import fold, plain_signs, singulars
from engine.model import lore

# A comma in brackets parts nothing, and nor does the one in "1,000 gold".
_BETWEEN = re.compile(r"(?:[;\n，、]|(?<![0-9]),|,(?![0-9]{3}(?![0-9d])))(?![^(\[]{0,80}[)\]])")
_JOINING = re.compile(r"((?: (?:and|or|&|\+) |[/|])(?![^(\[]{0,80}[)\]]))", re.IGNORECASE)
_OPENING = re.compile(r"^(?:(?:and|or|&|[-*•]) +)+", re.IGNORECASE)  # as in "a, b, and c", or a line of a bulleted list
_NOTHING = ("", "none", "nothing", "n/a")

DICE = r"[0-9]*d[0-9]+(?: ?[+-] ?(?:[0-9]*d)?[0-9]+)*"
DIE = re.compile(r"(?<!\w)[0-9]*d[0-9]+(?!\w)", re.IGNORECASE)
_DAMAGE = rf"(?P<damage>{DICE})(?: damage| dmg)?"
_WITH_DAMAGE = (  # not compiled, since few launches need them
    rf"(?i)(?P<name>.{{1,200}}?)(?: ?[-:=])?(?: ?[(\[]| ){_DAMAGE}[)\]]?",
    rf"(?i){_DAMAGE}(?: ?[-:=])? (\()?(?P<name>[^\W\d].{{0,200}}?)(?(2)\))",
)
_WITH_CHOICE = rf"(?i)(?P<name>{lore.WEAPON_SKILL}|{lore.SPELLCRAFT})(?: for | with |: ?| - | ?\()(?P<for>.+?)\)?"


def is_nothing(text: str) -> bool:
    return fold(text).strip("-–—−.") in _NOTHING


def names(text: str, stands_alone: Callable[[str], bool] = lambda _: False) -> list[str]:
    """Commas, semicolons and line breaks part names. So does "and", beside one that `stands_alone`.

    Sleep and Web are two, and a ball and chain is one.
    """
    if is_nothing(text):
        return []
    parts = [_OPENING.sub("", part.strip()) for part in _BETWEEN.split(text.strip().removesuffix("."))]
    return [name for part in parts for name in _apart(part, stands_alone) if name]


def words(text: str) -> list[str]:
    """What is resisted, or a weakness. Any "and" parts these, and so does a space, as in "bow fire"."""
    return [word for name in names(text, lambda _: True) for word in (name.split() if _is_a_run(name) else [name])]


def _apart(text: str, stands_alone: Callable[[str], bool]) -> list[str]:
    first, *rest = _JOINING.split(text)
    found, last = [[first]], first
    for joiner, part in zip(rest[::2], rest[1::2], strict=True):
        if stands_alone(last.strip()) or stands_alone(part.strip()):
            found.append([part])
        else:
            found[-1] += (joiner, part)
        last = part
    return ["".join(pieces).strip() for pieces in found]


def _is_a_run(text: str) -> bool:
    """Of the game's own words, but for one weapon, such as "fire sword"."""
    each = fold(text).split()
    is_one_weapon = len(each) == 2 and each[0] in lore.COMMON_ELEMENTS and each[1] not in lore.COMMON_ELEMENTS
    return not is_one_weapon and all(singulars(one) & lore.RESISTIBLE for one in each)


def armed(name: str) -> str | dict[str, str]:
    """The entry for "claws (2d6)" or "2d6 claws"."""
    for pattern in _WITH_DAMAGE if DIE.search(name) else ():
        if (found := re.fullmatch(pattern, plain_signs(name))) and not DIE.search(found["name"]):
            return {"name": found["name"], "damage": found["damage"]}
    return name


def chosen(name: str) -> str | dict[str, str]:
    """The entry for "Weapon skill (axe)"."""
    return found.groupdict() if (found := re.fullmatch(_WITH_CHOICE, name)) else name
