"""So many of one thing: adding to a heap, and taking from it."""

from itertools import product

from msgspec.structs import replace

from engine.common import limits
from engine.common.errors import Illegal
from engine.common.text import singulars
from engine.model.state import Gear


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
    return replace(old, noun=max(old.noun, new.noun, key=len), count=total, figures="")


def divided(heap: Gear, wanted: Gear) -> tuple[Gear, Gear | None]:
    """What is taken and what is left. If what is `wanted` has no count, that is all of it."""
    if wanted.count in (None, heap.number):
        return heap, None
    if not 0 < wanted.number < heap.number:
        raise Illegal(f"{wanted.count} cannot be taken from {heap.name}.")
    single = min(heap.noun, wanted.noun, key=len) if are_alike(heap, wanted) else heap.noun
    part, rest = (
        replace(heap, noun=single if number == 1 else heap.noun, count=number, figures="")
        for number in (wanted.number, heap.number - wanted.number)
    )
    return part, rest
