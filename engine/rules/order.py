"""The order of play: who sits where, and who is still to act."""

from collections import Counter
from collections.abc import Iterator

from engine.common.errors import Illegal
from engine.common.text import fold
from engine.dice.rona import roll_rona
from engine.dice.source import Purpose
from engine.model.actions import Adjustment
from engine.model.events import Initiative, Notice
from engine.model.state import FALLEN, Campaign, Creature, Fight, Seat
from engine.rules.apply import rule
from engine.rules.step import Step
from engine.schema import values


def lineup(fight: Fight) -> list[int]:
    """This round's order: the seats, as delays have shuffled them."""
    order = [seat.id for seat in fight.seats]
    for delay in fight.delays:
        order.remove(delay.id)
        order.insert(order.index(delay.behind) + 1, delay.id)
    return order


def is_surprised(fight: Fight, creature: Creature) -> bool:
    return fight.round == 1 and fight.surprised == creature.fights_for


def loses_turn(creature: Creature, ahead: int = 0) -> bool:
    """Its next turn, or the one so many after that."""
    for one in creature.conditions:
        if (one.skips and (not one.turns or ahead < one.turns)) or (not ahead and fold(one.name) == fold(FALLEN)):
            return True
    return False


def upcoming(campaign: Campaign) -> Iterator[tuple[int, Creature]]:
    """The turns that `next` would give, with their rounds, as far as two rounds on."""
    fight = campaign.fight
    if fight is None:
        return
    this_round = [one for one in lineup(fight) if one not in fight.done and one != fight.active]
    later = [seat.id for seat in fight.seats]
    lost: Counter[int] = Counter()
    for ahead, order in enumerate((this_round, later, later)):
        for creature in map(campaign.creatures.__getitem__, order):
            if not creature.can_act or (ahead == 0 and is_surprised(fight, creature)):
                continue
            resuming = ahead == 0 and creature.id in fight.begun
            if creature.conditions and not resuming and loses_turn(creature, lost[creature.id]):
                lost[creature.id] += 1
            else:
                yield fight.round + ahead, creature


def seat(step: Step, arrivals: list[int]) -> None:
    """Give each a place. Heroes roll for themselves and monsters by kind."""
    if step.campaign.fight is None:
        return
    numbers = _numbers_by_kind(step) if step.fight.seats else {}
    seats = list(step.fight.seats)
    ranks = _tie_ranks(step.campaign)
    for creature in map(step.__getitem__, arrivals):
        kind = fold(creature.kind)
        if creature.side == "party":
            number = _roll_initiative(step, creature.label, creature.id)
        elif kind in numbers:
            number = numbers[kind]
        else:
            number = numbers[kind] = _roll_initiative(step, creature.kind, kind)
        _insert(seats, Seat(creature.id, number), ranks)
    step.update_fight(seats=tuple(seats))
    _wait_if_passed(step, arrivals)


def resume_seat(step: Step, returning: int) -> None:
    """Someone can act again."""
    fight = step.campaign.fight
    if fight is None or step[returning].benched:
        return
    if returning in lineup(fight):
        _wait_if_passed(step, [returning])
    else:
        seat(step, [returning])


def unseat(step: Step, leaver: int) -> None:
    fight = step.fight
    step.update_fight(
        seats=tuple(one for one in fight.seats if one.id != leaver),
        delays=tuple(delay for delay in fight.delays if leaver not in (delay.id, delay.behind)),
    )


@rule("init")
def renumber(step: Step, targets: tuple[int, ...], number: int | Adjustment) -> None:
    ranks = _tie_ranks(step.campaign)
    for target in targets:
        require_seated(step, target)
        now = next(seat.initiative for seat in step.fight.seats if seat.id == target)
        new = values.shift(now + number.by) if isinstance(number, Adjustment) else number
        unseat(step, target)
        seats = list(step.fight.seats)
        _insert(seats, Seat(target, new), ranks)
        step.update_fight(seats=tuple(seats))
        step.tell(Notice(f"{step[target].label} has initiative {new}"))


@rule("move")
def move(step: Step, mover: int, place: str, other: int) -> None:
    """Stand just before or after another: in this fight's order or, with no fight on, in the party's."""
    if mover == other:
        raise Illegal(f"{step[mover].label} cannot move {place} themself.")
    if step.campaign.fight:
        unseat(step, require_seated(step, mover))
        seats = list(step.fight.seats)
        at = [one.id for one in seats].index(require_seated(step, other))
        seats.insert(at + (place == "after"), Seat(mover, seats[at].initiative))
        step.update_fight(seats=tuple(seats))
    elif step[mover].side == step[other].side == "party":
        ids = [one for one in step.campaign.creatures if one != mover]
        ids.insert(ids.index(other) + (place == "after"), mover)
        step.update(creatures={one: step[one] for one in ids})
    else:
        raise Illegal("With no fight on, only the party's order can change.")
    step.tell(Notice(f"{step[mover].label} goes {place} {step[other].label}"))


def require_seated(step: Step, creature_id: int) -> int:
    if creature_id not in lineup(step.fight):
        raise Illegal(f"{step[creature_id].label} is not in this fight.")
    return creature_id


def _roll_initiative(step: Step, name: str, whose: int | str) -> int:
    if not step.fight.rolled:
        return 0
    typed_before = step.dice.typed_so_far
    total, faces, _ = roll_rona(step.dice, Purpose("initiative", f"initiative for {name}", (whose,)))
    if step.is_seen:
        step.tell(Initiative(name, faces, total, step.dice.typed_so_far - typed_before))
    return total


def _numbers_by_kind(step: Step) -> dict[str, int]:
    """Each kind's number is the one that most of its monsters have."""
    counts = Counter(
        (fold(step[one.id].kind), one.initiative) for one in step.fight.seats if step[one.id].side == "monsters"
    )
    return {kind: number for (kind, number), _ in reversed(counts.most_common())}


def _tie_ranks(campaign: Campaign) -> dict[int, int]:
    return {creature.id: rank for rank, creature in enumerate(campaign.party + campaign.monsters)}


def _insert(seats: list[Seat], new: Seat, ranks: dict[int, int]) -> None:
    at = len(seats)
    while at and (seats[at - 1].initiative, -ranks[seats[at - 1].id]) < (new.initiative, -ranks[new.id]):
        at -= 1
    seats.insert(at, new)


def _wait_if_passed(step: Step, arrivals: list[int]) -> None:
    fight = step.fight
    if fight.active is not None:
        order = lineup(fight)
        passed = set(order[: order.index(fight.active)]).intersection(arrivals) - fight.begun
        step.update_fight(done=fight.done | passed)
