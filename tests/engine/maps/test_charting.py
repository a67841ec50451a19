import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

import campaigns
from engine.maps import charting, map_drawing
from engine.maps.chart import Chart, Passage
from engine.maps.map_layout import layout_of
from engine.wording.spans import plain
from tests.support.big_mazes import maze_text
from tests.support.table import Table

SIDES = {"─": "<>", "│": "^v", "╭": ">v", "╮": "<v", "╰": ">^", "╯": "<^", "┼": "<>^v"}
STEPS = {"<": (-1, 0), ">": (1, 0), "^": (0, -1), "v": (0, 1)}
BACK = dict(zip("<>^v", "><v^", strict=True))


@st.composite
def charts(draw):
    count = draw(st.integers(1, 14))
    room = st.integers(0, count - 1)
    links = draw(st.lists(st.builds(Passage, room, room, *[st.booleans()] * 3), max_size=20))
    links = tuple({frozenset(link[:2]): link for link in links if link.start != link.end}.values())
    names = tuple(draw(st.sampled_from(["A", "龍" * 9, "[/] Hall of the Mountain King"])) for _ in range(count))
    locked = frozenset(link for link in links if link.has_lock)
    return Chart(names, links, draw(room), bosses=frozenset([draw(room)]), locked=locked)


def chart_at(table):
    return charting.chart_of(table.campaign, charting.maze_to_show(table.campaign))


def text_of(lines):
    return "\n".join(plain(line).rstrip() for line in lines)


def drawn(table):
    return text_of(map_drawing.in_full(chart_at(table)))


def followed(layout):
    """The pairs of rooms that an eye would join, going by the shapes alone."""
    for (x, y), piece in layout.pieces.items():
        if piece.shape in "╲╱":
            slope = 1 if piece.shape == "╲" else -1
            yield frozenset([layout.rooms[x - 1, y - slope], layout.rooms[x + 1, y + slope]])
    for start, room in layout.rooms.items():
        for heading in STEPS:
            point = start
            while True:
                point = point[0] + STEPS[heading][0], point[1] + STEPS[heading][1]
                sides = SIDES.get(layout.pieces[point].shape, "") if point in layout.pieces else ""
                if BACK[heading] not in sides:
                    break
                heading = heading if len(sides) == 4 else sides.replace(BACK[heading], "")
            if point in layout.rooms:
                yield frozenset([room, layout.rooms[point]])


@given(charts())
def test_the_corridors_join_just_the_rooms_that_exits_do_and_bear_all_their_marks(chart):
    layout = layout_of(len(chart.names), chart.links)
    assert len(layout.rooms) == len(chart.names)
    assert set(followed(layout)) == {frozenset(link[:2]) for link in chart.links if link not in layout.jumps}
    text = text_of(map_drawing.in_full(chart))
    assert [text.count("#"), text.count("?"), sum(map(text.count, "←→↑↓"))] == [
        sum(link[at] for link in chart.links) for at in (2, 3, 4)
    ]


@given(charts(), st.integers(30, 120), st.integers(3, 20))
def test_it_fits_with_the_party_in_view(chart, width, height):
    lines = map_drawing.picture(chart, width, height).lines
    assert len(lines) <= height
    assert max(cell_len(plain(line)) for line in lines) <= width
    assert text_of(lines).count("▶") == 1


@pytest.mark.parametrize("count", [1, 2, 8, 25, 60])
def test_any_room_is_in_view_when_the_party_is_there_and_no_room_moves(count):
    table, shapes = Table(maze_text(count)), set()
    for room in table.campaign.encounters[1:]:
        chart = chart_at(table.do(f'go "{room.name}" anyway'))
        box = text_of(map_drawing.picture(chart, 38, 7).lines).partition("▶")[2].partition("]")[0]
        assert box.split()[-1] == room.name.split()[-1]
        shapes.add(drawn(table).translate(str.maketrans("[]", "()", "▶ ")))
    assert len(shapes) == 1
    assert layout_of(count, chart.links).jumps == ()


def test_the_sample_as_it_is_played():
    table = Table(campaigns.SAMPLE.read_text(encoding="utf-8")).do("go obs", "try igl wheel dice 9 9", "go music")
    assert drawn(table).splitlines() == [
        "[Obsidian Door      ]",
        "          │",
        "[▶Music Room        ]   (Strongroom         )",
        "         #│                      #│?",
        "(Gatehouse          )───(Dry Well           )",
        "          │                       │",
        "(Crypt              )───(Long Gallery       )",
        "                                  │",
        "                        (★Heart of the Maze )",
    ]


@pytest.mark.parametrize(("link", "way"), [("den to pit", "[▶Den ]─→─(Pit  )"), ("pit to den", "[▶Den ]─←─(Pit  )")])
def test_an_arrow_points_the_way_that_can_be_gone(table, link, way):
    assert drawn(table.do("room Den", "room Pit", f"link {link} one_way", "go den")) == way


def test_exits_with_no_clear_way_go_by_a_letter():
    hub = Chart(tuple(f"R{at}" for at in range(11)), tuple(Passage(0, at) for at in range(1, 11)))
    jumps = [plain(line).split() for line in map_drawing.jumps(hub)]
    boxes = text_of(map_drawing.in_full(hub)).replace(" ", "")
    assert [(letter, start) for letter, start, *_ in jumps] == [("a", "R0"), ("b", "R0")]
    assert [one for one in ["(R0ab)", *(f"({end}{letter})" for letter, *_, end in jumps)] if one not in boxes] == []


def test_a_script_prints_the_first_maze_or_the_one_named(mazectl, sample, path):
    assert "(★Heart of the Maze" in mazectl("run", sample, "map")[1]
    out = mazectl("run", sample, "room Attic quest Loft", "go obs", "map loft")[1].partition("\nLoft\n")[2]
    assert ("(Attic" in out, "Obsidian" in out) == (True, False)
    status, _, complaint = mazectl("run", path, "map")
    assert (status, "no maze yet" in complaint) == (1, True)
