"""Of all the ways in which a line failed to fit, the one to tell the Maze Controller of."""

from enum import IntEnum, auto
from typing import NamedTuple

from engine.commands.grammar import Param
from engine.commands.words import Phrase
from engine.common.errors import Ambiguous, Refusal

_MOST_COMPARED = 6


class Fault(IntEnum):
    """Of two attempts that understood as much, the one with the earlier fault is likelier to be what was meant."""

    AMBIGUOUS_NAME = auto()
    WRONG_WORDS = auto()
    SPARE_WORDS = auto()
    LEFT_OUT = auto()
    FAR_FETCHED = auto()


class DeadEnd(NamedTuple):
    understood: int  # so many words
    fault: Fault
    liberties: int
    words: Phrase  # those at fault
    refusal: Refusal


def fault_of(param: Param, refusal: Refusal) -> Fault:
    if isinstance(refusal, Ambiguous):
        return Fault.AMBIGUOUS_NAME
    # In "cast flam thrower" the slip is likelier to be in the spell than in an optional caster.
    return Fault.FAR_FETCHED if param.optional and not (param.slot and param.slot.starts) else Fault.WRONG_WORDS


def likeliest(dead_ends: list[DeadEnd]) -> Refusal:
    furthest = max(end.understood for end in dead_ends)
    ends = sorted(
        (end for end in dead_ends if end.understood == furthest),
        key=lambda end: (end.fault, end.liberties, len(end.words)),
    )
    end = ends[0]
    if end.fault != Fault.AMBIGUOUS_NAME and len(ends) > 1:  # "attack 1 mase" is about a weapon, and "1 gost" a foe
        end = next((one for one in ends[:_MOST_COMPARED] if one.refusal.is_a_slip), end)
    end.refusal.span = end.refusal.span or end.words.span
    return end.refusal
