"""The main states of the screen. Look at each snapshot before accepting it: pytest --snapshot-update.

A state has a snapshot only if it shows something that no other does. The words of all are checked at several sizes.
"""

import pytest

from tests.support.big_mazes import maze_text
from tests.support.pictures import DOOR, FIGHT, LARGE, SMALL, TINY, VAST, assert_has, assert_shows, pictures, shown
from tests.support.screen import type_at
from tui.app.play_app import PlayApp

WALK = ";" * 3 + "go kennel 7 anyway;" + ";" * 5
PANES = ["Party", "Monsters", "Initiative", "Roll log"]
STATES = {
    "first_launch": ("", ["Room", "Map", "Party", "Roll log", "181/181", "PR 10", "Enter goes to Obsidian Door"]),
    "room": (DOOR, ["▌ A statue bars", "MC: If they", "# Gatehouse needs", "Freelik 43%", "[▶Music Room"]),
    "arrivals": ("go dry;", ["Monsters", "Maze Rat", "Enter starts the fight"]),
    "trap": ("go long;try party darts dice 9 2 8 8 3 4;", ["Iglacia, check", "Pardue takes 7", "›Pardue: escape"]),
    "spoils": ("go music;go gate anyway;;kill monsters;end;<down>", ["Loot 30 gold", "›Award 200 experience"]),
    "map": (DOOR + "map;", ["2 of 8 visited", "★Heart of the Maze", "#│?", "# locked"]),
    "fight": (
        FIGHT + "attack 1 with talk",
        [
            *PANES,
            "▶ 9 Iglacia",
            "= 17 vs 6",
            "CRITICAL",
            "(64 → 17)",
            "an eye lost",
            "Mazed (escape 6)",
            "hit 25%",
            "mace faces 6",
        ],
    ),
    "fumble": (
        FIGHT + "attack freelik 3 dice 11 11 2 3 6;",
        ["FUMBLE", "left open", "Enter chooses Mystic Skeleton 3"],
    ),
    "refusal": (
        FIGHT + "<ctrl+z>attack skel",
        ["›attack Mystic Skeleton 1", " attack Mystic Skeleton 3", "› attack skel"],
    ),
    "undone": (FIGHT + "<ctrl+z>", ["CRITICAL undone", "Undid attack 5", "64/64"]),
    "fix": (FIGHT + "<ctrl+x><up><ctrl+u>fix 2 attack 3 for 30", ["Skeleton 2 lives", "HP 0 → 11", "fix it"]),
    "warning": (FIGHT + "give igl weapon Wasp poisoned;attack freelik wasp", ["Attacks an ally!", "a hit kills"]),
    "real_dice": (FIGHT + "rule real_dice yes;a1;12;", ["d12 ▸", "star: roll again"]),
    "troll": (
        "m troll;m4 ske;s dice 5 4 3 9 2;damage 1 20;next group;turn 1;",
        ["▶ Bog Troll 1", "Regenerating", "Knits together"],
    ),
    "duel": ("m wizard;s dice 5 4 3 9;", ["─ ▶ Voracian Wizard 1", "›Cage of Illusion", "Collects heroes"]),
    "caster": (FIGHT + "turn pardue;", [" ▶ Pardue ", "Mazed (escape 6)", "Flame", "Instant Heal"]),
    "slaughter": (FIGHT + "attack 1 dice 12 12 6;", ["SLAUGHTER: Mystic Skeleton 1"]),
    "between_fights": ("m3 ske;m troll;", ["No fight is on", "resists bow", "Enter starts the fight"]),
    "empty": ("new empty;<escape>", ["No heroes yet", "›New fighter", "roll 2d12"]),
    "crowd": (
        'm30 rat;hero "Orc [boss]" fighter;hero [/] frenetic;hero 龍 holy man;s;set 1 name ' + "Very " * 9 + "Long;",
        ["Maze Rat ×29", "Orc [boss]", "[/]", "龍", "… 1"],
    ),
    "four_and_six": (
        "hero Wren fighter level 5 hp 100;m3 ske;m2 gorville;m troll;s dice 9 8 2 1 5 4 3;4;",
        ["Wren  ", "6 Bog Troll  ", "→1 Mystic Skeleton", "✝ Gorville 4", "›staff", "Flame", "Gorville 4 takes"],
    ),
    "thirty_rats": (
        "rule fumbles 1-12 none trips;rule maiming 1-12 none a bite;m30 rat;s surprised party;>",
        ["×30", "Iglacia takes", "Pardue takes", "Freelik takes"],
    ),
    "results": (FIGHT + "wound skeleton 5", ["›damage Mystic Skeleton 1 5", " damage Mystic Skeleton 3 5"]),
    "boss": ("go heart;s dice 5 4 3 9 8 1;", ["Minotaur 2"]),
    "light": ("theme light;" + FIGHT + "<escape>", PANES),
    "ascii": (FIGHT + "symbols ascii;<escape>", ["+- Party -", "[*] [7] = 17", "######"]),
    "ascii_maze": ("symbols ascii;" + DOOR, ["| A statue bars", "[>Music Room", "#|?"]),
}
# What must be in sight at the other sizes, where that differs.
WORDS_AT = {
    ("fight", TINY): ["Monsters", "CRITICAL", "hit 25%", "mace faces 6", "tab party, initiative"],
    ("troll", TINY): ["▶ Bog Troll 1 · Regenerating", "›attack"],
    ("fumble", TINY): ["›Mystic Skeleton 3", "Who takes a free attack"],
    ("real_dice", TINY): ["d12 ▸", "star: roll again"],
    ("room", TINY): ["▌ A statue bars", "Freelik 43%", "PgDn"],
    ("map", TINY): ["2 of 8 visited"],
    ("four_and_six", TINY): ["→1 Mystic Skeleton", "›staff", "Gorville 4 takes"],
    ("thirty_rats", TINY): ["Iglacia takes", "→ 1 Maze Rat", "›staff"],
    ("results", TINY): ["›damage Mystic Skeleton 1 5"],
    ("boss", VAST): ["▷ Minotaur 2", "MC: The wizard opens", "Map"],
}


