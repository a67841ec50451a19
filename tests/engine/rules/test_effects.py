import pytest

from engine.rules.order import upcoming
from tests.support.table import Table


def hurt(table):
    return {one.label: one.hp for one in table.campaign.creatures.values() if one.hp < one.max_hp or one.maims}


def test_a_harmless_spell_hurts_nobody(fight):
    fight.do("cast bob lock on 1", "give bob spell Glow harmless", "cast bob glow on 1,ann")
    assert (hurt(fight), fight.rolls, fight["bob"].sp) == ({}, [], 40)


@pytest.mark.parametrize("harm", ["Mazed", "Fallen", "Exposed pr -2", "Asleep skips", "Alight burns 3"])
def test_a_harmless_spell_afflicts_nobody(fight, harm):
    assert fight.do(f"give bob spell Glow harmless condition {harm}", "cast bob glow on 1").conditions(1) == []


def test_the_spellbook_fills_in_a_spell_that_states_no_effect(fight):
    assert "puts on Asleep" in fight.do("give bob spell sleep").told
    assert (fight.do("cast bob sleep on 1 dice 12 12 9").conditions(1), hurt(fight)) == (["Asleep"], {})
    assert fight.do("give cy spell Sleep damage 3")["cy"].spells[0].condition is None


def test_a_condition_needs_no_roll_on_an_ally(fight):
    fight.do("give bob bless", "cast bob bless on ann,bob")
    assert (fight.rolls, fight.conditions("ann"), fight.conditions("bob")) == ([], ["Blessed"], ["Blessed"])


@pytest.mark.parametrize(("dice", "mazed"), [("12 12 9 2", ["Mazed"]), ("12 9 2", ["Mazed"])])
def test_an_aimed_illusion_never_wounds_its_victim(fight, dice, mazed):
    fight.do("rule illusions aimed", f"cast bob daze on 1 dice {dice}")
    assert (hurt(fight), fight.conditions(1), "Suggested" in fight.told) == ({}, mazed, True)


def test_a_direct_illusion_has_no_attack_roll(fight):
    fight.do("add wizard hp 9", "cast wizard cage on ann dice 8")
    assert (fight.roll.purpose, fight.roll.rona, fight.conditions("ann")) == ("escape", 9, ["Mazed"])


@pytest.mark.parametrize(("rule", "aim"), [("direct", ""), ("aimed", "10")])
@pytest.mark.parametrize("how", ["cage on ann trait courage", "cage on ann resisted_by courage", "dread on ann"])
def test_a_victims_trait_helps_against_a_cast_illusion(fight, rule, aim, how):
    fight.do(f"rule illusions {rule}", "add wizard hp 9", "give wizard dread", f"cast wizard {how} dice {aim} 1 9")
    assert (fight.rolls[-1].trait, fight.conditions("ann")) == ("Courage", [])


def test_resisted_by_helps_later_escapes_too(fight):
    fight.do("give 1 spell Net condition Stuck rona 7 resisted_by Courage", "cast 1 net on ann dice 10")
    assert (fight.do("escape ann dice 1 7").roll.trait, fight.conditions("ann")) == ("Courage", [])


def test_escape_takes_mazed_first_unless_told(fight):
    fight.do("condition bob Stuck rona 3", "condition bob Mazed rona 9")
    assert [fight.do(f"escape bob {which} dice 2").roll.rona for which in ("", "stuck")] == [9, 3]


def test_a_weapon_puts_its_condition_on_whoever_it_hits(fight):
    fight.do("give ann weapon Brand damage 4 condition Burning burns 3 turns 2", "attack 1 brand dice 9")
    assert [hurt(fight.do(*["next"] * turns))["Orc 1"] for turns in (1, 6, 6)] == [43, 40, 40]


def test_a_kind_arrives_regenerating(fight):
    fight.do("amend orc conditions Mending heal 4", "add orc", "damage 4 6")
    assert [hurt(fight.do(*["next"] * 7)).get("Orc 4") for _ in range(2)] == [48, None]


