import pytest

from engine.dice.odds import success_chance
from engine.reports import reminders
from engine.reports.moves import likely_foes, moves_of
from engine.reports.prose import plain


def named(table, label):
    return next(one for one in table.campaign.creatures.values() if one.label == label)


def moves(table, actor, *foes):
    found = moves_of(table.campaign.rules, named(table, actor), [named(table, foe) for foe in foes])
    return {move.name: move for move in found}


def foes_of(table, actor, selected=None):
    chosen = named(table, selected).id if selected else None
    return [one.label for one in likely_foes(table.campaign, named(table, actor), chosen, 6)]


def reminded(table):
    return [plain(line) for line in reminders.on_its_turn(table.campaign, table.campaign.active)]


def test_each_weapon_faces_its_own_rona(fight):
    ronas = {name: [odds.rona for odds in move.odds] for name, move in moves(fight, "Ann", "Orc 1", "Ghost 3").items()}
    assert ronas == {"mace": [6, 6], "bow": [6, 9], "Talker": [6, 9]}


def test_a_trait_counts_only_where_the_rules_would_use_it(fight):
    fight.do("give ann weapon axe", "give ann trait Weapon skill for axe")
    chances = [odds.chance for odds in moves(fight, "Ann", "Orc 1", "Ghost 3")["axe"].odds]
    assert chances == [success_chance(6, trait=True), success_chance(6)]


def test_spells_have_their_price_and_only_attacks_have_odds(fight):
    found = moves(fight, "Bob", "Ghost 3")
    assert (found["Flame"].does, found["Flame"].cost, found["Flame"].odds[0].rona) == ("2d12 fire", 10, 3)
    assert (found["Instant Heal"].odds, found["Lock Portal"].odds) == ((), ())


def test_a_direct_illusion_takes_hold_when_the_escape_fails(fight):
    fight.do("rule illusions direct")
    assert moves(fight, "Bob", "Orc 1")["Daze"].odds[0].chance == pytest.approx(1 - success_chance(7))


def test_a_blessing_has_no_odds_against_a_foe(fight):
    fight.do("give bob spell Bless")
    assert moves(fight, "Bob", "Orc 1")["Bless"].odds == ()


def test_what_cannot_be_done_says_why_and_bare_hands_take_over(fight):
    fight.do("drop bob", "set bob sp 7")
    found = moves(fight, "Bob", "Orc 1")
    assert [found[name].hindrance for name in ("staff", "Flame", "Daze")] == ["dropped", "too few spell points", ""]
    assert found["hands"].is_in_hand


def test_the_selected_foe_leads_and_one_stands_for_its_like(fight):
    assert foes_of(fight, "Ann") == ["Orc 1", "Ghost 3"]
    assert foes_of(fight, "Ann", "Orc 2") == ["Orc 2", "Ghost 3"]
    assert foes_of(fight, "Orc 1", "Orc 2") == ["Ann", "Bob", "Cy"]
    fight.do("hide 3", "kill 1", "condition 2 Shielded pr 2", "add orc")
    assert foes_of(fight, "Ann", "Orc 1") == ["Orc 2", "Orc 4"]


def test_a_turn_recalls_what_ticks_and_what_ends_with_it(fight):
    fight.do("condition 1 Slow 3 turns", "condition 1 Dazed 1 turn", "condition 1 Burning damage 1d4")
    fight.do("condition cy Guarded until end of 1", "next")
    assert reminded(fight) == [
        "Dazed ends with this turn",
        "Burning (1d4 damage a turn)",
        "Slow (3 turns)",
        "Cy's Guarded ends with this turn",
    ]
    fight.do("next")
    assert ([one.name for one in named(fight, "Orc 1").conditions], named(fight, "Cy").conditions) == (
        ["Slow", "Burning"],
        (),
    )


def test_a_condition_put_on_in_mid_turn_does_not_end_with_it(fight):
    fight.do("condition ann Dazed 1 turn")
    assert reminded(fight) == ["Dazed (1 turn)"]
