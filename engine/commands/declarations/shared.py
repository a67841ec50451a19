"""The parameters that several commands share."""

from collections.abc import Callable

from engine.commands.grammar import Args, Param, Slot
from engine.commands.slots import creatures, things
from engine.model.state import Campaign


def who(name: str, label: str = "WHO") -> Param:
    return Param(name, creatures.WHO, label=label, implied=creatures.selected)


def targets(name: str = "targets", slot: Slot = creatures.TARGETS) -> Param:
    return Param(name, slot, implied=creatures.selected_as_group)


def trait(of: str) -> Param:
    return Param("trait", things.own_trait(of), "trait")


def about_targets(verb: str) -> Callable[[Campaign, Args], str]:
    return lambda campaign, args: f"{verb} {', '.join(campaign.creatures[one].label for one in args['targets'][:6])}"


RULINGS = (Param("rona", things.RONA, "vs"), Param("damage", things.AMOUNT, "for"))
SEARCH = Param("text", things.TEXT, optional=True)
