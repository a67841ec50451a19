"""Snapshots of the players' view. Look at each one before accepting it: pytest --snapshot-update."""

import pytest

from tests.support.pictures import DOOR, FIGHT, drive, play
from tests.support.screen import type_at
from tests.support.table import EVENING
from tui.app.watch_app import WatchApp
from tui.state.settings import Settings

STATES = {
    "players_room": (DOOR + "<ctrl+t>", ["A statue bars", "[Obsidian Door", "[▶Music Room"]),
    "players": (FIGHT + "<ctrl+t>", ["Iglacia's turn", "84/96", "hurt"]),
    "slaughter": (FIGHT + "a1 dice 12 12 9;<ctrl+t>", ["Mystic Skeleton 1 is slaughtered"]),
}


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@pytest.mark.parametrize("state", STATES)
def test_state(app, matches, state, size):
    assert matches(app, size, *STATES[state])


@pytest.mark.parametrize("state", STATES)
def test_ascii_is_all_ascii(app, state):
    assert drive(app, lambda pilot: play(pilot, "symbols ascii;" + STATES[state][0]), (120, 40)).isascii()


def test_watch(app, sample, matches, monkeypatch):
    monkeypatch.setattr("tui.app.watch_app.local_time", lambda: EVENING)
    type_at(app.state, FIGHT)
    assert matches(WatchApp(sample, Settings()), (120, 40), "", ["Iglacia's turn", "Maze Mummy 5"])
