"""Snapshots of the main states. Look at each one before accepting it: pytest --snapshot-update."""

import asyncio

import pytest
from textual import events

from engine.rules.apply import RULES
from tests.support.big_mazes import maze_text
from tests.support.pictures import DOOR, FIGHT, drive, play
from tests.support.terminal import PATIENCE
from tui.app.play_app import PlayApp
from tui.panes import roster
from tui.state.settings import data_folder

WALK = ";" * 3 + "go kennel 7 anyway;" + ";" * 5
PANES = ["Party", "Monsters", "Initiative", "Roll log"]
STATES = {
    "first_launch": ("", ["Room", "Map", "Party", "Roll log", "181/181", "PR 10", "Enter goes to Obsidian Door"]),
    "room": (DOOR, ["▌ A statue bars", "MC: If they", "# Gatehouse needs", "Freelik 43%", "[▶Music Room"]),
    "arrivals": ("go dry;", ["Monsters", "Maze Rat", "Enter starts the fight"]),
    "trap": ("go long;try party darts dice 9 2 8 8 3 4;", ["Iglacia, check", "Pardue takes 7", "›Go to"]),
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
            "Mazed 6",
            "hit 25%",
            "mace faces 6",
        ],
    ),
    "fumble": (FIGHT + "attack freelik 3 dice 11 11 2 3 6;", ["FUMBLE", "left open", "choose Mystic Skeleton 3"]),
    "refusal": (FIGHT + "<ctrl+z>attack skel;", ["undone", '"skel" could be Mystic Skeleton 1', "› attack skel"]),
    "fix": (FIGHT + "<ctrl+x><up><ctrl+u>fix 2 attack 3 for 30", ["Skeleton 2 lives", "HP 0 → 11", "fix it"]),
    "warning": (FIGHT + "give igl weapon Wasp poisoned;attack freelik wasp", ["Attacks an ally!", "a hit kills"]),
    "real_dice": (FIGHT + "rule real_dice yes;a1;12;", ["d12 ▸", "star: roll again"]),
    "troll": (
        "m troll;m4 ske;s dice 5 4 3 9 2;damage 1 20;next group;turn 1;",
        ["▶ Bog Troll 1", "Regenerating", "Knits together"],
    ),
    "duel": ("m wizard;s dice 5 4 3 9;", ["Voracian Wizard 1's turn", "Cage of Illusion", "Collects heroes"]),
    "caster": (FIGHT + "turn pardue;", ["Pardue's turn", "Mazed (escape 6)"]),
    "slaughter": (FIGHT + "attack 1 dice 12 12 6;", ["SLAUGHTER: Mystic Skeleton 1"]),
    "between_fights": ("m3 ske;m troll;", ["No fight is on", "resists bow", "Enter starts the fight"]),
    "empty": ("new empty;<escape>", ["No heroes yet", "m4 ske", "s starts", "roll 2d12"]),
    "crowd": (
        'm30 rat;hero "Orc [boss]" fighter;hero [/] frenetic;hero 龍 holy man;s;set 1 name ' + "Very " * 9 + "Long;",
        ["Maze Rat ×29", "Orc [boss]", "[/]", "龍", "… 1"],
    ),
}


@pytest.mark.parametrize("size", [(80, 24), (140, 40)], ids=["80x24", "140x40"])
@pytest.mark.parametrize("state", STATES)
def test_state(app, matches, state, size):
    assert matches(app, size, *STATES[state])


@pytest.mark.parametrize("state", ["fight", "room", "map", "crowd"])
def test_vast(app, matches, state):
    assert matches(app, (200, 50), *STATES[state])


def test_a_vast_fight_in_a_maze(app, matches):
    assert matches(app, (200, 50), "go heart;s dice 5 4 3 9 8 1;", ["▷ Minotaur 2", "MC: The wizard opens", "Map"])


CRAMPED = {
    "fight": ["Monsters", "CRITICAL", "hit 25%", "mace faces 6", "tab initiative, party"],
    "troll": ["Bog Troll 1's turn", "▶ Regenerating"],
    "fumble": ["choose Mystic Skeleton 3", "Who takes a free attack"],
    "real_dice": ["d12 ▸", "star: roll again"],
    "room": ["▌ A statue bars", "Freelik 43%", "PgDn"],
    "map": ["2 of 8 visited"],
}


@pytest.mark.parametrize("state", CRAMPED)
def test_cramped(app, matches, state):
    assert matches(app, (50, 16), STATES[state][0], CRAMPED[state])


@pytest.mark.parametrize(
    ("state", "size"),
    [("caster", (80, 24)), ("slaughter", (140, 40)), ("room", (80, 24))],
    ids=["caster", "slaughter", "room"],
)
def test_no_colour(sample, open_screen, matches, monkeypatch, state, size):
    monkeypatch.setenv("NO_COLOR", "1")
    assert matches(PlayApp(open_screen(sample)), size, *STATES[state])


def test_light(app, matches):
    assert matches(app, (80, 24), "theme light;" + FIGHT + "<escape>", PANES)


def test_light_and_wide(app, matches):
    assert matches(app, (140, 40), "theme light;" + FIGHT, PANES)


