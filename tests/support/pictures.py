"""The whole screen: as text, which is quick, and in the running app, for its snapshots."""

import asyncio
import re
import time

import pytest
from textual import events

from tests.support.screen import keys_in
from tests.support.terminal import PATIENCE
from tui.panes import frames, layout
from tui.text.theme import Look

TINY, SMALL, LARGE, VAST = (50, 16), (80, 24), (140, 40), (200, 50)
FIGHT = (
    "start crypt dice 7 7 6 5 9 9 3 4 8 8 8 8 8 8 8 8  9 10 2 5 1; "
    "reveal h1;attack 1 pardue dice 9 12;maze pardue 6 dice 4;attack 2 with mace dice 6;"
    "attack 5 dice 12 7 3 9 5 1 4 6 2 7 3 8 4;"
)
DOOR = ";try igl wheel dice 9 4;;"
_PLAYING = re.compile(r"playing[…~.] ")


def pictures(*cases):
    """Parametrizes a test by state and size, which name its snapshot."""
    return pytest.mark.parametrize(("state", "size"), cases, ids=[f"{name}-{w}x{h}" for name, (w, h) in cases])


def painted(tiles, look):
    rows = {}
    for region, lines in sorted(tiles.items()):
        for y, line in zip(region.line_range, [*lines, *[[]] * region.height], strict=False):
            rows[y] = rows.get(y, "") + look.strip(line, region.width).text
    return "\n".join(rows[y] for y in sorted(rows))


def shown(screen, size):
    """What the app would show, once any forecast has ended."""
    deadline = time.monotonic() + PATIENCE
    while True:
        screen.controls.catch_up()
        screen.read_line()
        places = layout.arrange(screen, screen.panes, *size)
        tiles = frames.framed(screen.panes, places, lambda pane, *size: pane.draw(*size), colourless=False)
        text = painted(tiles, Look(light=False, ascii_only=screen.settings.symbols == "ascii"))
        if not _PLAYING.search(text):
            return text
        assert time.monotonic() < deadline, text
        time.sleep(0.1)


def assert_has(text, words):
    assert [one for one in words if one not in text] == [], text


def assert_shows(screen, words, sizes):
    """At each size it has the words, and in ASCII it has nothing else."""
    for size in sizes:
        assert_has(shown(screen, size), words)
    screen.settings.symbols = "ascii"
    if all(one.name.isascii() for one in screen.campaign.creatures.values()):
        assert (text := shown(screen, sizes[-1])).isascii(), text


def text_on(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def play(pilot, script):
    """Keys go in as one burst of Textual's events, and the app is left to redraw by itself."""
    now = time.monotonic()
    for key in keys_in(script):
        event = events.Key(*key)
        event.time = now  # or a busy machine's delays could pass for a held key
        pilot.app.post_message(event)
    while True:
        await pilot.pause(0)
        if not _is_busy(pilot.app) and not _PLAYING.search(text := text_on(pilot.app)):
            return text
        assert time.monotonic() < now + PATIENCE
        await asyncio.sleep(0.005 if _is_busy(pilot.app) else 0.1)


def _is_busy(app):
    is_reading = hasattr(app, "held") and (app.held.waiting or app._reading_due or app.state.is_line_unread)
    return is_reading or app._redraw_due


def click_on(app, text):
    y, row = next((y, row) for y, row in enumerate(text_on(app).splitlines()) if text in row)
    app.post_message(events.MouseDown(None, row.index(text), y, 0, 0, 1, False, False, False))


def drive(app, steps, size=(80, 24)):
    async def run():
        async with app.run_test(size=size) as pilot:
            return await steps(pilot)

    return asyncio.run(run())
