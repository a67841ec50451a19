"""Time outside a fight: the walk to another room, and a rest."""

from engine.common.errors import Illegal
from engine.common.text import in_quotes
from engine.model.events import Rested
from engine.model.state import FALLEN, Condition, Creature
from engine.rules import conditions, effects, health, uses
from engine.rules.apply import rule
from engine.rules.step import Step

_MOST_TURNS = 1000  # that a rest will roll for one sleeper


def pass_a_turn(step: Step) -> None:
    """House rule: a move to another room is one turn for every hero."""
    for hero in step.campaign.party:
        if not (hero.dead or hero.benched):
            conditions.turn_begins(step, hero.id)
            effects.tick(step, hero.id)
            conditions.lift(step, hero.id, FALLEN, "gets up")
            conditions.turn_ends(step, hero.id)


@rule("rest")
def rest(step: Step, nights: int = 1) -> None:
    if step.campaign.fight:
        raise Illegal("Nobody rests in a fight. Finish it with end.", instead="end")
    sleepers = [one.id for one in step.campaign.party if not one.dead]
    if not sleepers:
        raise Illegal("The party has nobody alive to rest.")
    step.tell(Rested(nights))
    uses.refill_all(step)
    for sleeper in sleepers:
        _play_out(step, sleeper)
        if not step[sleeper].dead:
            rested = step.change(sleeper, sp=step[sleeper].max_sp)
            if rested.hp < rested.max_hp:
                health.mend(step, sleeper, rested.level * nights)


def _play_out(step: Step, sleeper: int) -> None:
    """House rule: what is timed hurts or heals for each turn that it has left, and then ends."""
    turn = 0
    while due := _still_at_work(step[sleeper], turn):
        if turn == _MOST_TURNS:
            bearer, name = step[sleeper], due[0].name
            cause = f"{bearer.label}'s {name} has over {_MOST_TURNS:,} turns to run, too many to roll. Clear it first."
            raise Illegal(cause, instead=f"clear {bearer.handle} {in_quotes(name)}")
        for condition in due:
            effects.take_effect(step, sleeper, condition)
        turn += 1
    conditions.lift_where(step, sleeper, conditions.is_fleeting, "its time is up")


def _still_at_work(bearer: Creature, turn: int) -> list[Condition]:
    timed = [one for one in bearer.conditions if one.turns > turn]
    return timed if any(effects.has_work(bearer, one) for one in timed) else []
