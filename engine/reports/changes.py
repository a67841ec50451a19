"""How one state of the campaign differs from another, the weightiest first."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.model.state import SHELVES, Campaign, Creature
from engine.reports.prose import Span


def changes(before: Campaign, after: Campaign) -> list[Span]:
    ids = dict.fromkeys([*after.creatures, *before.creatures])
    pairs = [(before.creatures.get(one), after.creatures.get(one)) for one in ids]
    told = [(text, "bad") for old, new in pairs if (text := _fate(old, new))]
    for old, new in pairs:
        if old and new and (details := ", ".join(_details(old, new))):
            told.append((f"{new.label} {details}", ""))
    if (before.active and before.active.id) != (after.active and after.active.id):
        told.append((f"it is {after.active.label}'s turn" if after.active else "it is nobody's turn", "warn"))
    if after.questions and not before.questions:
        told.append(("a fumble waits for a choice", "warn"))
    is_same = replace(before, last_id=0) == replace(after, last_id=0)
    return told or [("nothing else changes" if is_same else "nobody's HP changes", "dim")]


def _fate(old: Creature | None, new: Creature | None) -> str:
    if old and new:
        return f"{new.label} {'dies' if new.dead else 'lives'}" * (old.dead != new.dead)
    return f"{old.label} is not there" if old else f"{new.label} is there" if new else ""


def _details(old: Creature, new: Creature) -> Iterator[str]:
    if old.label != new.label:
        yield f"was {old.label}"
    for pool, was, now in (("HP", old.hp, new.hp), ("SP", old.sp, new.sp)):
        if was != now:
            yield f"{pool} {was} → {now}"
    had, has = _names_of(old), _names_of(new)
    yield from (f"gains {name}" for name in has if name not in had)
    yield from (f"loses {name}" for name in had if name not in has)


def _names_of(creature: Creature) -> list[str]:
    gear = (one for shelf in SHELVES for one in creature.shelf(shelf) if one.state == "ready")
    return [one.name for one in creature.conditions] + [one.name for one in creature.maims] + [one.name for one in gear]
