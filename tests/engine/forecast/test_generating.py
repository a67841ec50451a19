"""What generate says of a quest, against a later forecast with other dice."""

import re

import pytest

from engine.dice.source import Dice
from engine.forecast.generating import Generating
from engine.forecast.journeys import journey
from engine.rules.apply import apply
from tests.support.forecasts import played
from tests.support.table import Table

HEROES = ("Ann fighter", "Bob fighter", "Cy holy man", "Di frenetic")


@pytest.mark.soak
@pytest.mark.parametrize(("level", "verdict"), [(1, "fair"), (5, "fair"), (10, "fair"), (3, "easy"), (7, "hard")])
def test_the_verdict_and_its_figure_are_for_the_whole_way(level, verdict):
    table = Table('name = "Test"').do(*(f"hero {one} level {level}" for one in HEROES), "give cy spell Instant Heal")
    action = Generating(table.campaign, "", 8, verdict, level).result()
    later = played(journey(apply(table.campaign, action, Dice(None)).campaign, "", 99), 1000)
    said = re.search(rf"is {verdict}.* someone dies (\d+)%", action.args["told"][0])
    assert (later["verdict"], later["any_death"]) == (verdict, pytest.approx(int(said[1]) / 100, abs=0.07))
