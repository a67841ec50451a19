import pytest

from engine.files.document import Document
from engine.model.state import Gear
from engine.rules import counts
from engine.schema.gear import usual_wares
from tests.support.players import told
from tests.support.table import CAMPAIGN, Table


def items(table, *owners):
    held = (table.campaign.purse if who == "purse" else table[who].items for who in owners)
    return [[one.name for one in own] for own in held]


@pytest.fixture
def rich(table):
    return table.do("give ann 30 gold", "give purse 500 gold")


@pytest.mark.parametrize(
    ("lines", "ann", "purse"),
    [
        (["buy ann rope"], ["25 gold", "rope"], 500),
        (["buy ann rope", "ann buys a rope"], ["20 gold", "2 ropes"], 500),
        (["buy ann 2 healing potions"], ["2 healing draughts"], 430),
        (["buy ann 3 torch for 2 gold"], ["28 gold", "3 torches"], 500),
        (["buy ann potion of healing for 0"], ["30 gold", "healing draught"], 500),
        (["buy ann crowb, 2 chalk"], ["20 gold", "crowbar", "2 chalk"], 500),
        (["buy ann stuffed owl for 100"], ["stuffed owl"], 430),
        (["buy ann crow for 1"], ["29 gold", "crow"], 500),
        (["give bob item 2 rubies price 10", "buy ann ruby"], ["20 gold", "ruby"], 500),
        (["give ann item 3 rubies price 10", "sell ann 2 rubies"], ["50 gold", "1 ruby"], 500),
        (["give ann item 3 rubies price 10", "sell ann rubies for 7"], ["37 gold"], 500),
        (["sell ann mace, shield"], ["100 gold"], 500),
        (["stock rope price 30", "buy ann rope"], ["rope"], 500),
        (["stock rope price 30", "unstock rope", "buy ann rope"], ["25 gold", "rope"], 500),
    ],
)
def test_goods_and_gold_change_hands(rich, lines, ann, purse):
    assert items(rich.do(*lines), "ann", "purse") == [ann, [f"{purse} gold"]]


def test_what_is_bought_goes_where_it_belongs(rich):
    rich.do("buy cy armour", "buy cy sword", "buy cy spell Sleep for 10", "buy cy weapon Whisper element ice for 5")
    cy = rich["cy"]
    assert (cy.armor, cy.weapons, cy.items) == (True, (Gear("sword"), Gear("Whisper", element="ice")), ())
    assert cy.spells[0].condition.name == "Asleep"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("buy ann 20 healing draughts", "470 too much. Ann has 30. The purse has 500."),
        ("buy ann stuffed owl", "for PRICE"),
        ("buy ann for 5", "NAME"),
        ("sell ann mace 10", "follows the word for"),
        ("buy ann 0 torches", "nothing"),
        ("buy ann rope for -5", "whole number"),
        ("buy ann 5 gold for 1", "Gold is what pays"),
        ("buy orc rope for 1", "not in the party"),
        ("sell ann talker", "no price for Talker"),
        ("sell ann courage for 5", "trait"),
        ("sell ann 2 maces", "cannot be taken"),
        ("split 2 gold", "will not go round 3"),
        ("split 501 gold", "cannot be taken"),
        ("stock item stuffed owl", "needs a price"),
    ],
)
def test_a_bad_deal_is_refused(rich, line, cause):
    rich.do("add orc").refuses(line, cause)


def test_split_leaves_out_the_dead_and_the_benched_and_keeps_the_remainder(rich):
    assert items(rich.do("split 100 gold"), "ann", "bob", "purse") == [["63 gold"], ["33 gold"], ["401 gold"]]
    assert items(rich.do("kill bob", "split"), "ann", "bob", "purse") == [["263 gold"], ["33 gold"], ["1 gold"]]
    rich.do("give purse 2 torches", "remove cy", "split torches")
    assert items(rich, "ann", "cy") == [["263 gold", "2 torches"], ["233 gold"]]


@pytest.mark.parametrize("name", ["healing potion", "item potion of healing", "2 healing draughts"])
def test_a_draught_given_by_name_works(table, name):
    assert table.do(f"give cy {name}", "damage cy 20", "use cy healing dice 1 2 3")["cy"].hp == 16


def test_an_item_with_notes_is_not_taken_for_the_shops():
    purse = 'purse = [{ name = "healing potion", notes = "Only water." }]'
    table = Table(CAMPAIGN.replace("\n\n", f"\n{purse}\n\n", 1)).do("pass healing potion to cy")
    table.refuses("use cy potion", "no trait or effect")


def test_a_draught_given_by_name_is_like_the_heap_that_it_joins(table):
    table.do("give cy item 2 healing draughts heal 5", "give cy healing draught")
    assert table["cy"].items == (Gear("3 healing draughts", heal="5"),)


def test_use_draws_on_the_purse(table):
    table.do("give purse item 2 healing draughts heal 5, Lute trait Courage", "damage cy 20", "use cy draught")
    assert (table["cy"].hp, items(table, "purse")) == (15, [["1 healing draught", "Lute"]])
    assert table.do("use bob lute")["cy"].lent == ("Courage",)
    table.do("add orc").refuses("use 1 draught")


@pytest.mark.parametrize(
    ("one", "two"),
    [
        *(("torch", "torches"), ("axe", "axes"), ("knife", "knives"), ("ruby", "rubies"), ("glove", "gloves")),
        *(("vial of oil", "vials of oil"), ("gold", "gold"), ("glass", "glasses"), ("pie", "pies"), ("剣", "剣")),
    ],
)
def test_a_noun_agrees_with_its_count(one, two):
    assert counts.recounted(Gear(one), 2).name == f"2 {two}"
    assert counts.recounted(Gear(f"2 {two}"), 1).name == f"1 {one}"


def test_every_ware_can_be_bought_and_sold_back(table):
    table.do("give cy 9000 gold")
    for ware in usual_wares():
        assert items(table.do(f"buy cy {ware.name}", f"sell cy {ware.name}"), "cy") == [["9000 gold"]]


@pytest.mark.parametrize("own", ['shop = "The Blue Boar"', 'shop = [{ name = "Blue Boar", keeper = "Mog" }]'])
def test_a_file_that_had_its_own_use_for_shop_opens_whole(own):
    text = CAMPAIGN.replace("\n\n", f"\n{own}\n\n", 1)
    assert Table(text).campaign.shop == ()
    assert "shop" in Document(text.encode()).warnings[0]


@pytest.mark.parametrize("players", [False, True])
def test_the_recap_tells_of_each_deal(rich, players):
    rich.do("buy ann torch", "buy ann torch", "buy ann sword", "buy purse rope", "sell ann mace", "split 90 gold")
    story = told(rich, players=players)
    assert "Ann buys 2 torches and 1 sword for 32 gold." in story
    assert "The party buys 1 rope for 5 gold." in story
    assert "Ann sells 1 mace for 20 gold." in story
    assert "The party shares out 90 gold." in story
