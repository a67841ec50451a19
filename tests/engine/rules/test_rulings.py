"""The Maze Controller's own say: dice of any shape, totals, adjustments, and the plain verbs."""

import pytest

from tests.support.players import seen


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [
        ("d%", "73", 73),
        ("4d6kh3", "1 5 2 6", 13),
        ("2d20kl1", "17 4", 4),
        ("2d6 + d8 − 3", "1 2 8", 8),
        ("10-d4+2", "3", 9),
        ("2d6+3", "total 11", 14),
        ("4d6kh3", "total 18", 18),
    ],
)
def test_any_sum_of_dice(table, dice, faces, total):
    assert table.do(f"roll {dice} dice {faces}").events[0].total == total


@pytest.mark.parametrize(
    "line", ["roll 2d6 dice total 13", "roll 2d6 dice total 1", "roll 2d6 dice 3 total 7", "check ann dice total 7"]
)
def test_a_total_that_is_impossible_or_out_of_place_is_refused(table, line):
    table.refuses(line, "total")


def test_a_total_stands_for_one_sum_among_other_faces(fight):
    fight.do("give ann trait Strength", "attack 1 dice 12 8 total 20 10")
    assert (fight[1].hp, fight[1].maims[0].name) == (30, "an impressive scar")
    assert [one.hp for one in fight.do("add 2 skeleton dice total 5 total 24 3").campaign.monsters[-2:]] == [5, 24]


def test_one_command_rolls_only_so_many_dice(table):
    table.refuses("add 997 skeleton hp 1000d1000", "25,000")


def test_a_count_is_rolled_before_the_hit_points(table):
    table.do("add 1d4 skeleton named Bones dice 2 1 1 6 6")
    assert [(one.label, one.hp) for one in table.campaign.monsters] == [("Bones 1", 2), ("Bones 2", 12)]


def test_failed_and_passed_are_those_of_the_last_checks(fight):
    fight.refuses("damage failed 1", "No check")
    fight.do("check party dice 2 9 3", "attack 1 dice 2", "damage failed 7 half", "damage passed 1")
    assert [one.hp for one in fight.campaign.party] == [97, 39, 27]
    fight.do("check bob dice 9").refuses("damage failed 1", "Nobody failed")


@pytest.mark.parametrize(
    ("change", "field", "value"),
    [
        ("hp -5", "hp", 35),
        ("hp +5", "hp", 40),
        ("sp -99", "sp", 0),
        ("level +2", "level", 3),
        ("max_sp -10", "max_sp", 50),
        ("damage +2", "damage", "1d12+2"),
    ],
)
def test_a_sign_adjusts_a_number(table, change, field, value):
    assert getattr(table.do(f"set bob {change}")["bob"], field) == value


def test_gear_goes_on_counting_beside_an_adjusted_pr(table):
    lines = ("set bob pr -2", "give bob armor", "set bob pr +1", "set bob pr auto", "set bob pr 3", "set bob pr -5")
    assert [table.do(line).json["party"][1]["pr"] for line in lines] == [4, 6, 7, 8, 3, -2]


def test_a_sign_adjusts_whatever_holds_the_number(fight):
    fight.do("set 1 pr -2", "amend orc pr -1", "amend orc damage -1", "amend orc hp +5", "rule base_pr +1")
    fight.do("challenge Lock rona 6 in cellar", "amend challenge lock rona -2", "init ann 9", "init ann -2")
    orc, campaign = fight.campaign.bestiary[0], fight.campaign
    assert (fight[1].pr, orc.pr, orc.damage, orc.max_hp, campaign.rules.base_pr) == (4, 5, "1d12-1", "55", 7)
    assert (campaign.encounters[0].challenges[0].rona, "initiative 7" in fight.told) == (4, True)
    fight.refuses("amend orc hp -55", "never be more than 0")
    fight.refuses("rule xp_per_level +5", "nothing to adjust")


def test_kill_maim_and_heal_in_full(fight):
    fight.do("kill 1,3", "maim ann dice 4", "damage bob 30", "heal bob full")
    assert ([one.dead for one in fight.campaign.monsters], fight["ann"].maims[0].name) == (
        [True, False, True],
        "an eye lost",
    )
    assert fight["bob"].hp == 40


def test_a_forgotten_hero_leaves_the_fight_in_order(fight):
    assert fight.do("forget hero ann").order == ["Orc 1", "Orc 2", "Bob", "Cy", "Ghost 3"]
    assert (fight.turn, len(fight.campaign.party)) == ("Orc 1", 2)


def test_several_nights_of_rest(table):
    assert table.do("damage ann 20", "rest 3")["ann"].hp == 86


def test_healing_for_an_amount_costs_that_much(table):
    table.do("damage ann 30", "cast heal on ann for 10")
    assert (table["ann"].hp, table["bob"].sp) == (80, 50)


def test_weapons_are_taken_up_dropped_and_broken_by_ruling(fight):
    assert fight.do("wield bow", "drop", "attack 1 dice 2").roll.using == "mace"
    assert [one.state for one in fight.do("break ann talker")["ann"].weapons] == ["ready", "dropped", "broken"]


def test_labels_show_in_the_log(table):
    assert "Bob, check to turn the wheel" in table.do("check bob to turn the wheel").told
    assert "Roll 1d6 for wandering monsters" in table.do("roll d6 for wandering monsters").told


def test_a_secret_condition_leaves_no_trace_for_the_players(fight):
    fight.do("condition party Cursed hidden skips damage 1 turns 1", *["next"] * 4)
    assert "Cursed" not in repr(seen(fight))
