"""Fights by Enter and by the mouse, in a real terminal."""

import os
import re
import shutil
import sys
import time

import pytest

from engine.store import disk
from tests.support.screen import Screen, type_at
from tests.support.session import Session
from tests.support.terminal import ENTER, PATIENCE, QUIT, Terminal, launch

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a pty")
RIGHT, LEFT, DOWN, UP, FAR_RIGHT, FAR_LEFT = "\x1b[C", "\x1b[D", "\x1b[B", "\x1b[A", "\x1b[1;2C", "\x1b[1;2D"
END_OF_A_FRAME = b"\x1b[?25h"
NO_SLIPS = "rule fumbles 1-12 none x;rule maiming 1-12 none x;"
FOUR_AND_SIX = NO_SLIPS + "hero Wren fighter level 5 hp 100;add 6 gorville hp 900;"


def prepare(path, script):
    screen = type_at(Screen(Session(path, 1)), script)
    screen.session.close()
    return screen.campaign


def launch_with_repeat(path, seconds):
    """A key counts as held if it repeats within that time. A busy machine cannot keep to the real tenth of a second."""
    code = f"from tui.app import held_keys; held_keys.SLOWEST_REPEAT = {seconds}; import tui.__main__"
    return Terminal([sys.executable, "-c", code, path, "--seed", 1])


def after(path, keys):
    with launch(path, "--seed", 1) as app:
        assert app.wait_for("Roll log").send(keys + QUIT).wait_for_exit() == 0
    return disk.load(path).campaign


def is_over(campaign):
    boss_is_dead = any(one.dead for one in campaign.monsters if one.name == "Voracian Wizard")
    return boss_is_dead or not any(one.can_act for one in campaign.party)


def saved_after(app, path, act):
    """The campaign, once the act has been saved and drawn."""
    before = path.read_bytes()
    act()
    frames = app.output.count(END_OF_A_FRAME)
    app.wait_until(lambda: path.read_bytes() != before, "a save").wait_for_bytes(END_OF_A_FRAME, frames + 1)
    return disk.load(path).campaign


def click(app, text):
    app.wait_for(text)
    y, row = next((y, row) for y, row in reversed(list(enumerate(app.text.splitlines(), 1))) if text in row)
    return app.send("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m".format(row.index(text) + 1, y))


def test_the_sample_is_played_to_its_end_by_enter_alone(sample):
    with launch_with_repeat(sample, 0) as app:
        app.wait_for("Enter goes to")
        for _ in range(100):
            if is_over(campaign := saved_after(app, sample, lambda: app.send(ENTER * 3))):
                break
    assert (is_over(campaign), campaign.room) == (True, "Heart of the Maze")


def test_the_sample_is_played_to_its_end_by_the_mouse_alone(sample):
    has_cast = False
    with launch(sample, "--seed", 1) as app:
        for _ in range(400):
            if is_over(campaign := saved_after(app, sample, lambda: click(app, "do it"))):
                break
            if not has_cast and "Enter has Pardue attack" in app.text:
                click(click(app, "Flame"), "4 Den Mother").wait_for("Enter has Pardue cast Flame on Den Mother 4")
                assert saved_after(app, sample, lambda: click(app, "Enter has")).party[1].sp == 130
                assert saved_after(app, sample, lambda: click(app, "undo")) == campaign
                has_cast = click(app.wait_for("Undid"), "staff")
    assert (is_over(campaign), campaign.room, bool(has_cast)) == (True, "Heart of the Maze", True)


@pytest.mark.parametrize(("keys", "most"), [("3;5;;;;;;;1;6;", 14), ("3;5;>1;6;", 10)])
def test_a_round_of_ten(sample, keys, most):
    prepare(sample, FOUR_AND_SIX + "start dice 9 8 2 1 5;")
    campaign = after(sample, keys.replace(";", ENTER))
    aims = [campaign.creatures[one.foe].number for one in campaign.fight.aims]
    assert (len(keys) <= most, campaign.fight.round, campaign.active.name, aims) == (True, 2, "Iglacia", list("3516"))


MOVES = [
    RIGHT,
    RIGHT * 2,
    FAR_RIGHT,
    FAR_RIGHT + RIGHT,
    FAR_RIGHT * 2 + LEFT,
    FAR_LEFT + LEFT,
    FAR_LEFT,
    LEFT * 2,
    LEFT,
]
TARGETS = ["6", "6", UP * 2, DOWN * 2, "6", UP, "", "", DOWN * 2]


def test_any_spell_or_item_reaches_any_target_in_six_keys(sample):
    items = "give par item salve heal 5, bomb damage 9, tonic heal 1;"
    prepare(sample, FOUR_AND_SIX + items + "damage party 9;start;turn pardue;")
    presses = [move + target + ENTER for move, target in zip(MOVES, TARGETS, strict=True)]
    assert max(len(re.findall(r"\x1b\[[\d;]*.|.", one, re.DOTALL)) for one in presses) <= 6
    after(sample, "\x1a".join(presses))
    session = Session(sample)
    lines = [entry.line for entry in session.entries() if entry.line][: len(MOVES)][::-1]
    session.close()
    assert lines == [
        'cast Pardue "Flame" on 6',
        'cast Pardue "Kind Word" on 6',
        'cast Pardue "Bless" on Iglacia,Freelik',
        'use Pardue "salve" on Iglacia',
        'use Pardue "bomb" on 6',
        'use Pardue "tonic" on Pardue',
        'cast Pardue "Read Strange Languages"',
        'cast Pardue "Lock Portal"',
        'cast Pardue "Instant Heal" on Iglacia',
    ]


def test_a_burst_of_enters_does_what_slow_ones_do(sample, tmp_path):
    slowly = prepare(shutil.copy(sample, tmp_path / "slow.toml"), ";" * 60)
    assert after(sample, ENTER * 60) == slowly


def test_a_held_enter_stops_at_a_heros_death(sample):
    prepare(sample, NO_SLIPS + "add gorville hp 900;start dice 9 8 7 1;condition pardue Bleeding damage 999;")
    with launch_with_repeat(sample, PATIENCE) as app:
        app.wait_for("Enter has Iglacia").send(ENTER).wait_for("DEAD: Pardue", "Enter has Freelik")
        for _ in range(10):
            time.sleep(0.01)  # the pace of its repeats
            app.send(ENTER).wait_until_read()
        app.send("x").wait_for("› x")
        assert disk.load(sample).campaign.fight.aims[1:] == ()
        app.send("\x7f" + ENTER + "x").wait_for("› x", "Freelik → Gorville 1")
