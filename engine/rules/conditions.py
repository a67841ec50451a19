"""Conditions, and the turns that wear them off."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.names import exactly, pick_named
from engine.common.text import fold
from engine.model.events import ConditionBegan, ConditionEnded, who
from engine.model.lore import USUAL_ESCAPE_RONA, condition_spelling, usual_spelling
from engine.model.state import FALLEN, MAZED, Campaign, Condition, Creature, Maim
from engine.rules import acting, doses
from engine.rules.apply import rule
from engine.rules.step import Step
from engine.schema import properties


@rule("condition")
def impose(
    step: Step,
    targets: tuple[int, ...],
    name: str,
    turns: int = 0,
    until: tuple[str, int] | None = None,
    trait: str = "",
    pr: int = 0,
    **effects: Any,
) -> None:
    """`effects` are a Condition's other fields."""
    if turns and until:
        raise Illegal("A condition lasts so many turns or until someone's turn, not both.")
    name = condition_spelling(name)
    if name == FALLEN:  # it has an end of its own: the turn that it costs
        if turns > 1 or until:
            raise Illegal("Fallen costs the next turn, and ends with it. For longer, give the condition another name.")
        turns = 0
    condition = Condition(name, turns=turns, trait=usual_spelling(trait), pr=pr, **effects)
    if condition.resisted_by and condition.rona is None and name != MAZED:
        raise Illegal("resisted_by names the trait that helps an escape, so it needs rona too.")
    if until:
        edge, clock = until
        if step[clock].dead or step[clock].benched:
            raise Illegal(f"{step[clock].label} has no next turn to wait for.")
        condition = replace(condition, turns=1, until=edge, clock=clock)
    for target in targets:
        step.require_living(target)
        is_unrated = name == MAZED and condition.rona is None
        attach(
            step,
            target,
            replace(condition, rona=escape_rona(step[target]) or USUAL_ESCAPE_RONA) if is_unrated else condition,
        )


def attach(step: Step, bearer: int, condition: Condition) -> None:
    others = []
    for own in step[bearer].conditions:
        if fold(own.name) == fold(condition.name):
            condition = doses.combined(step.campaign.fight, bearer, own, condition)
        else:
            others.append(own)
    creature = step.change(bearer, conditions=(*others, condition))
    if condition.rona is not None and condition.name != MAZED and creature is step.campaign.active:
        acting.allow_escape(step, bearer, condition.name)
    if step.is_seen:
        step.tell(ConditionBegan(who(creature), condition.name, terms(step.campaign, condition), condition.secret))


@rule("clear")
def clear(step: Step, targets: tuple[int, ...], name: str) -> None:
    """Lift a condition or a maim from each of the targets that has it."""
    marks: list[Condition | Maim] = []
    for target in targets:
        marks += (*step[target].conditions, *step[target].maims)
    owner = step[targets[0]].label if len(targets) == 1 else "the group"
    name = pick_named(name, marks, what=f"condition or maim of {owner}").name
    step.settle(name=name)
    for target in targets:
        if step[target].has(name):
            lift(step, target, name, "cleared")
        elif maim := exactly(name, step[target].maims):
            maims = list(step[target].maims)
            maims.remove(maim)
            step.tell(ConditionEnded(who(step.change(target, maims=tuple(maims))), maim.name, "mended"))


def lift(step: Step, bearer: int, name: str, reason: str) -> None:
    lift_where(step, bearer, lambda condition: fold(condition.name) == fold(name), reason)


def lift_where(step: Step, bearer: int, ends: Callable[[Condition], bool], reason: str) -> None:
    _end(step, bearer, [condition for condition in step[bearer].conditions if ends(condition)], reason)


def _end(step: Step, bearer: int, ended: list[Condition], reason: str) -> None:
    if ended:
        creature = step.change(bearer, conditions=tuple(one for one in step[bearer].conditions if one not in ended))
        step.events += [ConditionEnded(who(creature), condition.name, reason, condition.secret) for condition in ended]


def is_affliction(condition: Condition) -> bool:
    return bool(condition.skips or condition.damage or condition.pr < 0) or condition.name in (MAZED, FALLEN)


def is_fleeting(condition: Condition) -> bool:
    """Whether the end of the fight ends it."""
    return condition.turns > 0 or condition.name == FALLEN


def escape_rona(creature: Creature) -> int | None:
    mazed = exactly(MAZED, creature.conditions)
    return mazed.rona if mazed else None


def escapable(creature: Creature) -> list[Condition]:
    """Mazed comes first."""
    return sorted((one for one in creature.conditions if one.rona is not None), key=lambda one: one.name != MAZED)


def any_are_timed(campaign: Campaign) -> bool:
    """In most turns none is, so this is worth asking first."""
    for bearer in campaign.creatures.values():
        if bearer.conditions:
            for condition in bearer.conditions:
                if condition.turns:
                    return True
    return False


def turn_begins(step: Step, mover: int) -> None:
    for bearer in _timed_by(step, mover):
        lift_where(step, bearer.id, lambda one: one.clock == mover and one.until == "start", "its time is up")
        running = (
            replace(one, running=True) if _counts(bearer, one, mover) else one for one in step[bearer.id].conditions
        )
        step.change(bearer.id, conditions=tuple(running))


def turn_ends(step: Step, mover: int) -> None:
    for bearer in _timed_by(step, mover):
        due = [one for one in bearer.conditions if one.running and _counts(bearer, one, mover)]
        _end(step, bearer.id, [one for one in due if one.turns == 1], "its time is up")
        older = (
            replace(one, turns=one.turns - 1, running=False) if one in due else one
            for one in step[bearer.id].conditions
        )
        step.change(bearer.id, conditions=tuple(older))


def clock_stops(step: Step, clock: int) -> None:
    """End what waits for a turn of someone who will not be taking it."""
    for bearer in _timed_by(step, clock):
        lift_where(step, bearer.id, lambda condition: condition.clock == clock, "the turn it waited for is gone")


def terms(campaign: Campaign | None, condition: Condition) -> str:
    """What a condition does and how long it lasts."""
    if campaign and condition.clock is not None:
        clock = campaign.creatures[condition.clock]
        return properties.terms(condition, turns=f"until the {condition.until} of {clock.label}'s turn")
    return properties.terms(condition)


def _counts(bearer: Creature, condition: Condition, mover: int) -> bool:
    return condition.turns > 0 and mover == (bearer.id if condition.clock is None else condition.clock)


def _timed_by(step: Step, mover: int) -> list[Creature]:
    return [
        bearer
        for bearer in step.campaign.creatures.values()
        if bearer.conditions and any(_counts(bearer, condition, mover) for condition in bearer.conditions)
    ]
