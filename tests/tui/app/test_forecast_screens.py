"""Snapshots of the forecast. Look at each one before accepting it: pytest --snapshot-update."""

import pytest

from tests.support.pictures import drive, play

STATES = {
    "forecast": ("forecast heart;", ["party wins", "200 fights", "Iglacia", "What kills them"]),
}


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@pytest.mark.parametrize("state", STATES)
def test_state(app, matches, state, size):
    assert matches(app, size, *STATES[state])


@pytest.mark.parametrize("state", STATES)
def test_ascii_is_all_ascii(app, state):
    assert drive(app, lambda pilot: play(pilot, "symbols ascii;" + STATES[state][0]), (120, 40)).isascii()
