"""Snapshots of the players' view. Look at each one before accepting it: pytest --snapshot-update."""

import pytest

from tests.support.pictures import DOOR, FIGHT, drive, play
from tests.support.screen import type_at
from tests.support.table import EVENING
from tui.app.watch_app import WatchApp

SMALL, MEDIUM, LARGE, TINY = (80, 24), (140, 40), (200, 50), (50, 16)
RATS = (
    "add 30 maze rat hp 8;add gorville hp 40;start dice 9 5 3 7 2;kill 1,2;damage 3,17 3;"
    "condition 4,17 Burning;condition 31 Webbed;attack igl 5 dice 2;turn 17;"
)
EXPLORED = (
    "go obs;try igl wheel dice 9 4;go music;try free outplay dice 10 9;go gate;kill monsters;go dry;kill monsters;"
    "go gate;go crypt;kill monsters;go long;damage pardue 60;"
)
LETTER = (
    "share "
    + "To whoever finds this: the wizard keeps our names in a ledger, and one name is struck out each night. " * 7
)
NAMES = (
    "set igl name Ярослава Мудрая;set pardue name 龍の巫女さくら;"
    "set freelik name Freelik the Frenetic of Glossamir and Third of That Name;"
    "add Ancient Keeper of the Nine Obsidian Doors level 1 hp 9;start dice 9 10 5 7;"
)
STATES = {
    "fight": (FIGHT + "condition 2 Burning;", ["Iglacia's turn", "84/96", "hurt"], [TINY, SMALL, MEDIUM, LARGE]),
    "crowd": (RATS, ["▶ Maze Rat 17 ", "Maze Rat ×28", "Gorville 31"], [TINY, SMALL, MEDIUM]),
    "room": (DOOR, ["A statue bars", "[▶Music Room"], [SMALL]),
    "map": (EXPLORED, ["Portraits line", "▶Long"], [TINY, SMALL, MEDIUM, LARGE]),
    "shared": (FIGHT + "share The fifth tomb is empty!;", ["The fifth tomb", "Iglacia's turn"], [SMALL, MEDIUM, LARGE]),
    "long_text": (FIGHT + LETTER + ";", ["To whoever", "Iglacia's turn"], [TINY, SMALL, MEDIUM]),
    "names": (NAMES + "n;", ["Ярослава Мудрая's turn"], [SMALL, MEDIUM]),
    "no_letters": (NAMES, ["龍の巫女さくら's turn"], [SMALL, MEDIUM]),
    "slaughter": (FIGHT + "a1 dice 12 12 9;", ["Mystic Skeleton 1 is slaughtered"], [SMALL, MEDIUM]),
    "ascii": ("symbols ascii;" + FIGHT, ["> Iglacia's turn"], [SMALL, MEDIUM]),
    "at_rest": ("", ["181/181"], [SMALL]),
}
CASES = {f"{state}-{size[0]}x{size[1]}": (state, size) for state, (*_, sizes) in STATES.items() for size in sizes}


def watching(app, script, monkeypatch):
    monkeypatch.setattr("tui.app.watch_app.local_time", lambda: EVENING)
    type_at(app.state, script)
    return WatchApp(app.state.session.path, app.state.settings)


@pytest.mark.parametrize("case", CASES)
def test_watch(app, matches, monkeypatch, case):
    state, size = CASES[case]
    script, expected, _ = STATES[state]
    assert matches(watching(app, script, monkeypatch), size, "", expected)


@pytest.mark.parametrize("size", [SMALL, MEDIUM], ids=["80x24", "140x40"])
def test_turning_the_laptop_round(app, matches, size):
    assert matches(app, size, FIGHT + "n;<ctrl+t>", ["^T back", "'s turn"])


@pytest.mark.parametrize("state", ["crowd", "map", "shared", "slaughter"])
def test_ascii_is_all_ascii(app, state):
    type_at(app.state, "symbols ascii;" + STATES[state][0])
    assert drive(app, lambda pilot: play(pilot, "<ctrl+t>"), MEDIUM).isascii()
