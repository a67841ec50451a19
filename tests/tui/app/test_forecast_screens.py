"""The forecast's pages. Look at each snapshot before accepting it: pytest --snapshot-update."""

import pytest

from tests.support.pictures import LARGE, SMALL, TINY, VAST, assert_has, assert_shows, pictures, shown
from tests.support.screen import type_at

STATES = {
    "encounter": ("forecast heart;", ["Played well", "Played carelessly", "party wins", "40 fights", "Iglacia"]),
    "maze": ("map;<ctrl+f>", ["to the boss", "40 runs", "reached", "Long Gallery"]),
}


@pictures(("encounter", LARGE), ("maze", SMALL))
def test_state(app, matches, state, size):
    assert matches(app, size, *STATES[state])


@pytest.mark.parametrize("state", STATES)
def test_words_in_ascii(sample_screen, state):
    script, words = STATES[state]
    assert_has(shown(type_at(sample_screen, "symbols ascii;" + script), TINY), ["Played well", "someone dies"])
    assert_shows(sample_screen, words, [SMALL, VAST, LARGE])


def test_balanced(open_screen, lone):
    screen = type_at(open_screen(lone), "prepare Den with rat;balance den deadly;")
    assert_shows(screen, ["Den is prepared", "It is now deadly"], [SMALL])
