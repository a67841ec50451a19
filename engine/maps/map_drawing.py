"""A chart as lines of spans. Only the part that shows is drawn."""

from functools import lru_cache
from string import ascii_letters
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from engine.common.text import brief, printable
from engine.maps.chart import Chart, Passage
from engine.maps.map_layout import Layout, Piece, Point, layout_of
from engine.wording.spans import Line

_GAP = 3  # between two rooms of a row
_FRAME = 2  # a room's brackets
_LEAST_NAME, _MOST_NAME = 10, 24  # with its marks


class Picture(NamedTuple):
    lines: list[Line]
    beyond: str  # how many rooms are out of sight, each way
    pan: Point  # as much of the pan asked for as had any effect


def picture(chart: Chart, width: int, height: int, pan: Point = (0, 0)) -> Picture:
    """Round the party's room, or so many rooms across and down from there."""
    layout = layout_of(len(chart.names), chart.links)
    labels = _Labels(chart, layout)
    columns = range(layout.xs[0] + layout.xs[0] % 2, layout.xs[-1] + 1, 2)
    margins = _GAP * (layout.xs[0] % 2 + layout.xs[-1] % 2)
    box = min(labels.widest(), max(_LEAST_NAME + _FRAME, (width - margins + _GAP) // len(columns) - _GAP))
    (x, y), xs, across = layout.points[chart.here or 0], layout.xs, 0
    if len(columns) * (box + _GAP) - _GAP + margins > width:
        # A stub of each corridor shows at the sides, and the boxes take up whatever is spare.
        count = max(1, (width - 2 + _GAP) // (box + _GAP))
        box = max(_FRAME + 2, min(labels.widest(), (width - 2 + _GAP) // count - _GAP))
        shown, across = _window(columns, columns.index(x), count, pan[0])
        xs = range(shown[0] - 1, shown[-1] + 2)
    ys, down = _window(layout.ys, y - layout.ys[0], height, 2 * pan[1])
    lines = [_row(labels, xs, row, box, stubs=xs is not layout.xs) for row in ys]
    counts = (
        ("←", sum(rooms for x, rooms in layout.rooms_by_x.items() if x < xs.start)),
        ("→", sum(rooms for x, rooms in layout.rooms_by_x.items() if x >= xs.stop)),
        ("↑", sum(rooms for y, rooms in layout.rooms_by_y.items() if y < ys.start)),
        ("↓", sum(rooms for y, rooms in layout.rooms_by_y.items() if y >= ys.stop)),
    )
    beyond = " ".join(f"{arrow}{rooms}" for arrow, rooms in counts if rooms)
    return Picture(lines, beyond, (across, (down + (down > 0)) // 2))


def height_of(chart: Chart) -> int:
    return len(layout_of(len(chart.names), chart.links).ys)


def in_full(chart: Chart) -> list[Line]:
    """For printing, with the exits that go by a letter."""
    layout = layout_of(len(chart.names), chart.links)
    labels = _Labels(chart, layout)
    return [*(_row(labels, layout.xs, y, labels.widest(), stubs=False) for y in layout.ys), *jumps(chart)]


def jumps(chart: Chart) -> list[Line]:
    """What each letter on the map stands for."""
    lines: list[Line] = []
    for at, link in enumerate(layout_of(len(chart.names), chart.links).jumps):
        way = _marked("→" if link.one_way else "─", link, chart, "─")
        start, end = (printable(chart.names[room]) for room in link[:2])
        lines.append([(f"{_letter(at)} ", "accent"), (f"{start} ", ""), *way, (f" {end}", "")])
    return lines


def legend() -> Line:
    return [
        *(("▶", "star"), ("party ", "dim"), ("[visited] ", ""), ("(not yet) ", "dim"), ("★", "bad"), ("boss ", "dim")),
        *(("#", "warn"), (" locked ", "dim"), ("?", "accent"), (" secret ", "dim"), ("→", ""), (" one way", "dim")),
    ]


def _window(whole: range, centre: int, size: int, pan: int) -> tuple[range, int]:
    def start(wanted: int) -> int:
        return max(0, min(wanted, len(whole) - size))

    rest = start(centre - (size - 1) // 2)
    first = start(rest + pan)
    return whole[first : first + size], first - rest


def _letter(at: int) -> str:
    rounds, letter = divmod(at, len(ascii_letters))
    return f"{ascii_letters[letter]}{rounds or ''}"


def _cells(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(one) else 2 if east_asian_width(one) in "WF" else 1 for one in text)


@lru_cache(maxsize=4)
def _longest(names: tuple[str, ...]) -> int:
    return max(map(_cells, names))


class _Labels:
    def __init__(self, chart: Chart, layout: Layout) -> None:
        self.chart, self.layout = chart, layout
        self._letters: dict[int, str] = {}
        for at, link in enumerate(layout.jumps):
            for room in link[:2]:
                self._letters[room] = self._letters.get(room, " ") + _letter(at)
        for room, count in enumerate(chart.untaken):
            if count:
                self._letters[room] = f"{self._letters.get(room, ' ')}+{count}"

    def widest(self) -> int:
        """It leaves space for the party's mark in any room, so that nothing shifts as they move."""
        names, special = self.chart.names, self.chart.bosses | self._letters.keys()
        marked = (_cells(names[room]) + 1 + len(self._letters.get(room, "")) for room in special)
        return min(_MOST_NAME, 1 + max(4, _longest(names), *marked)) + _FRAME

    def box(self, room: int, width: int) -> Line:
        chart, space = self.chart, width - _FRAME
        is_here, is_boss, is_visited = room == chart.here, room in chart.bosses, room in chart.visited
        letters = self._letters.get(room, "")
        letters = letters if len(letters) <= space // 2 else f"{letters[: space // 2 - 1]}+"
        space -= is_here + is_boss + len(letters)
        most = space
        while _cells(name := brief(chart.names[room], most)) > space and most > 1:
            most -= 1
        name = name if _cells(name) <= space else ""
        role, band = "star" if is_here else "" if is_visited else "dim", " selected" * is_here
        left, right = "[]" if is_visited else "()"
        spans = [(left + "▶" * is_here, role), ("★" * is_boss, "bad"), (name + " " * (space - _cells(name)), role)]
        return [(text, own + band) for text, own in (*spans, (letters, "accent"), (right, role)) if text]


def _row(labels: _Labels, xs: range, y: int, box: int, *, stubs: bool) -> Line:
    layout, line = labels.layout, []
    for x in xs:
        is_stub = stubs and x in (xs[0], xs[-1])
        width = 1 if is_stub else _GAP if x % 2 else box
        if (x, y) in layout.rooms:
            line += labels.box(layout.rooms[x, y], box)
        elif piece := layout.pieces.get((x, y)):
            line += [(piece.shape, "dim")] if is_stub else corridor(piece, labels.chart, width)
        else:
            line.append((" " * width, ""))
    while line and line[-1][0].isspace():
        line.pop()
    return line


def corridor(piece: Piece, chart: Chart, width: int) -> Line:
    left, right = ("─" if piece.shape in shapes else " " for shapes in ("─┼╮╯", "─┼╭╰"))
    middle: Line = [(left + piece.shape + right, "dim")]
    if piece.bears_marks:
        middle = _marked(piece.arrow if piece.link.one_way else piece.shape, piece.link, chart, left)
    spare = width - _GAP
    return [(left * (spare // 2), "dim"), *middle, (right * (spare - spare // 2), "dim")]


def _marked(shape: str, link: Passage, chart: Chart, beside: str) -> Line:
    """Three cells: the corridor, with its lock on one side and its secret on the other."""
    lock = ("#", "warn") if link in chart.locked else (beside, "dim")
    secret = ("?", "accent") if link.secret else (beside, "dim")
    if shape == "─" and (link in chart.locked) != link.secret:
        return [(beside, "dim"), secret if link.secret else lock, (beside, "dim")]
    return [lock, (shape, "" if link.one_way else "dim"), secret]
