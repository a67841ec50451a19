"""Passing the turn.

The fight remembers who has had a turn, and never a position in the order. So whatever happens to
the order, the next turn goes to the first in it who is still owed one.
"""

from itertools import filterfalse
from operator import attrgetter

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.text import counted, fold
from engine.model.actions import Action
from engine.model.events import Notice, RoundBegan, Status, TurnBegan, who
from engine.model.state import FALLEN, Campaign, Delay
from engine.rules import conditions, effects, questions
from engine.rules.apply import as_part_of, rule
from engine.rules.order import is_surprised, lineup, loses_turn, require_seated, unseat, upcoming
from engine.rules.step import Step

_MOST_EMPTY_ROUNDS = 2
_ID = attrgetter("id")
_NEXT = Action("next")


@rule("next")
def next_turn(step: Step, group: bool = False, mover: int | None = None, in_round: int = 0) -> None:
    """`mover` got the turn the first time, `in_round`, and in a replay gets it again if they can act."""
    fight = step.fight
    questions.require_none(step.campaign)
    if not anyone_can_act(step):
        raise Illegal("Nobody in this fight is able to act. Revive or add someone, or end it.")
    if mover is not None and mover == fight.active and in_round <= fight.round:
        step.tell(TurnBegan(who(step[mover])))
        return
    if group:
        _finish_kind(step)
    elif fight.active is not None:
        _finish(step, fight.active)
    if (
        mover is not None
        and mover in lineup(fight)
        and step[mover].can_act
        and not _is_to_lose_it(step, mover, in_round)
    ):
        _pass_on_to(step, mover, min(in_round, fight.round + 2))
    else:
        advance(step)
    if step.is_seen:
        step.settle(mover=step.fight.active, in_round=step.fight.round)


def _finish_kind(step: Step) -> None:
    rest = rest_of_kind(step.campaign)
    if step.fight.active is not None:
        _finish(step, step.fight.active)
    for passed in rest:
        if _begin(step, passed):
            _finish(step, passed)
    if rest:
        step.tell(Notice(f"{counted(len(rest), 'more turn')} of {step[rest[0]].kind} passed"))


def _is_to_lose_it(step: Step, mover: int, in_round: int) -> bool:
    if (in_round, mover) in ((when, one.id) for when, one in upcoming(step.campaign)):
        return False
    return loses_turn(step[mover]) or (in_round == 1 and is_surprised(step.fight, step[mover]))


def _pass_on_to(step: Step, mover: int, in_round: int) -> None:
    """Those in between, who had no turn the first time, let theirs go by."""
    while mover not in step.fight.done or step.fight.round < in_round:
        advance(step)
        active = step.fight.active
        if active is None or step.fight.round > in_round or (active, step.fight.round) == (mover, in_round):
            return
        step.events[-1] = Notice(f"{step[active].label} is passed over")
        _finish(step, active)
    step.update_fight(active=mover)
    step.tell(TurnBegan(who(step[mover])))


def rest_of_kind(campaign: Campaign) -> list[int]:
    """The others of the active monster's kind who are still owed a turn in this round."""
    fight, active = campaign.fight, campaign.active
    if fight is None or active is None or active.side == "party":
        return []
    owed = (campaign.creatures[one] for one in lineup(fight) if one not in fight.done and one != active.id)
    alike = (
        one for one in owed if (one.side, one.ally, fold(one.kind)) == (active.side, active.ally, fold(active.kind))
    )
    return [one.id for one in alike if one.can_act]


@rule("play")
def play(step: Step, move: Action, then: Action = _NEXT) -> None:
    """A move and, if nothing stands in the way, the end of the turn. `then` is how it ended the first time."""
    step.settle(move=as_part_of(step, move))
    if step.campaign.fight and not (step.campaign.questions or is_decided(step.campaign)):
        step.settle(then=as_part_of(step, then))


def is_decided(campaign: Campaign) -> bool:
    """Whether one side is beaten."""
    return len({one.fights_for for one in campaign.creatures.values() if one.can_act}) < 2


