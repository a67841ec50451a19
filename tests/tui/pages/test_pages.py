import time

import pytest

from engine.forecast.fights import Matchup
from engine.language.declarations import COMMANDS
from tests.support.forms import fill, rows_of
from tests.support.screen import foot_of, page_of, type_at
from tests.support.table import CAMPAIGN
from tests.support.terminal import PATIENCE


def finished(screen):
    deadline = time.monotonic() + PATIENCE
    while page_of(screen) and screen.page.is_live:
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return page_of(screen)


def test_every_command_is_found_from_help_and_put_at_the_prompt(screen):
    for name in COMMANDS:
        assert type_at(screen, f"<escape>?{name};").prompt.text.strip() == name


def test_the_rules_show_the_values_in_force_and_their_standing(screen):
    assert "core   armor_bonus = 2" in page_of(type_at(screen, "rules armor_b;"))
    assert "house  armor_bonus = 1" in page_of(type_at(screen, ";1;rules armor_b;"))
    assert "core     8-9  falls over" in page_of(type_at(screen, "<escape>?fumble t"))


def test_the_bestiary_is_searched_and_added_from(screen):
    assert [one.name for one in type_at(screen, "bestiary;bandages;;").campaign.monsters] == ["Maze Mummy"]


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


def test_the_encounter_builder_forecasts_on_one_key_without_saving(screen, monkeypatch):
    monkeypatch.setattr("engine.forecast.sampling.USUAL_FIGHTS", 60)
    before = screen.campaign
    assert "60 fights" in finished(type_at(screen, "prepare;Den<tab>2 orc, rat hidden<ctrl+f>"))
    assert screen.campaign == before
    assert "60 fights" not in page_of(type_at(screen, "ghost;"))
    assert len(type_at(screen, ";start den;").campaign.monsters) == 4


@pytest.mark.parametrize("opening", ["prepare;", "room;"])
def test_the_verdict_follows_the_counts_before_there_is_even_a_name(screen, opening):
    assert "TRIVIAL" in finished(fill(screen, opening + "{Monsters}rat;"))
    fill(screen, "<up><delete>minotaur;+++")
    assert (screen.page.is_live, "TRIVIAL" in page_of(screen)) == (True, False)
    assert "DEADLY" in finished(screen)
    assert "party wins" not in page_of(fill(screen, "<up><delete>"))


def test_survivors_stay_when_their_encounter_is_edited(fighting):
    type_at(
        fighting,
        "damage monsters 45;damage 2,h1 99;end keep Rest;encounters rest;<ctrl+e><tab><tab><tab><tab>sprite;;;;",
    )
    orc, sprite = fighting.campaign.monsters
    assert (orc.name, orc.hp, sprite.name) == ("Orc", 5, "Sprite")


@pytest.mark.parametrize(
    ("opening", "old", "new", "fresh"),
    [
        ("bestiary;", '"Orc"', '"Ogre"', "Ogre"),
        ("encounters;", "Cellar", "Attic", "Attic"),
        ("rules armor_b;", "[[party]]", "[rules]\narmor_bonus = 5\n[[party]]", "armor_bonus = 5"),
        ("<ctrl+t>", "Ann", "Eve", "Eve"),
        ("sheet ann;", "Courage", "Cunning", "Cunning"),
    ],
)
def test_an_open_page_follows_a_change_on_disk(screen, path, opening, old, new, fresh):
    assert fresh not in page_of(type_at(screen, opening))
    path.write_text(CAMPAIGN.replace(old, new, 1 if old.startswith("[") else -1), encoding="utf-8")
    assert (screen.tick(), fresh in page_of(screen)) == (True, True)


def test_a_failing_worker_is_reported(screen, monkeypatch):
    monkeypatch.setattr("engine.session.forecasts.matchup", lambda campaign, *_: Matchup(campaign, "Nowhere", 1))
    finished(type_at(screen, "forecast cellar;"))
    assert "No encounter called Nowhere" in foot_of(screen)


def test_the_prompt_works_during_a_forecast_and_a_command_closes_it(fighting):
    assert "hit 50%" in foot_of(type_at(fighting, "forecast;a1"))
    assert fighting.page is not None
    assert type_at(fighting, ";").page is None


def test_the_players_view_ignores_stray_keys(fighting):
    before = fighting.campaign
    assert "Ghost" not in page_of(type_at(fighting, "att<ctrl+t> d9;<ctrl+z>?"))
    assert (type_at(fighting, "<ctrl+t>").page, fighting.campaign, fighting.prompt.text) == (None, before, "att")
