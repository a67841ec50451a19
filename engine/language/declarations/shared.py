"""The parameters that several commands share."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine.language.grammar import Args, Param, Slot
from engine.language.slots import creatures, numbers, owned, things
from engine.model.state import Campaign


def who(name: str, slot: Slot = creatures.WHO, **more: Any) -> Param:
    return Param(name, slot, implied=creatures.selected, **more)


def targets(slot: Slot = creatures.TARGETS, name: str = "targets", cues: str = "to on at", usual: str = "") -> Param:
    return Param(name, slot, implied=creatures.selected_as_group, cues=cues, usual=usual)


def holder(cues: str) -> Param:
    return who("owner", creatures.HOLDER, cues=cues, usual="purse")


def trait(of: str, label: str = "") -> Param:
    bare = owned.bare_trait(of, or_a_rona=bool(label))
    return Param("trait", owned.trait(of), "trait", label, also=("with", "using"), bare=bare)


def rona(**more: Any) -> Param:
    return Param("rona", numbers.RONA, "vs", "RONA", also=("rona",), bare=numbers.LONE_RONA, cues=_AGAINST, **more)


def text_to_find(*sorts: str) -> Param:
    return Param("text", replace(things.TEXT, sorts=sorts), optional=True)


def about_targets(verb: str) -> Callable[[Campaign, Args], str]:
    return lambda campaign, args: f"{verb} {', '.join(campaign.creatures[one].label for one in args['targets'][:6])}"


_AGAINST = "against versus dc at difficulty target needs"
RULINGS = (
    Param("rona", numbers.RONA, "vs", also=("rona",), cues="pr"),
    Param("damage", numbers.in_units(numbers.DICE, "damage", "dmg", *numbers.HP_UNITS), "for", cues="dealing doing"),
)
