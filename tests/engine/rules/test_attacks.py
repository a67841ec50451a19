import pytest

from engine.model.events import TableRoll

CRITICAL = "attack 1 dice 12 7 1 1"  # 2 damage, and then the Maiming table
FUMBLE = "attack 1 dice 11 2"


def test_a_hit_deals_a_die_for_each_level_with_faces_as_shown(fight):
    assert fight.do("attack 1 dice 6 11 12")[1].hp == 50 - 23
    assert "Orc 1 takes 23 (50 → 27)" in fight.told


def test_a_miss_does_nothing(fight):
    before = fight.campaign
    assert fight.do("attack 1 dice 5").campaign.creatures == before.creatures


def test_a_slaughter_rolls_nothing_more_and_leaves_the_turn(fight):
    fight.do("attack 1 dice 12 12 6")
    assert (fight[1].dead, fight[1].hp, fight.turn) == (True, 0, "Ann")
    assert "SLAUGHTER" in fight.told


def test_a_double_fumble_kills_the_attacker(fight):
    fight.do("attack 1 dice 11 11 6")
    assert (fight["ann"].dead, fight[1].hp, fight.turn) == (True, 50, "Ann")


def test_a_critical_that_kills_does_not_maim(fight):
    fight.do("set 1 hp 2").refuses(f"{CRITICAL} 4", "left over")
    assert fight.do(CRITICAL)[1].dead


@pytest.mark.parametrize("face", range(1, 13))
def test_every_row_of_the_maiming_table(fight, face):
    maims = {2: "a hand or arm lost", 3: "a foot or leg lost", 4: "an eye lost"}
    maims |= dict.fromkeys((5, 6), "face disfigured") | dict.fromkeys((9, 10, 11), "an impressive scar")
    orc = fight.do(f"{CRITICAL} {face}").json["monsters"][0]
    assert orc["hp"] == (0 if face == 1 else 48)
    assert orc["maims"] == ([{"name": maims[face]}] if face in maims else [])
    assert orc["conditions"] == ([{"name": "Mazed", "rona": 6}] if face in (7, 8) else [])
    assert len(fight.rolls) == 1


@pytest.mark.parametrize("face", range(1, 13))
def test_every_row_of_the_fumble_table(fight, face):
    ann = fight.do(f"{FUMBLE} {face}" + " 3 4" * (face == 1))["ann"]
    asked = {2: ["Bob", "Cy"], 12: ["Orc 2", "Ghost 3"]} | dict.fromkeys((6, 7), ["Orc 1", "Orc 2", "Ghost 3"])  # noqa: RUF024
    assert ann.hp == (93 if face == 1 else 100)
    assert ann.weapons[0].state == {3: "broken", 4: "dropped", 5: "dropped"}.get(face, "ready")
    assert ann.has("Fallen") == (face in (8, 9))
    assert fight.candidates == asked.get(face)


def test_an_attack_on_an_ally_uses_the_same_weapon_and_trait(fight):
    fight.do("attack 1 with bow trait courage dice 11 11 2 2 2", "choose bob dice 1 7 2 3")
    assert (fight.roll.using, fight.roll.trait, fight["bob"].hp, fight.candidates) == ("bow", "Courage", 35, None)


def test_a_free_attack_can_fumble_in_turn(fight):
    fight.do(f"{FUMBLE} 6", "choose 2 dice 11 3 7")
    assert (fight.roll.who.name, fight.roll.rona, fight.candidates) == ("Orc 2", 10, ["Ann", "Bob", "Cy"])


def test_a_stray_blow_needs_no_roll(fight):
    fight.do(f"{FUMBLE} 12").refuses("choose 1", "not a candidate", "Orc 2")
    assert (fight.do("choose ghost dice 5 5")[3].hp, fight.rolls) == (50, [])


@pytest.mark.parametrize("line", ["attack 2", "cast bob flame on 1", "next", "end"])
def test_a_question_holds_up_play(fight, line):
    fight.do(f"{FUMBLE} 6").refuses(line, "choose nobody")
    assert fight.do("damage 1 1", "choose nobody").candidates is None


def test_a_lone_candidate_is_asked_about_even_if_hidden_and_none_is_not(table):
    assert table.do("add orc", "attack ann 1 dice 11 2 12").candidates is None
    assert table.do("add ghost hidden", "attack ann 1 dice 11 2 12").candidates == ["Ghost h1"]


@pytest.mark.parametrize("line", ["damage ann 100", "remove ann", "damage monsters 99"])
def test_a_question_lapses(fight, line):
    assert fight.do(f"{FUMBLE} 6", line).candidates is None


@pytest.mark.parametrize("face", [3, 4])
@pytest.mark.parametrize("attack", ["attack ann 1 with hands", "attack ghost bob"])
def test_hands_and_natural_attacks_neither_break_nor_drop(fight, attack, face):
    before = fight.campaign
    assert fight.do(f"{attack} dice 11 2 {face}").campaign.creatures == before.creatures


