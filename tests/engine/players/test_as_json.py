from hypothesis import given
from hypothesis import strategies as st

from engine.maps.chart import Chart, Passage
from engine.players.as_json import as_json
from tests.support import players
from tests.support.table import Table

ROOMS = 9
PAIRS = st.sets(st.tuples(st.integers(0, ROOMS - 1), st.integers(0, ROOMS - 1)).map(frozenset), max_size=14)


def seen(table):
    return as_json(players.seen(table))


def test_a_sheet_has_what_its_player_knows(table):
    table.do("set ann notes traitor", "drop ann bow", "award ann 50", "give ann item 2 torches")
    ann = seen(table)["party"][0]
    assert (ann["calling"], ann["xp"], ann["traits"]) == ("Fighter 2", 50, [{"name": "Courage"}])
    assert [tuple(one.values()) for one in ann["weapons"]] == [("mace", ""), ("bow", "dropped"), ("Talker", "")]
    assert (ann["items"][0]["name"], "traitor" in repr(ann), "pr" in ann) == ("2 torches", False, False)


def test_a_monster_that_joins_keeps_its_level_to_itself(table):
    assert seen(table.do("add ghost", "join 1"))["party"][-1]["calling"] == "Ally"


@given(PAIRS)
def test_the_maps_lines_join_just_the_rooms_that_its_ways_do(pairs):
    links = tuple(sorted(Passage(*sorted(pair)) for pair in pairs if len(pair) == 2))
    view = players.seen(Table())._replace(chart=Chart(tuple(map(str, range(ROOMS))), links))
    drawn = as_json(view)["map"]
    rooms = {tuple(room["at"]): number for number, room in enumerate(drawn["rooms"])}
    onward = {}
    for line in drawn["corridors"]:
        start, middle, end = map(tuple, line)
        onward |= {(start, middle): end, (end, middle): start}
    joined = {frozenset(rooms[tuple(point)] for point in jump) for jump in drawn["jumps"]}
    for start, point in (step for step in onward if step[0] in rooms):
        before = start
        while point not in rooms:
            before, point = point, onward[before, point]
        joined.add(frozenset((rooms[start], rooms[point])))
    assert joined == set(map(frozenset, drawn["ways"])) == {frozenset(link[:2]) for link in links}
    assert min(min(point) for point in [*rooms, *onward.values()]) == 0
