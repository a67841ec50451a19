"""Where a map's rooms and corridors go.

It is all on a lattice. Rooms are at points where both numbers are even, and corridors take any that are free.
"""

from collections import Counter
from functools import lru_cache
from heapq import heappop, heappush
from math import isqrt
from typing import NamedTuple

from engine.maps.chart import Passage
from engine.maps.placing import place

Point = tuple[int, int]

_LEFT, _RIGHT, _UP, _DOWN = (-1, 0), (1, 0), (0, -1), (0, 1)
_ARROWS = {_RIGHT: "→", _LEFT: "←", _DOWN: "↓", _UP: "↑"}
LINES = {  # what each shape of corridor draws: lines from one neighbouring point to another
    "─": [(_LEFT, _RIGHT)],
    "│": [(_UP, _DOWN)],
    "┼": [(_LEFT, _RIGHT), (_UP, _DOWN)],
    "╭": [(_RIGHT, _DOWN)],
    "╮": [(_LEFT, _DOWN)],
    "╰": [(_RIGHT, _UP)],
    "╯": [(_LEFT, _UP)],
    "╲": [((-1, -1), (1, 1))],
    "╱": [((1, -1), (-1, 1))],
}
_SHAPES = {frozenset(lines[0]): shape for shape, lines in LINES.items() if len(lines) == 1}
_BEND, _CROSSING, _LONGEST = 1, 4, 30  # in steps: a corridor that costs more is too hard to follow
_EFFORT, _MOST_TRIES = 360, 12  # rooms or links to place in all, in the search for a clear layout


class Piece(NamedTuple):
    """Of a corridor. One of its pieces bears its marks."""

    shape: str
    link: Passage
    bears_marks: bool = False
    arrow: str = ""  # the way from the link's start to its end


class Layout(NamedTuple):
    rooms: dict[Point, int]
    points: tuple[Point, ...]  # of each room
    pieces: dict[Point, Piece]
    jumps: tuple[Passage, ...]  # those with no clear way, which are shown by a letter at each end
    xs: range
    ys: range
    rooms_by_x: Counter[int]
    rooms_by_y: Counter[int]


@lru_cache(maxsize=8)
def layout_of(count: int, links: tuple[Passage, ...]) -> Layout:
    """The clearest of a few tries, and always the same for the same maze."""
    columns = columns_for(count)
    tries = []
    for seed in range(max(1, min(_MOST_TRIES, _EFFORT // max(count, len(links))))):
        tries.append(_joined_up([(2 * x, 2 * y) for x, y in place(count, links, columns, seed)], links))
        if _clutter(tries[-1], len(links), columns) <= count // 4:  # so a map that grows mostly keeps its shape
            break
    return min(tries, key=lambda one: _clutter(one, len(links), columns))


def columns_for(rooms: int) -> int:
    return 2 if rooms <= 8 else 3 if rooms <= 15 else 4 if rooms <= 36 else max(5, isqrt(rooms // 3))


def _clutter(layout: Layout, links: int, columns: int) -> int:
    detours = len(layout.pieces) + len(layout.jumps) - links
    crossings = sum(piece.shape == "┼" for piece in layout.pieces.values())
    too_wide = max(0, len(layout.xs) // 2 + 1 - columns)
    return detours + _CROSSING * crossings + _LONGEST * len(layout.jumps) + max(4, len(layout.points) // 2) * too_wide


def _joined_up(points: list[Point], links: tuple[Passage, ...]) -> Layout:
    rooms = {point: room for room, point in enumerate(points)}
    pieces: dict[Point, Piece] = {}
    jumps = []
    for link in sorted(links, key=lambda link: _steps(points[link.start], points[link.end])):
        (x, y), (to_x, to_y) = start, end = points[link.start], points[link.end]
        middle = (x + to_x) // 2, (y + to_y) // 2
        if abs(to_x - x) == abs(to_y - y) == 2 and middle not in pieces and not link.one_way:
            pieces[middle] = Piece("╲" if to_x - x == to_y - y else "╱", link, bears_marks=True)
        elif dug := _dug(_path(start, end, rooms, pieces), link, pieces):
            pieces |= dug
        else:
            jumps.append(link)
    xs, ys = zip(*rooms, *pieces, strict=True)
    across, down = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
    by_x, by_y = Counter(x for x, _ in points), Counter(y for _, y in points)
    return Layout(rooms, tuple(points), pieces, tuple(jumps), across, down, by_x, by_y)


def _steps(one: Point, other: Point) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def _path(start: Point, end: Point, rooms: dict[Point, int], pieces: dict[Point, Piece]) -> tuple[Point, ...]:
    """The cheapest, by A*. It crosses another only at a right angle, and where no mark would be hidden."""
    if all((end[0] + dx, end[1] + dy) in pieces for dx, dy in _ARROWS):
        return ()
    waiting: list[tuple[int, int, Point, tuple[Point, ...]]] = [(0, 0, (0, 0), (start,))]
    seen = set()
    while waiting:
        _, cost, heading, path = heappop(waiting)
        if (point := path[-1]) == end:
            return path
        if (point, heading) in seen:
            continue
        seen.add((point, heading))
        for way in [heading] if point in pieces else _ARROWS:
            onward = point[0] + way[0], point[1] + way[1]
            piece = pieces.get(onward)
            if piece and (piece.shape != ("│" if way[0] else "─") or (piece.bears_marks and piece.link.is_marked)):
                continue
            dearer = cost + 1 + _BEND * (way != heading) + _CROSSING * bool(piece)
            least = dearer + _steps(onward, end)
            if least <= _LONGEST and (onward == end or onward not in rooms) and onward not in path:
                heappush(waiting, (least, dearer, way, (*path, onward)))
    return ()


def _dug(path: tuple[Point, ...], link: Passage, pieces: dict[Point, Piece]) -> dict[Point, Piece]:
    """Nothing, if it has no straight piece for the marks that it needs."""
    dug: dict[Point, Piece] = {}
    is_marked = False
    for before, (x, y), after in zip(path, path[1:], path[2:], strict=False):
        way = after[0] - x, after[1] - y
        shape = "┼" if (x, y) in pieces else _SHAPES[frozenset([(before[0] - x, before[1] - y), way])]
        bears_marks = shape in "─│" and not is_marked
        dug[x, y], is_marked = Piece(shape, link, bears_marks, _ARROWS[way]), is_marked or bears_marks
    return dug if is_marked or not link.is_marked else {}