@pictures(
    ("empty", SMALL),
    ("first_launch", SMALL),
    ("room", LARGE),
    ("map", LARGE),
    ("fight", SMALL),
    ("fix", SMALL),
    ("real_dice", TINY),
    ("slaughter", LARGE),
    ("crowd", SMALL),
    ("results", SMALL),
    ("boss", VAST),
    ("light", SMALL),
    ("ascii_maze", SMALL),
    *[(state, size) for state in ("four_and_six", "thirty_rats") for size in (TINY, SMALL, LARGE)],
)
def test_state(app, matches, state, size):
    script, words = STATES[state]
    assert matches(app, size, script, WORDS_AT.get((state, size), words))


def test_no_colour(sample_screen, matches, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert matches(PlayApp(sample_screen), SMALL, *STATES["caster"])


@pytest.mark.parametrize("state", STATES)
def test_words(sample_screen, state):
    script, words = STATES[state]
    assert_shows(type_at(sample_screen, script), words, [SMALL, VAST, LARGE])


@pictures(*WORDS_AT)
def test_words_at_other_sizes(sample_screen, state, size):
    assert_has(shown(type_at(sample_screen, STATES[state][0]), size), WORDS_AT[state, size])


def test_a_campaign_with_no_maze(screen):
    assert_shows(screen, [*PANES, "Enter starts Cellar"], [SMALL])


@pytest.mark.parametrize(
    ("rooms", "script", "words"),
    [(1, ";", "Dust"), (60, WALK, "Dust"), (60, WALK + "map;", "of 60 visited"), (60, WALK + "<ctrl+t>", "Dust")],
    ids=["one room", "sixty", "their map", "the players' view"],
)
def test_the_least_and_the_greatest_maze(path, open_screen, rooms, script, words):
    path.write_text(maze_text(rooms), encoding="utf-8")
    assert_shows(type_at(open_screen(path), script), [words], [SMALL, LARGE])


def test_a_great_map(path, open_screen, matches):
    path.write_text(maze_text(60), encoding="utf-8")
    assert matches(PlayApp(open_screen(path)), SMALL, WALK + "map;", ["of 60 visited"])


def test_too_small(screen):
    assert_has(shown(screen, (49, 12)), ["49×12", "50×16"])
