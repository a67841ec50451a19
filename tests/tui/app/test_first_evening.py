"""Four heroes, a monster with a trick and two linked rooms, from nothing: by mouse, by keys and in one burst."""

import os

import pytest

from engine.model.state import Exit, Squad
from engine.store import disk
from tests.support.pictures import click_on, drive, play
from tests.support.screen import keys_in
from tests.support.soaks import soak
from tests.support.terminal import QUIT, launch
from tui.app.play_app import PlayApp

PARTY = [("Ann", "fighter"), ("Bo", "holy man"), ("Cy", "frenetic"), ("Di", "fighter")]
BY_KEYS = (
    "hero;Ann<tab>fighter<tab>2<tab><tab> <tab><tab><tab><tab><down>;<ctrl+n>"
    "Bo<tab><down><down>;<ctrl+n>Cy<tab>fren<ctrl+n>Di;"
    "monster;Hag<tab><tab><tab><tab><tab><tab><tab><tab>Stare;<up>;<tab><tab><tab><tab>1;<ctrl+s>"
    "room;Porch<ctrl+n>Tomb<tab><tab><tab><tab><down>;+<tab><down>;;"
)
# What is in a list is typed, and all else is clicked.
BY_MOUSE = [
    *("[+ hero]", ["Ann"], "[+]", "[ ] no", "add a trait", "Strength", "Save + new"),
    *(["Bo"], "▾", "holy man", "Save + new", ["Cy"], "▾", "frenetic", "Save + new", ["Di"], "[ Save ]"),
    *("[+ monster]", ["Hag"], "add a trick", ["Stare"], "[Add]", "[Edit]", "[+]", "[ Done ]", "[ Save ]"),
    *(
        "[+ room]",
        ["Porch"],
        "Save + new",
        ["Tomb"],
        "add a monster",
        "Hag",
        "[+]",
        "add an exit",
        "Porch  ",
        "[ Save ]",
    ),
]
BYTES = {"enter": "\r", "tab": "\t", "up": "\x1b[A", "down": "\x1b[B", "ctrl+n": "\x0e", "ctrl+s": "\x13"}


@pytest.fixture
def empty(path):
    path.write_text('name = "New"\n', encoding="utf-8")
    return path


def assert_all_is_made(path):
    campaign = disk.load(path).campaign
    ann, [hag], [porch, tomb] = campaign.party[0], campaign.bestiary, campaign.encounters
    assert [(one.name, one.hero_class) for one in campaign.party] == PARTY
    assert (ann.level, ann.armor, [one.name for one in ann.traits]) == (2, True, ["Strength"])
    assert (hag.name, [(one.name, one.mazes) for one in hag.spells]) == ("Hag", [("Stare", 1)])
    assert (porch.name, tomb.exits, tomb.monsters) == ("Porch", (Exit("Porch"),), (Squad("Hag", 2),))


@pytest.mark.parametrize("size", [(80, 24), soak((140, 40))])
def test_by_mouse(empty, open_screen, size):
    async def steps(pilot):
        await play(pilot, "")
        for step in BY_MOUSE:
            if isinstance(step, str):
                click_on(pilot.app, step)
            await play(pilot, "" if isinstance(step, str) else step[0])

    drive(PlayApp(open_screen(empty)), steps, size)
    assert_all_is_made(empty)


def test_by_keys(empty, open_screen):
    drive(PlayApp(open_screen(empty)), lambda pilot: play(pilot, BY_KEYS))
    assert_all_is_made(empty)


@pytest.mark.skipif(os.name == "nt", reason="needs a pty")
def test_in_one_burst(empty):
    with launch(empty) as app:
        app.wait_for("Roll log").send("".join(character or BYTES[key] for key, character in keys_in(BY_KEYS)))
        assert app.wait_for("New room: Tomb").send(QUIT).wait_for_exit() == 0
    assert_all_is_made(empty)
