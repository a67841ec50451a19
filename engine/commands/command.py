"""What a command declares, and the parameters that several share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from engine.commands.grammar import Grammar, Param, Slot
from engine.commands.slots import creatures, things


@dataclass(frozen=True)
class Command(Grammar):
    # A rule, called with a Step and the arguments by name; or else who carries the command out.
    action: Callable[..., None] | Literal["session", "report", "screen"] = "screen"
    summary: str = ""
    example: str = ""
    short: str = ""
    has_form: bool = False  # on screen, the bare word opens a form


def who(name: str, label: str = "WHO") -> Param:
    return Param(name, creatures.WHO, label=label, implied=creatures.selected)


def targets(name: str = "targets", slot: Slot = creatures.TARGETS) -> Param:
    return Param(name, slot, implied=creatures.selected_as_group)


TRAIT = Param("trait", things.OWN_TRAIT, "trait")
RULINGS = (Param("rona", things.RONA, "vs"), Param("damage", things.AMOUNT, "for"))
SEARCH = Param("text", things.TEXT, optional=True)
