"""A forecast on the command line, with a progress bar if there is a terminal to show it."""

import sys

from engine.common.errors import MazeError
from engine.forecast import findings
from engine.forecast.fights import matchup
from engine.forecast.workers import Forecast
from engine.model.state import Campaign
from engine.reports.prose import bar, plain
from tui.cli.console import complain, say, say_lines, to_json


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
        _follow(forecast)
    finally:
        forecast.cancel()
        _show_progress("")
    shortfall, tally = forecast.shortfall(), forecast.tally()
    if shortfall and not forecast.cut_short:
        raise MazeError(shortfall)
    if not as_json:
        say_lines(findings.as_lines(tally, [(shortfall, "warn")]))
        return
    if shortfall:
        complain(shortfall)
    extent = {"fights_planned": forecast.fights, "cut_short": forecast.cut_short}
    say(to_json(({"event": "forecast"} if as_event else {}) | findings.as_json(tally) | extent))


def _follow(forecast: Forecast) -> None:
    warning = ""
    while forecast.running:
        if not warning and (warning := forecast.outlook()):
            _show_progress("")
            complain(f"{warning} Ctrl+C stops it.")
        forecast.wait(0.1)
        played = forecast.tally().fights
        _show_progress(f"{plain(bar(played / forecast.fights, 40, ''))} {played:,}")


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:<52}\r", end="", file=sys.stderr, flush=True)
