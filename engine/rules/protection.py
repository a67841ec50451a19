"""The Protection RONA, and where each point of it comes from."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

from engine.common.text import singulars
from engine.model.house_rules import Rules
from engine.model.lore import QUICKNESS
from engine.model.state import Creature, Gear
from engine.rules.traits import has_trait
from engine.rules.weapons import HANDS, kind_of

Parts = list[tuple[int, str]]
# All of a creature that its P.R. depends on.
_GUARD = ("kind", "pr", "pr_bonus", "armor", "helm", "shield", "traits", "lent", "conditions", "resists", "weak_to")
_guard_of = attrgetter(*_GUARD)


def protection_parts(rules: Rules, creature: Creature) -> Parts:
    if creature.pr is not None:
        parts = [(creature.pr, "")]
    else:
        parts = [(rules.base_pr, "")]
        if creature.armor:
            parts.append((rules.armor_bonus, "armor"))
        elif has_trait(creature, QUICKNESS):
            parts.append((1, QUICKNESS))
        if creature.helm:
            parts.append((rules.helm_bonus, "helm"))
        if creature.shield:
            parts.append((rules.shield_bonus, "shield"))
    if creature.pr_bonus:
        parts.append((creature.pr_bonus, "adjustment"))
    if creature.conditions:
        parts += [(condition.pr, condition.name) for condition in creature.conditions if condition.pr]
    return parts


def protection(rules: Rules, creature: Creature) -> int:
    return total(protection_parts(rules, creature))


def parts_against(rules: Rules, creature: Creature, gear: Gear | None, *, spell: bool = False) -> Parts:
    """P.R. against one weapon or spell. A resistance and a weakness each count once at most."""
    parts = protection_parts(rules, creature)
    if creature.resists or creature.weak_to:
        gear = gear or HANDS
        words = ("" if spell else kind_of(gear), gear.kind, gear.name, gear.element)
        if resisted := _first_match(creature.resists, words):
            parts.append((rules.resistance_step, f"resists {resisted}"))
        if weakness := _first_match(creature.weak_to, words):
            parts.append((-rules.resistance_step, f"weak to {weakness}"))
    return parts


def against(rules: Rules, creature: Creature, gear: Gear | None, spell: bool = False) -> tuple[int, str]:
    """The same as a number, with its working. Every attack asks, and few change the answer."""
    return _against(rules, _guard_of(creature), gear, spell)


@lru_cache(maxsize=4096)
def _against(rules: Rules, guard: tuple[Any, ...], gear: Gear | None, spell: bool) -> tuple[int, str]:
    parts = parts_against(rules, Creature("", **dict(zip(_GUARD, guard, strict=True))), gear, spell=spell)
    return total(parts), working(parts)


def protection_if_matched(rules: Rules, creature: Creature) -> list[tuple[int, tuple[str, ...]]]:
    """Its P.R. against what it is weak to, then against what it resists, each with that list."""
    usual, step = protection(rules, creature), rules.resistance_step
    shifted = ((usual - step, creature.weak_to), (usual + step, creature.resists))
    return [(pr, against) for pr, against in shifted if against]


def best_weapon(rules: Rules, choices: Sequence[Gear], target: Creature) -> Gear:
    """The first of the choices that faces the lowest P.R."""
    if len(choices) == 1 or not (target.resists or target.weak_to):
        return choices[0]
    return min(choices, key=lambda weapon: against(rules, target, weapon)[0])


def total(parts: Parts) -> int:
    return sum([points for points, _ in parts])


def working(parts: Parts) -> str:
    return " ".join([f"P.R. {parts[0][0]}", *[f"{points:+} {reason}" for points, reason in parts[1:]]])


@lru_cache(maxsize=1024)
def _first_match(listed: tuple[str, ...], words: tuple[str, ...]) -> str:
    forms = frozenset().union(*map(singulars, words))
    if "bow" in forms:
        forms |= {"arrow"}
    return next((entry for entry in listed if singulars(entry) & forms), "")
