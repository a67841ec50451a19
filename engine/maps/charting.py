"""The Maze Controller's chart of a maze, with all its secrets. The players' is made in players/knowledge.py."""

from functools import lru_cache
from typing import NamedTuple

from engine.common.errors import Illegal
from engine.common.text import fold, in_quotes
from engine.maps.chart import Chart, Passage
from engine.model.state import Campaign
from engine.rules import finishing, mazes, rooms
from engine.rules.mazes import Maze, Plan, Way, plan_of


class _Prepared(NamedTuple):
    chart: Chart
    numbers: dict[str, int]  # by folded name
    locks: list[tuple[Passage, str, str]]  # each with the folded names of the room and the challenge that open it


def maze_to_show(campaign: Campaign, quest: str = "") -> Maze:
    """The one named, or the party's, or else the next to be played."""
    plan = plan_of(campaign)
    if quest:
        return rooms.find_maze(campaign, quest)
    if room := mazes.here(campaign):
        return plan.maze_of(room)
    if ahead := finishing.unfinished(campaign):
        return next((one for one in ahead if not mazes.memory_of(campaign, one.rooms[0]).entered), ahead[0])
    if not plan.mazes:
        raise Illegal("There is no maze yet. Make rooms with room NAME, and join them with link ROOM to ROOM.")
    raise Illegal("Every quest is finished. Name one to see its map.", instead=f"map {in_quotes(plan.mazes[-1].name)}")


def chart_of(campaign: Campaign, maze: Maze) -> Chart:
    chart, numbers, locks = _prepared(plan_of(campaign), maze.rooms[0].name)
    memories = mazes.memories_by_room(campaign)
    return chart._replace(
        here=numbers.get(fold(campaign.room)),
        visited=frozenset([numbers[name] for name, memory in memories.items() if memory.entered and name in numbers]),
        locked=frozenset(
            link for link, room, key in locks if room not in memories or key not in map(fold, memories[room].passed)
        ),
    )


@lru_cache(maxsize=4)
def _prepared(plan: Plan, first_room: str) -> _Prepared:
    """All that play cannot change. A room of another quest is shown if an exit leads to it."""
    first = plan.room(first_room)
    assert first
    own = plan.maze_of(first).rooms
    shown = {fold(room.name): room for room in (*own, *(way.to for one in own for way in plan.ways_from(one)))}
    numbers = {name: at for at, name in enumerate(shown)}
    pairs: dict[frozenset[int], list[tuple[int, int, Way]]] = {}
    for start, room in enumerate(shown.values()):
        for way in plan.ways_from(room):
            if (end := numbers.get(fold(way.to.name))) is not None:
                pairs.setdefault(frozenset((start, end)), []).append((start, end, way))
    links, locks = [], []
    for both in pairs.values():
        (start, end, _), ways = both[0], [way for *_, way in both]
        shut = [way for way in ways if way.exit.needs]
        one_way = all(one[0] == start for one in both)
        links.append(Passage(start, end, bool(shut), any(way.exit.secret for way in ways), one_way))
        for placed in (plan.challenge_for(way.written_in, way.exit) for way in shut):
            locks.append(
                (links[-1], fold(placed.room.name), fold(placed.challenge.name)) if placed else (links[-1], "", "")
            )
    bosses = frozenset(at for at, room in enumerate(shown.values()) if room.boss)
    return _Prepared(Chart(tuple(room.name for room in shown.values()), tuple(links), bosses=bosses), numbers, locks)
