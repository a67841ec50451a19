"""A forecast on screen, by itself and in the form of an encounter."""

import time

import pytest

from engine.forecast.fights import Matchup
from tests.support.forms import fill
from tests.support.screen import foot_of, page_of, type_at
from tests.support.terminal import PATIENCE


def finished(screen):
    deadline = time.monotonic() + PATIENCE
    while page_of(screen) and screen.page.is_live:
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return page_of(screen)


def test_the_encounter_builder_forecasts_on_one_key_without_saving(screen, monkeypatch):
    monkeypatch.setattr("engine.forecast.sampling.USUAL_FIGHTS", 12)
    before = screen.campaign
    assert "12 fights" in finished(type_at(screen, "prepare;Den<tab>2 orc, rat hidden<ctrl+f>"))
    assert screen.campaign == before
    assert "12 fights" not in page_of(type_at(screen, "ghost;"))
    assert len(type_at(screen, ";start den;").campaign.monsters) == 4


@pytest.mark.parametrize("opening", ["prepare;", "room;"])
def test_the_verdict_follows_the_counts_before_there_is_even_a_name(screen, opening):
    assert "TRIVIAL" in finished(fill(screen, opening + "{Monsters}rat;"))
    fill(screen, "<up><delete>minotaur;+++")
    assert (screen.page.is_live, "TRIVIAL" in page_of(screen)) == (True, False)
    assert "DEADLY" in finished(screen)
    assert "party wins" not in page_of(fill(screen, "<up><delete>"))


def test_a_failing_worker_is_reported(screen, monkeypatch):
    monkeypatch.setattr("engine.session.forecasts.matchup", lambda campaign, *_: Matchup(campaign, "Nowhere", 1))
    finished(type_at(screen, "forecast cellar;"))
    assert "No encounter called Nowhere" in foot_of(screen)


def test_the_prompt_works_during_a_forecast_and_a_command_closes_it(fighting):
    assert "hit 50%" in foot_of(type_at(fighting, "forecast;a1"))
    assert fighting.page is not None
    assert type_at(fighting, ";").page is None
