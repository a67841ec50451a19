"""What spells, tricks, weapons, items, conditions and challenges do to a creature. They all come through here."""

from typing import TypeVar

from msgspec.structs import replace

from engine.dice.formulas import Formula, formula, repeated
from engine.dice.source import Purpose
from engine.model.events import Notice, Who
from engine.model.house_rules import Rules
from engine.model.state import FALLEN, MAZED, USUAL, Condition, Creature, Effect, Gear
from engine.rules import acting, checks, conditions, health
from engine.rules.step import Step

E = TypeVar("E", Gear, Condition)


def dice_of(rules: Rules, dealer: Creature, damage: str) -> Formula:
    if damage != USUAL:
        return formula(damage)
    return formula(dealer.damage) if dealer.damage else repeated(rules.damage_per_level, dealer.level)


def grown(user: Creature, gear: Gear) -> Gear:
    """With the dice that it has in these hands."""
    if not gear.per_level:
        return gear

    def for_each_level(effect: E) -> E:
        dice = {"damage": effect.damage, "heal": effect.heal}
        return replace(
            effect, **{key: str(repeated(one, user.level)) for key, one in dice.items() if one not in ("", USUAL)}
        )

    return replace(for_each_level(gear), condition=gear.condition and for_each_level(gear.condition), per_level=False)


def inflict(step: Step, target: int, effect: Effect, by: Who | None = None, trait: str = "") -> None:
    """In the order of their dice: damage, healing, then what lasts."""
    if effect.damage and not step[target].dead:
        health.hurt(step, target, step.throw(formula(effect.damage), Purpose("damage", "damage", (target,))), by)
    after_the_wound(step, target, effect, trait)


def after_the_wound(step: Step, target: int, effect: Effect, trait: str = "") -> None:
    """For a blow, whose damage has rules of its own. A `trait` that the victim names comes before `resisted_by`."""
    if effect.heal and not step[target].dead:
        health.mend(step, target, step.throw(formula(effect.heal), Purpose("healing", "healing", (target,))))
    if effect.mazes is not None and step[target].hp:
        checks.catch(step, target, effect.mazes, trait, effect.resisted_by)
    if (condition := effect.condition) and not step[target].dead:
        turns = 0 if condition.name == FALLEN else condition.turns
        resisted_by = condition.resisted_by or (effect.resisted_by if condition.rona is not None else "")
        conditions.attach(
            step, target, replace(condition, turns=turns, clock=None, running=False, resisted_by=resisted_by)
        )


def tick(step: Step, bearer: int) -> None:
    """As the bearer's turn begins."""
    for condition in step[bearer].conditions:
        if condition.rona is not None and condition.name != MAZED:
            acting.allow_escape(step, bearer, condition.name)
        if condition.damage or condition.heal:
            take_effect(step, bearer, condition)


def has_work(bearer: Creature, condition: Condition) -> bool:
    """Whether a turn of it would hurt or heal."""
    return bool(bearer.hp and (condition.damage or (condition.heal and bearer.hp < bearer.max_hp)))


def take_effect(step: Step, bearer: int, condition: Condition) -> None:
    if has_work(step[bearer], condition):
        step.tell(Notice(f"{step[bearer].label}: {condition.name}", tick=condition.name))
        inflict(step, bearer, Effect(damage=condition.damage, heal=condition.heal))
