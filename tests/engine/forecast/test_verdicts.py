from collections import Counter
from math import comb

import pytest

from engine.forecast import verdicts
from engine.forecast.tally import Tally


def tally_of(fights, won, deaths, undecided=0):
    return Tally(Counter({"won": won, "with a death": deaths, "undecided": undecided}), Counter({1: fights}))


@pytest.mark.parametrize(
    ("won", "deaths", "verdict"),
    [
        *[(990, 30, "trivial"), (989, 30, "easy"), (990, 31, "easy")],
        *[(970, 120, "easy"), (969, 120, "fair"), (970, 121, "fair")],
        *[(900, 350, "fair"), (899, 350, "hard"), (900, 351, "hard")],
        *[(600, 1000, "hard"), (599, 0, "deadly")],
    ],
)
def test_the_edges_of_the_scale(won, deaths, verdict):
    assert verdicts.verdict_of(tally_of(1000, won, deaths)) == verdict


def test_there_is_no_verdict_once_most_fights_are_undecided():
    assert [verdicts.verdict_of(tally_of(100, 0, 0, count)) for count in (50, 51)] == ["deadly", "undecided"]


@pytest.mark.parametrize("won", range(50, 101, 7))
@pytest.mark.parametrize("deaths", [1, 4, 11, 13, 34, 36, 99])
def test_severity_is_the_verdict_as_a_number(won, deaths):
    tally = tally_of(1000, won * 10 + (won < 100), deaths * 10)
    assert verdicts.VERDICTS[int(verdicts.severity(tally))] == verdicts.verdict_of(tally)


def test_a_verdict_is_sure_sooner_the_further_it_is_from_an_edge():
    assert [verdicts.is_sure(tally_of(200, 200, deaths)) for deaths in (26, 46, 68)] == [False, True, False]


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [(claim, verdict) for claim in (verdicts.is_surely, verdicts.is_surely_not) for verdict in ("hard", "deadly")],
)
def test_a_fight_on_an_edge_is_put_surely_on_one_side_about_once_in_two_hundred(claim, verdict):
    """The party's true chance is 60%, between hard and deadly. That is one tail of a 99% interval."""
    on_the_edge = [won for won in range(200, 300) if claim(tally_of(400, won, 240), verdict)]
    assert 0.003 < sum(comb(400, won) * 0.6**won * 0.4 ** (400 - won) for won in on_the_edge) < 0.007


def test_the_interval_is_wilsons():
    ends = [verdicts.wilson(share, 10, z) for share in (0, 0.5) for z in (-verdicts.Z95, verdicts.Z95)]
    assert ends == pytest.approx([0, 0.2775, 0.2366, 0.7634], abs=1e-4)
