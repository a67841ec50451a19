"""What the players' screen holds at any size. Its looks are in tests/tui/app/test_players_screens.py."""

import re
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.common.text import printable
from engine.model.events import Entry, Shared
from tests.support.players import seen
from tests.support.screen import text_of
from tests.support.table import CAMPAIGN, EVENING, Table
from tui.players.players_screen import draw, moves
from tui.players.stage import PAGE_SECONDS, Stage, ever_shorter
from tui.text.banner import lettering
from tui.text.lines import width_of

HALL = '[[encounters]]\nname = "Hall"\nread_aloud = "A clock ticks.\\n\\nIt has no hands."\n'
MENAGERIE = [f"add 2 Beast{letter} level 1 hp 9" for letter in "abcdefghijklmnopqrst"]
BAND = [f"hero Hero{letter} fighter hp 9" for letter in "abcdefghijklmnop"]
PLAYS = [
    [],
    ["remove party"],
    ["go hall", "add 9 orc", "share A bell tolls"],
    ["add 30 orc", "start", "turn 17", "condition 17 Burning"],
    [*MENAGERIE, *BAND, "start", "kill 1-6", "turn 33"],
    [*BAND, "add orc", "start", "turn Herop", "share " + "龍の巫女 " * 300],
    ["set ann name " + "Ann" * 60, "set bob max_hp 1000000", "add orc", "start", "attack bob 1 dice 12 12 9"],
    ["add orc", "start", "kill party", "kill 1"],
]


def view_of(table, *lines):
    for line in lines:
        if line.startswith("share "):  # the session's command, which a bare table lacks
            table.entries.append(Entry(0, EVENING, events=(Shared(line.removeprefix("share ")),)))
        else:
            table.do(line)
    return seen(table)


VIEWS = [view_of(Table(CAMPAIGN + HALL), *lines) for lines in PLAYS]


def shown(view, size=(80, 24), seconds=0):
    drawing = draw(view, EVENING + timedelta(seconds=seconds), *size, ascii_only=False)
    return "\n".join(map(printable, text_of(drawing).split("\n")))


@given(st.integers(50, 220), st.integers(16, 60), st.booleans())
def test_it_fits_and_says_whose_turn_it_is(width, height, ascii_only):
    for view in VIEWS:
        drawing = draw(view, EVENING, width, height, ascii_only=ascii_only, note="^T back")
        assert len(drawing.lines) <= height
        assert max(map(width_of, drawing.lines)) <= width
        assert any(words in text_of(drawing) for words in ("'s turn", " is dead")) == bool(view.turn)


@given(st.integers(1, 50), st.integers(1, 16))
def test_a_screen_that_is_too_small_is_no_fault(width, height):
    assert all(len(draw(view, EVENING, width, height, ascii_only=False).lines) <= height for view in VIEWS)


@given(st.integers(50, 220), st.integers(16, 60))
def test_the_monster_who_acts_is_always_in_the_list(width, height):
    assert re.search(r"▶ Orc 17 .*unhurt", shown(VIEWS[3], (width, height)))
    assert re.search(r"▶ Beastq 33 .*unhurt", shown(VIEWS[4], (width, height)))


def test_a_text_that_is_too_long_turns_its_pages(fight):
    words = [f"word{number}" for number in range(400)]
    view = view_of(fight, "share " + " ".join(words))
    pages = [shown(view, (50, 16), PAGE_SECONDS * page) for page in range(8)]
    assert (moves(view, EVENING), " 1 of 7 " in pages[0], pages[7]) == (True, True, pages[0])
    assert re.findall(r"word[0-9]+", "".join(pages[:7])) == words


def test_shared_text_stays_framed_until_something_else_happens(fight):
    assert re.search("│ +A bell tolls +│", shown(view_of(fight, "share A bell tolls", "next", "note psst")))
    view = view_of(fight, "attack ann dice 2")
    assert ("│" in shown(view), "A bell tolls" in shown(view), moves(view, EVENING)) == (False, True, False)


def test_a_room_keeps_its_text_under_what_is_shared():
    text = shown(VIEWS[2], (140, 40))
    assert text.index("A bell tolls") < text.index("A clock ticks.") < text.index("It has no hands.")


@pytest.mark.parametrize(
    ("name", "shorter"),
    [
        ("Ancient Keeper of the Doors 12", ["Ancient Keeper 12", "Keeper 12"]),
        ("Sir Robert the Bold", ["Sir Robert", "Robert"]),
    ],
)
def test_a_name_too_long_for_large_letters(name, shorter):
    assert ever_shorter(name) == [name, *shorter]


def test_large_letters_are_drawn_whole_or_not_at_all():
    assert lettering("Zoë", 80, 3) == lettering("ZOE", 80, 3) != []
    assert [len(lettering("Ян", 80, rows)) for rows in (2, 3, 5, 8, 10)] == [0, 3, 5, 8, 10]
    assert lettering("Ann rolls [★] (☠) = 13 vs 9: success", 200, 3)
    assert lettering("Ann 龍", 80, 5) == lettering("Ann", 10, 5) == []


def test_a_hero_who_dies_on_their_turn_is_not_said_to_have_it(fight):
    text = shown(seen(fight.do("kill ann")))
    assert ("Ann is dead" in text, "Ann's turn" in text) == (True, False)


def test_a_dead_heros_long_name_fits_the_caption(fight):
    view = seen(fight.do("kill ann").do(f"set ann name {'N' * 40}"))
    caption = "".join(text for text, _ in Stage(48, ascii_only=False).caption(view))
    assert (" is dead" in caption, len(caption)) == (True, 48)
