"""Whom a creature fights for, and the ways out of a fight alive. All of it is a house rule."""

from typing import Any

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.text import NUMBER_AT_END
from engine.model.events import Status, who
from engine.model.state import SURRENDERED, Creature
from engine.rules import order, roster
from engine.rules.apply import rule
from engine.rules.step import Step


@rule("ally")
def ally(step: Step, targets: tuple[int, ...]) -> None:
    _take_side(step, targets, is_ally=True)


@rule("foe")
def foe(step: Step, targets: tuple[int, ...]) -> None:
    _take_side(step, targets, is_ally=False)


def can_take_side(creature: Creature, *, is_ally: bool) -> bool:
    has_it = creature.side == "monsters" and creature.ally == is_ally and not creature.out
    return bool(creature.kind and creature.hp) and not (has_it or creature.benched)


def _take_side(step: Step, targets: tuple[int, ...], *, is_ally: bool) -> None:
    turning = [step[one] for one in targets if can_take_side(step[one], is_ally=is_ally)]
    if not turning:
        creature = step[targets[0]]
        if creature.is_hero:
            raise Illegal(f"{creature.label} is a hero, and only a monster changes sides.")
        state = f"{'an ally' if is_ally else 'a foe'} already" if creature.can_act else creature.absence
        raise Illegal(f"{creature.label} is {state}.")
    for creature in turning:
        if creature.side == "party":
            name, number = _own_name(creature), roster.next_number(step, hidden=False)
            _cross_the_table(step, creature, side="monsters", name=name, number=number, lent=())
        turned = step.change(creature.id, ally=is_ally, out="")
        step.tell(Status(who(turned), "allied" if is_ally else "turned", was=creature.label))


def _own_name(joined: Creature) -> str:
    """Without the number that told it from another of its kind in the party."""
    return joined.kind if NUMBER_AT_END.sub("", joined.name) == joined.kind else joined.name


@rule("surrender")
def surrender(step: Step, targets: tuple[int, ...]) -> None:
    yielding = still_fighting(step, targets)
    if step.campaign.fight is None and any(one.side == "party" for one in yielding):
        raise Illegal("No fight is on, so the party has nothing to give up.")
    for creature in yielding:
        if creature.hidden:
            roster.reveal(step, (creature.id,))
        step.tell(Status(who(step.change(creature.id, out=SURRENDERED, ally=False)), SURRENDERED))


def still_fighting(step: Step, targets: tuple[int, ...]) -> list[Creature]:
    """At least one must be."""
    if able := [step[one] for one in targets if step[one].can_act]:
        return able
    raise Illegal(f"{step[targets[0]].label} is {step[targets[0]].absence}.")


def can_join(creature: Creature) -> bool:
    return creature.benched or (not creature.dead and (creature.side == "monsters" or bool(creature.out)))


@rule("join")
def join(step: Step, joiner: int | tuple[int, ...]) -> None:
    """The first release's logs hold a lone id."""
    named = joiner if isinstance(joiner, tuple) else (joiner,)
    joining = [step[one] for one in named if can_join(step[one])]
    if not joining:
        if step[named[0]].side == "monsters":
            step.require_living(named[0])
        raise Illegal(f"{step[named[0]].label} is in the party already.")
    for creature in joining:
        if creature.side == "monsters":
            name = _free_name(step, creature)
            _cross_the_table(step, creature, side="party", name=name, number="", hidden=False, ally=False)
        step.tell(Status(who(step.change(creature.id, benched=False, out="")), "joined", was=creature.label))
    order.seat(step, [one.id for one in joining if one.benched and not one.dead])


def _free_name(step: Step, creature: Creature) -> str:
    name, copies = creature.name, 1
    while not roster.is_name_free(step.campaign, name, but=creature.id):
        copies += 1
        name = f"{creature.name} {copies}"
    return name


def _cross_the_table(step: Step, creature: Creature, **fields: Any) -> None:
    """It comes last on its new side, and keeps its place in the fight."""
    others = {one.id: one for one in step.campaign.creatures.values() if one.id != creature.id}
    step.update(creatures=others | {creature.id: replace(creature, **fields)}, enlisted=step.campaign.muster)
