"""Items, spells and tricks that work only so many times. All of it is a house rule."""

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.text import counted
from engine.model.events import Notice
from engine.model.state import PURSE, Creature, Gear, Shelf
from engine.rules import counts
from engine.rules.step import Step


def spend(step: Step, owner: int, shelf: Shelf, gear: Gear, times: int = 1) -> Gear:
    """Gives it back as it is now. One of a heap is set apart from the rest."""
    if gear.uses is None:
        return gear
    if times > gear.uses:
        left = f"only {counted(gear.uses, 'use')} left, and that takes {times}" if gear.uses else "no uses left"
        raise Illegal(f"{gear.noun} has {left}." + " A rest refills it." * (shelf == "spells"))
    held = list(step.campaign.purse if owner == PURSE else step[owner].shelf(shelf))
    one, rest = counts.divided(gear, Gear(gear.noun, 1)) if shelf == "items" else (gear, None)
    most = max(gear.uses, gear.max_uses or 0) if shelf == "spells" else None
    spent, at = replace(one, uses=gear.uses - times, max_uses=most), held.index(gear)
    held[at : at + 1] = [spent, rest] if rest else [spent]
    if owner == PURSE:
        step.update(purse=tuple(held))
    else:
        step.change(owner, **{shelf: tuple(held)})
    return spent


def tell_what_is_left(step: Step, gear: Gear) -> None:
    if gear.uses is not None and step.is_seen:
        step.tell(Notice(f"{counted(gear.uses, 'use')} left" if gear.uses else "its last use"))


def refilled(spell: Gear) -> Gear:
    if spell.uses is None or spell.max_uses is None:
        return spell
    return replace(spell, uses=max(spell.uses, spell.max_uses), max_uses=None)


def refill_all(step: Step) -> None:
    """The night passes for the monsters too, even those that were left behind in a room."""

    def rested(one: Creature) -> Creature:
        return replace(one, spells=tuple(map(refilled, one.spells)))

    campaign = step.campaign
    memories = (
        replace(
            room,
            **{
                key: tuple(replace(one, survivor=one.survivor and rested(one.survivor)) for one in getattr(room, key))
                for key in ("survivors", "allies")
            },
        )
        for room in campaign.memories
    )
    step.update(
        creatures={one.id: rested(one) for one in campaign.creatures.values()},
        purse=tuple(map(refilled, campaign.purse)),
        memories=tuple(memories),
    )
