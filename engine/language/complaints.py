"""Of all the ways in which a line failed to fit, the one to tell the Maze Controller of."""

from enum import IntEnum, auto
from typing import NamedTuple

from engine.common.errors import Ambiguous, Refusal
from engine.language.words import Phrase


class Fault(IntEnum):
    """Of two ways that understood as much, the one with the earlier fault has more to say."""

    AMBIGUOUS = auto()
    WRONG_WORDS = auto()
    LEFT_OUT = auto()
    SPARE_WORDS = auto()
    FAR_FETCHED = auto()  # words that did not suit a parameter which need not have been there


class _DeadEnd(NamedTuple):
    fault: Fault
    words: Phrase  # those at fault
    refusal: Refusal


class Complaints:
    """It keeps those of the ways that understood the most words."""

    def __init__(self) -> None:
        self._understood = 0
        self._dead_ends: list[_DeadEnd] = []

    def __bool__(self) -> bool:
        return bool(self._dead_ends)

    def note(self, understood: int, fault: Fault, refusal: Refusal, words: Phrase) -> None:
        if understood > self._understood:
            self._understood, self._dead_ends = understood, []
        if understood == self._understood:
            refusal.__traceback__ = refusal.__context__ = None  # or the frames that raised it are slow to collect
            self._dead_ends.append(
                _DeadEnd(Fault.AMBIGUOUS if isinstance(refusal, Ambiguous) else fault, words, refusal)
            )

    def take_in(self, other: "Complaints", words_before: int) -> None:
        for fault, words, refusal in other._dead_ends:
            self.note(words_before + other._understood, fault, refusal, words)

    def likeliest(self) -> Refusal:
        first, *_ = ends = sorted(self._dead_ends, key=lambda end: (end.fault, len(end.words)))
        # "attack 1 mase" is about a weapon, and "attack 1 gost" about a foe.
        slips = (one for one in ends if len(one.words) == 1 and one.refusal.is_a_slip)
        end = first if first.fault == Fault.AMBIGUOUS else next(slips, first)
        end.refusal.span = end.refusal.span or end.words.span
        return end.refusal
