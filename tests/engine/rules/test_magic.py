def test_a_spell_is_paid_once_with_a_roll_for_each_target(fight):
    fight.do("cast bob flame on monsters dice 2 6 4 4 3 1 1")
    assert ([one.hp for one in fight.campaign.monsters], fight["bob"].sp) == ([50, 42, 58], 50)


def test_too_few_points(fight):
    fight.do("set bob sp 9").refuses("cast bob flame on 1", "costs 10", "has 9")


def test_a_harmful_spell_needs_a_target(fight):
    fight.refuses("cast bob flame", "on TARGETS")


def test_the_spells_that_the_game_names(table):
    assert table.do("cast bob lock portal")["bob"].sp == 50
    assert table.do("give bob spell read strange languages", "cast bob read")["bob"].sp == 30


def test_instant_heal_gives_a_point_for_a_point(table):
    table.do("damage ann 80", "cast bob instant heal on ann points 7")
    assert (table["ann"].hp, table["bob"].sp) == (27, 53)
    table.do("cast bob instant on ann")
    assert (table["ann"].hp, table["bob"].sp) == (80, 0)
    table.refuses("cast bob instant on ann", "has 0")


def test_spellcraft_halves_rounding_up_and_gives_a_die(fight):
    fight.do("give bob trait Spellcraft for daz", "cast bob daze on 1 dice 2 3")
    assert (fight["bob"].sp, fight.roll.trait) == (57, "Spellcraft")
    assert fight.do("cast bob flame on 1 dice 2")["bob"].sp == 47


def test_a_trick_mazes_after_a_hit_and_a_failed_check(table):
    table.do("add voracian wizard", "cast wizard cage on bob dice 6 8")
    assert [(roll.purpose, roll.rona) for roll in table.rolls] == [("attack", 6), ("escape", 9)]
    assert (table["bob"].hp, table["bob"].conditions[0].rona) == (40, 9)


def test_a_disfigured_caster_is_worse_at_charms(fight):
    fight.do("attack 1 bob dice 12 7 1 5")
    assert (fight.do("cast bob daze on 1 dice 7").roll.total, fight.roll.outcome) == (5, "failure")
    assert fight.do("cast bob flame on 1 dice 5").roll.total == 5


def test_a_spell_can_break_and_so_spares_the_other_targets(fight):
    assert len(fight.do("cast bob flame on 1,2 dice 11 2 3").rolls) == 1
    fight.refuses("cast bob flame on 1", "broken")
    assert fight.do("repair bob flame", "cast bob flame on 1 dice 2").roll.using == "Flame"
