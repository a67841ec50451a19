"""Forecasts played in this process."""

from engine.forecast import findings, playthrough
from engine.forecast.fights import matchup
from engine.forecast.tally import Tally


def played(subject, fights):
    tally = Tally()
    for number in range(fights):
        subject.play(number, tally)
    return findings.as_json(subject, tally)


def forecast(table, fights=300, encounter="", style="full"):
    return played(matchup(table.campaign, encounter, 1, style), fights)


def actions_in(monkeypatch, subject, fights=1):
    """Each action that goes through `apply`, with the state that it found."""
    seen, apply = [], playthrough.apply
    with monkeypatch.context() as patch:
        patch.setattr(
            playthrough, "apply", lambda state, action, dice: seen.append((state, action)) or apply(state, action, dice)
        )
        played(subject, fights)
    return seen
