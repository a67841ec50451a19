"""Two quests may each have a Crypt, or a Bone King. The one that is imported gets its quest's name after its own."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from engine.common import limits
from engine.common.text import fold
from engine.model.state import Campaign, Encounter, Kind, Squad, Table
from engine.rules import bestiary
from engine.rules.encounters import squads_in, with_squads
from engine.rules.mazes import Maze, Plan, plan_of

Names = dict[str, str]  # the new one, by the old one folded


class Arrivals(NamedTuple):
    kinds: tuple[Kind, ...]
    rooms: tuple[Encounter, ...]
    tables: tuple[Table, ...]
    renamed: list[str]  # the new names


def kept_apart(
    campaign: Campaign, source: str, kinds: Sequence[Kind], rooms: tuple[Encounter, ...], tables: Sequence[Table]
) -> Arrivals:
    """The same file always gets the same names, so a second import revises the first."""
    ours, theirs = plan_of(campaign), Plan(rooms)
    of_rooms = _for_rooms(ours, theirs, source)
    of_kinds = _for_kinds(campaign, kinds, _users(ours), _users(theirs)) if rooms else {}
    squad = partial(_as_renamed, of_kinds)
    return Arrivals(
        tuple(replace(one, name=of_kinds.get(fold(one.name), one.name)) for one in kinds),
        tuple(with_squads(_renamed(room, of_rooms), squad) for room in rooms) if of_rooms or of_kinds else rooms,
        tuple(with_squads(table, squad) for table in tables),
        [*of_rooms.values(), *of_kinds.values()],
    )


def _for_rooms(ours: Plan, theirs: Plan, source: str) -> Names:
    names: Names = {}
    taken = {fold(room.name) for room in theirs.rooms}
    for room in theirs.rooms:
        maze = theirs.maze_of(room)

        def is_free(name: str, maze: Maze = maze) -> bool:
            return (here := ours.room(name)) is None or _are_one(ours.maze_of(here), maze)

        label = source if maze.name == room.name and not room.quest else maze.name
        other = _first(room.name, label, lambda name: fold(name) not in taken and is_free(name))
        if not is_free(room.name) or (ours.room(other) and not ours.room(room.name)):
            names[fold(room.name)] = other
            taken.add(fold(other))
    return names


def _for_kinds(
    campaign: Campaign, kinds: Sequence[Kind], ours: dict[str, set[str]], theirs: dict[str, set[str]]
) -> Names:
    """Only where it differs from ours, and other quests meet ours."""
    names: Names = {}
    taken = {fold(kind.name) for kind in kinds}
    for kind in kinds:
        here, there = (users.get(fold(kind.name), set()) for users in (ours, theirs))
        is_of_another = here and all(there) and there and set(map(fold, here)).isdisjoint(map(fold, there))
        if is_of_another and bestiary.exact_kind(campaign, kind.name) not in (None, kind):
            names[fold(kind.name)] = other = _first(kind.name, min(there), lambda name: fold(name) not in taken)
            taken.add(fold(other))
    return names


def _first(name: str, label: str, will_do: Callable[[str], bool]) -> str:
    endings = (f" ({label[:60].strip()}{f' {number}' * (number > 1)})" for number in count(1))
    return next(filter(will_do, (name[: limits.NAME_LENGTH - len(one)] + one for one in endings)))


def _quest_of(maze: Maze) -> str:
    return next((room.quest for room in maze.rooms if room.quest), "")


def _are_one(ours: Maze, theirs: Maze) -> bool:
    """Mazes with no quest's name are told apart by where they start. A room by itself could belong to either."""
    if _quest_of(ours) or _quest_of(theirs):
        return fold(_quest_of(ours)) == fold(_quest_of(theirs))
    pairs = ((ours, theirs), (theirs, ours))
    return any(
        not one.rooms[1:] or any(fold(room.name) == fold(one.name) for room in other.rooms) for one, other in pairs
    )


def _users(plan: Plan) -> dict[str, set[str]]:
    """For each kind, the quests in which it is met. A room of no quest counts as ""."""
    users: dict[str, set[str]] = {}
    for room in plan.rooms:
        for squad in squads_in(room):
            users.setdefault(fold(squad.kind), set()).add(room.quest or _quest_of(plan.maze_of(room)))
    return users


def _as_renamed(of_kinds: Names, squad: Squad) -> Squad:
    """At the table they are called what they were."""
    new = of_kinds.get(fold(squad.kind))
    return replace(squad, kind=new, name=squad.name or squad.kind) if new and not squad.survivor else squad


def _renamed(room: Encounter, of_rooms: Names) -> Encounter:
    exits = tuple(replace(one, to=of_rooms.get(fold(one.to), one.to)) for one in room.exits)
    return replace(room, name=of_rooms.get(fold(room.name), room.name), exits=exits)
