import pytest

ORDER = ["Ann", "Orc 1", "Orc 2", "Bob", "Cy", "Ghost 3"]


def nexts_until_it_ends(fight, bearer):
    count = 0
    while fight.conditions(bearer):
        fight.do("next")
        count += 1
        assert count < 30
    assert "Hex ends" in fight.told
    return count


@pytest.mark.parametrize("active", [0, 3, 5])
@pytest.mark.parametrize("clock", range(6))
@pytest.mark.parametrize(("timing", "extra"), [("turns 1", 1), ("turns 2", 7), ("until start", 0), ("until end", 1)])
def test_a_condition_ends_on_the_right_turn(fight, active, clock, timing, extra):
    fight.turns(active)
    bearer, until = (ORDER[clock], timing) if timing.startswith("turns") else ("Bob", f"{timing} {ORDER[clock]}")
    fight.do(f"condition {bearer} Hex {until}")
    assert nexts_until_it_ends(fight, bearer) == (clock - active - 1) % 6 + 1 + extra


def test_one_set_before_the_fight_counts_the_very_first_turn(table):
    table.do("condition ann Hex turns 1", "start dice 9 2 1")
    assert nexts_until_it_ends(table, "ann") == 1


def test_a_delayed_turn_counts_once(fight):
    fight.do("condition 1 Hex turns 2", "next", "delay", "next", "next")
    assert [one.turns for one in fight[1].conditions] == [1]


def test_a_turn_lost_to_a_fall_counts(fight):
    assert fight.do("condition 1 Hex turns 1", "condition 1 Fallen", "next").conditions(1) == []


def test_it_does_not_wait_for_ever_on_the_dead_or_departed(fight):
    fight.do("condition ann Hex until end 2", "condition bob Hex until start 3", "damage 2 50")
    assert nexts_until_it_ends(fight, "ann") == 2
    assert fight.do("remove 3").conditions("bob") == []


def test_a_condition_lends_a_trait(table):
    table.refuses("check bob 6 trait courage", "Bob")
    table.do("condition party Lute of Confidence trait Courage")
    assert table.do("check bob 6 trait courage dice 1 8").roll.total == 8
    table.do("clear party lute").refuses("check bob 6 trait courage", "Bob")


def test_the_end_of_a_fight_clears_only_what_is_fleeting(fight):
    fight.do("attack 1 dice 11 2 3", "attack 1 dice 11 2 4", "attack 1 dice 11 2 8", "attack 1 ann dice 12 10 5 4")
    ann = fight.do("condition ann Hex turns 3", "condition ann Cursed", "maze ann 9 dice 1", "end")["ann"]
    assert fight.conditions("ann") == ["Cursed", "Mazed"]
    assert ([one.state for one in ann.weapons], ann.hp, len(ann.maims)) == (["broken", "ready", "ready"], 95, 1)
    assert fight.do("clear ann eye")["ann"].maims == ()


def test_mazed(table):
    assert table.do("maze ann 7 dice 7").conditions("ann") == []
    table.refuses("escape ann", "not Mazed")
    assert table.do("maze ann 7 dice 6").json["party"][0]["conditions"] == [{"name": "Mazed", "rona": 7}]
    assert (table.do("escape ann dice 6").roll.rona, table.conditions("ann")) == (7, ["Mazed"])
    assert table.do("escape ann trait courage dice 2 7").conditions("ann") == []


def test_the_whole_party_checks_at_once_each_with_what_they_have(table):
    table.do("check party hard trait courage dice 1 9 4 10")
    assert [(roll.who.name, roll.total) for roll in table.rolls] == [("Ann", 9), ("Bob", 4), ("Cy", 10)]


@pytest.mark.parametrize(
    ("faces", "word"), [("12 7", "reward"), ("12 12 7", "mighty"), ("11 2", "cost"), ("11 11 2", "worst")]
)
def test_outside_a_fight_a_freak_roll_only_suggests(table, faces, word):
    before = table.campaign
    assert word in table.do(f"check - 6 dice {faces}").told
    assert table.campaign == before
