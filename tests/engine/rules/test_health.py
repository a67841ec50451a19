import pytest


def test_hp_stays_within_its_bounds(fight):
    assert fight.do("damage bob 10", "heal bob 99")["bob"].hp == 40
    assert (fight.do("damage bob 99")["bob"].hp, fight["bob"].dead) == (0, True)
    assert fight.do("damage ann 1d4-9")["ann"].hp == 100


def test_dice_are_rolled_once_for_all_the_targets(fight):
    fight.do("damage 1,2,bob 2d12+1 dice 3 4")
    assert [fight[who].hp for who in (1, 2, "bob")] == [42, 42, 32]


def test_the_dead_are_revived_and_not_healed(fight):
    fight.do("set bob hp 0").refuses("heal bob 5", "revive")
    assert (fight.do("revive bob")["bob"].hp, fight["bob"].dead) == (1, False)
    fight.refuses("revive bob", "not dead")
    assert (fight.do("set bob hp 0", "set bob hp 9")["bob"].hp, fight["bob"].dead) == (9, False)


def test_with_the_house_rule_a_hero_is_only_down(fight):
    fight.do("rule at_zero_hp down", "damage bob,1 99")
    assert (fight["bob"].down, fight[1].dead) == (True, True)
    fight.refuses("attack bob 2", "down")
    assert fight.turns(2) == ["Orc 2", "Cy"]
    assert fight.do("heal bob 4")["bob"].hp == 4
    assert fight.do("attack 2 bob dice 12 12 6")["bob"].dead


def test_rest(table):
    table.do("damage party 10", "cast bob lock", "set cy hp 0", "rest")
    assert [(hero.hp, hero.sp) for hero in table.campaign.party] == [(92, 0), (31, 60), (0, 20)]
    table.do("start").refuses("rest", "fight")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("set ann hp 101", "maximum of 100"),
        ("set ann sp 1", "max_sp"),
        ("set ann max_hp 0", "from 1"),
        ("set ann level 11", "1 to 10"),
        ("set ann name BOB", "already"),
        ("set ann sheild no", "shield"),
        ("set 1 armor yes", "monster"),
        ("set ann name " + "x" * 201, "200"),
    ],
)
def test_bad_settings(fight, line, cause):
    fight.refuses(line, cause)


def test_lowering_a_maximum_lowers_what_is_under_it(table):
    table.do("set bob max_hp 5", "set bob max_sp 7")
    assert (table["bob"].hp, table["bob"].sp) == (5, 7)


def test_a_heros_own_pr_replaces_the_sum_until_put_back(table):
    assert table.do("set ann pr easy").json["party"][0]["pr"] == 3
    assert table.do("set ann pr auto").json["party"][0]["pr"] == 10
