"""So many of one thing: adding to a heap, and taking from it."""

import re
from itertools import product

from msgspec.structs import replace

from engine.common import limits
from engine.common.errors import Illegal
from engine.common.text import plural, singular, singulars
from engine.dice.formulas import formula
from engine.dice.source import Purpose
from engine.model.state import Gear
from engine.rules.step import Step
from engine.schema.lists import DICE

_TO_BE_ROLLED = re.compile(rf"({DICE}) +(?!of )(\S.*)", re.IGNORECASE)
_UNCOUNTABLE = ("armor", "armour", "chalk", "copper", "food", "gold", "gp", "oil", "platinum", "silver", "water")


def recounted(gear: Gear, count: int) -> Gear:
    """With its noun made to agree."""
    noun = gear.noun
    if count == 1 and gear.number != 1:
        noun = singular(noun)
    elif count != 1 and gear.number == 1 and not noun.lower().partition(" of ")[0].endswith(_UNCOUNTABLE):
        noun = plural(noun) or noun
    return replace(gear, noun=noun, count=count, figures="")


def one_of(heap: Gear) -> Gear:
    return heap.called(recounted(heap, 1).noun)


def dice_in(gear: Gear) -> tuple[str, str]:
    """The dice and the noun of a count that is still to be rolled, such as "3d12 gold". A "d12 amulet" has none."""
    found = _TO_BE_ROLLED.fullmatch(gear.noun) if gear.count is None else None
    return (found[1], found[2]) if found and (found[1][0].isdigit() or is_many(found[2])) else ("", gear.noun)


def is_many(noun: str) -> bool:
    """Whether it could follow a count of two."""
    return singular(noun) != noun or noun.lower().endswith(_UNCOUNTABLE)


def rolled(step: Step, gear: Gear) -> Gear | None:
    """None if the dice give none."""
    dice, noun = dice_in(gear)
    if not dice:
        return gear
    count = step.throw(formula(dice), Purpose("quantity", noun))
    if count > limits.NUMBER:
        raise Illegal(f"That would make {count:,} {noun}, and the limit is {limits.NUMBER:,}.")
    return recounted(replace(gear, noun=noun, count=1 + is_many(noun)), count) if count > 0 else None


def are_alike(one: Gear, other: Gear) -> bool:
    """Whether they go by one name, however many: "2 vials of oil" and "vial of oil"."""
    return not _forms(one).isdisjoint(_forms(other))


def _forms(gear: Gear) -> set[tuple[str, str]]:
    head, _, tail = gear.noun.lower().partition(" of ")
    return {(form, tail) for form in singulars(head)}


def added(held: tuple[Gear, ...], *coming: Gear, most: float = limits.NUMBER) -> tuple[Gear, ...]:
    """Each joins the first of its like if either has a count, and nothing else tells them apart."""
    heap = list(held)
    # Where each sort of thing first lies: by a form of its name, its details (None is any), and if it needs a count.
    first: dict[tuple[tuple[str, str], Gear | None, bool], int] = {}

    def note(at: int) -> None:
        one = heap[at]
        for key in product(_forms(one), (None, one.called("")), {False, one.count is not None}):
            first[key] = min(at, first.get(key, at))

    for at in range(len(heap)):
        note(at)
    for new in coming:
        details = None if new == Gear(new.name, shelf=new.shelf) else new.called("")
        keys = ((form, details, new.count is None) for form in _forms(new))
        at = min((first[key] for key in keys if key in first), default=len(heap))
        heap[at : at + 1] = [_joined(heap[at], new, most) if at < len(heap) else new]
        note(at)
    return tuple(heap)


def _joined(old: Gear, new: Gear, most: float) -> Gear:
    if (total := old.number + new.number) > most:
        raise Illegal(f"That would make {total:,} {new.noun}, and the limit is {most:,}.")
    return recounted(old.called(new.name) if old.number == 1 != new.number else old, total)


def divided(heap: Gear, wanted: Gear) -> tuple[Gear, Gear | None]:
    """What is taken and what is left. If what is `wanted` has no count, that is all of it."""
    if wanted.count in (None, heap.number):
        return heap, None
    if not 0 < wanted.number < heap.number:
        raise Illegal(f"{wanted.count} cannot be taken from {heap.name}.")
    return recounted(heap, wanted.number), recounted(heap, heap.number - wanted.number)
