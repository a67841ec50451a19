"""Which rooms are joined. They are dug on a grid as wide as the map's, so that they draw well."""

from random import Random
from typing import NamedTuple

from engine.maps.chart import Passage
from engine.maps.map_layout import columns_for, layout_of

Cell = tuple[int, int]
Pair = tuple[int, int]

_ROOMS_A_LOOP = 10
_DRAWINGS = 6  # of plans, in search of one with no crossing
_WINDING = 0.6  # how often a room is dug from the last one, and not from any


class FloorPlan(NamedTuple):
    """Rooms are numbered by their distance from the entrance, which is 0. The boss's is the last."""

    passages: list[Pair]  # the nearer room first
    dead_ends: list[int]  # besides the entrance and the boss's room
    secret: int  # the room with a secret way to the boss

    @property
    def short_way(self) -> list[int]:
        """The rooms between the entrance and the secret way, the farthest first."""
        way = [self.secret]
        while nearer := min(near for near, far in self.passages if far == way[-1]):
            way.append(nearer)
        return way


def floor_plan(rooms: int, chance: Random) -> FloorPlan:
    """The map finds its own places for the rooms, so it is asked how each plan would look."""
    drawn: list[tuple[int, int, FloorPlan]] = []
    while len(drawn) < _DRAWINGS and (not drawn or any(drawn[-1][:2])):
        plan = _sound_plan(rooms, chance)
        links = [Passage(*pair) for pair in plan.passages] + [
            Passage(plan.secret, rooms - 1, has_lock=True, secret=True)
        ]
        layout = layout_of(rooms, tuple(sorted(links)))
        drawn.append((len(layout.jumps), sum(piece.shape == "┼" for piece in layout.pieces.values()), plan))
    return min(drawn)[2]


def _sound_plan(rooms: int, chance: Random) -> FloorPlan:
    """Most diggings lack something, and each takes very little time."""
    while True:
        cells, passages = _dig(rooms, chance)
        if (loops := _loops(cells, passages, chance)) and (plan := _finished(cells, passages + loops, chance)):
            return plan


def _dig(rooms: int, chance: Random) -> tuple[list[Cell], list[Pair]]:
    columns = columns_for(rooms)
    rows = rooms // columns + 2
    cells: list[Cell] = [(chance.randrange(columns), 0)]
    passages: list[Pair] = []
    while len(cells) < rooms:
        start = len(cells) - 1 if chance.random() < _WINDING else chance.randrange(len(cells))
        dx, dy = chance.choice(((1, 0), (-1, 0), (0, 1), (0, -1)))
        x, y = cells[start][0] + dx, cells[start][1] + dy
        if 0 <= x < columns and 0 <= y < rows and (x, y) not in cells:
            passages.append((start, len(cells)))
            cells.append((x, y))
    return cells, passages


def _are_beside(one: Cell, other: Cell, *, or_slantwise: bool) -> bool:
    across, down = abs(one[0] - other[0]), abs(one[1] - other[1])
    return across + down == 1 or (or_slantwise and across == down == 1)


def _loops(cells: list[Cell], passages: list[Pair], chance: Random) -> list[Pair]:
    """The smallest mazes can spare only three rooms for their loop."""
    pairs = ((one, other) for other in range(len(cells)) for one in range(other))
    near = [pair for pair in pairs if _are_beside(cells[pair[0]], cells[pair[1]], or_slantwise=len(cells) <= 6)]
    unjoined = [pair for pair in near if pair not in passages]
    return chance.sample(unjoined, min(len(unjoined), max(1, len(cells) // _ROOMS_A_LOOP)))


def _depths(joined: list[list[int]]) -> dict[int, int]:
    """The nearest rooms first."""
    depths, reached = {0: 0}, [0]
    for room in reached:
        for other in joined[room]:
            if other not in depths:
                depths[other] = depths[room] + 1
                reached.append(other)
    return depths


def _finished(cells: list[Cell], passages: list[Pair], chance: Random) -> FloorPlan | None:
    """The boss takes the farthest dead end, if there is another, and a room beside it for a short cut."""
    joined: list[list[int]] = [[] for _ in cells]
    for one, other in passages:
        joined[one].append(other)
        joined[other].append(one)
    depths = _depths(joined)
    ends = [room for room in depths if room and len(joined[room]) == 1]
    if len(ends) < 2 or depths[boss := ends.pop()] < max(2, max(depths.values()) - 1):
        return None
    saving = 2 if len(cells) > 6 else 1
    short_cuts = [
        room
        for room, depth in depths.items()
        if 0 < depth <= depths[boss] - saving
        and room not in (*ends, *joined[boss])
        and _are_beside(cells[room], cells[boss], or_slantwise=True)
    ]
    if not short_cuts:
        return None
    number = {room: at for at, room in enumerate(sorted(depths, key=lambda room: room == boss))}
    numbered = sorted((min(number[one], number[other]), max(number[one], number[other])) for one, other in passages)
    return FloorPlan(numbered, [number[room] for room in ends], number[chance.choice(short_cuts)])
