"""Monsters as the players know them, with a crowd folded into one row. Nothing here is given a secret."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from engine.common.text import plural

CROWD = 6  # so many of one name share a row
HEALTHS = ("unhurt", "hurt", "near death", "dead")


class MonsterCard(NamedTuple):
    name: str
    health: str
    conditions: tuple[str, ...]
    crowd: str  # its name without its number
    key: str


class MonsterRow(NamedTuple):
    """One monster, or a crowd. The words are ready to show."""

    name: str  # a crowd's has the count of its living
    health: tuple[str, ...]  # ("hurt",), or ("25 unhurt", "3 hurt", "2 dead")
    conditions: tuple[str, ...]  # a crowd's say how many have each
    dead: bool
    acting: MonsterCard | None  # the member whose turn it is
    members: tuple[MonsterCard, ...]


class Place(NamedTuple):
    """One place in the order: someone, or neighbours from one crowd."""

    name: str  # a crowd's has the count of its living, and names the one who acts
    side: str  # party or monsters
    acting: bool
    next: bool
    dead: bool


def monster_rows(monsters: Sequence[MonsterCard], turn: str | None, least: int = CROWD) -> tuple[MonsterRow, ...]:
    """A crowd stands where its first member would."""
    crowded = _crowded(monsters, least)
    rows: dict[str | int, list[MonsterCard]] = {}
    for at, monster in enumerate(monsters):
        rows.setdefault(monster.crowd if monster.name in crowded else at, []).append(monster)
    return tuple(_row(members, turn) for members in rows.values())


def places(order: Iterable[Place], monsters: Sequence[MonsterCard], least: int = CROWD) -> tuple[Place, ...]:
    """From an order that has a place for everyone."""
    crowded = _crowded(monsters, least)
    folded: list[Place] = []
    for crowd, run in groupby(order, key=lambda one: crowded.get(one.name)):
        neighbours = list(run)
        folded += [_shared_place(crowd, neighbours)] if crowd and len(neighbours) > 1 else neighbours
    return tuple(folded)


def several(name: str, count: int) -> str:
    """As in "8 Maze Rats". A name that is not plainly an English noun is left as it is."""
    return f"{count} {plural(name) or f'× {name}'}"


def _crowded(monsters: Sequence[MonsterCard], least: int) -> dict[str, str]:
    """The crowd of each monster that is in one."""
    sizes = Counter(one.crowd for one in monsters)
    return {one.name: one.crowd for one in monsters if sizes[one.crowd] >= least}


def _row(members: list[MonsterCard], turn: str | None) -> MonsterRow:
    first, acting = members[0], next((one for one in members if one.name == turn), None)
    if len(members) == 1:
        return MonsterRow(first.name, (first.health,), first.conditions, first.health == "dead", acting, (first,))
    healths = Counter(one.health for one in members)
    conditions = Counter(name for one in members for name in one.conditions)
    living = len(members) - healths["dead"]
    return MonsterRow(
        name=f"{first.crowd} ×{living or len(members)}",
        health=tuple(f"{healths[word]} {word}" for word in HEALTHS if healths[word]),
        conditions=tuple(f"{name} ×{count}" for name, count in conditions.most_common()),
        dead=not living,
        acting=acting,
        members=tuple(members),
    )


def _shared_place(crowd: str, neighbours: list[Place]) -> Place:
    living = sum(not one.dead for one in neighbours)
    count = f"×{living or len(neighbours)}"
    acting = next((one.name for one in neighbours if one.acting), None)
    name = f"{acting} ({count})" if acting else f"{crowd} {count}"
    return Place(name, "monsters", bool(acting), any(one.next for one in neighbours), not living)
