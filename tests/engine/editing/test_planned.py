"""A plan is made in the background, and a fix replays it, so the campaign may have changed under it."""

from random import Random

import pytest

from engine.common.errors import Illegal
from engine.dice.source import Dice
from engine.editing import planned
from engine.model.state import Encounter, Kind, Squad
from engine.rules.apply import action_for, apply


def carried_out(table, rule, **arguments):
    return apply(table.campaign, action_for(rule, **arguments), Dice(Random(1), ())).campaign


def generated(table, room, kind):
    rooms = (Encounter("Porch", quest="Errand"), Encounter(room, (Squad(kind),), quest="Errand"))
    return carried_out(table, planned.generate, rooms=rooms, kinds=(Kind(kind),), told=())


def test_a_quest_joins_the_rooms_and_the_kinds_that_are_there(table):
    campaign = generated(table, "Lair", "Hag")
    assert [one.name for one in campaign.encounters] == ["Cellar", "Porch", "Lair"]
    assert [one.name for one in campaign.bestiary] == ["Orc", "Ghost", "Hag"]


@pytest.mark.parametrize(("room", "kind", "taken"), [("CELLAR", "Hag", "CELLAR"), ("Lair", "orc", "orc")])
def test_it_is_refused_if_one_of_its_names_has_been_taken(table, room, kind, taken):
    with pytest.raises(Illegal, match=f'"{taken}" is taken'):
        generated(table, room, kind)


def test_balanced_counts_are_only_for_the_monsters_that_were_balanced(table):
    monsters = (Squad("Orc", 5), Squad("Ghost", hidden=True))
    balanced = carried_out(table, planned.balance, encounter="Cellar", monsters=monsters, told="hard")
    assert balanced.encounters[0].monsters == monsters
    with pytest.raises(Illegal, match="no longer has the monsters"):
        carried_out(
            table.do("amend cellar monsters 2 rat"), planned.balance, encounter="Cellar", monsters=monsters, told=""
        )
