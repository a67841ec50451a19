"""An action as the log keeps it. Each value says what it is, so a new rule needs no reader of its own."""

from typing import Any

import msgspec

from engine.model.actions import Action, Adjustment, Edit
from engine.model.house_rules import TableRow
from engine.model.state import (
    Challenge,
    Condition,
    Creature,
    Encounter,
    Exit,
    Gear,
    Kind,
    Maim,
    Result,
    Row,
    Squad,
    Table,
)
from engine.schema.fields import Data, defaults_of

_STRUCTS: dict[str, type[msgspec.Struct]] = {
    "adjustment": Adjustment,
    "asset": Gear,
    "challenge": Challenge,
    "condition": Condition,
    "creature": Creature,
    "edit": Edit,
    "encounter": Encounter,
    "exit": Exit,
    "kind": Kind,
    "maim": Maim,
    "result": Result,
    "row": TableRow,
    "squad": Squad,
    "table": Table,
    "table row": Row,
}
_TAGS = {struct: tag for tag, struct in _STRUCTS.items()}


def packed(action: Action) -> Action:
    """With arguments that TOML can hold."""
    return msgspec.structs.replace(action, args={name: _packed(value) for name, value in action.args.items()})


def unpacked(action: Action) -> Action | None:
    """None if it was damaged, or written by a later mazectl."""
    try:
        return msgspec.structs.replace(action, args=_fields(action.args))
    except (KeyError, TypeError):
        return None


def _packed(value: object) -> object:
    match value:
        case None:
            return {"is": "nothing"}
        case range():
            return {"is": "range", "start": value.start, "stop": value.stop}
        case tuple():
            return tuple(map(_packed, value))
        case Action():
            return {"is": "action", "verb": value.verb, "args": packed(value).args}
        case Gear():  # its count is the start of its name, as in the campaign file
            details = _packed_struct(value.called(""))
            del details["noun"]
            return {"is": details["is"], "name": value.name} | details
        case msgspec.Struct():
            return _packed_struct(value)
    return value


def _packed_struct(value: msgspec.Struct) -> Data:
    held = ((name, getattr(value, name), usual) for name, usual in defaults_of(type(value)).items())
    return {"is": _TAGS[type(value)]} | {name: _packed(own) for name, own, usual in held if own != usual}


def _unpacked(value: object) -> Any:
    match value:
        case {"is": "nothing"}:
            return None
        case {"is": "range", "start": start, "stop": stop}:
            return range(start, stop)
        case {"is": "action", "verb": verb, "args": dict(args)}:
            return Action(verb, _fields(args))
        case list():
            return tuple(map(_unpacked, value))
        case dict():
            struct, held = _STRUCTS[value["is"]], _fields({name: own for name, own in value.items() if name != "is"})
            return Gear(held.pop("name"), **held) if struct is Gear else struct(**held)
    return value


def _fields(data: Data) -> Data:
    return {name: _unpacked(value) for name, value in data.items()}
