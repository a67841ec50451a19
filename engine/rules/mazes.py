"""How the rooms are joined, and what play has done in them."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from engine.common.names import exactly
from engine.common.text import fold
from engine.model.state import Campaign, Challenge, Encounter, Exit, Gear, Memory


class Way(NamedTuple):
    """An exit as it is seen from one end."""

    to: Encounter
    exit: Exit
    written_in: Encounter


class Placed(NamedTuple):
    room: Encounter
    challenge: Challenge


class Maze(NamedTuple):
    name: str  # its quest's, or else its first room's
    rooms: list[Encounter]


class Plan:
    def __init__(self, rooms: tuple[Encounter, ...]) -> None:
        self.rooms = rooms
        self._by_name = {fold(room.name): room for room in rooms}
        self._ways: dict[str, list[Way]] = {}
        self._joined: dict[str, list[Encounter]] = {}
        links = [
            (room, one, far) for room in rooms for one in room.exits if (far := self.room(one.to)) and far is not room
        ]
        for room, one, far in links:
            self._ways.setdefault(room.name, []).append(Way(far, one, room))
            self._joined.setdefault(room.name, []).append(far)
            self._joined.setdefault(far.name, []).append(room)
        for room, one, far in links:
            # An exit that is written at both ends is still one way in and out.
            if not one.one_way and all(way.to is not room for way in self.ways_from(far)):
                self._ways.setdefault(far.name, []).append(Way(room, one, room))

    def room(self, name: str) -> Encounter | None:
        return self._by_name.get(fold(name))

    def ways_from(self, room: Encounter) -> list[Way]:
        return self._ways.get(room.name, [])

    def challenge_for(self, written_in: Encounter, one: Exit) -> Placed | None:
        """It is looked for at this end, at the other, in its maze, as with a lever in a far room, and then anywhere."""
        for room in filter(None, self._near_then_far(written_in, one)):
            if challenge := exactly(one.needs, room.challenges):
                return Placed(room, challenge)
        return None

    def _near_then_far(self, written_in: Encounter, one: Exit) -> Iterator[Encounter | None]:
        yield from (written_in, self.room(one.to))
        yield from self.maze_of(written_in).rooms
        yield from self._challenged

    def shortest_way(self, start: Encounter, goal: Encounter) -> list[Way] | None:
        """Of equal ways, that with the fewest secret exits, and then the fewest locks."""
        found: dict[str, list[Way]] = {start.name: []}
        edge = [start]
        while edge and goal.name not in found:
            onward = [[*found[room.name], way] for room in edge for way in self.ways_from(room)]
            onward.sort(
                key=lambda ways: (sum(one.exit.secret for one in ways), sum(bool(one.exit.needs) for one in ways))
            )
            edge = [ways[-1].to for ways in onward if found.setdefault(ways[-1].to.name, ways) is ways]
        return found.get(goal.name)

    def reachable_from(self, start: Encounter) -> set[str]:
        reached, edge = {start.name}, [start]
        while edge:
            edge = list(
                {
                    way.to.name: way.to for room in edge for way in self.ways_from(room) if way.to.name not in reached
                }.values()
            )
            reached.update(room.name for room in edge)
        return reached

    @cached_property
    def mazes(self) -> list[Maze]:
        """Rooms with the same quest are one maze. One with none goes with those that it is joined to."""
        groups: dict[str, list[Encounter]] = {}
        owner: dict[str, str] = {room.name: f"quest {fold(room.quest)}" for room in self.rooms if room.quest}
        for start in sorted(
            (room for room in self.rooms if room.name in self._joined), key=lambda room: not room.quest
        ):
            key, edge = owner.setdefault(start.name, start.name), [start]
            while edge:
                edge = [far for room in edge for far in self._joined[room.name] if far.name not in owner]
                owner |= {room.name: key for room in edge}
        for room in self.rooms:
            if room.name in owner:
                groups.setdefault(owner[room.name], []).append(room)
        return [
            Maze(next((one.quest for one in rooms if one.quest), rooms[0].name), rooms) for rooms in groups.values()
        ]

    def maze_of(self, room: Encounter) -> Maze:
        return self._mazes_by_room.get(room.name) or Maze(room.name, [room])

    @cached_property
    def _mazes_by_room(self) -> dict[str, Maze]:
        return {room.name: maze for maze in self.mazes for room in maze.rooms}

    @cached_property
    def _challenged(self) -> list[Encounter]:
        return [room for room in self.rooms if room.challenges]


_latest = [Plan(())]
_memories: list[tuple[tuple[Memory, ...], dict[str, Memory]]] = [((), {})]  # the latest, and the same by name


def plan_of(campaign: Campaign) -> Plan:
    """Play never changes the rooms, so one plan serves until they are edited."""
    if (plan := _latest[0]).rooms is not campaign.encounters:
        plan = _latest[0] = Plan(campaign.encounters)
    return plan


def here(campaign: Campaign) -> Encounter | None:
    return plan_of(campaign).room(campaign.room) if campaign.room else None


def memories_by_room(campaign: Campaign) -> dict[str, Memory]:
    """By its folded name."""
    if (latest := _memories[0])[0] is not campaign.memories:
        latest = _memories[0] = campaign.memories, {fold(one.name): one for one in campaign.memories}
    return latest[1]


def memory_of(campaign: Campaign, room: Encounter) -> Memory:
    return memories_by_room(campaign).get(fold(room.name)) or Memory(room.name)


def visited(campaign: Campaign) -> list[Encounter]:
    """In the order in which they were first entered."""
    rooms = (plan_of(campaign).room(memory.name) for memory in campaign.memories if memory.entered)
    return list(filter(None, rooms))


def is_passed(campaign: Campaign, placed: Placed) -> bool:
    return fold(placed.challenge.name) in map(fold, memory_of(campaign, placed.room).passed)


def is_tried(campaign: Campaign, placed: Placed) -> bool:
    return fold(placed.challenge.name) in map(fold, memory_of(campaign, placed.room).tried)


def is_open(campaign: Campaign, way: Way) -> bool:
    if not way.exit.needs:
        return True
    placed = plan_of(campaign).challenge_for(way.written_in, way.exit)
    return placed is not None and is_passed(campaign, placed)


def challenges_at(campaign: Campaign, room: Encounter) -> list[Placed]:
    """Its own, and those on the far side of its doors."""
    plan, found = plan_of(campaign), [Placed(room, one) for one in room.challenges]
    for way in plan.ways_from(room):
        placed = plan.challenge_for(way.written_in, way.exit) if way.exit.needs else None
        if placed and placed.room is way.to and not placed.challenge.trap and placed not in found:
            found.append(placed)
    return found


def treasure_left(campaign: Campaign, room: Encounter) -> list[Gear]:
    taken = Counter(map(fold, memory_of(campaign, room).taken))
    left = []
    for gear in room.treasure:
        taken[fold(gear.name)] -= 1
        if taken[fold(gear.name)] < 0:
            left.append(gear)
    return left


def is_beaten(campaign: Campaign, room: Encounter) -> bool:
    """Of the room that the party is in: none of its monsters is left."""
    return not memory_of(campaign, room).survivors and not campaign.foes
