"""Values that follow from others, each with its sum."""

from engine.model.house_rules import Rules
from engine.model.state import Creature
from engine.rules import bestiary, protection


def pr_sum(rules: Rules, creature: Creature) -> str:
    """Such as "P.R. 9 = 6 + armor 2 + helm 1"."""
    parts = protection.protection_parts(rules, creature)
    (base, _), *others = parts
    terms = "".join(f" {'-' if points < 0 else '+'} {reason} {abs(points)}" for points, reason in others)
    by_hand = " (set by hand)" * (creature.is_hero and creature.pr is not None)
    return f"P.R. {protection.total(parts)}" + (f" = {base}{by_hand}{terms}" if terms else by_hand)


def matched_pr_sums(rules: Rules, creature: Creature) -> list[str]:
    usual, step = protection.protection(rules, creature), rules.resistance_step
    shifts = ((creature.weak_to, -step, f"- weakness {step}"), (creature.resists, step, f"+ resistance {step}"))
    return [f"P.R. {usual + by} against {', '.join(what)} = {usual} {why}" for what, by, why in shifts if what]


def damage_sum(rules: Rules, level: int) -> str:
    return _by_level(bestiary.usual_damage(rules, level), level, rules.damage_per_level)


def hp_sum(rules: Rules, hero_class: str, level: int) -> str:
    each = rules.hp_per_level(hero_class)
    return _by_level(each.times(level), level, each)


def sp_sum(rules: Rules, hero_class: str, level: int) -> str:
    """Nothing for a class that has no spell points."""
    points = rules.spell_points(hero_class, level)
    return _by_level(points, level, rules.spell_points_per_level) if points else ""


def _by_level(total: object, level: int, each: object) -> str:
    return f"{total} = level {level} × {each} (house rule)"
