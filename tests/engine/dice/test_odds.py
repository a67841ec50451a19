from collections import Counter
from math import sqrt
from random import Random

import icepool
import pytest

from engine.dice.odds import chances, percent, success_chance
from engine.dice.rona import outcome_of, roll_rona
from engine.dice.source import Dice, Purpose

PUBLISHED = {
    False: "92.258 83.806 75.355 66.903 58.452 50.000 41.548 33.097 24.645 16.194",
    True: "99.400 97.279 93.749 88.810 82.462 74.706 65.541 54.968 42.985 29.594",
}
BOTH = pytest.mark.parametrize("trait", [False, True])


def oracle(trait):
    chain = icepool.d10
    for _ in range(14):
        chain = icepool.Die([*range(1, 11), chain - 10, chain + 10])
    if not trait:
        return chain
    after = {face: icepool.Die([face]) for face in range(1, 11)} | {11: chain - 10, 12: chain + 10}

    def pair(first, second):
        kept = [face for face in (first, second) if face != 11] or [11, 11]
        return icepool.highest([after[face] for face in kept])

    return icepool.map(pair, icepool.d12, icepool.d12)


@BOTH
def test_the_table_in_the_rules(trait):
    assert " ".join(f"{100 * success_chance(rona, trait=trait):.3f}" for rona in range(1, 11)) == PUBLISHED[trait]


def test_one_attack_in_284_slaughters():
    assert round(1 / chances(6)["double_critical"]) == 284


@BOTH
def test_against_icepool(trait):
    totals = oracle(trait)
    for rona in range(-25, 36):
        expected = Counter()
        for total, ways in totals.items():
            expected[outcome_of(total, rona)] += ways / totals.denominator()
        assert chances(rona, trait=trait) == pytest.approx(expected, abs=1e-9)


@BOTH
def test_against_the_engines_own_rolls(trait):
    chance, rolls = Random(5), 40_000
    purpose = Purpose("check", "a test")
    seen = Counter(outcome_of(roll_rona(Dice(chance), purpose, trait=trait)[0], 6) for _ in range(rolls))
    for outcome, share in chances(6, trait=trait).items():
        assert abs(seen[outcome] - rolls * share) <= 4 * sqrt(rolls * share) + 1


@pytest.mark.parametrize("rona", [-1000, 0, 1000])
def test_the_far_ends_still_sum_to_one(rona):
    assert sum(chances(rona, trait=True).values()) == pytest.approx(1)


def test_a_glance_never_shows_certainty():
    assert [percent(one) for one in (0.00001, 0.042, 0.5, 0.994, 0.99999)] == [
        "<0.1%",
        "4.2%",
        "50%",
        "99.4%",
        ">99.9%",
    ]
