"""So many of one thing: adding to a heap, and taking from it."""

from itertools import product

from msgspec.structs import replace

from engine.common import limits
from engine.common.errors import Illegal
from engine.common.text import plural, singular, singulars
from engine.model.state import Gear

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
