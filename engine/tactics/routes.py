"""Where a party that wants to get on would go next.

It makes for the nearest room with something left to do, by the shortest way. So each step brings it closer, and
it never paces between two rooms.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from engine.dice.odds import success_chance
from engine.model.state import Campaign, Challenge, Creature, Encounter
from engine.rules import finishing, mazes
from engine.rules.mazes import Maze, Placed, Way, memory_of, plan_of
from engine.rules.traits import trait_among
from engine.schema import slips

IsWanted = Callable[[Encounter], bool]
MayTake = Callable[[Way, Encounter], bool]  # from that room

HOPELESS = 0.05  # a chance below which Enter does not keep on rolling


class Errand(NamedTuple):
    goal: Encounter
    first_step: Way | None  # none if they are there


def errand_from(campaign: Campaign, start: Encounter) -> Errand | None:
    """First what is unexplored, then a boss that was left standing, then a lock that has held so far.

    If none of those leads to the boss, the party finds a secret way or gets through a door somehow.
    """
    plan = plan_of(campaign)
    maze = plan.maze_of(start)

    def is_new(room: Encounter) -> bool:
        return not memory_of(campaign, room).entered and (
            (its := plan.maze_of(room)) is maze or not finishing.is_finished(campaign, its)
        )

    def is_plain(way: Way, room: Encounter) -> bool:
        return is_passable(campaign, way) and not is_unfound(campaign, way, room)

    if errand := _nearest(campaign, start, is_new, is_plain):
        return errand
    hideouts, is_key = list(finishing.hideouts(campaign, maze)), key_test(campaign, maze)

    def has_a_key(room: Encounter) -> bool:
        return any(map(is_key, mazes.challenges_at(campaign, room)))

    def is_ahead(room: Encounter) -> bool:
        return is_new(room) or room in hideouts

    searches: list[tuple[IsWanted, MayTake]] = [(hideouts.__contains__, is_plain), (has_a_key, is_plain)]
    if any(room.boss and is_ahead(room) for room in maze.rooms) or hideouts:
        searches += [(is_ahead, lambda way, _: is_passable(campaign, way)), (is_ahead, lambda *_: True)]
    return next(filter(None, (_nearest(campaign, start, *search) for search in searches)), None)


def key_test(campaign: Campaign, maze: Maze) -> Callable[[Placed], bool]:
    """Whether a challenge would open a new room or finish the quest, and is worth another try."""
    plan = plan_of(campaign)

    @cache  # and asked for last, since a large maze has hundreds
    def keys() -> list[Placed | None]:
        ways = (way for room in maze.rooms for way in plan.ways_from(room) if way.exit.needs)
        new = (way for way in ways if not memory_of(campaign, way.to).entered)
        return [*(plan.challenge_for(way.written_in, way.exit) for way in new), *finishing.last_trials(campaign, maze)]

    return lambda one: (
        not mazes.is_passed(campaign, one)
        and any(chance >= HOPELESS for _, chance in odds_at(campaign, one.challenge))
        and one in keys()
    )


def odds_at(campaign: Campaign, challenge: Challenge) -> tuple[tuple[Creature, float], ...]:
    """None for one with a slip in the file, which cannot be tried."""
    able = () if slips.slip_in(challenge) else (hero for hero in campaign.party if hero.can_act)
    return tuple(
        (hero, success_chance(challenge.rona, trait=bool(trait_among(hero, challenge.trait)))) for hero in able
    )


def is_passable(campaign: Campaign, way: Way) -> bool:
    return mazes.is_open(campaign, way) and not slips.slip_in(way.exit)


def is_unfound(campaign: Campaign, way: Way, room: Encounter) -> bool:
    """A secret way that no challenge reveals waits until it is asked for."""
    if not way.exit.secret or way.exit.needs:
        return False
    return way.to.name not in memory_of(campaign, room).walked and room.name not in memory_of(campaign, way.to).walked


def ways_from(campaign: Campaign, room: Encounter) -> list[Way]:
    """Led by any that has been unlocked."""
    return sorted(plan_of(campaign).ways_from(room), key=lambda way: not way.exit.needs)


def _nearest(campaign: Campaign, start: Encounter, is_wanted: IsWanted, may_take: MayTake) -> Errand | None:
    return next((one for one in _outwards(campaign, start, may_take) if is_wanted(one.goal)), None)


def _outwards(campaign: Campaign, start: Encounter, may_take: MayTake) -> Iterator[Errand]:
    """The nearest first. Another maze's rooms are reached, and not passed through."""
    plan, reached, errands = plan_of(campaign), {start.name}, [Errand(start, None)]
    maze = plan.maze_of(start)
    for room, first_step in errands:
        yield Errand(room, first_step)
        for way in ways_from(campaign, room) if plan.maze_of(room) is maze else ():
            if way.to.name not in reached and may_take(way, room):
                reached.add(way.to.name)
                errands.append(Errand(way.to, first_step or way))
