import pytest

from engine.dice.odds import success_chance
from engine.tactics.offers import offers
from engine.wording.outlook import outlook


def ahead(table, words, target):
    offer = next(one for one in offers(table.campaign) if one.words == words)
    return outlook(table.campaign.rules, offer, table[target])


@pytest.mark.parametrize(
    ("weapon", "target", "rona", "reasons"),
    [
        ("mace", 1, 6, ()),
        ("mace", 3, 6, ("not resisted (resists arrows, Swords)", "no weakness (weak to FIRE)")),
        ("Talker", 3, 9, ("resists Swords: P.R. +3", "no weakness (weak to FIRE)")),
    ],
)
def test_each_weapon_faces_its_own_rona_and_says_why(fight, weapon, target, rona, reasons):
    assert ahead(fight, weapon, target)[::3] == (success_chance(rona), reasons)


def test_a_trait_counts_only_where_the_rules_would_use_it_and_says_why(fight):
    fight.do("give ann weapon axe", "give ann trait Weapon skill for axe", "give ann trait Strength")
    against_an_axe, against_none = ahead(fight, "axe", 1), ahead(fight, "axe", 3)
    assert (against_an_axe.chance, against_none.chance) == (success_chance(6, trait=True), success_chance(6))
    assert against_an_axe.reasons == ("Weapon skill gives a second die", "Strength adds a spare damage die")
    assert "Weapon skill counts only if the foe fights with axe too" in against_none.reasons
    assert ahead(fight, "bow", 1).reasons == ("Strength does not help a bow",)


def test_a_trait_can_be_added_only_to_a_roll_with_one_die(fight):
    fight.do("give ann weapon axe", "give ann trait Weapon skill for axe")
    assert (ahead(fight, "axe", 1).traits, ahead(fight, "axe", 3).traits) == ((), ("Courage",))


def test_spells_have_their_price_and_only_attacks_have_odds(fight):
    fight.do("turn bob", "damage cy 7", "give bob spell Bless")
    assert ahead(fight, "Flame", 3)[:3] == (success_chance(3), ("2d12 fire",), 10)
    assert ahead(fight, "Instant Heal", "cy")[:3] == (None, ("heals 7 HP",), 7)
    assert (ahead(fight, "Lock Portal", "bob").chance, ahead(fight, "Bless", "cy").chance) == (None, None)


def test_a_direct_illusion_takes_hold_when_the_escape_fails(fight):
    found = ahead(fight.do("rule illusions direct", "turn bob"), "Daze", 1)
    assert (found.chance, found.reasons) == (pytest.approx(1 - success_chance(7)), ("needs no aim: escape 7",))
