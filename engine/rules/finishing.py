"""Which quests are finished. House rule: one is when its boss is beaten.

It follows from what the rooms remember and is stored nowhere, so undo, `reset` and a new name need no word of it.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.common.text import fold
from engine.model.events import Finished
from engine.model.state import Campaign, Encounter
from engine.rules import mazes
from engine.rules.mazes import Maze, Placed, memory_of, plan_of

_latest: list[tuple[object, object, list[Maze]]] = [(None, None, [])]  # a plan, its memories, and what they finish


def is_finished(campaign: Campaign, maze: Maze) -> bool:
    lairs = [room for room in maze.rooms if room.boss]
    is_met = any(map(_has_a_boss, lairs)) and all(memory_of(campaign, one).entered for one in lairs)
    return is_met and not (any(hideouts(campaign, maze)) or any(last_trials(campaign, maze)))


def finished(campaign: Campaign) -> list[Maze]:
    """Only the party's own can change while the rooms and their memories stay the same."""
    plan, own = plan_of(campaign), _own_maze(campaign)
    if _latest[0][0] is not plan or _latest[0][1] is not campaign.memories:
        outside = replace(campaign, room="")
        _latest[0] = plan, campaign.memories, [one for one in plan.mazes if is_finished(outside, one)]
    return [one for one in _latest[0][2] if one is not own or is_finished(campaign, one)]


def unfinished(campaign: Campaign) -> list[Maze]:
    done = set(map(id, finished(campaign)))
    return [maze for maze in plan_of(campaign).mazes if id(maze) not in done]


def is_between_quests(campaign: Campaign) -> bool:
    """Outside, or in a quest that is finished."""
    maze = _own_maze(campaign)
    return maze is None or is_finished(campaign, maze)


def left_behind(campaign: Campaign) -> set[str]:
    """The rooms of the finished quests that the party is not in. Maps and lists leave them out."""
    gone = ([room.name for room in maze.rooms] for maze in finished(campaign))
    return {name for names in gone if campaign.room not in names for name in names}


def rooms_in_play(campaign: Campaign) -> list[Encounter]:
    gone = left_behind(campaign)
    return [room for room in campaign.encounters if room.name not in gone]


def kinds_left_behind(campaign: Campaign) -> set[str]:
    """The campaign's own that only those rooms have, such as their bosses."""
    gone = left_behind(campaign)
    past, present = set[str](), set[str]()
    for room in campaign.encounters if gone else ():
        (past if room.name in gone else present).update(one.kind for one in room.monsters)
    return (past - present).intersection(one.name for one in campaign.bestiary)


def hideouts(campaign: Campaign, maze: Maze) -> Iterator[Encounter]:
    """The rooms where a boss that has been met, or its guard, still stands. Wanderers do not count."""
    foes = ([one.kind for one in room.monsters if not one.ally] for room in maze.rooms if room.boss)
    bosses = {fold(kinds[0]) for kinds in foes if kinds}
    for room in maze.rooms:
        standing = [one.kind for one in memory_of(campaign, room).survivors]
        standing += [one.kind for one in campaign.foes] if room.name == campaign.room else []
        if standing:
            own = {fold(one.kind) for one in room.monsters}
            if not (own if room.boss else bosses - own).isdisjoint(map(fold, standing)):  # it may have fled here
                yield room


def last_trials(campaign: Campaign, maze: Maze) -> Iterator[Placed]:
    """A boss's room with no monsters is won by passing its challenges."""
    for room in (one for one in maze.rooms if one.boss and not one.monsters):
        trials = (Placed(room, one) for one in room.challenges if not one.trap)
        yield from (one for one in trials if not mazes.is_passed(campaign, one))


def news(before: Campaign, after: Campaign) -> Iterator[Finished]:
    """If one command has finished the party's quest."""
    maze = _own_maze(after) if before.encounters is after.encounters else None
    if maze and is_finished(after, maze) and not is_finished(before, maze) and maze in plan_of(after).mazes:
        yield Finished(maze.name)


def _own_maze(campaign: Campaign) -> Maze | None:
    return plan_of(campaign).maze_of(room) if (room := mazes.here(campaign)) else None


def _has_a_boss(lair: Encounter) -> bool:
    return bool(lair.monsters) or not all(one.trap for one in lair.challenges)
