"""The party as its players know it.

Nothing records what has been identified, so a thing is known by its name and its looks, and never by what it does.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import inf

from msgspec.structs import replace

from engine.model.state import WORN, Condition, Creature, Gear, Maim
from engine.rules import counts, describing, magic
from engine.schema import properties
from engine.schema.gear import with_known_effects

ALLY = "Ally"  # the kind of every monster that has joined them
_ANY_HERO = Creature("")
_OF_ANYONE = ("name", "hp", "max_hp", "sp", "max_sp", "xp", "dead", "benched", "out")
_OF_A_HERO = (*_OF_ANYONE, "hero_class", "level", "pr", "pr_bonus", *WORN, "damage", "resists", "weak_to")


@lru_cache(maxsize=256)
def known_member(member: Creature) -> Creature:
    return Creature(
        **{key: getattr(member, key) for key in (_OF_A_HERO if member.is_hero else _OF_ANYONE)},
        kind="" if member.is_hero else ALLY,
        traits=tuple(Gear(one.name, chosen=one.chosen) for one in member.traits),
        weapons=pooled(Gear(one.name, kind=one.kind, state=one.state) for one in member.weapons),
        spells=tuple(_known_spell(one) if member.is_hero else as_known(one) for one in member.spells),
        items=known_gear(member.items),
        conditions=tuple(map(Condition, known_conditions(member))),
        maims=tuple(Maim(one.name, one.disfiguring) for one in member.maims),
    )


def known_gear(gear: Iterable[Gear]) -> tuple[Gear, ...]:
    return pooled(map(as_known, gear))


def known_conditions(creature: Creature) -> tuple[str, ...]:
    return tuple(condition.name for condition in creature.conditions if not condition.secret)


def pooled(gear: Iterable[Gear]) -> tuple[Gear, ...]:
    """With like counts added up. Two heaps of potions would tell that they are not the same."""
    return counts.added((), *gear, most=inf)


def as_known(gear: Gear) -> Gear:
    told = {one.attribute: getattr(gear, one.attribute) for one in properties.OF_GEAR if one.is_known}
    return Gear(gear.name, state=gear.state, **told)


def known_details(gear: Gear) -> str:
    return describing.details(as_known(gear), "items")


def _known_spell(spell: Gear) -> Gear:
    """Its caster knows what it costs, and what the books say of one by that name."""
    known, cost = replace(with_known_effects(as_known(spell)), heals=spell.heals), magic.price(_ANY_HERO, spell)
    return known if magic.price(_ANY_HERO, known) == cost else replace(known, cost=cost)