def test_whoever_burns_to_death_has_no_turn(fight):
    assert (fight.do("condition 1 Burning damage 99", "next").turn, fight[1].dead) == ("Orc 2", True)


def test_skipped_turns_still_count_and_are_foretold(fight):
    fight.do("condition 1 Asleep skips 2 rounds")
    foretold = [one.label for _, one in upcoming(fight.campaign)]
    assert fight.turns(len(foretold)) == foretold
    assert (foretold.count("Orc 1"), fight.conditions(1)) == (1, [])


def test_play_does_not_hang_when_nobody_can_take_a_turn(fight):
    assert (fight.do("condition party,monsters Stone skips", "next").turn, fight.round) == (None, 4)
    assert fight.do("clear bob stone", "next").turn == "Bob"
    assert fight.do("condition party,monsters Doomed damage 999", "next").turn is None


@pytest.mark.parametrize("stop", ["stow cy lute", "take cy lute", "kill cy", "remove cy", "condition cy Mazed"])
def test_an_item_lends_its_trait_until_its_player_stops(table, stop):
    table.do("give cy item Lute trait Wit").refuses("check bob wit")
    assert table.do("use cy lute", "hero Di fighter", "check di wit dice 1 7").roll.trait == "Wit"
    table.do(stop).refuses("check bob wit")
    assert table.campaign.in_use == ()


def test_an_item_with_an_effect_is_used_up(fight):
    fight.do("damage ann 9", "give cy item 2 salves heal 4", "use cy salve on ann", "use cy salve on ann")
    assert (hurt(fight), fight["cy"].items) == ({"Ann": 99}, ())


def test_weapon_skill_helps_unarmed_against_the_unarmed(fight):
    fight.do("give cy trait Weapon skill for unarmed")
    assert [fight.do(f"attack cy {foe} dice 2").roll.trait for foe in ("ghost", 1)] == ["Weapon skill", ""]


@pytest.mark.parametrize("line", ["check bob 6", "maze bob 6", "escape cy"])
def test_a_critical_or_a_fumble_gets_a_suggestion_in_a_fight_too(fight, line):
    fight.do("condition cy Mazed")
    assert "Suggested cost" in fight.do(f"{line} dice 11 1").told
    assert "Suggested reward" in fight.do(f"{line} dice 12 9").told


def test_a_new_hero_is_asked_for_their_first_trait():
    assert "1 trait to choose: give Di trait NAME" in Table().do("hero Di fighter").told


def test_a_ruling_makes_a_blow_of_any_spell_but_an_illusion_or_a_harmless_one(fight):
    fight.do("give bob sleep").refuses("cast bob daze on 1 for 3", "deals no damage")
    fight.refuses("cast bob lock on 1 for 3", "would do nothing")
    assert "SLAUGHTER" not in fight.do("cast bob sleep on 1 dice 12 12 9").told
    assert (hurt(fight.do("cast bob sleep on 2 for 3 dice 9")), fight.conditions(2)) == ({"Orc 2": 47}, ["Asleep"])


@pytest.mark.parametrize(
    ("dice", "good_for_the_party"), [("11 1", True), ("11 11 1", True), ("12 9", False), ("12 12 9", False)]
)
@pytest.mark.parametrize("line", ["check 1 6", "maze 1 6", "escape 2", "cast bob daze on 1"])
def test_a_monsters_luck_is_the_reverse_of_the_partys(fight, line, dice, good_for_the_party):
    told = fight.do("condition 2 Mazed", f"{line} dice {dice}").told
    assert ("Suggested reward" in told, "Suggested cost" in told) == (good_for_the_party, not good_for_the_party)


def test_each_target_uses_up_one(table):
    table.do("give cy item 2 salves heal 4").refuses("use cy salve on party", "3 cannot")
    assert table.do("use cy salve on ann,bob")["cy"].items == ()
