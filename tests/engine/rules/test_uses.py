from random import Random

import pytest

from engine.files.document import Document
from engine.tactics import moves
from engine.tactics.choices import tactics_for
from engine.tactics.sides import Sides
from tests.support.players import seen
from tests.support.table import CAMPAIGN, Table


def legal(table, who):
    return [move.name for move in moves.legal_moves(table.campaign, table[who])]


def test_an_item_is_counted_down_and_stays_empty_through_a_rest(table):
    table.do("give cy item Wand heal 2 uses 3", "damage party 9", "use cy wand on ann, bob")
    assert "1 use left" in table.told
    table.refuses("use cy wand on ann, bob", "only 1 use left, and that takes 2")
    assert "Wand" in legal(table, "cy")
    table.do("use cy wand", "rest").refuses("use cy wand", "no uses left")
    assert [(one.name, one.uses) for one in table["cy"].items] == [("Wand", 0)]
    assert "Wand" not in legal(table, "cy")


def test_one_of_a_heap_is_emptied_before_the_next_is_begun(table):
    table.do("give purse item 3 lamps uses 2", *["use cy lamp"] * 3)
    assert [(one.name, one.uses) for one in table.campaign.purse] == [("1 lamp", 0), ("1 lamp", 1), ("1 lamp", 2)]


def test_each_loan_takes_a_use(table):
    assert table.do("give cy item Horn trait Stealth uses 1", "use cy horn")["bob"].lent == ("Stealth",)
    table.do("stow cy horn").refuses("use cy horn", "no uses left")


@pytest.mark.parametrize("does", ["heal 1", "heals", "damage 1", "harmless"])
def test_a_rest_refills_a_spell(table, does):
    table.do(f"give bob spell Zap {does} cost 0 uses 2", "damage ann 50", "add orc")
    before, cast = (
        table["bob"].spells,
        "cast bob zap on " + {"damage 1": "orc dice 9", "heals": "ann for 1"}.get(does, "ann"),
    )
    table.do(cast, cast).refuses(cast, "no uses left. A rest refills it")
    assert "Zap" not in legal(table, "bob")
    assert table.do("rest")["bob"].spells == before


def test_each_casting_takes_a_use(table):
    table.do("give bob spell Balm heal 1 cost 0 targets 2 uses 3", "cast bob balm on party")
    assert table["bob"].spells[-1].uses == 1
    table.refuses("cast bob balm on party", "takes 2")


def test_a_fumble_breaks_the_spell_that_was_just_spent(table):
    table.do("give bob spell Zap damage 1 cost 0 uses 2", "add orc", "cast bob zap on orc dice 11 1 3")
    assert (table["bob"].spells[-1].state, table["bob"].spells[-1].uses) == ("broken", 1)


def test_each_monster_has_its_own_uses_and_rests_where_it_was_left(table):
    table.do("amend orc spells Roar harmless uses 1", "room Hall", "room Den with 2 orc", "link hall to den")
    table.do("go den", "cast 1 roar")
    assert [one.spells[0].uses for one in table.campaign.monsters] == [0, 1]
    assert [one.spells[0].uses for one in table.do("go hall", "rest", "go den").campaign.monsters] == [1, 1]


def test_the_players_see_what_is_left_and_not_what_it_does(table):
    table.do("give cy item Wand damage 9 uses 3 price 70")
    assert "Wand (3 uses)" in seen(table).heroes[2].gear


@pytest.mark.parametrize("own", ['uses = "sore feet"', "price = 2.5", 'targets = ["undead"]', 'per_level = "a bit"'])
def test_an_older_file_keeps_its_own_use_of_a_key_and_the_item_still_works(own):
    text = CAMPAIGN.replace("\n\n", f'\npurse = [{{ name = "2 salves", heal = 4, {own} }}]\n\n', 1)
    assert "It is kept, but not used." in Document(text.encode()).warnings[0]
    table = Table(text).do("damage cy 9", "use cy salve")
    assert table["cy"].hp == 25
    assert own.partition(" ")[0] in table.campaign.purse[0].extra


def test_the_purse_supplies_a_heros_moves_and_the_tactics(table):
    table.do(
        "give purse 2 healing draughts, 9 gold, item Lute trait Courage, spell Sleep", "start cellar", "set cy hp 2"
    )
    assert legal(table, "cy") == ["hands", "2 healing draughts"]
    assert legal(table, 1) == ["axe", "hands"]
    choice = tactics_for(table.campaign.rules).choose(Sides(table.campaign, Random(0)), table["ann"])
    assert (choice[0].name, choice[1]) == ("2 healing draughts", table["cy"].id)


def test_an_items_dice_may_grow_with_its_user(table):
    assert table.do("give ann item Charm heal 3 per level", "damage ann 50", "use ann charm")["ann"].hp == 56
