"""The screen with no terminal. In a script, ; is Enter and <tab> is a named key."""

import re

from engine.wording.spans import plain
from tui.input.controls import Controls
from tui.state.screen import ScreenState
from tui.state.settings import Settings


class Screen(ScreenState):
    def __init__(self, session):
        super().__init__(session, Settings())
        self.controls = Controls(self)
        self.panes = self.controls.panes


def keys_in(script):
    for key in re.findall(r"<[a-z+0-9]+>|.", script):
        yield ("enter", None) if key == ";" else (key[1:-1], None) if len(key) > 1 else (key, key)


def type_at(screen, script):
    for key, character in keys_in(script):
        screen.controls.press(key, character)
    screen.read_line()
    return screen


def last(screen):
    return next(screen.session.entries())


def text_of(drawing):
    return "\n".join(map(plain, drawing.lines))


def foot_of(screen):
    return text_of(screen.panes.prompt.draw(120, 3))


def page_of(screen):
    return text_of(screen.page.draw(116, 30))
