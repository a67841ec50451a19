"""The forms of heroes and monsters."""

from tests.support.forms import fill, rows_of
from tests.support.screen import page_of, type_at


def test_the_hero_form_is_one_step_of_undo(screen):
    before = screen.campaign
    fill(screen, 'hero;D\'Arcy "Dee"<tab>holy<tab>3<tab>20<tab> {Traits}Athletic skill, Luck<tab>staff')
    hero = fill(screen, "<tab>Instant Heal, Zap cost 5 element ice<tab>rope<tab>owes dice 3<ctrl+s>").campaign.party[-1]
    assert (hero.name, hero.hero_class, hero.level, hero.max_hp, hero.armor) == (
        'D\'Arcy "Dee"',
        "holy man",
        3,
        30,
        True,
    )
    assert (hero.spells[1].cost, hero.items[0].name, hero.notes, screen.page) == (5, "rope", "owes dice 3", None)
    assert type_at(screen, "<ctrl+z>").campaign == before


def test_bad_values_are_explained_beside_their_fields_and_nothing_typed_is_lost(screen):
    before = screen.campaign
    rows = rows_of(type_at(screen, "hero;Ann<tab><tab>11<tab>2x6;"), (110, 18))
    assert ["already" in rows[0], "from 1 to 10" in rows[2], "2d12+3" in rows[4]] == [True] * 3
    assert screen.campaign == before
    assert rows_of(type_at(screen, "<escape>hero;"), (110, 18))[:5] == rows[:5]
    assert type_at(screen, "a<tab><tab><backspace><tab><ctrl+u>9;").campaign.party[-1].name == "Anna"


def test_a_sheet_changes_only_what_was_edited(fighting):
    type_at(fighting, "a1 dice 11 2 3;condition ann Hex;")
    before = fighting.campaign.party[0]
    ann = fill(fighting, "sheet ann;;ie{Weapons}spear;;").campaign.party[0]
    assert (ann.name, ann.weapons[:3], ann.weapons[3].name, ann.conditions) == (
        "Annie",
        before.weapons,
        "spear",
        before.conditions,
    )


def test_the_monster_form_proposes_numbers_and_notes_departures(screen):
    assert "10d12 = level 5 × 2d12" in page_of(type_at(screen, "monster;Troll<tab>5"))
    page = page_of(fill(screen, "<tab>12<tab>300{Tricks}Stare mazes 9;"))
    assert [note for note in ("3 (feeble)", "4.6 times", "harder than level 5") if note not in page] == []
    assert (type_at(screen, ";add troll;").campaign.monsters[0].hp, screen.campaign.monsters[0].pr) == (300, 12)


def test_editing_a_built_in_kind_copies_it_into_the_campaign(screen):
    type_at(screen, "bestiary sprite;<ctrl+e><tab><ctrl+u>4;")
    assert (screen.campaign.bestiary[-1].name, screen.campaign.bestiary[-1].level) == ("Sprite", 4)
    assert "This campaign" in page_of(screen)


def test_survivors_stay_when_their_encounter_is_edited(fighting):
    type_at(
        fighting,
        "damage monsters 45;damage 2,h1 99;end keep Rest;encounters rest;<ctrl+e><tab><tab><tab><tab>sprite;;;;",
    )
    orc, sprite = fighting.campaign.monsters
    assert (orc.name, orc.hp, sprite.name) == ("Orc", 5, "Sprite")
