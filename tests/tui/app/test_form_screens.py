"""The sheets, forms and lists. Look at each snapshot before accepting it: pytest --snapshot-update."""

import pytest

from tests.support.pictures import FIGHT, LARGE, SMALL, TINY, VAST, assert_shows, click_on, drive, pictures, play
from tests.support.screen import type_at

STATES = {
    "help": ("?", ["pick a move", "Commands"]),
    "rules": ("rule fumbles 10 fall trips;rules fumble t;", ["wounds themself"]),
    "bestiary": ("bestiary;<down><down><down>", ["Bandit Sorcerer", "Built in"]),
    "encounters": ("encounters;<down><down><down>", ["4 × Mystic Skeleton"]),
    "odds": ("odds hard;", ["24.645%"]),
    "history": (FIGHT + "history;", ["attack 5"]),
    "hero_sheet": ("award pardue 120;sheet pardue;", ["120 of", "P.R. 8 = 6 + armor 2"]),
    "monster_sheet": (FIGHT + "sheet 1;", ["P.R. 9 against bow, sword, dagger"]),
    "hero_form": ("hero;Glacia<tab>fighter<tab>11<tab><tab> ", ["from 1 to 10", "[x] yes"]),
    "trait_picker": ("sheet freelik;;" + "<tab>" * 11 + "<down><down>", ["›Athletic skill"]),
    "monster_form": ("monster;Troll<tab>5<tab><tab>300" + "<tab>" * 5 + "Stare mazes 6;", ["Mazes at RONA 6"]),
    "trick_form": ("bestiary wiz;<ctrl+e><up><up><up><up>;", ["Trick: Hungry Fire"]),
    "encounter_form": ("prepare;Den<tab>2 minotaur;rat<down>;++ <down><down>", ["5 monsters in all", "house scale"]),
    "forecast_in_form": ("prepare;Den<tab>2 minotaur<ctrl+f>", ["40 fights"]),
    "room_form": ("encounters dry;<ctrl+e><tab><tab>;It smells of wet straw.", ["wet straw"]),
    "bad_exit": ("room;Cellar [b]<tab><tab><tab><tab>3 rat<tab>cript secret", ["Did you mean Crypt"]),
    "challenge_form": ("encounters gallery;<ctrl+e><up><up><up><up>;", ["Freelik 75% (trait)"]),
}
WHOLE_WHEN_TINY = ["help", "bestiary", "hero_sheet", "hero_form", "trait_picker", "encounter_form", "room_form"]


@pictures(
    ("help", SMALL),
    ("bestiary", LARGE),
    ("odds", SMALL),
    ("hero_sheet", SMALL),
    ("hero_form", SMALL),
    ("trait_picker", TINY),
    ("encounter_form", LARGE),
    ("room_form", LARGE),
)
def test_state(app, matches, state, size):
    assert matches(app, size, *STATES[state])


@pytest.mark.parametrize("state", STATES)
def test_words(sample_screen, state):
    script, words = STATES[state]
    assert_shows(type_at(sample_screen, script), words, [TINY] * (state in WHOLE_WHEN_TINY) + [SMALL, LARGE, VAST])


@pytest.mark.parametrize(
    ("opening", "target", "typed", "expected"),
    [
        ("hero;", "Level", "7", "› Level       7"),
        ("sheet pardue;;", "Most SP", "0", "› Most SP     0"),
        ("bestiary;", "Sprite", ";", "› add Sprite"),
        ("bestiary;" + "<down>" * 200, "Voracian Wizard", ";", "› add Voracian Wizard"),
        ("bestiary;", "Edit", "", "Monster: Flute Statue"),
        ("", "[+ encounter]", "", "New encounter"),
    ],
)
def test_a_click_chooses_a_field_an_entry_or_a_button(app, opening, target, typed, expected):
    async def steps(pilot):
        await play(pilot, opening)
        click_on(pilot.app, target)
        return await play(pilot, typed)

    assert expected in drive(app, steps)
