"""A cell of a grid for each room, beside those that it is joined to wherever that can be done."""

from collections import deque
from collections.abc import Iterator, Sequence
from random import Random

from engine.maps.chart import Passage

Cell = tuple[int, int]

_AROUND = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
_BEAM = 6  # how many ways of laying a loop are followed at once
# Costs, against which a room straight beside its neighbour is free.
_SLANTED, _APART, _HEMMED_IN, _OUTSIDE, _EACH_ROW = 2.0, 4.0, 5.0, 3.0, 0.15


def place(count: int, links: Sequence[Passage], columns: int, seed: int) -> list[Cell]:
    """It keeps to so many columns if it can. Each seed but 0 breaks ties in a way of its own."""
    grid = _Grid(count, links, columns, seed)
    on_loops = _on_loops(grid.joined)
    while len(grid.cells) < count:
        if loop := grid.shortest_loop(on_loops):
            grid.lay(*loop)
        else:
            grid.lay([grid.next_room()], None)
    return [grid.cells[room] for room in range(count)]


def _on_loops(joined: list[dict[int, Passage]]) -> set[int]:
    """What is left when every dead end has been cut back."""
    left, exits = set(range(len(joined))), [len(one) for one in joined]
    ends = [room for room in left if exits[room] < 2]
    while ends:
        left.discard(room := ends.pop())
        for other in joined[room]:
            exits[other] -= 1
            if exits[other] == 1 and other in left:
                ends.append(other)
    return left


def _steps(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def _around(cell: Cell) -> Iterator[Cell]:
    return ((cell[0] + dx, cell[1] + dy) for dx, dy in _AROUND)


class _Grid:
    def __init__(self, count: int, links: Sequence[Passage], columns: int, seed: int) -> None:
        self.joined: list[dict[int, Passage]] = [{} for _ in range(count)]
        for link in links:
            self.joined[link.start][link.end] = self.joined[link.end][link.start] = link
        self.cells: dict[int, Cell] = {}
        self._rooms: dict[Cell, int] = {}
        self._edge: set[int] = set()  # not placed, but joined to a room that is
        self._columns, self._chance, self._jitter = columns, Random(seed), 0.8 * bool(seed)

    def next_room(self) -> int:
        return min(self._edge or set(range(len(self.joined))) - self.cells.keys())

    def shortest_loop(self, on_loops: set[int]) -> tuple[list[int], int] | None:
        """Rooms that lead out from those placed and back again, and the room that they come back to."""
        paths: dict[int, list[int]] = {}
        for room in sorted(self._edge & on_loops):
            first, *others = (one for one in self.joined[room] if one in self.cells)
            if others:
                return [room], others[0]
            paths[room] = [first, room]
        waiting = deque(paths)
        while waiting:
            path = paths[waiting.popleft()]
            for other in self.joined[path[-1]]:
                if other in paths and paths[other][1] != path[1]:
                    return path[1:] + paths[other][:0:-1], paths[other][0]
                if other in on_loops and other not in paths and other not in self.cells:
                    paths[other] = [*path, other]
                    waiting.append(other)
        return None

    def lay(self, rooms: list[int], goal: int | None) -> None:
        best: list[tuple[float, dict[int, Cell]]] = [(0, {})]
        for at, room in enumerate(rooms):
            tried = []
            for cost, laid in best:
                for cell in self._choices(room, laid):
                    too_far = 0 if goal is None else max(0, _steps(cell, self.cells[goal]) - (len(rooms) - at))
                    tried.append((cost + self._cost(room, cell, laid) + too_far * _SLANTED, laid | {room: cell}))
            best = sorted(tried, key=lambda one: one[0])[:_BEAM]
        self.cells |= best[0][1]
        self._rooms |= {cell: room for room, cell in best[0][1].items()}
        self._edge = {one for one in self._edge.union(*(self.joined[room] for room in rooms)) if one not in self.cells}

    def _choices(self, room: int, laid: dict[int, Cell]) -> list[Cell]:
        """The free cells nearest to its neighbours. A room with none starts afresh, below the rest."""
        ring = [cell for one in self.joined[room] if (cell := laid.get(one) or self.cells.get(one))]
        if not ring:
            return [(0, max((y + 1 for _, y in self._rooms), default=0))]
        seen = set(ring)
        while True:
            ring = list(dict.fromkeys(near for cell in ring for near in _around(cell) if near not in seen))
            seen.update(ring)
            if free := [cell for cell in ring if cell not in self._rooms and cell not in laid.values()]:
                return free

    def _cost(self, room: int, cell: Cell, laid: dict[int, Cell]) -> float:
        x, y = cell
        cost = _OUTSIDE * max(0, -x, x + 1 - self._columns) + _EACH_ROW * max(y, -3 * y)
        for other, link in self.joined[room].items():
            if (there := laid.get(other) or self.cells.get(other)) and (steps := _steps(cell, there)) > 1:
                is_slanted = steps == 2 and x != there[0] and y != there[1] and not link.one_way
                cost += _SLANTED if is_slanted else _APART + steps
        # Each room hereabouts must keep space for those still to come beside it.
        taken = {cell, *laid.values()}
        for spot in (cell, *_around(cell)):
            owner = room if spot == cell else self._rooms.get(spot)
            if owner is not None:
                to_come = sum(one != room and one not in laid and one not in self.cells for one in self.joined[owner])
                if to_come:
                    free = [near not in taken and near not in self._rooms for near in _around(spot)]
                    cost += _HEMMED_IN * (to_come > sum(free)) + _SLANTED / 2 * (to_come > sum(free[:4]))
        return cost + self._jitter * self._chance.random()
