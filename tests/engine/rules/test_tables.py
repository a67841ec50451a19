import pytest
import tomli

from engine.files.document import Document
from engine.schema.play import Stamp
from tests.support.table import CAMPAIGN, Table

WANDERERS = """
[[tables]]
name = "Crypt wanderers"
rows = [
    { range = "1-8", text = "Only dripping water." },
    { range = "9-12", text = "Scratching.", monsters = [{ kind = "Maze Rat", count = "1d4" }], gives = "3d12 gold" },
]
"""
TEXT = CAMPAIGN + WANDERERS
RATS, GOLD = 'add 1d4 "Maze Rat"', 'loot purse "3d12 gold"'


def saved(table, text=TEXT):
    return Document(text.encode()).bytes_for(table.campaign, Stamp())


def spans(table):
    return [(row.faces[0], row.faces[-1], row.text) for row in table.campaign.tables[-1].rows]


def test_a_roll_only_offers_what_its_row_holds_and_the_offer_survives_a_restart():
    table = Table(TEXT).do("roll crypt wanderers dice 9")
    assert table.told == "Crypt wanderers [9]: Scratching."
    assert (table.json["monsters"], table.json["purse"]) == ([], [])
    assert table.json["offers"][:3] == [RATS, GOLD, "decline"]
    assert Document(saved(table)).campaign == table.campaign


def test_each_part_is_struck_off_as_it_is_taken_and_the_gift_waits_for_the_fight():
    table = Table(TEXT).do("roll wanderers dice 9", f"{RATS} dice 2")
    assert len(table.json["monsters"]) == 2
    assert table.json["offers"][:2] == ["start", GOLD]
    table.do("start", "kill monsters", "end", f"{GOLD} dice 1 2 3")
    assert ([one["name"] for one in table.json["purse"]], table.campaign.offered) == (["6 gold"], ())


@pytest.mark.parametrize("line", ["decline", "roll wanderers dice 1", "go cellar"])
def test_an_offer_lapses(line):
    assert Table(TEXT).do("roll wanderers dice 9", line).campaign.offered == ()


def test_the_offered_line_brings_the_monsters_as_they_were_prepared():
    table = Table().do('table Odd 1-12 monsters 2 Imp level 3 hp 7 named "Old Nick" hidden ally', "roll odd")
    table.do(table.json["offers"][0])
    assert {(one.name, one.level, one.hp, one.hidden, one.ally) for one in table.campaign.monsters} == {
        ("Old Nick", 3, 7, True, True)
    }


def test_a_rows_effect_befalls_whoever_is_named():
    table = Table().do('table Falls 1-12 "Rocks." damage 4 takes bow', "roll falls")
    assert table.json["offers"][0] == "befall party"
    table.do("befall ann")
    assert [one.hp for one in table.campaign.party] == [96, 40, 30]
    assert [one.name for one in table["ann"].weapons] == ["mace", "Talker"]
    table.refuses("befall ann", "No table's row")


def test_a_row_is_laid_over_the_others_so_that_no_gap_can_arise():
    table = Table().do("table Omens", 'table Omens 4-5 "A crow."', "table omens 5-12 A bell tolls.")
    assert spans(table) == [(1, 3, "Nothing happens."), (4, 4, "A crow."), (5, 12, "A bell tolls.")]
    assert Document(saved(table, CAMPAIGN)).campaign == table.campaign
    table.refuses("table Omens 11-13 Thunder.", "d12")


def test_a_row_or_an_outcome_may_roll_on_another_table_which_keeps_its_callers():
    table = Table(TEXT).do("table Night 1-12 roll_on wanderers", "challenge Gong in cellar failure roll_on night")
    table.do("amend table wanderers name Rats", "go cellar", "try ann gong dice 2 5 10")
    assert "Rats [10]: Scratching." in table.told
    table.refuses("forget table rats", "rolled on by Night")
    table.refuses("table Rats 1 roll_on night", "calls itself")
    table.refuses("table Rats 1 roll_on rats", "calls itself")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"1-8"', '"1-6"', "no row for 7 or 8"),
        ('"1-8"', '"1-9"', "overlapping"),
        ('text = "Only dripping water."', 'table = "crypt wanderers"', "calls itself"),
        ('"Maze Rat"', '"Mace Rat"', "no known kind"),
        ('"1d4"', '"999d12"', "cannot give more"),
    ],
)
def test_a_bad_table_in_the_file_is_warned_of_kept_and_refused(old, new, cause):
    text = TEXT.replace(old, new)
    assert cause in " ".join(Document(text.encode()).warnings)
    table = Table(text)
    table.refuses("roll wanderers dice 12", cause)
    assert not any(one.startswith("roll") for one in table.json["offers"])
    assert new in saved(table.do("damage ann 1"), text).decode()


@pytest.mark.parametrize(
    "own",
    [
        'tables = "three, in the tavern"\n',
        "tables = [1, 2]\n",
        "[tables]\noak = 4\n",
        '[[tables]]\ntitle = "Oak"\n',
        '[[tables]]\nname = "Oak"\nrows = 3\n\n[[tables]]\nname = "Oak"\nseats = 4\n',
    ],
)
def test_a_file_that_had_tables_of_another_sort_keeps_them(own):
    text = CAMPAIGN + own if own.startswith("[") else own + CAMPAIGN
    table, document = Table(text).do("damage ann 1"), Document(text.encode())
    assert own in document.bytes_for(table.campaign, Stamp()).decode()
    raw = document.bytes_for(table.do("table Omens").campaign, Stamp())
    data, theirs = tomli.loads(raw.decode()), tomli.loads(own)["tables"]
    assert theirs in (data.get("was_tables"), data["tables"][:-1])
    assert Document(raw).campaign == table.campaign
