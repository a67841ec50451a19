"""The tables of format 1. A key may be added; none may be renamed, removed or given a new meaning."""

import re
from typing import Any

from engine.common import limits
from engine.common.errors import BadValue, Malformed
from engine.common.text import brief, fold, listed
from engine.dice.formulas import formula
from engine.model.house_rules import CASTERS, D12, FUMBLE_EFFECTS, MAIMING_EFFECTS, Rules, TableRow, faces_of, span_of
from engine.model.lore import worn_piece
from engine.model.state import (
    FLED,
    SURRENDERED,
    Aim,
    AnyRow,
    Blow,
    Creature,
    Delay,
    Fight,
    Gear,
    Kind,
    Maim,
    Question,
    Seat,
    Squad,
)
from engine.schema import gear, values
from engine.schema.fields import Data, Field, Problems, Schema, plain_key
from engine.schema.gear import CONDITION, GEAR, less_known_effects, unclocked, with_known_effects
from engine.schema.values import counter, ids, keywords


def hero_class(found: object) -> str:
    spelled = values.keyword(found)
    return "holy man" if plain_key(spelled) in ("holy_man", "holyman") else spelled


def per_level(found: object) -> str:
    """Dice that stay within the limits at the highest level."""
    at_the_top = formula(spelled := values.amount(found)).times(limits.LEVEL)
    dice, most = at_the_top.dice, at_the_top.average * 2
    if dice > limits.DICE or len(at_the_top.terms) >= limits.TERMS or max(most, -at_the_top.bonus) > limits.NUMBER:
        raise BadValue(found, f"at most {limits.DICE // limits.LEVEL} dice a level, and a modest total")
    return spelled


def hp_dice(found: object) -> tuple[tuple[str, str], ...]:
    """Dice by class, or one formula for everyone."""
    if not isinstance(found, dict):
        return tuple((name, per_level(found)) for name, _ in Rules().hp_dice)
    given = {fold(hero_class(values.name(name))): per_level(dice) for name, dice in found.items()}
    return tuple((dict(Rules().hp_dice) | given).items())


def whole_table(rows: tuple[AnyRow, ...]) -> tuple[AnyRow, ...]:
    faults = []
    for at, row in enumerate(rows, 1):
        for earlier_at, earlier in enumerate(rows[: min(at - 1, 12)], 1):
            if set(row.faces) & set(earlier.faces):
                faults.append(
                    f"row {at} ({span_of(row.faces)}) overlapping row {earlier_at} ({span_of(earlier.faces)})"
                )
    if gaps := [face for face in D12 if not any(face in row.faces for row in rows)]:
        below = [at for at, row in enumerate(rows, 1) if row.faces.stop == gaps[0]]
        after = f" after row {below[0]}" if below else ""
        faults.append(f"a gap{after}, with no row for {listed(map(str, gaps), 'or', 12)}")
    if faults:
        raise Malformed(f"Found {listed(faults)}; expected each face from 1 to 12 in exactly one row.")
    return rows


def _span(faces: range) -> int | str:
    return faces[0] if len(faces) == 1 else span_of(faces)


RANGE = Field("range", faces_of, "faces", aliases=("roll", "faces"), write=_span)


def _rows(effects: dict[str, str]) -> Schema[TableRow]:
    return Schema(
        TableRow,
        RANGE,
        Field("text", values.name),
        Field("effect", values.one_of(*effects), always=True),
    )


RULES = Schema(
    Rules,
    Field("base_pr", values.rona),
    Field("armor_bonus", values.shift, aliases=("armour_bonus",)),
    Field("helm_bonus", values.shift, aliases=("helmet_bonus",)),
    Field("shield_bonus", values.shift),
    Field("resistance_step", values.shift),
    Field("hp_dice", hp_dice, write=dict),
    Field("damage_per_level", per_level),
    Field("at_zero_hp", values.one_of("dead", "down")),
    Field("initiative", values.one_of("roll", "seats")),
    Field("spell_points_per_level", values.whole(0, 10_000)),
    Field("real_dice", values.flag),
    Field("illusions", values.one_of("direct", "aimed"), added=True),
    Field("xp_per_level", values.positive, added=True),
    Field("maiming", whole_table, many=_rows(MAIMING_EFFECTS)),
    Field("fumbles", whole_table, many=_rows(FUMBLE_EFFECTS)),
)


