"""The players' view. Look at each snapshot before accepting it: pytest --snapshot-update."""

import pytest

from tests.support.pictures import DOOR, FIGHT, LARGE, SMALL, TINY, VAST, assert_has, assert_shows, painted, pictures
from tests.support.screen import type_at
from tests.support.table import EVENING
from tui.app.watch_app import WatchApp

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
    "fight": (FIGHT + "condition 2 Burning;", ["Iglacia's turn", "84/96", "hurt"], [TINY, SMALL, LARGE, VAST]),
    "crowd": (RATS, ["▶ Maze Rat 17 ", "Maze Rat ×28", "Gorville 31"], [TINY, SMALL, LARGE]),
    "room": (DOOR, ["A statue bars", "[▶Music Room"], [SMALL]),
    "map": (EXPLORED, ["Portraits line", "▶Long"], [TINY, SMALL, LARGE, VAST]),
    "shared": (FIGHT + "share The fifth tomb is empty!;", ["The fifth tomb", "Iglacia's turn"], [SMALL, LARGE, VAST]),
    "long_text": (FIGHT + LETTER + ";", ["To whoever", "Iglacia's turn"], [TINY, SMALL, LARGE]),
    "names": (NAMES + "n;", ["Ярослава Мудрая's turn"], [SMALL, LARGE]),
    "no_letters": (NAMES, ["龍の巫女さくら's turn"], [SMALL, LARGE]),
    "slaughter": (FIGHT + "a1 dice 12 12 9;", ["Mystic Skeleton 1 is slaughtered"], [SMALL, LARGE]),
    "ascii": ("symbols ascii;" + FIGHT, ["> Iglacia's turn"], [SMALL, LARGE]),
    "at_rest": ("", ["181/181"], [SMALL]),
}


def watching(screen, script, monkeypatch):
    monkeypatch.setattr("tui.app.watch_app.local_time", lambda: EVENING)
    type_at(screen, script)
    return WatchApp(screen.session.path, screen.settings)


@pictures(
    ("fight", SMALL), ("crowd", LARGE), ("map", LARGE), ("long_text", TINY), ("names", LARGE), ("slaughter", SMALL)
)
def test_watch(app, matches, monkeypatch, state, size):
    script, words, _ = STATES[state]
    assert matches(watching(app.state, script, monkeypatch), size, "", words)


@pytest.mark.parametrize("state", STATES)
def test_words(sample_screen, monkeypatch, state):
    script, words, sizes = STATES[state]
    app = watching(sample_screen, script, monkeypatch)
    for size in sizes:
        assert_has(painted(app.tiles(*size), app.look), words)


@pytest.mark.parametrize("state", ["crowd", "map", "shared", "slaughter"])
def test_turning_the_laptop_round(sample_screen, state):
    script, words, _ = STATES[state]
    assert_shows(type_at(sample_screen, script + "<ctrl+t>"), ["^T back", *words], [SMALL, LARGE])
