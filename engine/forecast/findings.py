"""A forecast's tally as figures, a verdict and a chart."""

from math import ceil, sqrt
from typing import Any

from engine.common.text import brief, counted
from engine.dice.odds import percent
from engine.forecast.fights import MOST_ROUNDS, Tally
from engine.reports.prose import Line, bar

TACTICS = (
    "Everyone attacks a random standing foe with the ready weapon that faces the lowest P.R. "
    "Fumbles are answered at random, and dropped weapons stay dropped. "
    "Left out: spells, tricks, healing, named traits, being Mazed, and flight. "
    f"A fight is undecided after {MOST_ROUNDS} rounds."
)
# The first that fits: its name, the least chance to win, the greatest chance that someone dies, and its role.
VERDICTS = (
    ("trivial", 0.99, 0.03, "good"),
    ("easy", 0.97, 0.12, "good"),
    ("fair", 0.9, 0.35, "warn"),
    ("hard", 0.6, 1.0, "bad"),
    ("deadly", 0.0, 1.0, "disaster"),
)
_Z95 = 1.96
_CHART_COLUMNS = 12
_HEIGHTS = " ▁▂▃▄▅▆▇█"


def as_json(tally: Tally) -> dict[str, Any]:
    fights = tally.fights
    wins, any_death = tally.outcomes["won"] / fights, tally.outcomes["with a death"] / fights
    undecided = tally.outcomes["undecided"] / fights
    verdict = next(name for name, least, most, _ in VERDICTS if wins >= least and any_death <= most)
    return {
        "fights": fights,
        "party_wins": wins,
        "margin": _margin(wins, fights),
        "undecided": undecided,
        "any_death": any_death,
        "mean_rounds": sum(rounds * count for rounds, count in tally.rounds.items()) / fights,
        "rounds": {str(rounds): count / fights for rounds, count in sorted(tally.rounds.items())},
        "deaths": {name: count / fights for name, count in tally.deaths.items()},
        "maims": {name: count / fights for name, count in tally.maims.items()},
        "hp_lost": {name: total / fights for name, total in tally.hp_lost.items()},
        "verdict": "undecided" if undecided > 0.5 else verdict,
        "tactics": TACTICS,
    }


def as_lines(tally: Tally, status: Line | None = None) -> list[Line]:
    """The `status` of a forecast that is running, or was cut short, goes under the verdict."""
    found = as_json(tally)
    role = next((role for name, *_, role in VERDICTS if name == found["verdict"]), "warn")
    undecided = f", undecided {percent(found['undecided'])}" if found["undecided"] else ""
    lines: list[Line] = [
        [
            (found["verdict"].upper(), f"strong {role}"),
            (" (house scale)  ", "dim"),
            (f"party wins {found['party_wins']:.1%} ± {found['margin']:.1%}", "strong"),
            (f", someone dies {found['any_death']:.1%}{undecided}", ""),
        ],
        status or [],
        [(f"{'dies':>18}{'maimed':>8}{'HP lost':>9}  in {counted(found['fights'], 'fight')}", "dim")],
    ]
    for name, dies in found["deaths"].items():
        figures = f" {dies:>6.1%}{found['maims'][name]:>8.1%}{found['hp_lost'][name]:>9.1f}  "
        lines.append([(" ", ""), *bar(dies, 10, "bad"), (figures, ""), (brief(name, 36), "hero")])
    return [*lines, [], *_rounds_chart(tally, found["mean_rounds"]), [], [(TACTICS, "dim")]]


def _margin(share: float, fights: int) -> float:
    """The wider side of the 95% Wilson interval, which stays honest near 0 and 1."""
    spread = _Z95**2 / fights
    centre = (share + spread / 2) / (1 + spread)
    return abs(centre - share) + _Z95 * sqrt(share * (1 - share) / fights + spread / (4 * fights)) / (1 + spread)


def _rounds_chart(tally: Tally, mean: float) -> list[Line]:
    longest = max(rounds for rounds, count in tally.rounds.items() if count * 50 >= max(tally.rounds.values()))
    step = ceil(longest / _CHART_COLUMNS)
    starts = range(1, longest + 1, step)
    counts = [sum(tally.rounds[rounds] for rounds in range(start, start + step)) for start in starts]
    eighths = [ceil(count * 16 / max(counts)) for count in counts]
    upper, lower = (
        "".join(_HEIGHTS[min(8, max(0, height - floor))] * 2 + " " for height in eighths) for floor in (8, 0)
    )
    return [
        [(f"{'':12}", ""), (upper, "accent")],
        [(f"{'Rounds':<12}", "dim"), (lower, "accent")],
        [(f"{f'mean {mean:.1f}':<12}", ""), ("".join(f"{start:<3}" for start in starts), "dim")],
    ]
