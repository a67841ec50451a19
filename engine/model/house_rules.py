"""The numbers and tables that a campaign may change under [rules], and their defaults."""

import re

from msgspec import Struct

from engine.common.errors import BadValue
from engine.common.text import fold
from engine.dice.formulas import Formula, formula

D12 = range(1, 13)
CASTERS = ("holy man", "frenetic")
MAIMING_EFFECTS = {
    "kill": "dead",
    "maim": "a lasting maim",
    "disfigure": "a lasting maim; -2 on rolls to cast Charm spells",
    "maze": "Mazed (house rule: at RONA 6, no check at once)",
    "none": "nothing more",
}
FUMBLE_EFFECTS = {
    "self": "the attack's damage or effect lands on the attacker",
    "ally": "the same attack again, on an ally you choose",
    "break": "broken until repaired",
    "drop": "dropped until retrieved",
    "opening": "an opponent you choose attacks at once",
    "fall": "Fallen: the next turn is skipped",
    "stray": "its damage or effect, on another enemy you choose",
    "none": "nothing more",
}
TABLE_EFFECTS = {"maiming": MAIMING_EFFECTS, "fumbles": FUMBLE_EFFECTS}


class Stored(Struct, frozen=True, kw_only=True, gc=False):
    """Anything kept as a table in the campaign file. Frozen values make no cycles, so the collector can skip them."""

    extra: str = ""  # the keys that we do not know, as TOML, so that a save never drops them


class TableRow(Stored, frozen=True):
    faces: range
    text: str
    effect: str = "none"

    @property
    def span(self) -> str:
        return span_of(self.faces)


def span_of(faces: range) -> str:
    return str(faces[0]) if len(faces) == 1 else f"{faces[0]}-{faces[-1]}"


def faces_of(found: object) -> range:
    """The d12 faces that a table row covers: 4, "4-5" or [4, 5]."""
    spelled = "-".join(map(str, found)) if isinstance(found, list) else str(found)
    ends = re.fullmatch(r"\s*([0-9]{1,2})(?:\s*[-–]\s*([0-9]{1,2}))?\s*", spelled)
    if not ends or not 1 <= int(ends[1]) <= int(ends[2] or ends[1]) <= 12:
        raise BadValue(found, 'faces of a d12, such as 4 or "4-5"')
    return range(int(ends[1]), int(ends[2] or ends[1]) + 1)


def _table(*rows: tuple[str, str, str]) -> tuple[TableRow, ...]:
    return tuple(TableRow(faces_of(span), text, effect) for span, text, effect in rows)


class Rules(Stored, frozen=True, cache_hash=True):
    base_pr: int = 6
    armor_bonus: int = 2
    helm_bonus: int = 1
    shield_bonus: int = 1
    resistance_step: int = 3
    hp_dice: tuple[tuple[str, str], ...] = (("fighter", "3d12"), ("other", "2d12"))
    damage_per_level: str = "1d12"
    at_zero_hp: str = "dead"
    initiative: str = "roll"
    spell_points_per_level: int = 20
    real_dice: bool = False
    illusions: str = "direct"
    xp_per_level: int | None = None
    maiming: tuple[TableRow, ...] = _table(
        ("1", "killed outright", "kill"),
        ("2", "a hand or arm lost", "maim"),
        ("3", "a foot or leg lost", "maim"),
        ("4", "an eye lost", "maim"),
        ("5-6", "face disfigured", "disfigure"),
        ("7-8", "concussed", "maze"),
        ("9-11", "an impressive scar", "maim"),
        ("12", "flesh wound", "none"),
    )
    fumbles: tuple[TableRow, ...] = _table(
        ("1", "wounds themself", "self"),
        ("2", "attacks an ally instead", "ally"),
        ("3", "the weapon or spell breaks", "break"),
        ("4-5", "the weapon or spell is flung away", "drop"),
        ("6-7", "left open", "opening"),
        ("8-9", "falls over", "fall"),
        ("10-11", "a spectacular miss", "none"),
        ("12", "strikes another enemy in range", "stray"),
    )

    def hp_per_level(self, hero_class: str) -> Formula:
        """A monster's class is "monster"."""
        dice = dict(self.hp_dice)
        return formula(dice.get(fold(hero_class), dice["other"]))

    def spell_points(self, hero_class: str, level: int) -> int:
        return self.spell_points_per_level * level if hero_class in CASTERS else 0

    def table(self, name: str) -> tuple[TableRow, ...]:
        return self.maiming if name == "maiming" else self.fumbles


def is_house_row(table: str, row: TableRow) -> bool:
    """Whether it says anything that the game's own table does not."""
    usual = (one for one in Rules().table(table) if (one.text, one.effect) == (row.text, row.effect))
    return not any(set(row.faces) <= set(one.faces) for one in usual)
