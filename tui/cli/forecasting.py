"""A forecast on the command line, with a progress bar if there is a terminal to show it."""

import sys

from engine.common.errors import MazeError
from engine.forecast import findings
from engine.forecast.fights import matchup
from engine.forecast.workers import Forecast
from engine.model.state import Campaign
from engine.reports.prose import bar, plain
from tui.cli.console import say, say_lines, to_json


def print_forecast(
    campaign: Campaign,
    encounter: str,
    seed: int | None,
    fights: int | None = None,
    workers: int | None = None,
    *,
    as_json: bool,
    as_event: bool = False,
) -> None:
    forecast = Forecast(matchup(campaign, encounter, seed), fights, workers)
    try:
        while forecast.running:
            forecast.wait(0.1)
            played = forecast.tally().fights
            _show_progress(f"{plain(bar(played / forecast.fights, 40, ''))} {played:,}")
    finally:
        forecast.cancel()
        _show_progress("")
    if shortfall := forecast.shortfall():
        raise MazeError(shortfall)
    tally = forecast.tally()
    if as_json:
        say(to_json(({"event": "forecast"} if as_event else {}) | findings.as_json(tally)))
    else:
        say_lines(findings.as_lines(tally))


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:<52}\r", end="", file=sys.stderr, flush=True)
