"""Which key of [[bestiary]] a column holds, however its heading is worded."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.common.text import brief, fold, printable
from engine.schema.entries import KIND

OTHER_KEYS = "other_keys"  # those that a campaign file has, and mazectl does not know

_WORDINGS = {
    "name": "monster name, creature name, monster, creature, names, monsters, creatures, kind",
    "level": "levels, lvl, lv, lev, monster level",
    "pr": "protection, protection rona, protection rating",
    "max_hp": "hps, hit points, hit pts, max hit points, maximum hp, maximum hit points, hp max, health, hit dice",
    "damage": "dmg, dam, damage dice",
    "resists": "resist, resistance, resistant, resistant to",
    "weak_to": "weak, weakness, vulnerable, vulnerable to, vulnerability, vulnerabilities",
    "weapons": "weapon",
    "spells": "spell, trick, spells tricks, tricks spells, spells or tricks",
    "conditions": "condition",
    "notes": "note",
    OTHER_KEYS: "",
}


class Column(NamedTuple):
    heading: str
    key: str  # none if it is unknown


def _squeezed(heading: str) -> str:
    return re.sub(r"[\W_]", "", fold(printable(heading)))


_KEYS = {_squeezed(word): field.key for field in KIND.fields for word in (field.key, *field.aliases)} | {
    _squeezed(word): key for key, words in _WORDINGS.items() for word in (key, *words.split(",")) if word
}

_NAMES = ["name", *map(_squeezed, _WORDINGS["name"].split(","))]  # the plainest first


def key_of(heading: str) -> str:
    """A unit in brackets, as in "HP (dice)", makes no difference. Nor does a number, as in "Weapon 2"."""
    word = _squeezed(re.sub(r"(?<=.)[(\[].*[)\]]\W*$", "", heading[:100], flags=re.DOTALL))
    unnumbered = _KEYS.get(word.rstrip("0123456789"), "")
    return _KEYS.get(word) or unnumbered * (unnumbered in ("weapons", "spells", "conditions", "notes"))


def worth(cells: Sequence[str]) -> int:
    """As a row of headings: how many keys it has, if one of them is the name."""
    keys = set(map(key_of, cells)) - {""}
    if len(keys) == 1 and not {"monsters", "creatures"}.isdisjoint(map(_squeezed, cells)):  # a title
        return int(any(_squeezed(cell) in _NAMES[:3] for cell in cells))
    return len(keys) if "name" in keys else 0


def counts_dice(column: Column) -> bool:
    """Under Hit Dice, 3 does not mean 3 hit points."""
    return _squeezed(column.heading) == "hitdice"


def columns_of(cells: Sequence[str]) -> list[Column]:
    """Beside a plainer heading for the name, Kind or Creature is about something else. So is Hit Dice beside HP."""
    columns = [
        Column(brief(" ".join(cell.split()), 200) or f"column {place}", key_of(cell))
        for place, cell in enumerate(cells, 1)
    ]
    words = set(map(_squeezed, cells))
    name = next((word for word in _NAMES if word in words), "")
    has_hp = any(one.key == "max_hp" and not counts_dice(one) for one in columns)

    def is_displaced(one: Column) -> bool:
        return bool(name) and _squeezed(one.heading) != name if one.key == "name" else has_hp and counts_dice(one)

    return [one._replace(key="") if is_displaced(one) else one for one in columns]
