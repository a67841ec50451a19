"""What is asked of the rules, as a value that can be stored and played again."""

from typing import Any

from msgspec import Struct

from engine.dice.source import Throw


class Action(Struct, frozen=True, gc=False):
    """A command with everything resolved. Creatures go by their ids, and all else by its full name.

    The log keeps actions, so a verb or an argument may be added and never renamed.
    """

    verb: str
    args: dict[str, Any] = {}
    # Known once it has been applied:
    dice: tuple[Throw, ...] = ()
    made: tuple[int, ...] = ()  # the ids that it gave to newcomers
    made_as: tuple[str, ...] = ()  # what each of those was, to know them again in a replay


HAND_EDIT = Action("hand_edit")  # no rule does it: the store keeps the file from before and after


class Edit(Struct, frozen=True):
    """One field of a form: the value that it opened on, and the value wanted."""

    field: str
    before: Any
    after: Any


class Adjustment(Struct, frozen=True):
    """A number typed with its sign, to be added to what is there."""

    by: int

    def __str__(self) -> str:
        return f"{self.by:+}"
