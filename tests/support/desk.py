"""Typing at a Desk with no terminal. In a script, ; is Enter and <tab> is a named key."""

import re

from engine.reports.prose import plain
from tui import controls
from tui.drawing import bars


def keys_in(script):
    for key in re.findall(r"<[a-z+0-9]+>|.", script):
        yield ("enter", None) if key == ";" else (key[1:-1], None) if len(key) > 1 else (key, key)


def type_at(desk, script):
    for key, character in keys_in(script):
        controls.press(desk, key, character)
    return desk


def text_of(drawing):
    return "\n".join(map(plain, drawing.lines))


def foot_of(desk):
    return text_of(bars.prompt(desk, 120, 3))


def page_of(desk):
    return text_of(desk.page.draw(116, 30))