def _finish_maim(found: Data, _where: str, _reading: Problems) -> None:
    if fold(found["name"]) == "face disfigured":
        found["disfiguring"] = True


MAIM = Schema(Maim, Field("name", values.name), Field("disfiguring", values.flag), shorthand=True, finish=_finish_maim)

_NAME, _LEVEL, _NOTES = Field("name", values.name), Field("level", values.level), Field("notes", values.text)
_ALLY = Field("ally", values.flag, added=True)
OUT = Field("out", values.one_of(FLED, SURRENDERED), added=True)
_ARMS = (
    Field("damage", values.amount_or_blank),
    Field("resists", keywords, aliases=("resistances",)),
    Field("weak_to", keywords, aliases=("weaknesses",)),
    Field("weapons", many=GEAR, worded=gear.arms),
    Field(
        "spells",
        lambda spells: tuple(map(with_known_effects, spells)),
        aliases=("tricks",),
        write=lambda spells: list(map(less_known_effects, spells)),
        many=GEAR,
        worded=gear.arms,
    ),
)
_NUMBERS = (
    _LEVEL,
    Field("max_hp", values.positive, always=True),
    Field("hp", values.points, always=True),
    Field("max_sp", values.points),
    Field("sp", values.points),
    Field("pr", values.rona),
)
_BELONGINGS = (
    *_ARMS,
    Field("items", many=GEAR, worded=gear.named),
    Field("conditions", many=CONDITION, worded=gear.named),
    Field("maims", many=MAIM),
    Field("dead", values.flag),
    _NOTES,
)


def _finish_creature(found: Data, where: str, reading: Problems) -> None:
    rules, level = reading.rules, found.get("level", 1)
    calling = "monster" if found.get("kind") else found.get("hero_class", "")
    usual = {"hp": rules.hp_per_level(calling).times(level).average, "sp": rules.spell_points(calling, level)}
    lone = {"hp": found.get("hp") or max(1, usual["hp"]), "sp": max(found.get("sp", 0), usual["sp"])}
    if found.get("dead"):
        found.setdefault("hp", 0)
    for pool in ("hp", "sp"):
        most = found.setdefault(f"max_{pool}", lone[pool])
        found.setdefault(pool, most)
        if found[pool] > most:
            reading.error(f"{where}, {pool}", BadValue(found[pool], f"at most max_{pool}, which is {most}"))
    if found.get("dead") and found["hp"]:
        reading.error(f"{where}, hp", BadValue(found["hp"], "0, since dead is true; to revive, remove dead"))
    if found.get("side") == "monsters":
        found["dead"] = found["hp"] == 0
    found.setdefault("dead", found["hp"] == 0 and rules.at_zero_hp == "dead")
    if found.get("kind"):
        found.setdefault("pr", 6)


def _only_worn(item: Gear) -> str:
    """Which of armor, helm and shield it is, if it says no more than that."""
    name = fold(item.name).removeprefix("a ")
    return worn_piece(name) if " " not in name and item == Gear(item.name) else ""


def _finish_hero(found: Data, where: str, reading: Problems) -> None:
    """Armor among a hero's items is worn, as it is when given. If its own key says yes or no, it is a spare."""
    _finish_creature(found, where, reading)
    carried = []
    for item in () if found.get("kind") else found.pop("items", ()):
        if (piece := _only_worn(item)) and piece not in found:
            found[piece] = True
        else:
            carried.append(item)
    found.setdefault("items", tuple(carried))
    reading.warnings += (
        f'{where}: "{brief(item.name)}" is carried, and adds no P.R. To wear it, write {piece} = true; if not, false.'
        for item in carried
        if (piece := worn_piece(item.name)) and piece not in found
    )


def _finish_monster(found: Data, where: str, reading: Problems) -> None:
    found.update(side="monsters", kind=found.get("kind") or found["name"])
    _finish_creature(found, where, reading)


def _finish_survivor(found: Data, where: str, reading: Problems) -> None:
    """Ids mean nothing outside a fight, so a condition cannot wait for another's turn."""
    _finish_monster(found, where, reading)
    found["conditions"] = unclocked(found.get("conditions", ()))


