"""What is odd about a campaign's mazes and tables. None of it stops play, since a maze is built a room at a time."""

from collections import Counter
from collections.abc import Iterator

from engine.common import limits
from engine.common.errors import Illegal, Malformed, Unknown
from engine.common.names import exactly
from engine.common.text import brief, counted, fold, listed
from engine.dice.rona import OUTCOMES
from engine.model.state import Campaign, Encounter
from engine.rules import bestiary, counts, tables
from engine.rules.mazes import Maze, plan_of
from engine.schema import values
from engine.schema.slips import Slipped

_MOST_SPELLED = 20
_MOST_TABLES = 200  # to look into at a launch. Any is looked into when it is rolled on


def maze_faults(campaign: Campaign) -> list[str]:
    faults: list[str] = []
    for at, room in enumerate(campaign.encounters, 1):
        if room.exits or room.challenges or room.treasure:
            is_worth_spelling = len(faults) < _MOST_SPELLED
            faults += (
                f"encounters {at} ({brief(room.name, 40)}), {one}"
                for one in _of_room(campaign, room, is_worth_spelling)
            )
    for maze in plan_of(campaign).mazes:
        faults += (f"The maze {brief(maze.name, 40)} {one}" for one in _of_maze(campaign, maze))
    return faults


def table_faults(campaign: Campaign) -> list[str]:
    """A slip in its rows has been told of already."""
    faults, seen = list[str](), set[str]()
    for at, table in enumerate(campaign.tables[:_MOST_TABLES], 1):
        found = ["Another table has its name, and only the first can be rolled on."] * (fold(table.name) in seen)
        seen.add(fold(table.name))
        missing = (row.roll_on for row in table.rows if row.roll_on and not exactly(row.roll_on, campaign.tables))
        found += (f'It rolls on "{brief(name)}", and there is no such table.' for name in missing)
        try:
            tables.require_usable(campaign, table.name)
        except Illegal as fault:
            found += [] if isinstance(fault, Slipped) else [str(fault)]
        faults += (f"tables {at} ({brief(table.name, 40)}): {one}" for one in found)
    return faults


def _of_room(campaign: Campaign, room: Encounter, spell: bool) -> Iterator[str]:
    plan = plan_of(campaign)
    for one in room.exits:
        if plan.room(one.to) is None:
            names = [other.name for other in campaign.encounters] * spell
            yield f"exits: It leads nowhere. {Unknown('room', one.to, names, ' ')}"
        elif one.needs and plan.challenge_for(room, one) is None:
            names = [challenge.name for challenge in room.challenges]
            yield f"exits: It needs an unknown challenge, so it never opens. {Unknown('challenge', one.needs, names)}"
    for gear in room.treasure:
        if gear.number > limits.NUMBER:
            yield f'treasure: "{brief(gear.name)}" is over the limit of {limits.NUMBER:,}, so it cannot be added to.'
    given = (one for trial in room.challenges for key in OUTCOMES for one in getattr(getattr(trial, key), "gives", ()))
    for gear in (*room.treasure, *given):
        try:
            values.amount_or_blank(counts.dice_in(gear)[0])
        except Malformed as bad:
            yield f'treasure: "{brief(gear.name)}" cannot be rolled. {bad}'
    for name, times in Counter(fold(one.name) for one in room.challenges).items():
        if times > 1:
            yield f'challenges: More than one is called "{brief(name)}", and only the first can be tried.'
    for challenge in room.challenges:
        squads = (squad for outcome in OUTCOMES if (result := getattr(challenge, outcome)) for squad in result.monsters)
        for squad in (one for one in squads if not bestiary.is_playable(campaign, one)):
            yield f'challenges ({brief(challenge.name, 40)}): "{brief(squad.kind)}" is no known kind.'


def _of_maze(campaign: Campaign, maze: Maze) -> Iterator[str]:
    reached = plan_of(campaign).reachable_from(maze.rooms[0])
    if lost := [room.name for room in maze.rooms if room.name not in reached]:
        yield f"has {counted(len(lost), 'unreachable room')}, with no way from {maze.rooms[0].name}: {listed(lost)}."
    bosses = [room.name for room in maze.rooms if room.boss]
    if not bosses:
        yield "has no boss. Tick Boss in one room's form, or give it boss = true."
    if len(bosses) > 1:
        yield f"has more than one boss: {listed(bosses)}."
