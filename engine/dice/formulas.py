"""Sums of plain dice, such as 2d12+3."""

import re
from functools import lru_cache

from msgspec import Struct

from engine.common import limits
from engine.common.errors import BadValue

_TERM = r"(?:[0-9]{0,9}d)?[0-9]{1,9}"
_FORMULA = re.compile(rf"{_TERM}(?: ?[+-] ?{_TERM}){{0,19}}")
_SIGNED_TERM = re.compile(r"(-?)(?:([0-9]*)(d))?([0-9]+)")
_EXPECTED = f"a number up to {limits.NUMBER:,} or dice such as 2d12+3"


class Formula(Struct, frozen=True):
    """Dice to sum. A negative count subtracts those dice."""

    terms: tuple[tuple[int, int], ...]  # (count, sides)
    bonus: int = 0

    def __str__(self) -> str:
        dice = "".join(f"{count:+}d{sides}" for count, sides in self.terms)
        bonus = f"{self.bonus:+}" if self.bonus or not dice else ""
        return (bonus + dice if dice.startswith("-") else dice + bonus).removeprefix("+")

    def times(self, factor: int) -> "Formula":
        return Formula(tuple((count * factor, sides) for count, sides in self.terms), self.bonus * factor)

    @property
    def average(self) -> int:
        return sum(count * (sides + 1) for count, sides in self.terms) // 2 + self.bonus


@lru_cache(maxsize=512)
def formula(text: str) -> Formula:
    spelled = " ".join(text.lower().split())
    if not _FORMULA.fullmatch(spelled):
        raise BadValue(text, _EXPECTED)
    found = _SIGNED_TERM.findall(spelled.replace(" ", ""))
    terms = tuple((int(sign + (count or "1")), int(sides)) for sign, count, d, sides in found if d)
    numbers = [int(sign + number) for sign, _, d, number in found if not d]
    # "2-5" is a range of monsters, and "1 -2d6" a monster and a mistake. Neither is a sum.
    if len(numbers) > 1 or (" " in spelled and not found[0][2]) or abs(sum(numbers)) > limits.NUMBER:
        raise BadValue(text, _EXPECTED)
    if not all(count for count, _ in terms) or sum(abs(count) for count, _ in terms) > limits.DICE:
        raise BadValue(text, f"1 to {limits.DICE:,} dice")
    if not all(1 <= sides <= limits.SIDES for _, sides in terms):
        raise BadValue(text, f"dice of 1 to {limits.SIDES:,} sides")
    if terms and terms[0][0] < 0 and sum(numbers) <= 0:
        raise BadValue(text, _EXPECTED)
    return Formula(terms, sum(numbers))
