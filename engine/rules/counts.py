"""Things whose name starts with a number, such as "50 gold", are so many of one thing."""

import re

from msgspec.structs import replace

from engine.common import limits
from engine.common.errors import Illegal
from engine.common.text import singulars
from engine.model.state import Asset

_COUNTED = re.compile(r"([0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2}) +(\S.*)")


def split(name: str) -> tuple[int | None, str]:
    found = _COUNTED.fullmatch(name)
    return (int(found[1].replace(",", "")), found[2]) if found else (None, name)


def are_alike(one: str, other: str) -> bool:
    """Whether they name the same thing, however many: "2 vials of oil" and "vial of oil"."""
    (head, _, tail), (other_head, _, other_tail) = (split(name)[1].lower().partition(" of ") for name in (one, other))
    return tail == other_tail and not singulars(head).isdisjoint(singulars(other_head))


def added(held: tuple[Asset, ...], new: Asset) -> tuple[Asset, ...]:
    """It joins its like if either has a count, and nothing else tells them apart."""
    more, noun = split(new.name)
    for at, old in enumerate(held):
        count, old_noun = split(old.name)
        is_plain = new == Asset(new.name, shelf=new.shelf)
        if (
            (count, more) != (None, None)
            and are_alike(old.name, new.name)
            and (is_plain or replace(new, name=old.name) == old)
        ):
            total = (1 if count is None else count) + (1 if more is None else more)
            if total > limits.NUMBER:
                raise Illegal(f"That would make {total:,} {noun}, and the limit is {limits.NUMBER:,}.")
            return (*held[:at], replace(old, name=f"{total} {max(old_noun, noun, key=len)}"), *held[at + 1 :])
    return (*held, new)


def divided(asset: Asset, wanted: str) -> tuple[Asset, Asset | None]:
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
