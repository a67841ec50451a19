"""Snapshots of the forms for a maze. Look at each one before accepting it: pytest --snapshot-update."""

import pytest

from tests.support.screen import page_of, type_at
from tui.app.table_app import TableApp

STATES = {
    "new_room": ("room;Cellar [b]<tab><tab><tab><tab>3 rat<tab>cript secret", "Did you mean Crypt"),
    "room": ("encounters dry;<ctrl+e><tab><tab><ctrl+o>It smells of wet straw.", "also from Gatehouse"),
    "challenge_list": ("encounters gatehouse;<ctrl+e><up><up>", "RONA 3, Stealth"),
    "challenge": ("encounters music;<ctrl+e><up><up>;" + "<tab>" * 6, "as critical"),
    "new_challenge": (
        "challenge;Pit<tab><tab>hard<tab>cou<tab> <tab><tab><tab><tab>The floor drops damage 2d12",
        "43%",
    ),
    "sheet": ("award pardue 120;sheet pardue;", "120"),
}


@pytest.mark.parametrize("state", STATES)
def test_form(sample, open_screen, snap_compare, state):
    script, expected = STATES[state]
    screen = type_at(open_screen(sample), script)
    assert expected in page_of(screen)
    assert snap_compare(TableApp(screen), terminal_size=(80, 24))
