"""Each attacking spell is worth casting in some fight, and none in all."""

from random import Random

import pytest

from engine.schema.gear import spellbook
from engine.tactics import moves
from engine.tactics.choices import tactics_for
from engine.tactics.sides import Sides
from tests.support.table import Table

ATTACKING = [spell.name for spell in spellbook() if moves.reach_of_spell(spell) == "foe"]


def fights_at(level):
    """A party of four against each of these."""
    return {
        "vermin": f"4 Vermin level 1 hp {level} pr 3",
        "a pack": f"4 Wolf level {level} hp {13 * level}",
        "a brute": f"Brute level {min(10, level + 2)} hp {90 * level}",
        "a knight": f"Knight level {min(10, level + 2)} hp {50 * level} pr 9",
    }


def before(level, spell, monsters):
    party = [f"hero {name} fighter level {level} hp {19 * level}" for name in ("Di", "Ed", "Flo")]
    caster = f"hero Wu frenetic level {level} hp {13 * level}", "give wu dagger", f"give wu spell {spell}"
    return Table('name = "Arena"').do(*party, *caster, f"add {monsters}")


def is_cast(level, spell, monsters):
    table = before(level, spell, monsters).do("start", "turn wu")
    move, _ = tactics_for(table.campaign.rules).choose(Sides(table.campaign, Random(0)), table["wu"])
    return move.verb == "cast"


@pytest.mark.parametrize("level", [1, 5, 10])
@pytest.mark.parametrize("spell", ATTACKING)
def test_in_some_fight_and_not_in_all(spell, level):
    assert {is_cast(level, spell, monsters) for monsters in fights_at(level).values()} == {True, False}
