"""A forecast's tally as figures, which are the keys of its JSON."""

from collections import Counter
from typing import Any

from engine.forecast import journeys, verdicts
from engine.forecast.fights import Matchup
from engine.forecast.playthrough import MOST_ROUNDS
from engine.forecast.tally import Tally

TACTICS = {
    "full": "Heroes finish off the wounded and the dangerous, heal whoever is about to fall, "
    "cast a spell at one target when it beats their weapon, use items, pick up a dropped weapon if it pays, "
    "and shout at a Mazed friend once a round.",
    "simple": "Heroes attack a random standing foe with the ready weapon that faces the lowest P.R. "
    "They cast nothing, use nothing, pick nothing up and leave the Mazed to themselves.",
}
EITHER_WAY = (
    "House rules: monsters attack at random, open with a trick and use one now and then. "
    "The Mazed do nothing, and each wound or shout is a Disruption. Other conditions get one escape a turn. "
    "Conditions tick, fumbles are answered at random, and nobody flees. "
    f"A fight is undecided after {MOST_ROUNDS} rounds."
)


def as_json(matchup: Matchup, tally: Tally) -> dict[str, Any]:
    fights, wins = tally.fights, verdicts.wins(tally)
    found = {
        "title": matchup.title,
        "fights": fights,
        "party_wins": wins,
        "margin": max(abs(verdicts.wilson(wins, fights, z) - wins) for z in (-verdicts.Z95, verdicts.Z95)),
        "undecided": tally.outcomes["undecided"] / fights,
        "any_death": verdicts.any_death(tally),
        "mean_rounds": sum(rounds * count for rounds, count in tally.rounds.items()) / fights,
        "rounds": {str(rounds): count / fights for rounds, count in sorted(tally.rounds.items())},
        "deaths": {name: count / fights for name, count in tally.deaths.items()},
        "maims": {name: count / fights for name, count in tally.maims.items()},
        "hp_lost": {name: total / fights for name, total in tally.hp_lost.items()},
        "killers": _shares(tally.killers),
        "causes": _shares(tally.causes),
        "verdict": verdicts.verdict_of(tally),
        "played": matchup.style,
        "tactics": f"{TACTICS[matchup.style]} {assumptions(matchup)}",
    }
    if isinstance(matchup, journeys.Journey):
        by_room = {"reached": tally.reached, "any_death": tally.died_in, "stopped": tally.stopped_in}
        found["rooms"] = [
            {"name": name} | {key: counts[name] / fights for key, counts in by_room.items()} for name in matchup.route
        ]
    return found


def assumptions(matchup: Matchup) -> str:
    """Those that hold with any tactics."""
    return f"{journeys.WORDS} {EITHER_WAY}" if isinstance(matchup, journeys.Journey) else EITHER_WAY


def _shares(counts: Counter[str]) -> dict[str, float]:
    """The commonest first. Ties go by name, and not by which worker reported first."""
    return {name: counts[name] / counts.total() for name in sorted(counts, key=lambda name: (-counts[name], name))}
