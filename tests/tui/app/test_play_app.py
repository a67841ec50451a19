"""What only the running app can show: the mouse, faults, resizing and repainting."""

import asyncio

import pytest
from textual import events

from engine.rules.apply import RULES
from tests.support.pictures import FIGHT, LARGE, SMALL, drive, play, shown
from tests.support.terminal import PATIENCE
from tui.state.settings import data_folder


@pytest.mark.parametrize("script", [FIGHT + "atack 2", "symbols ascii;hero;Glacia"], ids=["results", "form in ASCII"])
def test_it_shows_what_the_tests_of_words_take_it_to(app, script):
    assert drive(app, lambda pilot: play(pilot, script)) == shown(app.state, SMALL)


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
    monkeypatch.setattr(app.controls.panes.party, "draw", lambda *_: 1 / 0)
    text = drive(app, lambda pilot: play(pilot, "damage igl 1;"))
    assert ("mazectl met a fault" in text, "Iglacia takes 1" in text, "Map" in text) == (True, True, True), text
    assert "ZeroDivisionError" in take_fault_report()


def test_play_goes_on_after_a_fault_in_measuring_a_pane(app, monkeypatch):
    monkeypatch.setattr(type(app.controls.panes.card), "least_height", lambda *_: 1 / 0)
    assert "Iglacia takes 1" in drive(app, lambda pilot: play(pilot, FIGHT + "damage igl 1;"))
    assert "ZeroDivisionError" in take_fault_report()


def test_any_other_fault_ends_the_app_with_a_report(app, monkeypatch):
    app.POLL_SECONDS = 0.01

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
    assert [
        one for one in ("Party", "Monsters", "Initiative", "Roll log", "› damage 3 2", "takes 2") if one not in text
    ] == []


def test_markup_in_a_name_is_text_in_a_title_too(app):
    text = drive(app, lambda pilot: play(pilot, "set igl name [@click=app.quit]x[/];"), LARGE)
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
