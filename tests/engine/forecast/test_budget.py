"""A forecast that would run for hours."""

import json
import time
from contextlib import closing

import pytest

from engine.forecast import sampling, workers
from engine.forecast.budget import Budget
from engine.forecast.fights import matchup
from engine.wording.spans import plain
from tui.forecast.page import LiveForecast


@pytest.fixture
def endless(monkeypatch):
    """The usual forecast is a million fights, with no time to play them."""
    monkeypatch.setattr(sampling, "USUAL_FIGHTS", 1_000_000)
    monkeypatch.setattr(sampling, "BUDGET", Budget(longest=5, seconds=0))


@pytest.mark.parametrize(("used", "share", "spent"), [(19, 0.001, False), (20, 0.1, True), (90, 0.8, False)])
def test_only_a_forecast_that_is_far_from_done_is_stopped(used, share, spent):
    assert Budget().is_spent(used, share) == spent


def test_more_workers_than_cores_share_one_budget():
    assert (Budget().shared_by(4), Budget().shared_by(0.5)) == (Budget(30, 5), Budget())


def test_it_stops_and_says_so_with_the_margin_that_it_reached(endless, mazectl, path):
    status, out, _ = mazectl("forecast", path, "cellar")
    assert status == 0
    assert [words for words in ("±", "Stopped at its budget of 0 seconds", "of 1,000,000") if words not in out] == []


@pytest.mark.parametrize("call", [("forecast", "cellar"), ("run", "forecast cellar")], ids=" ".join)
def test_so_does_its_json(endless, mazectl, path, call):
    status, out, errors = mazectl(call[0], path, call[1], "--json")
    found = json.loads(out)
    assert (status, found["cut_short"], found["fights_planned"]) == (0, True, 1_000_000)
    assert (0 < found["fights"] < 1_000_000, found["margin"] > 0, "budget" in errors) == (True, True, True)


def test_so_does_the_screen(endless, table):
    forecast = LiveForecast(table.campaign, "Cellar", 1)
    forecast.wait()
    text = " ".join(map(plain, forecast.lines(200)))
    assert ("Stopped at its budget" in text, "±" in text, forecast.is_live) == (True, True, False)


def test_even_one_endless_fight_is_stopped(monkeypatch, mazectl, path):
    monkeypatch.setattr(sampling, "BUDGET", Budget(0, 0))
    mazectl("run", path, "add 900 Imp level 1 hp 1 pr 99", "set monsters damage 0", "rule maiming 1-12 none nothing")
    status, out, errors = mazectl("forecast", path)
    assert (status, out, "before one fight had ended" in errors) == (2, "", True)


def test_an_ordinary_forecast_plays_all_its_fights_the_same_each_time(monkeypatch, mazectl, path):
    monkeypatch.setattr(sampling, "USUAL_FIGHTS", 40)
    [out] = {mazectl("forecast", path, "cellar", "--seed", 4, "--json", "--workers", n)[1] for n in (1, 2)}
    assert (json.loads(out)["fights"], json.loads(out)["cut_short"]) == (40, False)


def test_fights_that_were_asked_for_are_all_played_after_one_warning(monkeypatch, mazectl, path):
    monkeypatch.setattr(sampling, "BUDGET", Budget(0, 0))
    monkeypatch.setattr(sampling, "_SECONDS_TO_SETTLE", 0)
    status, out, errors = mazectl("forecast", path, "cellar", "--fights", 400, "--json")
    assert (status, json.loads(out)["fights"], errors.count("400 fights would take")) == (0, 400, 1)


@pytest.mark.parametrize(
    ("fights", "seconds", "played", "warning"),
    [
        (None, 1, 1, ""),
        (None, 4, 4000, ""),
        (None, 6, 4, "At this pace, 5,000 fights would take about 2 hours. The budget is 20 seconds of work."),
        (9000, 6, 90, "At this pace, 9,000 fights would take about 10 minutes."),
        (9000, 6, 0, "At this pace, 9,000 fights would take over 15 hours."),
    ],
)
def test_the_warning(fight, monkeypatch, fights, seconds, played, warning):
    monkeypatch.setattr(sampling.Forecast, "work", lambda *_: None)
    monkeypatch.setattr(workers.Workers, "pace", lambda _: (seconds, played))
    assert sampling.Forecast(matchup(fight.campaign, "", 1), fights, 1).pace_warning() == warning


def test_a_slow_start_is_no_part_of_the_pace(fight, monkeypatch):
    hour, paces = 3600, []

    class Slow(workers.Child):
        def send(self, batch):
            paces.append(pair.pace())
            super().send(batch)

    monkeypatch.setattr(workers, "Child", Slow)
    monkeypatch.setattr(workers, "monotonic", lambda: time.monotonic() + hour * len(paces))
    with closing(workers.Workers(2)) as pair:
        pair.play(matchup(fight.campaign, "", 1), range(10), lambda _: None)
    seconds, played = pair.pace()
    assert (paces, seconds < hour, played >= 5) == ([(0, 0)] * 2, True, True)
