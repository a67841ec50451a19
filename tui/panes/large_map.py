"""A maze drawn with a box for each room and what is waiting in it, where there is space for that."""

from engine.maps.chart import Chart
from engine.maps.map_drawing import corridor
from engine.maps.map_layout import Layout, layout_of
from engine.model.state import Campaign
from engine.rules.mazes import plan_of
from engine.wording.room_briefs import waiting_in
from engine.wording.spans import Line, joined, paragraphs
from tui.text.lines import all_wrapped, at_most, clipped, fitted, width_of, wrapped, wrapped_within

_GAP = 5  # between two rooms of a row
_LEAST_BOX, _MOST_BOX, _MOST_LINES = 22, 64, 7
_FRAME = 4  # a box's sides, and a space within each


def large_map(campaign: Campaign, chart: Chart, width: int, height: int) -> list[Line]:
    """Nothing, unless the whole maze fits."""
    layout = layout_of(len(chart.names), chart.links)
    columns, rows = (sum(at % 2 == 0 for at in span) for span in (layout.xs, layout.ys))
    box = min(_MOST_BOX, (width - _GAP * (len(layout.xs) - columns)) // columns)
    deep = min(_MOST_LINES, (height - (len(layout.ys) - rows)) // rows - 2)
    if box < _LEAST_BOX or deep < 1 or layout.jumps:
        return []
    contents = [_contents(campaign, name, box - _FRAME, deep) for name in chart.names]
    lines: list[Line] = []
    for y in layout.ys:
        rooms = [contents[room] for (_, row), room in layout.rooms.items() if row == y]
        tall = 2 + max(1, *map(len, rooms)) if rooms else 1
        cells = [
            _box(chart, layout.rooms[x, y], contents[layout.rooms[x, y]], box, tall)
            if (x, y) in layout.rooms
            else _passage(chart, layout, (x, y), _GAP if x % 2 else box, tall)
            for x in layout.xs
        ]
        lines += ([span for cell in cells for span in cell[at]] for at in range(tall))
    return lines


def room_list(campaign: Campaign, chart: Chart, width: int) -> list[Line]:
    """What the boxes would hold, for beside a small map."""
    column = min(24, max(width_of([(name, "")]) for name in chart.names) + 2)
    rooms = ((name, _things(campaign, name)) for name in chart.names)
    return [
        clipped([*fitted([(at_most(name, column - 2), "")], column), *joined(things)], width)
        for name, things in rooms
        if things
    ]


def _things(campaign: Campaign, name: str) -> list[Line]:
    room = plan_of(campaign).room(name)
    things = waiting_in(campaign, room) if room else {}
    return [[("trap: ", "bad"), *line] if sort == "Traps" else line for sort, line in things.items()]


def _contents(campaign: Campaign, name: str, width: int, most: int) -> list[Line]:
    """A line for each sort of thing if they fit, with the room's notes if they do too. Else all run together."""
    things = _things(campaign, name)
    lines = [part for thing in things for part in wrapped(thing, width)]
    if len(lines) > most:
        return wrapped_within(joined(things), width, most)
    room = plan_of(campaign).room(name)
    notes = all_wrapped(paragraphs(room.notes if room else "", "dim"), width)
    return lines + notes if len(lines + notes) <= most else lines


def _box(chart: Chart, room: int, contents: list[Line], width: int, height: int) -> list[Line]:
    is_here, is_visited = room == chart.here, room in chart.visited
    role = "accent" if is_here else "" if is_visited else "faint"
    top_left, top_right, low_left, low_right, flat, side = tuple("┏┓┗┛━┃" if is_here else "╭╮╰╯─│")
    left, right = ("[", "]") if is_visited else ("(", ")")
    marks: Line = [("▶" * is_here, "star"), ("★" * (room in chart.bosses), "bad")]
    name = at_most(chart.names[room], width - _FRAME - 2 - width_of(marks))
    title = [(left, "dim"), *marks, (name, "star" if is_here else "strong"), (right, "dim")]
    inside = [*contents, *[[]] * (height - 2 - len(contents))]
    return [
        [(top_left + flat, role), *title, (flat * (width - 3 - width_of(title)) + top_right, role)],
        *([(f"{side} ", role), *fitted(line, width - _FRAME), (f" {side}", role)] for line in inside),
        [(low_left + flat * (width - 2) + low_right, role)],
    ]


def _passage(chart: Chart, layout: Layout, point: tuple[int, int], width: int, height: int) -> list[Line]:
    """A piece of corridor, drawn out to the height of the boxes beside it."""
    piece = layout.pieces.get(point)
    if piece is None:
        return [[(" " * width, "")]] * height

    def shaft(shapes: str) -> Line:
        return fitted([(" " * ((width - 1) // 2) + "│" * (piece.shape in shapes), "dim")], width)

    above = (height - 1) // 2
    return [*[shaft("│┼╰╯")] * above, corridor(piece, chart, width), *[shaft("│┼╭╮")] * (height - 1 - above)]
