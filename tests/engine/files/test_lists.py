"""One string in place of a list, and armor among the items."""

import pytest

from engine.files.document import Document
from engine.model.state import Gear
from engine.rules.protection import protection
from tests.support.table import Table

GEAR = 'items = ["armor", "shield", "helmet", "rope"]'


def hero_with(lines):
    return f'[[party]]\nname = "Igl"\n{lines}\n'


def read(lines):
    document = Document(hero_with(lines).encode())
    return document.campaign.party[0], document.warnings


@pytest.mark.parametrize(
    ("key", "words", "entries"),
    [
        ("resists", "arrows, swords and daggers", '"arrows", "swords", "daggers"'),
        ("resists", "Bow/fire; holy water, or silver.", '"bow", "fire", "holy water", "silver"'),
        ("weak_to", "bow fire, fire sword", '"bow", "fire", "fire sword"'),
        ("weak_to", "none", ""),
        ("traits", "Strength, Courage and Perfect Pitch", '"Strength", "Courage", "Perfect Pitch"'),
        ("traits", "Weapon skill (axe) & Stealth", '{ name = "Weapon skill", for = "axe" }, "Stealth"'),
        ("weapons", "mace, axe, and Sword of Fire and Ice", '"mace", "axe", "Sword of Fire and Ice"'),
        ("weapons", "ball and chain; claws (2d6)", '"ball and chain", { name = "claws", damage = "2d6" }'),
        ("spells", "Sleep and Web", '"Sleep", "Web"'),
        ("items", "1,000 gold,3 gems, bag (red, torn)", '"1,000 gold", "3 gems", "bag (red, torn)"'),
        ("items", r"- rope\n- flint and steel\n", '"rope", "flint and steel"'),
        ("items", "armor, shield and helmet", '"armor", "shield", "helmet"'),
        ("conditions", "Mazed and Fallen", '"Mazed", "Fallen"'),
        ("maims", "Lost an eye, Limp", '"Lost an eye", "Limp"'),
    ],
)
def test_one_string_reads_as_the_list_would(key, words, entries):
    assert read(f'{key} = "{words}"') == (read(f"{key} = [{entries}]")[0], [])


def test_the_lists_of_a_room_know_the_files_own_names():
    text = """
        purse = "40 gold and a lute"
        bestiary = [{ name = "Rat, Giant" }, { name = "Imp" }]
        encounters = [
            { name = "Hall", exits = "Yard and Pit", monsters = "Rat, Giant", treasure = "3 gems, helm", boss = true },
            { name = "Yard", monsters = "Imp, Minotaur" },
            { name = "Pit" },
        ]"""
    document = Document(text.encode())
    hall, yard, _ = document.campaign.encounters
    assert ([one.to for one in hall.exits], document.warnings) == (["Yard", "Pit"], [])
    assert [one.kind for one in hall.monsters + yard.monsters] == ["Rat, Giant", "Imp", "Minotaur"]
    assert [one.name for one in document.campaign.purse + hall.treasure] == ["40 gold", "a lute", "3 gems", "helm"]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ('traits = ["Strength, Courage"]', 'write "Strength", "Courage"'),
        ('resists = ["arrows and swords"]', 'write "arrows", "swords"'),
        ('weapons = ["claws (2d6)"]', "damage ="),
        ('traits = ["Weapon skill: axe"]', "for ="),
        ('items = ["leather armor"]', "armor = true"),
    ],
)
def test_a_name_in_a_list_that_was_meant_as_more_gets_a_warning(line, advice):
    [warning] = read(line)[1]
    assert advice in warning


def test_a_full_stop_is_no_part_of_one_of_the_games_words():
    assert read('class = "Holy Man."') == read('class = "holy man"')
    assert read('class = "Dr."')[0].hero_class == "Dr."


def test_armor_among_the_items_is_worn():
    campaign = Table(hero_with(GEAR)).campaign
    assert (protection(campaign.rules, campaign.party[0]), campaign.party[0].items) == (10, (Gear("rope"),))


@pytest.mark.parametrize("worn", [True, False])
def test_it_is_a_spare_if_its_own_key_is_given(worn):
    hero, warnings = read(f'helm = {str(worn).lower()}\nitems = ["helm", "iron helm"]')
    assert (hero.helm, len(hero.items), warnings) == (worn, 2, [])


@pytest.mark.parametrize("gear", [GEAR, GEAR + " # mine", 'items = "armor, armor, helm"', GEAR + "\narmor = true"])
@pytest.mark.parametrize("line", ["take igl armor", "give igl lute", "damage igl 1", 'give igl item "iron helm"'])
def test_what_is_worn_survives_a_save(gear, line):
    document, campaign = Document(hero_with(gear).encode()), Table(hero_with(gear)).do(line).campaign
    after = Document(raw := document.bytes_for(campaign, document.stamp))
    assert (after.campaign, after.warnings, b"# mine" in raw) == (campaign, [], "# mine" in gear)
