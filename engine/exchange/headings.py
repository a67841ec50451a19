"""Which key of [[bestiary]] a column holds, however its heading is worded."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.common.text import brief, fold, printable
from engine.schema.tables import KIND

OTHER_KEYS = "other_keys"  # those that a campaign file has, and mazectl does not know

_WORDINGS = {
    "name": "monster, monster name, creature, creature name, kind",
    "level": "lvl, lv, lev, monster level",
    "pr": "protection, protection rona, protection rating",
    "max_hp": "hit points, hit pts, max hit points, maximum hp, maximum hit points, hp max, health, hit dice",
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


def key_of(heading: str) -> str:
    """A unit in brackets, as in "HP (dice)", makes no difference. Nor does a number, as in "Weapon 2"."""
    word = _squeezed(re.sub(r"(?<=.)[(\[].*[)\]]\W*$", "", heading[:100], flags=re.DOTALL))
    unnumbered = _KEYS.get(word.rstrip("0123456789"), "")
    return _KEYS.get(word) or unnumbered * (unnumbered in ("weapons", "spells", "conditions", "notes"))


def worth(cells: Sequence[str]) -> int:
    """As a row of headings: how many keys it has, if one of them is the name."""
    keys = set(map(key_of, cells)) - {""}
    return len(keys) if "name" in keys else 0


def columns_of(cells: Sequence[str]) -> list[Column]:
    """Beside a column called Name, one called Kind or Creature is about something else."""
    has_name = "name" in map(_squeezed, cells)
    columns = []
    for place, cell in enumerate(cells, 1):
        key = key_of(cell)
        is_displaced = key == "name" and has_name and _squeezed(cell) != "name"
        columns.append(Column(brief(" ".join(cell.split()), 200) or f"column {place}", "" if is_displaced else key))
    return columns
