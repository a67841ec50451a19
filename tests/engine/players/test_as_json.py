from hypothesis import given
from hypothesis import strategies as st

from engine.maps.chart import Chart, Passage
from engine.players.as_json import as_json
from engine.session.watching import look
from tests.support import players
from tests.support.table import Table

ROOMS = 9
PAIRS = st.sets(st.tuples(st.integers(0, ROOMS - 1), st.integers(0, ROOMS - 1)).map(frozenset), max_size=14)


def seen(table):
    return as_json(players.seen(table))


def test_a_sheet_has_what_its_player_knows(table):
    table.do("set ann notes traitor", "drop ann bow", "award ann 50", "give ann item 2 torches")
    ann = seen(table)["party"][0]
    assert (ann["calling"], ann["xp"], ann["traits"]) == (
        "Fighter 2",
        50,
        [{"name": "Courage", "detail": "resisting fear"}],
    )
    assert [tuple(one.values()) for one in ann["weapons"]] == [("mace", ""), ("bow", "dropped"), ("Talker", "")]
    assert (ann["items"][0]["name"], "traitor" in repr(ann), "pr" in ann) == ("2 torches", False, False)


def test_a_monster_that_joins_keeps_its_level_to_itself(table):
    assert seen(table.do("add ghost", "join 1"))["party"][-1]["calling"] == "Ally"


def keys(state):
    return {one["name"]: one["key"] for one in state["party"] + state["monsters"]}


def test_a_key_outlasts_a_name_and_is_never_passed_on(table):
    table.do("add 2 orc", "hero Di fighter", "join 1", "set bob name Rob", "set 2 name Bob", "forget hero di")
    table.do("forget hero ann", "remove cy", "hero Ann fighter", "join cy")
    assert keys(seen(table)) == {"Rob": "p2", "Cy": "p3", "Orc": "p5", "Ann": "p6", "Bob 2": "m2"}


def test_and_it_outlasts_an_edit_by_hand(mazectl, path):
    mazectl("run", path, "add orc", "forget hero ann", "hero Di fighter", "hero Eve fighter")
    before, _, after = path.read_text(encoding="utf-8").partition('[[party]]\nname = "Di"')
    path.write_text(before + after[after.index("[[party]]") :], encoding="utf-8")
    mazectl("run", path, "hero Fay fighter")
    path.write_text(path.read_text(encoding="utf-8").replace('"Bob"', '"Rob"', 1), encoding="utf-8")
    assert keys(as_json(look(path))) == {"Rob": "p2", "Cy": "p3", "Eve": "p5", "Fay": "p6", "Orc 1": "m1"}


@given(PAIRS)
def test_the_maps_lines_join_just_the_rooms_that_its_ways_do(pairs):
    links = tuple(sorted(Passage(*sorted(pair)) for pair in pairs if len(pair) == 2))
    view = players.seen(Table())._replace(chart=Chart(tuple(map(str, range(ROOMS))), links, untaken=(0,) * ROOMS))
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
