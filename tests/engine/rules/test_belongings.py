import pytest

from engine.model.actions import Action
from engine.model.state import Gear
from engine.rules.weapons import kind_of
from engine.schema.actions import packed, unpacked
from engine.schema.gear import GEAR


def items(table, who):
    return [one.name for one in (table.campaign.purse if who == "purse" else table[who].items)]


@pytest.mark.parametrize(
    ("lines", "held"),
    [
        (["give cy 50 gold", "give cy 30 gold"], ["80 gold"]),
        (["give cy item 1,000 Gold", "take cy 1 gold"], ["999 Gold"]),
        (["give cy 3 torches", "take cy 1 torch"], ["2 torches"]),
        (["give cy 2 torches", "take cy a torch"], ["1 torch"]),
        (["give cy torch", "give cy 2 torches", "give cy torch"], ["4 torches"]),
        (["give cy 3 torches", "take cy 3 torches"], []),
        (["give cy 3 torches", "take cy torches"], []),
        (["give cy 3 torches", "take cy torch"], ["2 torches"]),
        (
            ["give cy item 2 vials of oil", "give cy item 1 vial of oil, 2 vials of ink"],
            ["3 vials of oil", "2 vials of ink"],
        ),
        (["give cy rope", "give cy rope"], ["rope", "rope"]),
    ],
)
def test_a_name_that_starts_with_a_number_is_a_count(table, lines, held):
    assert items(table.do(*lines), "cy") == held


@pytest.mark.parametrize(
    ("name", "count", "noun"),
    [("50 gold", 50, "gold"), ("1,000 gold", 1000, "gold"), ("007 badges", 7, "badges"), ("Room 12", None, "Room 12")],
)
def test_a_count_is_a_number_and_is_stored_as_it_was_written(name, count, noun):
    gear = Gear(name, heal="3")
    assert (gear.count, gear.noun, GEAR.write(gear)) == (count, noun, {"name": name, "heal": "3"})
    logged = packed(Action("give", {"gear": gear}))
    assert logged.args["gear"] == {"is": "asset", "name": name, "heal": "3"}
    assert unpacked(logged).args["gear"] == gear


def test_more_cannot_be_taken_than_there_is(table):
    table.do("give cy 5 gold").refuses("take cy 6 gold", "5 gold")
    table.refuses("take ann 2 helms")
    table.refuses("give cy 1000000 gold", "limit")


def test_pass_hands_over_some_or_all(table):
    table.do(
        "give cy 50 gold", "pass 20 gold from cy to purse", "pass 5 gold from purse to ann", "pass gold from cy to ann"
    )
    assert [items(table, who) for who in ("cy", "purse", "ann")] == [[], ["15 gold"], ["35 gold"]]
    table.refuses("pass gold to bob", "say from WHO")


def test_a_thing_is_the_same_after_a_stay_in_the_purse(table):
    table.do("give ann weapon Whisper element ice")
    before = table["ann"].weapons[-1], table["bob"].spells[2]
    table.do("pass whisper, shield to purse", "pass flame to purse", "pass whisper, flame, shield from purse to cy")
    assert (table["cy"].weapons[0], table["cy"].spells[0]) == before
    assert (table["ann"].shield, table["cy"].shield, table.campaign.purse) == (False, True, ())


def test_what_is_worn_counts_at_once(table):
    assert [table.do(line).json["party"][2]["pr"] for line in ("give cy item armor, helmet", "take cy armour")] == [
        9,
        7,
    ]


def test_experience_says_when_a_level_is_due_only_under_the_house_rule(table):
    assert "due" not in table.do("award party 100").told
    assert table.do("rule xp_per_level 100", "award party 50").told.count("is due a level") == 2
    assert [hero["xp"] for hero in table.do("set ann xp -30").json["party"]] == [120, 150, 150]


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Rainbow Mace", "mace"),
        ("arrows", "bow"),
        ("Heavy Crossbow +1", "bow"),
        ("Sword-Breaker Axe", "axe"),
        ("throwing knives", "dagger"),
        ("Longsword (rusty)", "sword"),
        ("Elbow", ""),
        ("Password", ""),
        ("Grimace", ""),
    ],
)
def test_a_kind_is_the_last_whole_word_for_one(name, kind):
    assert kind_of(Gear(name)) == kind


def test_a_stated_kind_comes_first_and_may_be_a_common_word():
    assert [kind_of(Gear("Sword", kind=kind)) for kind in ("crossbow", "whip")] == ["bow", "whip"]


def test_a_hoard_joins_its_like_as_it_comes(table):
    table.do("room Vault", "amend room vault treasure gem, gem, 2 gems, 20 arrows, shield, shield, 5 gold, 6 gold")
    table.do("go vault", "loot cy")
    assert [one.name for one in table["cy"].items] == ["3 gems", "gem", "20 arrows", "shield", "11 gold"]
    assert table["cy"].shield


@pytest.mark.parametrize(
    ("treasure", "faces", "held"),
    [
        ("3d12 gold", "1 2 12", ["20 gold"]),
        ("d4 gems", "1", ["5 gold", "1 gem"]),
        ("1d4 + 1 rubies", "2", ["5 gold", "3 rubies"]),
        ("1d4-1 gems", "1", ["5 gold"]),
        ('item "1d4 torch"', "2", ["5 gold", "2 torches"]),
    ],
)
def test_a_count_may_be_dice(table, treasure, faces, held):
    table.do(
        "give cy 5 gold", f"room Den treasure {treasure}", f'challenge Pry success "Ah." gives {treasure}', "go den"
    )
    before = table.campaign
    for line in (f"loot cy dice {faces}", f"try cy pry dice 9 {faces}", f"give cy {treasure} dice {faces}"):
        table.campaign = before
        assert items(table.do(line), "cy") == held


def test_dice_are_rolled_once_and_a_die_is_no_count(table):
    table.do('room Den treasure 1d4 healing potions, 1d4 daggers, item "d12 amulet"', "go den", "loot cy dice 2 3")
    assert [(one.name, one.heal) for one in table["cy"].items] == [("2 healing potions", "3d12"), ("d12 amulet", "")]
    assert table["cy"].weapons == (Gear("3 daggers"),)
    table.refuses("loot cy", "no treasure left")
    table.refuses("give cy 5000d12 gold", "dice")


def test_giving_what_the_purse_has_says_that_it_is_another(table):
    assert "pass would hand over" in table.do("give purse item Cloak", "give ann item cloak").told
    assert "pass" not in table.do("give purse 30 gold", "give ann 5 gold").told
