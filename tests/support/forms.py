"""Finding the way about a form."""

import re

from engine.wording.spans import plain
from tests.support.screen import type_at


def fill(screen, script):
    """As `type_at`, where {Label} presses Tab until that field has the focus."""
    for part in re.split(r"(\{.*?\})", script):
        if part.startswith("{"):
            for _ in screen.page.fields:
                if screen.page.field.label != part[1:-1]:
                    type_at(screen, "<tab>")
            assert screen.page.field.label == part[1:-1]
        else:
            type_at(screen, part)
    return screen


def rows_of(screen, size=(76, 40)):
    return [" ".join(plain(line).split()) for line in screen.page.draw(*size).lines]


def row_with(screen, text):
    return next(row for row in rows_of(screen) if text in row)


def click(screen, text, row="", size=(76, 40)):
    """On the first such text, in the first line that also has `row`."""
    lines = enumerate(map(plain, screen.page.draw(*size).lines))
    y, line = next((y, line) for y, line in lines if text in line and row in line)
    screen.controls.click(screen.panes.page, line.index(text), y)
    return screen
