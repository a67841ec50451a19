"""Snapshots of the forecast. Look at each one before accepting it: pytest --snapshot-update."""

import pytest

from tests.support.pictures import drive, play

STATES = {
    "encounter": ("forecast heart;", ["Played well", "Played carelessly", "party wins", "200 fights", "Iglacia"]),
    "maze": ("map;<ctrl+f>", ["to the boss", "200 runs", "reached", "Long Gallery"]),
}


@pytest.mark.parametrize("size", [(80, 24), (140, 40), (200, 50)], ids=["80x24", "140x40", "200x50"])
@pytest.mark.parametrize("state", STATES)
def test_state(app, matches, state, size):
    assert matches(app, size, *STATES[state])


def test_the_smallest_screen_has_one_card_at_a_time(app, matches):
    assert matches(app, (50, 16), "forecast heart;", ["Played well", "someone dies"])


def test_balanced(app, matches):
    assert matches(app, (80, 24), "balance crypt deadly;", ["Crypt is prepared", "It is now deadly"])


@pytest.mark.parametrize("state", STATES)
def test_ascii_is_all_ascii(app, state):
    assert drive(app, lambda pilot: play(pilot, "symbols ascii;" + STATES[state][0]), (140, 40)).isascii()
