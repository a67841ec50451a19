import pytest

from engine.files.document import Document
from engine.schema.play import Stamp
from tests.support.maze import MAZE
from tests.support.table import CAMPAIGN, Table

SEATED = "rule initiative seats"


def in_the_yard(*lines):
    return Table(MAZE).do(SEATED, "go door", "go yard", "reveal h1", "start", *lines)


def reopened(table, text=MAZE):
    return Document(Document(text.encode()).bytes_for(table.campaign, Stamp())).campaign


def test_an_ally_stays_among_the_monsters_and_fights_the_foes():
    table = Table().do(SEATED, "add orc ally", "add ghost", "start", "turn 1")
    assert [one["ally"] for one in table.json["monsters"]] == [True, False]
    assert table.json["offers"][0] == 'attack 1 2 with "axe"'
    assert table.do("auto monsters").rolls[0].target.name == "Ghost 2"
    assert reopened(table, CAMPAIGN) == table.campaign


@pytest.mark.parametrize("line", ["ally 1", "surrender 1"])
def test_a_hero_is_never_offered_a_blow_at_one_who_is_no_foe_any_more(line):
    table = Table().do(SEATED, "add 2 orc", "start", "attack 1 dice 2", "next", "next", "next", "next", "next", line)
    assert table.turn == "Ann"
    assert table.json["offers"][0].startswith("attack Ann 2")
    assert table.do("kill 2").json["offers"][:2] == ["end", "join 1"]


def test_a_spell_on_offer_that_reaches_several_spares_allies_and_prisoners():
    table = Table().do(SEATED, "give bob spell Sleep", "add 4 orc", "start", "ally 2", "surrender 3", "next")
    assert 'cast Bob "Sleep" on 1,4' in table.json["offers"]


def test_foe_sends_back_one_that_joined_with_all_that_it_came_by():
    table = Table().do(SEATED, "add 2 orc", "start", "join 1, 2", "award party 5")
    assert [one.label for one in table.campaign.party[3:]] == ["Orc", "Orc 2"]
    table.do('foe "Orc 2"')
    assert [(one.label, one.xp, one.is_foe) for one in table.campaign.monsters] == [("Orc 3", 5, True)]
    assert table.order[-1] == "Orc 3"
    assert reopened(table, CAMPAIGN) == table.campaign


def test_the_surrendered_take_no_turns_and_guard_nothing_unless_they_fight_on():
    table = in_the_yard("surrender orcs")
    assert table.turns(4) == ["Bob", "Cy", "Ghost 3", "Ann"]
    assert table.do("foe 2").turns(3) == ["Bob", "Cy", "Orc 2"]
    table.do("surrender monsters", "end")
    assert table.json["offers"][:2] == ["loot purse", "award party 50"]


def test_a_group_that_gives_up_or_flees_leaves_the_allies_alone():
    table = in_the_yard("ally 1", "monsters flee")
    assert [one.label for one in table.campaign.monsters] == ["Orc 1"]


def test_an_ally_waits_in_its_room_and_guards_nothing():
    table = in_the_yard("ally 1", "damage 1 7", "kill 2,3", "end")
    assert table.json["offers"][0] == "loot purse"
    table.do("go door", "go yard")
    assert [(one["hp"], one["ally"]) for one in table.json["monsters"]] == [(43, True)]
    assert "start" not in table.json["offers"]


@pytest.mark.parametrize("line", ["flee", "party flees", "flee to door", "flee ann, bob, cy"])
def test_the_party_flees_to_where_it_came_from_and_the_monsters_keep_their_wounds(line):
    table = in_the_yard("damage 1 7", "kill 2")
    table.campaign = reopened(table)
    table.do(line)
    assert (table.json["room"], table.round, table.json["monsters"]) == ("Door", None, [])
    assert all(one.can_act for one in table.campaign.party)
    assert [one["hp"] for one in table.do("go yard").json["monsters"]] == [43, 60]


def test_a_hero_who_flees_alone_is_out_until_the_fight_ends():
    table = in_the_yard("flee bob")
    assert table.turns(1) == ["Cy"]
    assert reopened(table) == table.campaign
    table.refuses("attack bob 1", "out of the fight")
    assert table.do("end")["bob"].can_act


def test_monsters_that_flee_to_a_room_wait_there_with_their_wounds():
    table = in_the_yard("damage 1 7", "flee 1 to hall", "flee 2,3", "end", "go hall")
    assert [one["hp"] for one in table.json["monsters"]] == [43]


def test_flight_is_offered_only_when_things_go_badly_and_is_never_marked():
    table = in_the_yard()
    assert "flee" not in table.json["offers"]
    assert table.do("kill cy").json["offers"][-1] == "flee"
    assert "flee 1" not in table.do("turn 1").json["offers"]
    assert {"flee 1", "surrender 1", "ally 1"} < set(table.do("damage 1 30").json["offers"][1:])


@pytest.mark.parametrize(
    ("before", "line", "cause"),
    [
        (["start cellar"], "flee", "nowhere to flee to"),
        (["go yard", "start"], "flee", "no room to go back to"),
        (["go yard", "go hall", "add orc", "start"], "flee", "nowhere to flee to"),
        (["go door"], "flee", "nothing to flee from"),
        (["go door", "add orc", "start"], "flee to hall", "No open way leads to Hall"),
        (["go door", "add orc", "start"], "flee 1 to cellar", "no exit to Cellar"),
        (["go door", "go yard", "start"], "flee bob to door", "together"),
        (["add orc"], "ally ann", "is a hero"),
        (["add orc"], "foe 1", "a foe already"),
        (["add orc", "kill 1"], "surrender 1", "is dead"),
        (["add orc"], "surrender ann", "No fight is on"),
        ([], "check - 6 damage 5", "passer-by"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(before, line, cause):
    Table(MAZE).do(*before).refuses(line, cause)


@pytest.mark.parametrize(("half", "left"), [("", [100, 31, 21]), ("half", [96, 31, 21])])
def test_a_check_rolls_its_damage_once(half, left):
    table = Table().do(f"check party 6 damage 2d12 {half} dice 9 2 3 4 5")
    assert [one.hp for one in table.campaign.party] == left
    assert table.campaign.failed == (table["bob"].id, table["cy"].id)


def test_a_check_that_all_pass_rolls_no_damage_and_a_label_may_still_speak_of_it():
    assert Table().do("check ann 6 damage 2d12 dice 9")["ann"].hp == 100
    assert Table().do("check ann to avoid damage").roll.label == "avoid damage"


def test_a_prepared_count_may_be_dice():
    table = Table().do("room Nest with 1d4+1 orc ally, ghost")
    assert reopened(table, CAMPAIGN) == table.campaign
    assert [one.ally for one in table.do("go nest dice 2").campaign.monsters] == [True, True, True, False]
