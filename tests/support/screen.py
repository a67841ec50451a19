"""Typing at a ScreenState with no terminal. In a script, ; is Enter and <tab> is a named key."""

import re

from engine.reports.prose import plain
from tui.input import controls
from tui.panes import prompt as bars


def keys_in(script):
    for key in re.findall(r"<[a-z+0-9]+>|.", script):
        yield ("enter", None) if key == ";" else (key[1:-1], None) if len(key) > 1 else (key, key)


def type_at(screen, script):
    for key, character in keys_in(script):
        controls.press(screen, key, character)
    return screen


def text_of(drawing):
    return "\n".join(map(plain, drawing.lines))


def foot_of(screen):
    return text_of(bars.prompt(screen, 120, 3))


def page_of(screen):
    return text_of(screen.page.draw(116, 30))
