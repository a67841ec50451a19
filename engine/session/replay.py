"""Playing logged actions again, on a past that has been corrected."""

from itertools import compress
from random import Random
from typing import Any

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.dice.source import Dice, Face, Throw
from engine.model.actions import Action
from engine.model.events import Notice
from engine.model.state import Campaign
from engine.rules.apply import apply
from engine.rules.step import Step

_NAMING_NEWCOMERS = ("add", "hero", "form")  # so a newcomer of another sort is the same one, put right
_GROUPS = ("targets", "rollers", "attackers")


def again(campaign: Campaign, action: Action, chance: Random) -> Step:
    """With its own dice, as far as they go, and for as many of a group as are left. Raises any refusal."""
    try:
        return _applied(campaign, action, action, chance)
    except Illegal:
        smaller = _without_the_gone(campaign, action)
        is_held_up = bool(campaign.questions) and action.verb != "choose"
        if smaller == action and not is_held_up:
            raise
    # A fumble that is new has a question that nobody answered, and that must not hold up all the rest.
    step = _applied(replace(campaign, questions=()) if is_held_up else campaign, smaller, action, chance)
    step.events[:0] = [Notice("Nobody is chosen for the fumble")] * is_held_up
    return step


def in_place_of(campaign: Campaign, old: Action | None, new: Action, faces: tuple[Face, ...], chance: Random) -> Step:
    """With the old action's dice, unless it has faces of its own, and with its newcomers' ids."""
    old = old or Action("")
    if faces:
        return _applied(campaign, new, replace(old, dice=()), chance, faces)
    # Those who roll in both keep their own dice. Only the rest are there for anyone else.
    trial = apply(campaign, new, Dice(Random(0), kept=old.dice))
    claimed = {(throw.purpose, throw.whose) for throw in trial.dice.throws}
    spare = tuple(throw for throw in old.dice if (throw.purpose, throw.whose) not in claimed)
    return _applied(campaign, new, old, chance, spare=spare)


def groups_in(args: dict[str, Any]) -> dict[str, tuple[int, ...]]:
    return {name: args[name] for name in _GROUPS if args.get(name)}


def regrouped(action: Action, reading: dict[str, Any]) -> Action:
    """For the groups of another reading of its line. Other attackers choose their own weapons."""
    args = action.args | groups_in(reading)
    if args.get("attackers") != action.args.get("attackers"):
        args.pop("wielding", None)
    return replace(action, args=args)


def lost_members(old: Action, new: Action) -> int:
    return sum(len(old.args.get(name, ())) - len(new.args.get(name, ())) for name in (*_GROUPS, "plays"))


def _applied(
    campaign: Campaign,
    action: Action,
    old: Action,
    chance: Random,
    faces: tuple[Face, ...] = (),
    spare: tuple[Throw, ...] = (),
) -> Step:
    """Who arrives is known only afterwards. If they are not those of before, it is done again with the right ids."""
    luck = chance.getstate() if old.made else None
    step = apply(campaign, replace(action, made=old.made), Dice(chance, faces, old.dice, spare))
    if luck is None or step.made_as == old.made_as:
        return step
    chance.setstate(luck)
    return apply(campaign, replace(action, made=_ids_for(step.made_as, old)), Dice(chance, faces, old.dice, spare))


def _ids_for(newcomers: tuple[str, ...], old: Action) -> tuple[int, ...]:
    """Each takes the id of an earlier one of its sort, else of one whose sort no longer comes, else 0 for a new id."""
    earlier: dict[str, list[int]] = {}
    for its_id, what in zip(old.made, old.made_as, strict=False):
        earlier.setdefault(what, []).append(its_id)
    gone = (what for what in earlier if what not in newcomers and old.verb in _NAMING_NEWCOMERS)
    replaced = [its_id for what in gone for its_id in earlier[what]]
    pools = (earlier.get(what, replaced) for what in newcomers)
    return tuple(pool.pop(0) if pool else 0 for pool in pools)


def _without_the_gone(campaign: Campaign, action: Action) -> Action:
    args = dict(action.args)
    for name in groups_in(args):
        staying = [one in campaign.creatures and not campaign.creatures[one].dead for one in args[name]]
        if any(staying):
            for key in (name, "wielding") if name == "attackers" else (name,):
                args[key] = tuple(compress(args.get(key, ()), staying))
    return replace(action, args=args)
