"""Of all the ways in which a line failed to fit, the one to tell the Maze Controller of."""

from enum import IntEnum, auto
from typing import NamedTuple

from engine.common.errors import Refusal
from engine.language.words import Phrase


class Fault(IntEnum):
    """Of two ways that understood as much, the one with the earlier fault has more to say."""

    AMBIGUOUS = auto()
    WRONG_WORDS = auto()
    LEFT_OUT = auto()
    SPARE_WORDS = auto()
    FAR_FETCHED = auto()  # words that did not suit a parameter which need not have been there


class DeadEnd(NamedTuple):
    understood: int  # so many words
    fault: Fault
    words: Phrase  # those at fault
    refusal: Refusal


def furthest(dead_ends: list[DeadEnd]) -> Refusal:
    most = max(end.understood for end in dead_ends)
    ends = sorted((end for end in dead_ends if end.understood == most), key=lambda end: (end.fault, len(end.words)))
    end = ends[0]
    if end.fault != Fault.AMBIGUOUS:  # "attack 1 mase" is about a weapon, and "attack 1 gost" about a foe
        end = next((one for one in ends if len(one.words) == 1 and one.refusal.is_a_slip), end)
    end.refusal.span = end.refusal.span or end.words.span
    return end.refusal
