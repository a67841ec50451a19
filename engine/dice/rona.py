"""The exploding d12, and what a total means against its target number."""

from functools import lru_cache
from typing import Literal, get_args

from engine.dice.source import Dice, Purpose

SKULL, STAR = 11, 12
NAMED_RONAS = {"easy": 3, "medium": 6, "average": 6, "hard": 9}

Outcome = Literal["double_critical", "critical", "success", "failure", "fumble", "double_fumble"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
HITS = OUTCOMES[:3]
# The least margin that earns each outcome. Anything lower is a double fumble.
LEAST_MARGINS = dict(zip(OUTCOMES, (20, 10, 0, -9, -19), strict=False))


# Its total, its faces, and the places among them of the die that did not count.
RonaRoll = tuple[int, tuple[int, ...], tuple[int, ...]]


@lru_cache(maxsize=1024)
def outcome_of(total: int, rona: int) -> Outcome:
    for outcome, margin in LEAST_MARGINS.items():
        if total - rona >= margin:
            return outcome
    return "double_fumble"


def roll_rona(dice: Dice, purpose: Purpose, *, trait: bool = False) -> RonaRoll:
    faces = dice.roll(2 if trait else 1, 12, purpose)
    if not trait:
        return faces[0] if faces[0] < SKULL else _finish_chain(dice, purpose, faces, 0), tuple(faces), ()
    lone_skull = faces.index(SKULL) if faces.count(SKULL) == 1 else None
    totals: dict[int, int] = {}
    places = [[0], [1]]
    for die in (0, 1):
        if die != lone_skull:
            follow_ups_from = len(faces)
            totals[die] = _finish_chain(dice, purpose, faces, die)
            places[die] += range(follow_ups_from, len(faces))
    kept = max(totals, key=totals.__getitem__)
    return totals[kept], tuple(faces), tuple(places[1 - kept])


def _finish_chain(dice: Dice, purpose: Purpose, faces: list[int], first: int) -> int:
    """Follow up the die at `faces[first]`, adding each new face to `faces`, and return its total."""
    face, shift = faces[first], 0
    while face >= SKULL:
        shift += 10 if face == STAR else -10
        words = f"{purpose.words} ({'star' if face == STAR else 'skull'}: roll again)"
        [face] = dice.roll(1, 12, Purpose(f"{purpose.name} again", words, purpose.whose))
        faces.append(face)
    return face + shift
