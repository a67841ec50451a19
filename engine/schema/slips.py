"""An entry with a value that could not be read. It keeps that value as it was written, and cannot be used."""

import re
from typing import Any, TypeVar

import tomli
import tomli_w
from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.text import brief, listed
from engine.model.state import Challenge, Condition, Exit, Gear, Table
from engine.schema.fields import Problems, Schema
from engine.schema.gear import CONDITION, GEAR
from engine.schema.rooms import CHALLENGE, EXIT, TABLE

E = TypeVar("E", bound=Gear | Challenge | Condition | Exit)

_TABLES: dict[type, Schema[Any]] = {Gear: GEAR, Challenge: CHALLENGE, Condition: CONDITION, Exit: EXIT, Table: TABLE}


class Slipped(Illegal):
    """A command needs such an entry. The rules do not know its line, which a session adds."""

    def __init__(self, name: str, slip: str, lines: str = "") -> None:
        super().__init__(f"{brief(name)} has a slip in the file{lines}. {slip} Put it right with edit.")
        self.name, self.slip = name, slip

    def __reduce__(self) -> tuple[Any, ...]:  # it may come from a forecast's worker
        return Slipped, (self.name, self.slip)

    def located(self, warnings: list[str]) -> "Slipped":
        """By the file's warnings, which give the line."""
        own = (one for one in warnings if f"({brief(self.name, 40)}), {self.slip}" in one)
        lines = dict.fromkeys(found[0] for one in own if (found := re.search(r"\bline [0-9]+(?=: )", one)))
        return Slipped(self.name, self.slip, f", on {listed(lines, 'or')}" * bool(lines))


def slip_in(entry: Gear | Challenge | Condition | Exit | Table) -> str:
    """Such as: rona: Found "meduim", expected a number. A key that has been set since has none."""
    if not entry.extra:
        return ""
    table, reading = _TABLES[type(entry)], Problems()
    for key, found in tomli.loads(entry.extra).items():
        if (field := table.field_for(key)) and not field.is_dispensable and table.is_unset(entry, field):
            table.read_field(field, found, field.key, reading)
    return "".join(reading.errors[:1])


def require_none(*entries: Gear | Challenge | Condition | Exit | Table) -> None:
    for one in entries:
        if slip := slip_in(one):
            raise Slipped(one.to if isinstance(one, Exit) else one.name, slip)


def put_right(entry: E, key: str, value: object) -> E:
    """The value takes the place of any that could not be read."""
    field_for = _TABLES[type(entry)].field_for
    kept = {own: held for own, held in tomli.loads(entry.extra).items() if field_for(own) is not field_for(key)}
    return replace(entry, **{key: value}, extra=tomli_w.dumps(kept))
