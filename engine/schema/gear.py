"""The tables for effects: conditions, and the traits, weapons, spells and items that may bring them."""

from functools import cache
from typing import Any

import tomli
from msgspec.structs import replace

import campaigns
from engine.common.names import exactly
from engine.common.text import fold, singulars
from engine.model import lore
from engine.model.state import MAZED, SHELVES, WORN, Condition, Gear
from engine.schema import lists, properties, values
from engine.schema.fields import Data, Field, Problems, Schema
from engine.schema.properties import Property


def _finish_condition(found: Data, _where: str, _reading: Problems) -> None:
    if found["name"] == MAZED:
        found.setdefault("rona", lore.USUAL_ESCAPE_RONA)
    if "clock" in found:
        found["turns"] = 1


def unclocked(conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
    """Ids mean nothing outside a fight, so there a condition cannot wait for another's turn."""
    return tuple(replace(one, clock=None) for one in conditions)


def field_of(one: Property) -> Field:
    table = CONDITION if one.value is properties.CONDITION else None
    return Field(one.key, one.value.read, one.stored_as, one=table, added=one.since > 1, is_dispensable=one.since > 2)


CONDITION: Schema[Condition] = Schema(
    Condition,
    Field("name", lambda found: lore.condition_spelling(values.name(found))),
    *map(field_of, properties.OF_A_CONDITION),
    Field("until", values.one_of("start", "end")),
    Field("clock", values.counter),
    Field("running", values.flag),
    shorthand=True,
    finish=_finish_condition,
)
# An outcome has no dealer, so no usual damage. Its table is itself new, so a value of the wrong shape is a slip.
OF_AN_OUTCOME = tuple(
    Field(one.key, values.amount_or_blank if one.key == "damage" else one.read, one=one.one)
    for one in map(field_of, properties.of("outcome"))
)


class _GearTable(Schema[Gear]):
    def write(self, value: Gear) -> Data:
        """A count is written at the start of the name."""
        return super().write(value) | {"name": value.name}


GEAR = _GearTable(
    Gear,
    Field("name", lambda found: lore.usual_spelling(values.name(found)), "noun"),
    *map(field_of, properties.OF_GEAR),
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
    unsaid = (one for one in properties.OF_GEAR if one.is_set(known) and not one.is_set(spell))
    is_priced = spell.level > 1
    return replace(
        spell,
        **{one.attribute: getattr(known, one.attribute) for one in unsaid if not (is_priced and one.key == "cost")},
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
