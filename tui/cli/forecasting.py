"""Forecasts and other long work on the command line, with progress if there is a terminal to show it."""

import shutil
import sys

from engine.common.errors import MazeError
from engine.common.text import brief, counted
from engine.forecast import findings
from engine.forecast.fights import Matchup
from engine.forecast.planning import Planning
from engine.forecast.sampling import Forecast
from engine.model.actions import Action
from engine.model.events import Notice
from engine.wording.spans import bar, plain
from tui.cli.console import complain, say, say_lines, to_json

_WIDTH = 100


def print_forecast(
    subject: Matchup,
    fights: int | None = None,
    workers: int | None = None,
    *,
    compare: bool,
    as_json: bool,
    as_event: bool = False,
) -> None:
    """Only text can `compare` the two tactics."""
    forecast = _seen_through(Forecast(subject, fights, workers))
    shortfall = forecast.shortfall()
    if as_json:
        if shortfall:
            complain(shortfall)
        extent = {"fights_planned": forecast.fights, "cut_short": forecast.cut_short}
        say(to_json(({"event": "forecast"} if as_event else {}) | findings.as_json(subject, forecast.tally()) | extent))
        return
    from tui.forecast.report import Card, report

    forecasts = [forecast, _seen_through(forecast.carelessly(workers), warn=False)] if compare else [forecast]
    lines = report(
        [Card(one.matchup, one.tally()) for one in forecasts], min(_WIDTH, shutil.get_terminal_size()[0] - 1)
    )
    say_lines([[(f"Forecast: {subject.title}", "heading")], *([[(shortfall, "warn")]] if shortfall else []), *lines])


def await_plan(planning: Planning) -> Action | Notice:
    try:
        while planning.running:
            planning.wait(0.1)
            _show_progress(f"{counted(planning.workers.played, 'fight')}: {''.join(planning.tried[-1:])}")
    finally:
        planning.cancel()
        _show_progress("")
    return planning.result()


def _seen_through(forecast: Forecast, *, warn: bool = True) -> Forecast:
    try:
        while forecast.running:
            if warn and (warning := forecast.pace_warning()):
                _show_progress("")
                complain(f"{warning} Ctrl+C stops it.")
                warn = False
            forecast.wait(0.1)
            played = forecast.tally().fights
            _show_progress(f"{plain(bar(played / forecast.fights, 40, ''))} {played:,}")
    finally:
        forecast.cancel()
        _show_progress("")
    if forecast.shortfall() and not forecast.cut_short:
        raise MazeError(forecast.shortfall())
    return forecast


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{brief(text, 70):<70}\r", end="", file=sys.stderr, flush=True)