def test_ascii(app, matches):
    assert matches(app, (80, 24), FIGHT + "symbols ascii;<escape>", ["+- Party -", "[*] [7] = 17", "######"])


def test_a_maze_in_ascii(app, matches):
    assert matches(app, (80, 24), "symbols ascii;" + DOOR, ["| A statue bars", "[>Music Room", "#|?"])


def test_a_campaign_with_no_maze(path, open_screen, matches):
    assert matches(PlayApp(open_screen(path)), (80, 24), "", [*PANES, "Enter starts Cellar"])


@pytest.mark.parametrize(
    ("rooms", "size", "script"),
    [
        (1, (80, 24), ";"),
        (60, (80, 24), WALK),
        (60, (140, 40), WALK),
        (60, (80, 24), WALK + "map;"),
        (60, (80, 24), WALK + "symbols ascii;map;"),
        (60, (140, 40), WALK + "map;"),
        (60, (80, 24), WALK + "<ctrl+t>"),
    ],
    ids=["1", "60-80x24", "60-140x40", "60-page-80x24", "60-page-ascii", "60-page-140x40", "60-players"],
)
def test_maze(path, open_screen, matches, rooms, size, script):
    path.write_text(maze_text(rooms), encoding="utf-8")
    assert matches(PlayApp(open_screen(path)), size, script, ["Dust" if "map" not in script else "of 60 visited"])


def test_too_small(app, matches):
    assert matches(app, (49, 12), "", ["49×12", "50×16"])


@pytest.mark.parametrize("state", ["fight", "real_dice", "spoils", "map", "caster", "slaughter"])
def test_ascii_is_all_ascii(app, state):
    assert drive(app, lambda pilot: play(pilot, "symbols ascii;" + STATES[state][0]), (140, 40)).isascii()


def test_the_mouse_selects_and_scrolls(app):
    async def steps(pilot):
        await play(pilot, FIGHT)
        pilot.app.post_message(events.MouseDown(None, 40, 3, 0, 0, 1, False, False, False))
        pilot.app.post_message(events.MouseScrollUp(None, 10, 16, 0, 0, 0, False, False, False))
        return await play(pilot, "d1")

    text = drive(app, steps)
    assert "Pardue takes 1" in text
    assert "↓1 Esc" in text


def test_play_goes_on_after_a_fault_in_a_command(app, monkeypatch):
    monkeypatch.setitem(RULES, "rest", lambda _: 1 / 0)

    async def steps(pilot):
        return await play(pilot, "rest;"), await play(pilot, "<escape>damage igl 1;")

    during, after = drive(app, steps)
    assert ("a fault of its own (ZeroDivisionError)" in during, "180/181" in after) == (True, True)
    assert "ZeroDivisionError" in take_fault_report()


def test_a_fault_in_one_pane_leaves_the_others_working(app, monkeypatch):
    monkeypatch.setattr(roster, "hp_bar", lambda *_: 1 / 0)
    text = drive(app, lambda pilot: play(pilot, "damage igl 1;"))
    assert ("a fault of its own" in text, "Iglacia takes 1" in text) == (True, True)
    assert "ZeroDivisionError" in take_fault_report()


def test_any_other_fault_ends_the_app_with_a_report(app, monkeypatch):
    async def steps(pilot):
        monkeypatch.setattr(app.state, "tick", lambda: 1 / 0)
        while not pilot.app.fault:
            await asyncio.sleep(0.01)

    drive(app, lambda pilot: asyncio.wait_for(steps(pilot), PATIENCE))
    assert ("fault.txt" in app.fault, "ZeroDivisionError" in take_fault_report()) == (True, True)


def take_fault_report():
    report = data_folder() / "fault.txt"
    text = report.read_text(encoding="utf-8")
    report.unlink()
    return text


def test_resizing_mid_command_loses_nothing(app):
    async def steps(pilot):
        await play(pilot, FIGHT + "damage 3")
        for size in ((30, 8), (200, 50), (70, 20)):
            await pilot.resize_terminal(*size)
        return await play(pilot, " 2")

    text = drive(app, steps)
    assert [one for one in (*PANES, "› damage 3 2", "takes 2") if one not in text] == []


def test_markup_in_a_name_is_text_in_a_title_too(app):
    text = drive(app, lambda pilot: play(pilot, "set igl name [@click=app.quit]x[/];"), (140, 40))
    assert "─ [@click=app.quit]x[/] ─" in text


@pytest.mark.parametrize(
    ("scripts", "fresh", "stale"),
    [
        (["m mummy;<ctrl+t>", "<ctrl+t>hide 1;", "damage igl 20;<ctrl+t>"], "161/181", "unhurt"),
        (["?", "<escape>", "bestiary;"], "Maze Rat", "undo, redo"),
        (["hero;", "Glacia;"], "Glacia joins the party", "New hero ─"),
        (["bestiary;", "<ctrl+t>"], "181/181", "Maze Rat"),
    ],
)
def test_a_pane_that_comes_back_into_view_is_up_to_date(app, scripts, fresh, stale):
    async def steps(pilot):
        return [await play(pilot, script) for script in scripts][-1]

    text = drive(app, steps)
    assert (fresh in text, stale in text) == (True, False)
