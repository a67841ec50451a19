"""The parameters that several commands share."""

from collections.abc import Callable
from typing import Any

from engine.commands.grammar import Args, Param, Slot
from engine.commands.slots import creatures, numbers, owned, things
from engine.model.state import Campaign


def who(name: str, slot: Slot = creatures.WHO, **more: Any) -> Param:
    return Param(name, slot, implied=creatures.selected, **more)


def targets(slot: Slot = creatures.TARGETS, *also: str, name: str = "targets") -> Param:
    """With words to introduce them, they may also come later in the line."""
    bare = creatures.by_name(slot) if also else None
    return Param(name, slot, implied=creatures.selected_as_group, also=also, bare=bare)


def trait(of: str, *also: str, label: str = "") -> Param:
    return Param("trait", owned.trait(of), "trait", label, also=also, bare=owned.bare_trait(of, or_a_rona=bool(label)))


def about_targets(verb: str) -> Callable[[Campaign, Args], str]:
    return lambda campaign, args: f"{verb} {', '.join(campaign.creatures[one].label for one in args['targets'][:6])}"


WITH = ("with", "using")
VS = ("vs", "vs.", "rona", "dc", "against")
RULINGS = (
    Param("rona", numbers.RONA, "vs", also=("rona",)),
    Param("damage", numbers.in_units(numbers.DICE, "damage", "dmg", *numbers.HP_UNITS), "for"),
)
SEARCH = Param("text", things.TEXT, optional=True)
