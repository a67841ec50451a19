from engine.wording import briefly
from engine.wording.spans import plain
from engine.wording.summary import marks_on


def test_arrivals_share_a_line_without_their_dice(table):
    table.do("add 3 rat and mummy hidden")
    assert list(map(plain, briefly.lines(table.events))) == ["3 Maze Rats and Maze Mummy h1 arrive (1 hidden)"]


def test_a_turn_takes_no_line_and_a_round_does(fight):
    assert briefly.lines(fight.do("next").events) == []
    assert list(map(plain, briefly.lines(fight.do(*["next"] * 5).events))) == ["Round 2"]


def test_the_round_up_says_who_hit_whom_for_how_much_and_what_is_left(fight):
    fight.do("attack 1-3 cy dice 9 4 2 12 7 5 6 4")
    assert list(map(plain, briefly.round_up(fight.events))) == [
        "In all, 2 of 3 attacks hit",
        "Cy takes 4 from Orc 1, 11 from Ghost 3 (30 → 15) · is maimed: an eye lost",
    ]


def test_a_crowds_blows_are_summed(table):
    table.do("add 5 orc", "attack monsters cy dice 9 7 9 7 9 7 2 9 9")
    assert plain(briefly.round_up(table.events)[1]) == "Cy takes 30 from 4 Orcs (30 → 0) · dies"


def test_one_attack_needs_no_round_up(fight):
    assert briefly.round_up(fight.do("attack 1 dice 9").events) == []


def test_a_conditions_numbers_say_what_they_are(fight):
    fight.do("condition 1 Asleep turns 3 rona 6", "condition 1 Slow turns 1", "condition 1 Mazed rona 9")
    assert marks_on(fight[1]) == ["Mazed (escape 9)", "Asleep (3 turns, escape 6)", "Slow (1 turn)"]


def test_what_the_next_turn_brings_is_not_told_as_part_of_the_blow(fight):
    fight.do("condition 1 Held skips", "condition 2 Burning damage 2", "auto dice 9 3 4")
    assert list(map(plain, briefly.lines(fight.events)))[1:] == [
        "  Orc 1 takes 7 (50 → 43) 2d12: [3] [4]",
        "Orc 1 loses the turn (Held)",
        "Orc 2 takes 2 (50 → 48) from Burning",
    ]


def test_those_who_are_ruled_dead_share_a_line(fight):
    assert list(map(plain, briefly.lines(fight.do("kill monsters").events))) == ["2 Orcs and Ghost 3 die"]
