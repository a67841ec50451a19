"""Sums of plain dice, such as 2d12+3 and 4d6kh3."""

import re
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from engine.common import limits
from engine.common.errors import BadValue
from engine.common.text import plain_signs

_DICE = r"([0-9]{0,9})d([0-9]{1,9}|%)(?:(k[hl]?)([0-9]{0,9}))?"
_TERM = rf"(?:{_DICE}|([0-9]{{1,9}}))"
_FORMULA = re.compile(rf"{_TERM}(?: ?[+-] ?{_TERM}){{0,{limits.TERMS - 1}}}")
_SIGNED_TERM = re.compile(rf"(-?){_TERM}")
_NUMBER_THEN_SIGNED = re.compile(r"[0-9]+ [+-][^ ]")
_EXPECTED = f"a number up to {limits.NUMBER:,} or dice such as 2d12+3"


class Term(NamedTuple):
    number: int  # of dice; negative to subtract these dice
    sides: int
    keep: int = 0  # so many of the highest or, if negative, of the lowest; 0 keeps all

    def __str__(self) -> str:
        return f"{self.number:+}d{self.sides}" + (f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" * bool(self.keep))

    @property
    def counted(self) -> int:
        """How many dice count, with the term's sign."""
        return (abs(self.keep) or abs(self.number)) * (1 if self.number > 0 else -1)

    @property
    def average(self) -> float:
        """Near enough where some are dropped: sorted dice fall about evenly across the faces."""
        rolled, kept = abs(self.number), abs(self.counted)
        lean = self.sides * (rolled - kept) / (rolled + 1) * (1 if self.keep > 0 else -1)
        return self.counted * (self.sides + 1 + lean) / 2

    def dropped(self, faces: list[int]) -> list[int]:
        """The places of the faces that do not count. A face beyond its own number is a spare: the lowest goes."""
        lowest_first = sorted(range(len(faces)), key=faces.__getitem__)
        spare, kept = len(faces) - abs(self.number), abs(self.counted)
        return lowest_first[:spare] + lowest_first[spare + kept :] if self.keep < 0 else lowest_first[:-kept]


class Formula(Struct, frozen=True):
    terms: tuple[Term, ...]
    bonus: int = 0

    def __str__(self) -> str:
        dice = "".join(map(str, self.terms))
        bonus = f"{self.bonus:+}" if self.bonus or not dice else ""
        return (bonus + dice if dice.startswith("-") else dice + bonus).removeprefix("+")

    def times(self, factor: int) -> "Formula":
        terms: list[Term] = []
        for term in self.terms:
            terms += [term] * factor if term.keep else [Term(term.number * factor, term.sides)]
        return Formula(tuple(terms), self.bonus * factor)

    @property
    def is_plain(self) -> bool:
        """Dice of one sort, all added."""
        return len(self.terms) == 1 and self.terms[0].number > 0 and not self.terms[0].keep

    @property
    def dice(self) -> int:
        return sum(abs(term.number) for term in self.terms)

    @property
    def average(self) -> int:
        return int(sum(term.average for term in self.terms) // 1) + self.bonus

    @property
    def span(self) -> range:
        """Every total that it can give."""
        ends = [sorted((term.counted, term.counted * term.sides)) for term in self.terms]
        return range(sum(low for low, _ in ends) + self.bonus, sum(high for _, high in ends) + self.bonus + 1)


@lru_cache(maxsize=512)
def formula(text: str) -> Formula:
    spelled = " ".join(plain_signs(text).lower().split())
    # "1 -2d6" is a monster and a mistake, and no sum.
    if not _FORMULA.fullmatch(spelled) or _NUMBER_THEN_SIGNED.match(spelled):
        raise BadValue(text, _EXPECTED)
    terms, numbers = [], []
    for sign, count, sides, keep, kept, number in _SIGNED_TERM.findall(spelled.replace(" ", "")):
        if number:
            numbers.append(int(sign + number))
            continue
        term = Term(int(sign + (count or "1")), 100 if sides == "%" else int(sides))
        if keep and not 1 <= int(kept or 1) <= abs(term.number):
            raise BadValue(text, "to keep at least one die, and no more than are rolled")
        terms.append(term._replace(keep=int(kept or 1) * (-1 if keep == "kl" else 1)) if keep else term)
    result = Formula(tuple(terms), sum(numbers))
    # "2-5" is a range of monsters. Nor can a sum start by taking dice from nothing.
    takes_away = terms[0].number < 0 if terms else len(numbers) > 1
    if abs(result.bonus) > limits.NUMBER or (takes_away and result.bonus <= 0):
        raise BadValue(text, _EXPECTED)
    if not all(term.number for term in terms) or result.dice > limits.DICE:
        raise BadValue(text, f"1 to {limits.DICE:,} dice")
    if not all(1 <= term.sides <= limits.SIDES for term in terms):
        raise BadValue(text, f"dice of 1 to {limits.SIDES:,} sides")
    return result


@lru_cache(maxsize=512)
def repeated(text: str, times: int) -> Formula:
    return formula(text).times(times)
