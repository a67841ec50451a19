"""The tables for effects: conditions, and the traits, weapons, spells and items that may bring them."""

from functools import cache
from typing import Any

import tomli
from msgspec.structs import replace

import campaigns
from engine.common.names import exactly
from engine.common.text import fold, singulars
from engine.model import lore
from engine.model.state import MAZED, SHELVES, USUAL, WORN, Condition, Gear
from engine.schema import lists, values
from engine.schema.fields import Data, Field, Problems, Schema


def _finish_condition(found: Data, _where: str, _reading: Problems) -> None:
    if found["name"] == MAZED:
        found.setdefault("rona", lore.USUAL_ESCAPE_RONA)
    if "clock" in found:
        found["turns"] = 1


def unclocked(conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
    """Ids mean nothing outside a fight, so there a condition cannot wait for another's turn."""
    return tuple(replace(one, clock=None) for one in conditions)


_HEAL = Field("heal", values.amount_or_blank, added=True)
_RESISTED_BY = Field("resisted_by", values.keyword, added=True)

CONDITION = Schema(
    Condition,
    Field("name", lambda found: lore.condition_spelling(values.name(found))),
    Field("rona", values.rona),
    Field("turns", values.points),
    Field("until", values.one_of("start", "end")),
    Field("clock", values.counter),
    Field("running", values.flag),
    Field("trait", values.keyword),
    Field("pr", values.shift),
    Field("secret", values.flag, added=True),
    Field("damage", values.amount_or_blank, added=True),
    _HEAL,
    Field("skips", values.flag, added=True),
    Field("until_hurt", values.flag, added=True),
    _RESISTED_BY,
    shorthand=True,
    finish=_finish_condition,
)
DAMAGE, MAZES = Field("damage", values.amount_or_blank), Field("mazes", values.rona)
LATER_EFFECTS = (_HEAL, Field("condition", one=CONDITION, added=True), _RESISTED_BY)


class _GearTable(Schema[Gear]):
    def write(self, value: Gear) -> Data:
        """A count is written at the start of the name."""
        return super().write(value) | {"name": value.name}


GEAR = _GearTable(
    Gear,
    Field("name", lambda found: lore.usual_spelling(values.name(found)), "noun"),
    Field("for", values.keyword, "chosen"),
    Field("kind", values.keyword),
    Field("damage", lambda found: USUAL if fold(str(found)) == USUAL else values.amount_or_blank(found)),
    Field("element", values.word),
    Field("trait", values.keyword),
    Field("poisoned", values.flag),
    Field("level", values.level),
    Field("cost", values.points),
    Field("targets", values.head_count, added=True),
    Field("price", values.points, added=True),
    Field("per_level", values.flag, added=True),
    MAZES,
    Field("heals", values.flag),
    *LATER_EFFECTS,
    Field("harmless", values.flag, added=True),
    Field("tags", values.names),
    Field("state", values.one_of("ready", "dropped", "broken")),
    Field("as", values.one_of(**{one[:-1]: one for one in SHELVES}), "shelf", write=lambda one: one[:-1], added=True),
    Field("notes", values.text),
    shorthand=True,
)


def _finish_ware(found: Data, where: str, reading: Problems) -> None:
    if "price" not in found:
        reading.error(where, "The key price is missing.")


WARE = _GearTable(Gear, *GEAR.fields, finish=_finish_ware)


@cache
def usual_wares() -> tuple[Gear, ...]:
    return WARE.read_all(tomli.loads(campaigns.SHOP.read_text(encoding="utf-8"))["shop"], "shop", Problems())


@cache
def spellbook() -> tuple[Gear, ...]:
    """Our own spells. The game's are in `lore`."""
    entries = tomli.loads(campaigns.SPELLBOOK.read_text(encoding="utf-8"))["spells"]
    return GEAR.read_all(entries, "spells", Problems())


def with_known_effects(spell: Gear) -> Gear:
    """A spell that the game or the spellbook names does what they say, unless it says otherwise."""
    spell = lore.completed(spell)
    if lore.states_an_effect(spell) or (known := exactly(spell.name, spellbook())) is None:
        return spell
    effects = {key: getattr(known, key) for key in ("damage", "element", "mazes", "condition", "harmless", "per_level")}
    is_priced = spell.cost is not None or spell.level > 1
    return replace(
        spell,
        **effects,
        resisted_by=spell.resisted_by or known.resisted_by,
        targets=spell.targets or known.targets,
        cost=spell.cost if is_priced else known.cost,
    )


def less_known_effects(spell: Gear) -> Gear:
    """For writing, so that a spell which was only a name stays one."""
    bare = Gear(spell.name, state=spell.state)
    if lore.completed(bare) == bare and with_known_effects(bare) == spell:
        return bare
    return shorter if lore.completed(shorter := replace(spell, harmless=False)) == spell else spell


def named(text: str) -> list[str]:
    """The gear, or the conditions, that a line of words lists."""
    return lists.names(text, stands_alone)


def arms(text: str) -> list[Any]:
    return list(map(lists.armed, named(text)))


def traits(text: str) -> list[Any]:
    return list(map(lists.chosen, named(text)))


def stands_alone(name: str) -> bool:
    """Whether it is plainly the whole of a name: one that the game knows, a count, or something with dice."""
    forms = singulars(fold(name).removeprefix("a ").removeprefix("an "))
    is_known = not forms.isdisjoint(_known_names()) or lists.chosen(name) != name
    return is_known or name.partition(" ")[0].replace(",", "").isdigit() or bool(lists.DIE.search(name))


@cache
def _known_names() -> frozenset[str]:
    common = (*lore.COMMON_WEAPONS, *lore.COMMON_ITEMS, *lore.COMMON_CONDITIONS, "armour", "helmet")
    spells = (spell.name for spell in (*lore.SPELLS, *spellbook()))
    return frozenset(map(fold, (*lore.WEAPON_KINDS, *lore.TRAITS, *WORN, *spells, *common)))