class _CreatureTable(Schema[Creature]):
    def write(self, value: Creature) -> Data:
        """Also pins what a reader would otherwise work out from the rules, which may change."""
        data = super().write(value)
        if value.max_sp or value.hero_class in CASTERS:
            data |= {"max_sp": value.max_sp, "sp": value.sp}
        if value.is_hero:
            data |= {piece: getattr(value, piece) for item in value.items if (piece := worn_piece(item.name))}
        return data | {"dead": value.dead} if value.hp == 0 else data


HERO = _CreatureTable(
    Creature,
    _NAME,
    Field("class", hero_class, "hero_class"),
    Field("creature", values.word, "kind"),
    *_NUMBERS,
    Field("armor", values.flag, aliases=("armour",)),
    Field("helm", values.flag, aliases=("helmet",)),
    Field("shield", values.flag),
    Field("traits", many=GEAR, worded=gear.traits),
    *_BELONGINGS,
    Field("benched", values.flag),
    Field("xp", values.points, added=True),
    Field("xp_since", values.level, added=True),
    Field("pr_bonus", values.shift, added=True),
    finish=_finish_hero,
)
SURVIVOR = _CreatureTable(
    Creature,
    _NAME,
    Field("kind", values.word),
    *_NUMBERS,
    *_BELONGINGS,
    # What it came by in the party, if it was sent back:
    Field("traits", many=GEAR, worded=gear.traits, added=True),
    Field("xp", values.points, added=True),
    Field("pr_bonus", values.shift, added=True),
    Field("id", counter, added=True),
    finish=_finish_survivor,
)


def _monster_number(found: object) -> str:
    if not re.fullmatch(r"h?[1-9][0-9]{0,8}", str(found)):
        raise BadValue(found, 'a monster\'s number, such as 3 or "h1"')
    return str(found)


MONSTER = _CreatureTable(
    Creature,
    *SURVIVOR.fields[:-1],
    Field("id", counter),
    Field("number", _monster_number),
    Field("hidden", values.flag),
    Field("drawn", values.names),
    _ALLY,
    OUT,
    finish=_finish_monster,
)

KIND = Schema(
    Kind,
    _NAME,
    _LEVEL,
    Field("pr", values.rona),
    Field("max_hp", values.hit_points, aliases=("hp",), write=lambda hp: int(hp) if hp.isdigit() else hp),
    *_ARMS,
    Field("conditions", unclocked, many=CONDITION, worded=gear.named, added=True),
    _NOTES,
    Field("origin", values.text),
)

SQUAD = Schema(
    Squad,
    Field("kind", values.name),
    Field("count", values.how_many),
    Field("hidden", values.flag),
    Field("name", values.word),
    _LEVEL,
    Field("pr", values.rona),
    Field("hp", values.hit_points, aliases=("max_hp",)),
    Field("survivor", one=SURVIVOR),
    _ALLY,
    shorthand=True,
)


def _ids(found: Any) -> frozenset[int]:
    return frozenset(ids(found))


SEAT = Schema(Seat, Field("id", counter), Field("initiative", values.shift))
AIM = Schema(Aim, Field("id", counter), Field("foe", counter))
FIGHT = Schema(
    Fight,
    Field("name", values.word),
    Field("round", values.whole(1, 10**15), always=True),
    Field("active", counter),
    Field("rolled", values.flag),
    Field("surprised", values.one_of("party", "monsters")),
    Field("seats", many=SEAT),
    Field("delays", many=Schema(Delay, Field("id", counter), Field("behind", counter))),
    Field("begun", _ids, write=sorted),
    Field("done", _ids, write=sorted),
    Field("acted", _ids, write=sorted, added=True),
    Field("aims", many=AIM, added=True),
)

BLOW = Schema(
    Blow,
    Field("means", attribute="gear", one=GEAR),
    Field("spell", values.flag),
    Field("trait", values.word),
    Field("resisting", values.word, added=True),
    Field("damage", values.amount_or_blank),
)
QUESTION = Schema(
    Question,
    Field("effect", values.one_of("ally", "opening", "stray")),
    Field("fumbler", counter),
    Field("target", counter),
    Field("blow", one=BLOW),
)
