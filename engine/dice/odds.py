"""Exact chances of the six outcomes.

A chain is some stars and skulls, then a face from 1 to 10. Summed over chains of every length, the
chance that stars outnumber skulls by k is proportional to DECAY ** abs(k), where DECAY solves
x = (1 + x * x) / 12. So the tails have a closed form and no chain is cut short.
"""

from functools import lru_cache
from itertools import product
from math import fsum, sqrt

from engine.dice.rona import LEAST_MARGINS, OUTCOMES, SKULL, STAR, Outcome

_DECAY = 6 - sqrt(35)


def chances(rona: int, *, trait: bool = False) -> dict[Outcome, float]:
    reach = _two_dice_reach if trait else _one_die_reaches
    at_least = [0.0, *(reach(rona + margin) for margin in LEAST_MARGINS.values()), 1.0]
    return {outcome: max(0.0, at_least[at + 1] - at_least[at]) for at, outcome in enumerate(OUTCOMES)}


def success_chance(rona: int, *, trait: bool = False) -> float:
    return _two_dice_reach(rona) if trait else _one_die_reaches(rona)


def percent(chance: float) -> str:
    """A chance for a glance, which never rounds to certainty."""
    if 0.095 <= chance <= 0.99:
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.0005 else ">99.9%" if chance > 0.9995 else f"{chance:.1%}"


def _net_stars_reach(count: int) -> float:
    return _DECAY**count / (1 + _DECAY) if count > 0 else 1 - _net_stars_reach(1 - count)


def _one_die_reaches(total: int) -> float:
    tens, faces_too_low = divmod(total - 1, 10)
    return (_net_stars_reach(tens) * (10 - faces_too_low) + _net_stars_reach(tens + 1) * faces_too_low) / 10


@lru_cache(maxsize=256)
def _two_dice_reach(total: int) -> float:
    after = {face: float(face >= total) for face in range(1, 11)}
    after |= {STAR: _one_die_reaches(total - 10), SKULL: _one_die_reaches(total + 10)}

    def either(first: int, second: int) -> float:
        if (first == SKULL) != (second == SKULL):
            return after[second if first == SKULL else first]
        return after[first] + after[second] - after[first] * after[second]

    # sum() rounds differently from Python 3.12 on, which would tip a seeded forecast's close choices.
    return fsum(either(*pair) for pair in product(after, repeat=2)) / 144
