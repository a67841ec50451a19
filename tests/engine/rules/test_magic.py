import pytest

from engine.common.errors import Illegal
from engine.dice.source import Dice, Throw
from engine.model.actions import Action
from engine.rules.apply import apply


def test_a_spell_is_paid_once_with_a_roll_for_each_target(fight):
    fight.do("cast bob flame on monsters dice 2 6 4 4 3 1 1")
    assert ([one.hp for one in fight.campaign.monsters], fight["bob"].sp) == ([50, 42, 58], 50)


def test_too_few_points(fight):
    fight.do("set bob sp 9").refuses("cast bob flame on 1", "costs 10", "has 9")


def test_a_harmful_spell_needs_a_target(fight):
    fight.do("kill monsters").refuses("cast bob flame", "on TARGETS")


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
    fight.do("rule illusions aimed", "give bob trait Spellcraft for daz", "cast bob daze on 1 dice 2 3")
    assert (fight["bob"].sp, fight.roll.trait) == (57, "Spellcraft")
    assert fight.do("cast bob flame on 1 dice 2")["bob"].sp == 47


def test_a_trick_mazes_after_a_hit_and_a_failed_check(table):
    table.do("rule illusions aimed", "add voracian wizard", "cast wizard cage on bob dice 6 8")
    assert [(roll.purpose, roll.rona) for roll in table.rolls] == [("attack", 6), ("escape", 9)]
    assert (table["bob"].hp, table["bob"].conditions[0].rona) == (40, 9)


def test_a_disfigured_caster_is_worse_at_charms(fight):
    fight.do("rule illusions aimed", "attack 1 bob dice 12 7 1 5")
    assert (fight.do("cast bob daze on 1 dice 7").roll.total, fight.roll.outcome) == (5, "failure")
    assert fight.do("cast bob flame on 1 dice 5").roll.total == 5


def test_a_spell_can_break_and_so_spares_the_other_targets(fight):
    assert len(fight.do("cast bob flame on 1,2 dice 11 2 3").rolls) == 1
    fight.refuses("cast bob flame on 1", "broken")
    assert fight.do("repair bob flame", "cast bob flame on 1 dice 2").roll.using == "Flame"


@pytest.mark.parametrize(("spell", "mark", "check"), [("sleep", "Asleep", ""), ("daze", "Mazed", "1")])
def test_a_spell_that_deals_no_damage_is_fumbled_like_any_other(fight, spell, mark, check):
    cast = f"cast bob {spell} on 1 dice"
    fight.do(
        "rule illusions aimed", "give bob sleep", f"{cast} 11 2 12", f"choose 2 dice {check}".removesuffix("dice ")
    )
    fight.do(f"{cast} 11 2 1 {check}")
    assert [fight.conditions(who) for who in (1, 2, "bob")] == [[], [mark], [mark]]
    assert all(one.hp == one.max_hp for one in fight.campaign.creatures.values())
    assert fight.do(f"{cast} 11 11 6")["bob"].dead


@pytest.mark.parametrize("caster", ["bob", "1"])
@pytest.mark.parametrize(("way", "dice", "wound"), [("instead", " dice 10 7", 7), ("or_else", "", 0)])
def test_an_unknown_spell_is_refused_on_a_foe_until_a_line_settles_it(fight, caster, way, dice, wound):
    foe = "2" if caster == "bob" else "cy"
    cast = f"cast {caster} detect on {foe}"
    assert "refused on a foe" in fight.do(f"give {caster} spell Detect Magic cost 3").told
    with pytest.raises(Illegal) as refusal:
        fight.do(cast)
    fight.do(getattr(refusal.value, way), cast + dice)
    [spell] = [one for one in fight[caster].spells if one.name == "Detect Magic"]
    assert (fight[foe].max_hp - fight[foe].hp, spell.cost) == (wound, 3)


def test_an_unknown_spell_wounds_only_by_a_ruling(fight):
    fight.do("give bob spell Zap", "cast bob zap", "cast bob zap on ann", "cast bob zap on 1 for 4 dice 9")
    assert (fight["ann"].hp, fight[1].hp, fight["bob"].sp) == (100, 46, 30)


def test_usual_damage_is_the_dealers_own(fight):
    fight.do("give ann weapon Pan damage usual", "give ann item Bomb damage usual", "set ann damage 2d4")
    fight.do("attack ann 1 with pan dice 9 1 2", "use ann bomb on 2 dice 3 4")
    assert (fight[1].hp, fight[2].hp) == (47, 43)


@pytest.mark.parametrize("spell", ["Zap", "Daze"])
def test_a_cast_that_a_release_rolled_to_hit_is_replayed_so(fight, spell):
    bob, orc = fight.do("give bob spell Zap")["bob"].id, fight[1].id
    dice = (Throw("attack", 12, (2,), (bob, orc)),)
    logged = Action("cast", {"caster": bob, "spell": spell, "targets": (orc,)}, dice)
    step = apply(fight.campaign, logged, Dice(None, kept=dice))
    assert (step.action, step.campaign.creatures[orc]) == (logged, fight[1])


@pytest.mark.parametrize(("targets", "left"), [("1", 50), ("1-2", 50), ("1-3", 40)])
def test_more_targets_than_a_casting_reaches_are_more_castings(fight, targets, left):
    assert fight.do("give bob spell Slow", f"cast bob slow on {targets} dice 2")["bob"].sp == left


def test_castings_that_cannot_be_paid_for_are_refused(fight):
    fight.do("give bob spell Web", "set bob sp 25").refuses("cast bob web on 1-3", "costs 30 spell points")


def test_a_wound_ends_a_sleep_and_a_blow_that_does_no_harm_does_not(fight):
    fight.do("give bob spell Sleep", "cast bob sleep on 1,2 dice 9 9", "damage 1 1", "damage 2 0")
    assert (fight.conditions(1), fight.conditions(2)) == ([], ["Asleep"])


@pytest.mark.parametrize(("level", "blow", "burn"), [(1, "1d8", "1d6"), (10, "10d8", "10d6")])
def test_dice_for_each_level_grow_with_the_caster(fight, level, blow, burn):
    fight.do(f"set bob level {level}", "set 1 max_hp 99", "set 1 hp 99", "give bob spell Kindle")
    fight.do("cast bob kindle on 1 dice 9")
    assert (f"{blow}: " in fight.told, fight[1].conditions[0].damage) == (True, burn)


def test_such_a_spell_can_still_be_dropped(fight):
    assert fight.do("give bob spell Kindle", "cast bob kindle on 1 dice 11 1 4")["bob"].spells[-1].state == "dropped"
