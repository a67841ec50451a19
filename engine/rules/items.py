"""Items that do something: those that lend a trait while they are in use, and those that are used up."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.text import fold
from engine.model.events import GearChanged, Notice, who
from engine.model.state import MAZED, PURSE, Campaign, Creature, Gear, InUse
from engine.rules import acting, attacks, belongings, counts, effects, uses
from engine.rules.apply import rule
from engine.rules.step import Step
from engine.rules.traits import with_loans
from engine.schema import slips


def is_used_up(item: Gear) -> bool:
    return bool(item.damage or item.heal or item.condition) or item.mazes is not None


def usable(held: Iterable[Gear]) -> list[Gear]:
    """One that has been begun stands for the rest of its heap."""
    found: list[Gear] = []
    for item in held:
        is_behind = item.uses and any(one.uses and _are_of_a_heap(one, item) for one in found)
        if item.uses != 0 and (item.trait or item.uses or is_used_up(item)) and not is_behind:
            found.append(item)
    return found


@rule("use")
def use(step: Step, owner: int, item: str, targets: tuple[int, ...] = ()) -> None:
    user = step[owner]
    attacks.require_able(user)
    holder, gear = _find(step, user, item)
    slips.require_none(gear)
    if gear.trait:
        if targets:
            raise Illegal(f"{gear.name} lends {gear.trait} to the whole party, so it takes no target.")
        if holder == PURSE:  # whoever lends it must hold it
            belongings.hand_over(step, PURSE, owner, (("items", gear.name, f"1 {gear.noun}"),))
            gear = _find(step, step[owner], item)[1]
        _begin_to_lend(step, step[owner], gear)
    elif is_used_up(gear) or gear.uses is not None:
        _use_up(step, user, holder, gear, targets)
    else:
        cause = f"{gear.name} has no trait or effect, so using it changes nothing here."
        raise Illegal(cause, instead=f"note {user.label} uses {gear.name}")


@rule("stow")
def stow(step: Step, owner: int, item: str) -> None:
    if (stowed := InUse(owner, item)) not in step.campaign.in_use:
        raise Illegal(f"{step[owner].label} is not using {item}.")
    step.update(in_use=tuple(one for one in step.campaign.in_use if one != stowed))
    step.campaign = with_loans(step.campaign)
    step.tell(GearChanged(who(step[owner]), item, "stowed"))


def in_the_purse(campaign: Campaign, user: Creature) -> list[Gear]:
    """The items there, if it is theirs to draw on."""
    return [one for one in campaign.purse if belongings.shelf_for(one) == "items"] if user.side == "party" else []


def _are_of_a_heap(one: Gear, other: Gear) -> bool:
    return counts.are_alike(one, other) and replace(one.called(other.name), uses=other.uses) == other


def _find(step: Step, user: Creature, name: str) -> tuple[int, Gear]:
    """With whose it is. Their own comes before the purse's, and in a replay there may be more or fewer of it."""
    held = [*((user.id, one) for one in user.items), *((PURSE, one) for one in in_the_purse(step.campaign, user))]
    alike = [(holder, one) for holder, one in held if counts.are_alike(one, Gear(name))]
    if not alike:
        raise Illegal(f"{user.label} has no {name}.")
    return min(alike, key=lambda found: (not usable([found[1]]), fold(found[1].name) != fold(name)))


def _begin_to_lend(step: Step, user: Creature, item: Gear) -> None:
    if user.side != "party":
        raise Illegal(f"{user.label} is not in the party, and monsters have no traits to be lent.")
    if user.has(MAZED):
        raise Illegal(f"{user.label} is Mazed, and cannot use {item.name}.", instead=f"escape {user.handle}")
    if InUse(user.id, item.name) in step.campaign.in_use:
        raise Illegal(f"{user.label} is using {item.name} already.")
    item = uses.spend(step, user.id, "items", item)
    step.update(in_use=(*step.campaign.in_use, InUse(user.id, item.name)))
    step.tell(GearChanged(who(user), item.name, "used"))
    step.tell(Notice(f"the party has {item.trait} until it is stowed"))
    uses.tell_what_is_left(step, item)


def _use_up(step: Step, user: Creature, holder: int, item: Gear, targets: tuple[int, ...]) -> None:
    """House rule: it needs no roll, and for each target one of it is gone, or else one of its uses."""
    if not targets and (item.damage or item.mazes is not None):
        raise Illegal(f"{item.name} needs a target: use WHO ITEM on TARGETS.")
    step.require_living(*targets)
    acting.spend_turn(step, (user.id,), targets)
    if item.uses is None:
        used = belongings.given_up(step, holder, "items", item.name, f"{len(targets) or 1} {item.noun}")
        step.events.pop()
    else:
        used = uses.spend(step, holder, "items", item, len(targets) or 1)
    step.tell(GearChanged(who(user), used.noun, "used"))
    uses.tell_what_is_left(step, used)
    if holder == PURSE:
        step.tell(Notice("from the purse"))
    item = effects.grown(user, item)
    if item.damage:
        item = replace(item, damage=str(effects.dice_of(step.campaign.rules, user, item.damage)))
    for target in targets or (user.id,):
        effects.inflict(step, target, item, who(user))
