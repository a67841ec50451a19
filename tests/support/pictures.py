"""Driving the whole app, for its snapshots."""

import asyncio
import time

from textual import events

from tests.support.screen import keys_in
from tests.support.terminal import PATIENCE

FIGHT = (
    "start crypt dice 7 7 6 5 9 9 3 4 8 8 8 8 8 8 8 8  9 10 2 5 1; "
    "reveal h1;attack 1 pardue dice 9 12;maze pardue 6 dice 4;attack 2 with mace dice 6;"
    "attack 5 dice 12 7 3 9 5 1 4 6 2 7 3 8 4;"
)
DOOR = ";try igl wheel dice 9 4;;"


def text_on(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def play(pilot, script):
    """Keys go in as Textual's events, and the app is left to redraw by itself."""
    for key in keys_in(script):
        pilot.app.post_message(events.Key(*key))
    deadline = time.monotonic() + PATIENCE
    while True:
        await pilot.pause()
        await pilot.pause()
        if "playing…" not in text_on(pilot.app) and not _is_busy(pilot.app):
            return text_on(pilot.app)
        assert time.monotonic() < deadline
        await asyncio.sleep(0.02)


def _is_busy(app):
    return hasattr(app, "held") and bool(app.held.waiting or app._reading_due or app.state.is_line_unread)


def click_on(app, text):
    y, row = next((y, row) for y, row in enumerate(text_on(app).splitlines()) if text in row)
    app.post_message(events.MouseDown(None, row.index(text), y, 0, 0, 1, False, False, False))


def drive(app, steps, size=(80, 24)):
    async def run():
        async with app.run_test(size=size) as pilot:
            return await steps(pilot)

    return asyncio.run(run())
