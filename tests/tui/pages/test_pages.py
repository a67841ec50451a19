import pytest

from engine.language.declarations import COMMANDS
from tests.support.screen import page_of, type_at
from tests.support.table import CAMPAIGN


def test_every_command_is_found_from_help_and_put_at_the_prompt(screen):
    for name in COMMANDS:
        assert type_at(screen, f"<escape>?{name};").prompt.text.strip() == name


def test_the_rules_show_the_values_in_force_and_their_standing(screen):
    assert "core   armor_bonus = 2" in page_of(type_at(screen, "rules armor_b;"))
    assert "house  armor_bonus = 1" in page_of(type_at(screen, ";1;rules armor_b;"))
    assert "core     8-9  falls over" in page_of(type_at(screen, "<escape>?fumble t"))


def test_the_bestiary_is_searched_and_added_from(screen):
    assert [one.name for one in type_at(screen, "bestiary;bandages;;").campaign.monsters] == ["Maze Mummy"]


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


def test_the_players_view_ignores_stray_keys(fighting):
    before = fighting.campaign
    assert "Ghost" not in page_of(type_at(fighting, "att<ctrl+t> d9;<ctrl+z>?"))
    assert (type_at(fighting, "<ctrl+t>").page, fighting.campaign, fighting.prompt.text) == (None, before, "att")
