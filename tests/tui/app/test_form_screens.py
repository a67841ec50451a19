"""Snapshots of the forms and lists. Look at each one before accepting it: pytest --snapshot-update."""

import pytest

from tests.support.pictures import click_on, drive, play

STATES = {
    "help": ("?", ["undo, redo", "Maiming table", "Commands"]),
    "rules": ("rule fumbles 10 fall trips;rules fumble t;", ["house     10  trips", "core      11"]),
    "bestiary": ("bestiary wiz;", ["Cage of Illusion (mazes 9)", "ours"]),
    "encounters": ("encounters;<down><down><down>", ["4 Mystic Skeleton, Maze Mummy (hidden)", "^f forecast"]),
    "odds": ("odds hard;", ["24.645%", "42.985%"]),
    "hero_form": ("hero;Glacia<tab>fighter<tab>11<tab><tab>yes", ["from 1 to 10", "8 in all"]),
    "monster_form": ("monster;Troll<tab>5<tab><tab>300", ["4.6 times the usual 10d12"]),
    "encounter_form": ("prepare;Den<tab>2 minotaur<ctrl+f>", ["2 Minotaur", "party wins", "200 fights"]),
}


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@pytest.mark.parametrize("state", STATES)
def test_state(app, matches, state, size):
    assert matches(app, size, *STATES[state])


@pytest.mark.parametrize("state", ["help", "odds"])
def test_ascii_is_all_ascii(app, state):
    assert drive(app, lambda pilot: play(pilot, "symbols ascii;" + STATES[state][0]), (120, 40)).isascii()


@pytest.mark.parametrize(
    ("opening", "target", "typed", "expected"),
    [
        ("hero;", "level", "7", "›level      7"),
        ("sheet pardue;<up>", "max_sp", "0", "›max_sp     1400"),
        ("bestiary;", "Sprite", ";", "› add Sprite"),
        ("bestiary;" + "<down>" * 23, "Minotaur", ";", "› add Minotaur"),
    ],
)
def test_a_click_chooses_a_field_or_an_entry(app, opening, target, typed, expected):
    async def steps(pilot):
        await play(pilot, opening)
        click_on(pilot.app, target)
        return await play(pilot, typed)

    assert expected in drive(app, steps)
