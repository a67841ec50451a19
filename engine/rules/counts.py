"""Things whose name starts with a number, such as "50 gold", are so many of one thing."""

import re
from itertools import product

from msgspec.structs import replace

from engine.common import limits
from engine.common.errors import Illegal
from engine.common.text import singulars
from engine.model.state import Gear

_COUNTED = re.compile(r"([0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2}) +(\S.*)")


def split(name: str) -> tuple[int | None, str]:
    found = _COUNTED.fullmatch(name)
    return (int(found[1].replace(",", "")), found[2]) if found else (None, name)


def are_alike(one: str, other: str) -> bool:
    """Whether they name the same thing, however many: "2 vials of oil" and "vial of oil"."""
    return not _forms(one).isdisjoint(_forms(other))


def _forms(name: str) -> set[tuple[str, str]]:
    head, _, tail = split(name)[1].lower().partition(" of ")
    return {(form, tail) for form in singulars(head)}


def added(held: tuple[Gear, ...], *coming: Gear, most: float = limits.NUMBER) -> tuple[Gear, ...]:
    """Each joins the first of its like if either has a count, and nothing else tells them apart."""
    heap = list(held)
    # Where each sort of thing first lies: by a form of its name, its details (None is any), and if it needs a count.
    first: dict[tuple[tuple[str, str], Gear | None, bool], int] = {}

    def note(at: int) -> None:
        one = heap[at]
        for key in product(_forms(one.name), (None, replace(one, name="")), {False, split(one.name)[0] is not None}):
            first[key] = min(at, first.get(key, at))

    for at in range(len(heap)):
        note(at)
    for new in coming:
        details = None if new == Gear(new.name, shelf=new.shelf) else replace(new, name="")
        keys = ((form, details, split(new.name)[0] is None) for form in _forms(new.name))
        at = min((first[key] for key in keys if key in first), default=len(heap))
        heap[at : at + 1] = [_joined(heap[at], new, most) if at < len(heap) else new]
        note(at)
    return tuple(heap)


def _joined(old: Gear, new: Gear, most: float) -> Gear:
    (count, old_noun), (more, noun) = split(old.name), split(new.name)
    total = (1 if count is None else count) + (1 if more is None else more)
    if total > most:
        raise Illegal(f"That would make {total:,} {noun}, and the limit is {most:,}.")
    return replace(old, name=f"{total} {max(old_noun, noun, key=len)}")


def divided(asset: Gear, wanted: str) -> tuple[Gear, Gear | None]:
    """What is taken and what is left, where `wanted` may be some of it, such as "1 torch"."""
    (count, noun), (taken, its_noun) = split(asset.name), split(wanted)
    count = 1 if count is None else count
    if taken is None or taken == count:
        return asset, None
    if not 0 < taken < count:
        raise Illegal(f"{taken} cannot be taken from {asset.name}.")
    single = min(noun, its_noun, key=len) if are_alike(noun, its_noun) else noun
    part, rest = (
        replace(asset, name=f"{number} {single if number == 1 else noun}") for number in (taken, count - taken)
    )
    return part, rest
