"""How hard a fight is, on a scale of our own, and how sure of that a tally can be."""

from bisect import bisect_left
from math import sqrt

from engine.forecast.tally import Tally

# The first that fits: its name, the least chance to win, and the greatest chance that someone dies.
SCALE = (("trivial", 0.99, 0.03), ("easy", 0.97, 0.12), ("fair", 0.9, 0.35), ("hard", 0.6, 1.0), ("deadly", 0.0, 1.0))
VERDICTS = tuple(name for name, *_ in SCALE)
Z95 = 1.96
_Z_SURE = 2.58  # 99%, since a search looks at a tally many times over
_LOSSES = (0.0, *(1 - wins for _, wins, _ in SCALE))
_DEATHS = (0.0, *dict.fromkeys(deaths for *_, deaths in SCALE))


def wins(tally: Tally) -> float:
    return tally.outcomes["won"] / tally.fights


def any_death(tally: Tally) -> float:
    return tally.outcomes["with a death"] / tally.fights


def verdict_of(tally: Tally) -> str:
    if tally.outcomes["undecided"] * 2 > tally.fights:
        return "undecided"
    return next(name for name, least, most in SCALE if wins(tally) >= least and any_death(tally) <= most)


def severity(tally: Tally, z: float = 0) -> float:
    """The verdict as a number: from 0 to 1 is trivial, 1 to 2 easy, and so on. With `z`, one end of its interval."""
    losses, deaths = (wilson(share, tally.fights, z) for share in (1 - wins(tally), any_death(tally)))
    return max(_place(losses, _LOSSES), _place(deaths, _DEATHS))


def is_surely(tally: Tally, verdict: str) -> bool:
    band = VERDICTS.index(verdict)
    return verdict_of(tally) == verdict and band <= severity(tally, -_Z_SURE) and severity(tally, _Z_SURE) <= band + 1


def is_surely_not(tally: Tally, verdict: str) -> bool:
    band = VERDICTS.index(verdict)
    return severity(tally, _Z_SURE) < band or severity(tally, -_Z_SURE) > band + 1


def is_sure(tally: Tally) -> bool:
    return verdict_of(tally) == "undecided" or is_surely(tally, verdict_of(tally))


def in_words(tally: Tally) -> str:
    return f"party wins {wins(tally):.0%}, someone dies {any_death(tally):.0%}"


def wilson(share: float, fights: int, z: float) -> float:
    """One end of the Wilson interval, which stays honest near 0 and 1."""
    spread = z * z / fights
    bound = (share + spread / 2 + z * sqrt(share * (1 - share) / fights + spread / (4 * fights))) / (1 + spread)
    return min(1.0, max(0.0, bound))


def _place(share: float, edges: tuple[float, ...]) -> float:
    band = min(max(1, bisect_left(edges, share)), len(edges) - 1)
    return band - 1 + (share - edges[band - 1]) / (edges[band] - edges[band - 1])
