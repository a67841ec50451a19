"""Making and changing a table by form."""

from tests.support.forms import fill, row_with
from tests.support.screen import last
from tests.support.table import Table


def spans(campaign):
    return [(row.faces[0], row.faces[-1], row.text) for row in campaign.tables[0].rows]


def test_a_row_runs_down_to_the_next_and_the_logged_line_would_do_the_same(screen):
    fill(screen, "table;Omens{On 1}Quiet.{On 9}Rats.<ctrl+e>{Brings}1d4 orc;")
    assert row_with(screen, "1d4")
    fill(screen, "<ctrl+s><ctrl+s>")
    campaign = screen.campaign
    assert spans(campaign) == [(1, 8, "Quiet."), (9, 12, "Rats.")]
    assert campaign.tables[0].rows[1].monsters[0].count == "1d4"
    assert Table().do(*last(screen).line.split("; ")).campaign.tables == campaign.tables


def test_emptying_a_face_lets_the_row_above_go_on(screen):
    fill(screen, 'table Omens 5-8 "Crows.";tables;<ctrl+e>{On 9}<ctrl+u>{On 3}Bells.<ctrl+s>')
    assert spans(screen.campaign) == [(1, 2, "Nothing happens."), (3, 4, "Bells."), (5, 12, "Crows.")]
