import pytest


def labels(table):
    return [monster.label for monster in table.campaign.monsters]


def test_numbers_are_never_reused_until_the_next_fight(fight):
    assert labels(fight.do("remove 1,3", "add ghost")) == ["Orc 2", "Ghost 4"]
    assert labels(fight.do("end", "add ghost")) == ["Ghost 1"]
    assert labels(fight.do("remove 1", "add ghost")) == ["Ghost 2"]
    assert labels(fight.do("remove 2", "start cellar"))[0] == "Orc 1"


def test_the_hidden_leave_no_gap(table):
    assert labels(table.do("add cellar", "add orc")) == ["Orc 1", "Orc 2", "Ghost h1", "Orc 3"]
    assert labels(table.do("reveal h1", "hide 4", "reveal monsters")) == ["Orc 1", "Orc 2", "Ghost 4", "Orc 3"]


def test_with_a_level_anything_but_an_exact_match_is_improvised(table):
    table.do("add gho level 3 pr hard dice 1 1 1 1 1 1", "add ghost level 2")
    assert [(one.label, one.hp, one.pr, bool(one.resists)) for one in table.campaign.monsters] == [
        ("gho 1", 6, 9, False),
        ("Ghost 2", 60, 6, True),
    ]
    table.refuses("add ghoul", "Ghost", "level")


def test_the_campaigns_bestiary_comes_first(table):
    assert table.do("monster Sprite hp 77", "add sprite")[1].hp == 77
    assert table.do("monster Skeleton King", "add ske")[2].name == "Skeleton King"


def test_fighting_never_changes_the_bestiary(fight):
    before = fight.campaign.bestiary
    fight.do("attack 1 ann dice 11 2 3", "damage 1 9", "set 1 pr 3", "give 1 weapon bow", "add orc")
    assert (fight.campaign.bestiary, fight[4].hp, fight[4].weapons[0].state) == (before, 50, "ready")


def test_a_renamed_monster_keeps_its_stats_and_its_kinds_number(fight):
    ghost = fight.do("damage 3 5", "set 3 name Old Tom", "add ghost")["tom"]
    assert (ghost.label, ghost.hp, ghost.resists) == ("Old Tom 3", 55, fight[4].resists)
    assert fight.order[-2:] == ["Old Tom 3", "Ghost 4"]


def test_the_next_encounter_keeps_the_partys_wounds(fight):
    assert fight.do("damage ann 30", "end", "start cellar")["ann"].hp == 70


def test_preparing_leaves_the_fight_alone(fight):
    before = fight.campaign
    fight.do("prepare Next with 2 orc", "amend monster orc pr 9", "forget encounter cellar", "monster Imp")
    assert (fight.campaign.fight, fight.campaign.creatures) == (before.fight, before.creatures)
    fight.refuses("start next", "second wave")


def test_a_boss_flees_and_returns_wounded_twice(fight):
    fight.do("damage 1-2 50", "attack 3 dice 12 7 5 5 4", "set 3 name Old Tom", "end keep Tom", "start tom")
    assert (labels(fight), fight[1].hp, fight[1].max_hp, len(fight[1].maims)) == (["Old Tom 1"], 50, 60, 1)
    assert fight.do("damage 1 5", "end keep Tom", "start tom")[1].hp == 45


def test_keeping_never_overwrites_a_prepared_encounter(fight):
    fight.refuses("end keep cellar", "overwritten")


def test_a_creature_joins_with_its_own_pr_and_its_turn(fight):
    fight.do("set 1 pr 9", "join 1")
    assert (fight.json["party"][-1]["pr"], fight.turns(1)) == (9, ["Orc"])
    fight.refuses("give orc trait Courage", "one die")
    assert fight.do("end").campaign.party[-1].name == "Orc"


def test_a_kind_in_use_can_be_renamed_but_not_forgotten(table):
    table.refuses("forget monster orc", "Cellar")
    assert labels(table.do("amend monster orc name Ogre", "add cellar"))[0] == "Ogre 1"


@pytest.mark.parametrize(
    "line", ["add 998 orc", "add 1001 orc", "add 5000 x level 1", "prepare Big with 600 orc, 600 orc"]
)
def test_a_thousand_combatants_is_the_limit(table, line):
    table.refuses(line, "1,000")
