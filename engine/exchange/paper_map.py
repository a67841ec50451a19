"""A maze's map as shapes on paper, from the same layout as on the screen."""

import textwrap
from typing import NamedTuple

from engine.maps.chart import Chart, Passage
from engine.maps.map_layout import LINES, Layout, Point, layout_of

ROOM_WIDTH, ROOM_HEIGHT = 132, 54
_STEP_X, _STEP_Y = 92, 50  # between points of the lattice
_MARGIN_X, _MARGIN_Y = ROOM_WIDTH // 2 + 14, ROOM_HEIGHT // 2 + 16
_LEAST_WIDTH = 660  # so that a small maze is not blown up
_WIDEST_WITH_NAMES = 1100
_TALLEST = 1.3  # times its width. A longer map goes on over the page
_LETTERS_A_LINE, _MOST_LINES = 16, 3
_DEGREES = {(1, 0): 0, (0, 1): 90, (-1, 0): 180, (0, -1): 270}


class Room(NamedTuple):
    number: int
    at: Point
    lines: list[str]
    is_boss: bool
    jumps: list[int]  # the numbers of the rooms that it leads to by no corridor that could be drawn


class Corridor(NamedTuple):
    points: list[Point]
    secret: bool
    lock: Point | None
    arrow: tuple[int, int, int] | None  # its tip, and its angle


class MapPage(NamedTuple):
    """As much as fits a page."""

    box: tuple[int, int, int, int]  # left, top, width and height
    rooms: list[Room]
    corridors: list[Corridor]

    @property
    def is_crowded(self) -> bool:
        """Then names would be too small to read, so rooms have only their numbers."""
        return self.box[2] > _WIDEST_WITH_NAMES


def parts_of(chart: Chart) -> list[MapPage]:
    layout = layout_of(len(chart.names), chart.links)
    rooms = [
        Room(at + 1, _placed(point), _wrapped(name), at in chart.bosses, _jumps_from(at, layout))
        for at, (name, point) in enumerate(zip(chart.names, layout.points, strict=True))
    ]
    marks = {piece.link: point for point, piece in layout.pieces.items() if piece.bears_marks}
    corridors = [_corridor(link, layout, marks.get(link)) for link in chart.links if link not in layout.jumps]
    width = max(_LEAST_WIDTH, (len(layout.xs) - 1) * _STEP_X + 2 * _MARGIN_X)
    left = ((layout.xs[0] + layout.xs[-1]) * _STEP_X - width) // 2
    top, bottom = layout.ys[0] * _STEP_Y - _MARGIN_Y, layout.ys[-1] * _STEP_Y + _MARGIN_Y
    # Each cut falls between two rows of rooms.
    rows = int(width * _TALLEST) // (2 * _STEP_Y) * 2
    cuts = [y * _STEP_Y for y in range((layout.ys[0] - 1 | 1) + rows, layout.ys[-1], rows)]
    return [
        MapPage(
            (left, start, width, end - start),
            [one for one in rooms if start < one.at[1] < end],
            [one for one in corridors if min(ys := [y for _, y in one.points]) <= end and max(ys) >= start],
        )
        for start, end in zip([top, *cuts], [*cuts, bottom], strict=True)
    ]


def _placed(point: Point) -> Point:
    return point[0] * _STEP_X, point[1] * _STEP_Y


def _wrapped(name: str) -> list[str]:
    return textwrap.wrap(name, _LETTERS_A_LINE, max_lines=_MOST_LINES, placeholder="…")


def _jumps_from(room: int, layout: Layout) -> list[int]:
    forth = [link.end for link in layout.jumps if link.start == room]
    return [one + 1 for one in forth + [link.start for link in layout.jumps if link.end == room and not link.one_way]]


def _corridor(link: Passage, layout: Layout, mark: Point | None) -> Corridor:
    start, end = layout.points[link.start], layout.points[link.end]
    path = next(filter(None, (_followed(link, layout, way) for way in _DEGREES)), [start, end])  # else it is slanted
    arrow = None
    if link.one_way:
        (x, y), way = _placed(end), (end[0] - path[-2][0], end[1] - path[-2][1])
        arrow = x - way[0] * ROOM_WIDTH // 2, y - way[1] * ROOM_HEIGHT // 2, _DEGREES[way]
    return Corridor(list(map(_placed, path)), link.secret, _placed(mark) if mark and link.has_lock else None, arrow)


def _followed(link: Passage, layout: Layout, way: Point) -> list[Point]:
    """Its pieces in order, if it leaves its first room this way. It goes straight over a crossing."""
    path = [layout.points[link.start]]
    while True:
        path.append(point := (path[-1][0] + way[0], path[-1][1] + way[1]))
        piece = layout.pieces.get(point)
        if piece is None:
            return path if point == layout.points[link.end] else []
        if piece.shape != "┼":
            sides, back = LINES[piece.shape][0], (-way[0], -way[1])
            if piece.link != link or back not in sides:
                return []
            way = next(side for side in sides if side != back)