@rule("delay")
def delay(step: Step) -> None:
    fight, active = step.fight, step.campaign.active
    if active is None or not active.can_act or active.id in fight.done:
        raise Illegal("There is no turn to delay. Pass it with next.")
    when, other = next(upcoming(step.campaign), (0, active))
    if when != fight.round:
        raise Illegal(f"{active.label} is the last to act in this round, so nobody can go first.")
    step.tell(Status(who(active), "delayed"))
    step.update_fight(delays=(*fight.delays, Delay(active.id, other.id)))
    advance(step)


@rule("turn")
def give_turn(step: Step, mover: int) -> None:
    """Hand the turn over. Going back to someone who has acted only interrupts the turn under way."""
    fight, creature = step.fight, step[require_seated(step, mover)]
    if not creature.can_act:
        raise Illegal(f"{creature.label} is {creature.absence} and takes no turns.")
    if mover not in fight.done and mover != fight.active:
        if fight.active is not None:
            _finish(step, fight.active)
        _begin(step, mover, regardless=True)
    step.update_fight(active=mover)
    step.tell(TurnBegan(who(creature)))


def withdraw(step: Step, leavers: tuple[int, ...]) -> None:
    """Take creatures out of the order. The turn moves on only if it was theirs."""
    for leaver in leavers:
        if step.campaign.fight:
            if leaver in step.fight.begun:
                _finish(step, leaver)
            unseat(step, leaver)
        conditions.clock_stops(step, leaver)
    if step.campaign.fight and step.fight.active in leavers:
        step.update_fight(active=None)
        if anyone_can_act(step):
            advance(step)


def anyone_can_act(step: Step) -> bool:
    creatures = step.campaign.creatures
    for seat in step.fight.seats:  # noqa: SIM110 (any() is several times slower, on every turn of a forecast)
        if creatures[seat.id].can_act:
            return True
    return False


def advance(step: Step) -> None:
    """Begin the next turn that is owed. If two whole rounds go by with none, it is nobody's."""
    for _ in range(_MOST_EMPTY_ROUNDS + 1):
        fight = step.fight
        for mover in filterfalse(fight.done.__contains__, lineup(fight) if fight.delays else map(_ID, fight.seats)):
            creature = step.campaign.creatures[mover]
            if not creature.can_act:
                _finish(step, mover)
                if conditions.any_are_timed(step.campaign):
                    conditions.clock_stops(step, mover)
            elif fight.surprised and is_surprised(fight, creature) and mover not in fight.begun:
                _finish(step, mover)
            elif _begin(step, mover):
                if step.is_seen:
                    step.tell(TurnBegan(who(creature)))
                return
        if not anyone_can_act(step):
            break
        step.update_fight(round=fight.round + 1, done=frozenset(), acted=frozenset(), delays=())
        step.tell(RoundBegan(fight.round + 1))
    step.update_fight(active=None)
    step.tell(Notice("Nobody can take a turn"))


def _begin(step: Step, mover: int, *, regardless: bool = False) -> bool:
    """Begin or resume a turn. False if it is lost, and so is over already."""
    fight = step.fight
    step.campaign = replace(step.campaign, fight=replace(fight, active=mover, begun=fight.begun | {mover}))
    if mover in fight.begun:
        return True
    if conditions.any_are_timed(step.campaign):
        conditions.turn_begins(step, mover)
    if not step.campaign.creatures[mover].conditions:
        return True
    effects.tick(step, mover)
    creature = step[mover]
    if regardless or (creature.can_act and not loses_turn(creature)):
        return True
    if creature.can_act:
        held_by = next((one.name for one in creature.conditions if one.skips and not one.secret), "")
        step.tell(Status(who(creature), "skipped", held_by))
        conditions.lift(step, mover, FALLEN, "gets up")
    _finish(step, mover)
    return False


def _finish(step: Step, mover: int) -> None:
    fight, own = step.fight, {mover}
    ended = replace(fight, begun=fight.begun - own, done=fight.done | own, acted=fight.acted - own)
    step.campaign = replace(step.campaign, fight=ended)
    if mover in fight.begun and conditions.any_are_timed(step.campaign):
        conditions.turn_ends(step, mover)
