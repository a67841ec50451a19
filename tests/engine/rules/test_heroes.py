import pytest

from engine.files.document import new_file
from tests.support.table import Table


@pytest.mark.parametrize(
    ("line", "name", "hero_class", "hp", "sp"),
    [
        ("hero Di Fighter dice 1 2 12", "Di", "fighter", 15, 0),
        ("hero Mary Ann Holy Man level 2 dice 1 2 3 4", "Mary Ann", "holy man", 10, 40),
        ("hero D'Arcy fren hp 17", "D'Arcy", "frenetic", 17, 20),
        ('hero "Orc [boss]" Thief dice 5 6', "Orc [boss]", "Thief", 11, 0),
    ],
)
def test_making_a_hero(table, line, name, hero_class, hp, sp):
    hero = table.do(line).campaign.party[-1]
    assert (hero.name, hero.hero_class, hero.hp, hero.max_hp, hero.sp) == (name, hero_class, hp, hp, sp)


@pytest.mark.parametrize(
    ("line", "cause"), [("hero ANN fighter", "already"), ("hero Di figter", "fighter"), ("hero Di", "CLASS")]
)
def test_heroes_that_cannot_be_made(table, line, cause):
    table.refuses(line, cause)


def test_from_an_empty_campaign_to_level_ten():
    table = Table(new_file("Ours").decode()).do("hero Di holy man hp 10", "give di trait T1", "damage di 4")
    for level in range(2, 11):
        if level % 2 == 0:
            table.refuses("levelup di trait Early", "odd levels")
        table.do(f"levelup di{f' trait T{level}' * (level % 2)} dice 2 3")
    hero = table["di"]
    assert (hero.level, hero.hp, hero.max_hp, hero.max_sp, len(hero.traits)) == (10, 51, 55, 200, 5)
    table.refuses("levelup di", "highest")


def test_the_whole_party_levels_up_at_once(table):
    assert [hero.level for hero in table.do("levelup party").campaign.party] == [3, 2, 2]
    table.refuses("levelup party trait Luck", "own trait")


def test_a_trait_can_be_chosen_later(table):
    assert "1 trait to choose" in table.do("levelup ann").told


def test_athletic_skill_moves_the_maximum_when_gained_or_lost(table):
    assert table.do("give cy trait athletic skill")["cy"].max_hp == 40
    table.refuses("give cy trait Athletic Skill", "already")
    assert table.do("take cy trait athl")["cy"].max_hp == 30


def test_the_games_own_words_can_be_abbreviated_unless_quoted(table):
    table.do("give cy trait ath", 'give cy trait "Steal"', "give cy spell instant", "give cy item Salve for Burns")
    cy = table["cy"]
    assert [one.name for one in cy.traits[1:] + cy.spells + cy.items] == [
        "Athletic skill",
        "Steal",
        "Instant Heal",
        "Salve for Burns",
    ]
    assert "Did you mean sword?" in table.do("give cy weapon Zip kind sord").told


def test_loot(table):
    table.do("give cy item Loaded dice", "give cy weapon Frostbite kind AXE element ice damage 3d6")
    assert (table["cy"].items[0].name, table["cy"].weapons[0].kind) == ("Loaded dice", "axe")
    assert table.do("take cy weapon frost")["cy"].weapons == ()


def test_a_retyped_list_keeps_what_is_broken(fight):
    fight.do("attack 1 dice 11 2 3", "set ann weapons spear, mace poisoned")
    assert [(one.name, one.state) for one in fight["ann"].weapons] == [("spear", "ready"), ("mace", "broken")]
    assert fight.do("set ann weapons spear, mace poisoned").told == "Ann: weapons spear, mace"


def test_house_rules_for_hit_dice_and_damage(table):
    table.do(
        "rule hp_dice fighter 1d4, monster 7", "rule damage_per_level 3", "hero Di fighter dice 4", "add x level 2"
    )
    assert (table["di"].hp, table[1].hp) == (4, 14)
    assert table.do("attack ann 1 dice 6")[1].hp == 8
    assert table.do("rule hp_dice default", "hero Ed fighter dice 1 1 1")["ed"].hp == 3
