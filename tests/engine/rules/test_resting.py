import pytest


@pytest.fixture
def hall(table):
    return table.do("room Hall", "room Stair", "link hall to stair", "go hall")


def test_each_move_is_a_turn_for_every_hero_who_is_there(hall):
    hall.do("condition party Poisoned damage 1d6", "condition ann Blessed turns 2", "condition bob Fallen", "remove cy")
    hall.do("go stair dice 4 2")
    assert ([one.hp for one in hall.campaign.party], hall.conditions("bob")) == ([96, 38, 30], ["Poisoned"])
    assert hall.conditions("ann") == ["Poisoned", "Blessed"]
    assert hall.do("go hall").conditions("ann") == ["Poisoned"]


def test_what_waits_for_a_heros_turn_ends_on_the_way(hall):
    assert hall.do("condition ann Guarded until end of bob", "go stair").conditions("ann") == []


def test_a_rest_plays_out_what_is_timed_and_then_heals(table):
    table.do("condition ann Burning damage 1d6 turns 3", "condition ann Poisoned damage 9")
    table.do("condition party Blessed turns 1000000", "rest dice 6 5 4")
    assert (table["ann"].hp, table.conditions("ann"), table.conditions("bob")) == (87, ["Poisoned"], [])


def test_whoever_dies_in_the_night_is_not_healed(table):
    table.do("condition cy Burning damage 20 turns 9", "rest 5")
    assert (table["cy"].dead, table["cy"].hp) == (True, 0)


def test_a_rest_refuses_to_roll_without_end(table):
    table.do("condition ann Churning damage 1 heal 1 turns 1000000").refuses("rest", "Churning", "too many")
