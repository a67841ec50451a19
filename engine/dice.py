"""Dice formulas, and the source of every face: the table's real dice first, then chance."""

import re
from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from random import Random

from msgspec import Struct

from engine import limits
from engine.errors import BadValue, Illegal, Refusal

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


class FaceNeeded(Refusal):
    """The typed faces ran out, and the app may not roll its own."""

    def __init__(self, sides: int, purpose: str, wanted: int) -> None:
        super().__init__(f"Real dice are on: {purpose} needs {wanted}d{sides}. End the command with dice FACE…")
        self.sides, self.purpose, self.wanted = sides, purpose, wanted


class Dice:
    """The faces of one command. With no `chance`, only typed faces are used."""

    def __init__(self, chance: Random | None, typed: Iterable[int] = ()) -> None:
        self._chance = chance
        self._typed = deque(typed)
        self.used: list[int] = []

    @property
    def typed_left(self) -> int:
        return len(self._typed)

    def roll(self, count: int, sides: int, purpose: str) -> list[int]:
        faces: list[int] = []
        while self._typed and len(faces) < count:
            face = self._typed.popleft()
            if not 1 <= face <= sides:
                raise Illegal(f"A d{sides} cannot show {face}. It was wanted for {purpose}.")
            faces.append(face)
        if missing := count - len(faces):
            if self._chance is None:
                raise FaceNeeded(sides, purpose, missing)
            # random() is the one generator that Python keeps the same from release to release.
            uniform = self._chance.random
            faces += [int(uniform() * sides) + 1 for _ in range(missing)]
        self.used += faces
        return faces

    def refuse_leftovers(self) -> None:
        if self._typed:
            spare = " ".join(map(str, list(self._typed)[:12]))
            raise Illegal(f"Dice left over: {spare}. The command used {len(self.used)} of the faces given.")