@pytest.mark.parametrize(
    ("setup", "line", "rona"),
    [
        ("note x", "attack 1 ann", 10),
        ("set ann armor no", "attack 1 ann", 8),
        ("rule armor_bonus 1", "attack 1 ann", 9),
        ("give cy trait Quickness", "attack 1 cy", 7),
        ("give ann trait Quickness", "attack 1 ann", 10),
        ("condition bob Cover pr 2", "attack 1 bob", 8),
        ("note x", "attack ghost", 6),
        ("note x", "attack ghost with bow", 9),
        ("note x", "attack ghost with talker", 9),
        ("note x", "attack ghost with sword", 9),
        ("note x", "cast bob flame on ghost", 3),
        ("give ann weapon Brand kind sword element fire", "attack ghost with brand", 6),
        ("set 3 resists sword, talker", "attack ghost with talker", 9),
        ("set 3 resists staves", "attack bob ghost", 9),
        ("set 3 weak_to axes", "attack 1 ghost", 3),
        ("rule resistance_step 5", "attack ghost with bow", 11),
        ("note x", "attack ghost with bow vs easy", 3),
    ],
)
def test_the_number_to_hit(fight, setup, line, rona):
    assert fight.do(setup, f"{line} dice 2").roll.rona == rona


def test_the_log_says_where_the_number_came_from(fight):
    assert "vs 10 (P.R. 6 +2 armor +1 helm +1 shield)" in fight.do("attack 1 ann dice 2").told


def test_the_default_weapon_is_the_last_named_that_is_ready(fight):
    def default():
        return fight.do("attack 1 dice 2").roll.using

    assert default() == "mace"
    fight.do("attack 1 with bow dice 2", "attack 1 with talker dice 2")
    assert default() == "Talker"
    for left in ("bow", "mace", "hands"):
        fight.do(f"{FUMBLE} 4")
        assert default() == left
    fight.do("end", "add orc", "start dice 9 1 1 1")
    assert default() == "mace"


def test_lost_weapons_come_back(fight):
    fight.do(f"{FUMBLE} 3", f"{FUMBLE} 4")
    fight.refuses("attack 1 with mace", "broken", "repair")
    fight.refuses("attack 1 with bow", "dropped", "retrieve")
    fight.refuses("retrieve ann mace", "not dropped", "bow")
    assert {weapon.state for weapon in fight.do("retrieve ann", "repair ann mace")["ann"].weapons} == {"ready"}
    fight.refuses("repair ann", "nothing broken")


@pytest.mark.parametrize(
    ("line", "damage"),
    [
        ("attack 1 dice 7 5 1 6", 11),
        ("attack 1 with hands dice 7 5 1 6", 11),
        ("attack 1 with bow dice 7 5 1", 6),
        ("attack 1 with club dice 7 2 4", 7),
        ("attack 1 for 2d4 dice 7 1 2", 3),
    ],
)
def test_strength_adds_a_die_to_melee_damage(fight, line, damage):
    assert fight.do("give ann trait Strength", "give ann weapon club damage 1d6+3", line)[1].hp == 50 - damage


def test_weapon_skill_needs_the_target_to_wield_the_same_kind(fight):
    fight.do("give ann weapon axe", "give ann trait Weapon skill for axes")
    assert fight.do("attack 1 with axe dice 2 3").roll.trait == "Weapon skill"
    assert fight.do("attack ghost dice 2").roll.trait == ""


def test_two_traits_never_give_a_third_die(fight):
    fight.do("give ann weapon Oath trait Courage")
    assert fight.do("attack 1 with oath dice 2 3").roll.faces == (2, 3)
    assert fight.do("give ann trait Luck", "attack 1 trait luck dice 2 3").roll.faces == (2, 3)


def test_poison_kills_on_a_hit(fight):
    assert fight.do("give ann weapon Poisoned Pin poisoned", "attack 1 with pin dice 6 1 1")[1].dead
    assert not fight.do("attack 2 dice 5")[2].dead


@pytest.mark.parametrize(
    ("setup", "line", "cause"),
    [
        ("note x", "attack ann", "themself"),
        ("damage 1 50", "attack 1", "Orc 1 is dead"),
        ("damage 1 50", "attack 1 ann", "dead and cannot act"),
        ("remove bob", "attack 1 bob", "benched"),
        ("note x", "attack 1 ann trait courage", "one die"),
        ("note x", "attack 1 trait pitch", "Courage"),
        ("end", "attack bob", "nobody's turn"),
    ],
)
def test_refused_attacks(fight, setup, line, cause):
    fight.do(setup).refuses(line, cause)


def test_a_group_stops_when_its_target_falls(fight):
    fight.do("set cy hp 3", "attack 1-3 cy dice 2 7 5")
    assert ([roll.who.name for roll in fight.rolls], fight["cy"].dead) == (["Orc 1", "Orc 2"], True)


def test_a_groups_questions_wait_their_turn(fight):
    assert fight.do("attack 1-2 bob dice 11 2 2 11 2 12").candidates == ["Orc 2", "Ghost 3"]
    assert fight.do("choose nobody").candidates == ["Ann", "Cy"]
    assert "Which other enemy does Orc 2 strike?" in fight.told


def test_a_house_table_is_played_and_labelled(fight):
    fight.do("rule maiming 4-9 kill beheaded", f"{CRITICAL} 5")
    assert fight[1].dead
    assert [event.text for event in fight.events if isinstance(event, TableRoll) and event.house_rule] == ["beheaded"]
    assert [row.span for row in fight.campaign.rules.maiming] == ["1", "2", "3", "4-9", "10-11", "12"]
