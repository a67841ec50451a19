import pytest

from engine.wording.crowds import several
from tests.support.players import seen
from tests.support.table import Table
from tui.players.players_screen import as_text


@pytest.fixture
def rats(table):
    return table.do("add 30 Rat level 1 hp 8", "add orc", "start dice 9 5 3 7 2")


def test_a_crowd_is_one_row_that_names_the_one_who_acts(rats):
    view = seen(rats.do("kill 1,2", "damage 3,17 3", "condition 4,17 Burning", "turn 17"))
    crowd, orc = view.monster_rows
    assert crowd[:3] == ("Rat ×28", ("26 unhurt", "2 hurt", "2 dead"), ("Burning ×2",))
    assert (crowd.acting[:3], orc.name, orc.acting) == (("Rat 17", "hurt", ("Burning",)), "Orc 31", None)
    assert [one.name for one in view.places] == ["Ann", "Rat 17 (×28)", "Bob", "Cy", "Orc 31"]
    assert (len(view.monsters), len(view.order)) == (31, 34)


def test_the_order_marks_who_acts_and_who_is_next(rats):
    assert [one[:4] for one in seen(rats).places[:2]] == [
        ("Ann", "party", True, False),
        ("Rat ×30", "monsters", False, True),
    ]


def test_a_crowd_is_split_in_the_order_by_whoever_stands_in_it(rats):
    names = [one.name for one in seen(rats.do("move bob after 10", "move cy after 11")).places]
    assert names == ["Ann", "Rat ×10", "Bob", "Rat 11", "Cy", "Rat ×19", "Orc 31"]


def test_a_dead_crowd(rats):
    view = seen(rats.do("condition 1 Burning", "kill 1-30"))
    assert (view.monster_rows[0][:4], view.places[1].dead) == (("Rat ×30", ("30 dead",), (), True), True)


def test_the_hidden_neither_make_a_crowd_nor_split_one(rats):
    few = Table().do("add 5 orc", "add 9 orc hidden")
    assert [one.name for one in seen(few).monster_rows] == [f"Orc {number}" for number in range(1, 6)]
    assert [one.name for one in seen(rats.do("hide 9")).places[:3]] == ["Ann", "Rat ×29", "Bob"]


def test_a_crowd_goes_by_the_name_that_the_players_know(table):
    assert "Ghost" not in repr(seen(table.do("add 6 ghost named Pilgrim")))


def test_a_monsters_conditions_show_unless_they_are_secret(fight):
    text = as_text(seen(fight.do("condition 1 Burning", "condition 1 Doomed secret", "clear 1 Doomed")))
    assert ("Orc 1: unhurt, Burning" in text, "Orc 1: Burning" in text, "Doomed" in text) == (True, True, False)


@pytest.mark.parametrize("lurking", [[], ["add ghost hidden", "turn h1"]])
def test_who_is_next_does_not_foretell_a_secret(fight, lurking):
    before = seen(fight.do(*lurking))
    victim = before.next.split()[-1]
    assert seen(fight.do(f"condition {victim} Asleep skips secret")) == before
    assert seen(fight.do(f"condition {victim} Webbed skips")).next != before.next


def test_what_befalls_a_crowd_at_once_is_told_once(rats):
    scenes = seen(rats.do("damage 1-4 3", "damage 1-6,31 5", "condition 7-9 Burning")).scenes[::-1]
    assert [[one.text for one in scene.sightings] for scene in (scenes[0], *scenes[-2:])] == [
        ["30 Rats appear"],
        ["6 Rats are wounded", "4 Rats die", "Orc 31 is wounded"],
        ["3 Rats: Burning"],
    ]


@pytest.mark.parametrize(
    "words",
    [
        "Maze Mummy/Maze Mummies",
        "Dire Wolf/Dire Wolves",
        "Lich/Liches",
        "Swordsman/Swordsmen",
        "Shaman/Shamans",
        "Keeper of the Door/Keepers of the Door",
        "Undead/Undead",
        "Cyclops/× Cyclops",
        "Крыса/× Крыса",
    ],
)
def test_several(words):
    one, many = words.split("/")
    assert several(one, 3) == f"3 {many}"


def test_plain_text_tells_how_the_one_who_acts_is(rats):
    text = as_text(seen(rats.do("damage 17 3", "condition 17 Burning", "turn 17")))
    assert "  Rat ×30: 29 unhurt, 1 hurt, Burning ×1\n    ▶ Rat 17: hurt, Burning\n" in text
