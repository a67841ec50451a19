"""The fields that can be set by hand, on creatures, kinds and encounters alike."""

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.text import brief, fold
from engine.dice.formulas import formula
from engine.model.actions import Adjustment
from engine.model.state import Condition, Exit, Gear, Maim, Result
from engine.schema import values

_BOUNDS = {"level": values.level, "max_hp": values.positive, "max_sp": values.points, "xp": values.points}


def adjusted(field: str, now: int, adjustment: Adjustment) -> int:
    """Refused if that leaves the field's range."""
    return _BOUNDS.get(field, values.shift)(now + adjustment.by)


def adjusted_dice(now: str, adjustment: Adjustment) -> str:
    dice = formula(now)
    dice = replace(dice, bonus=dice.bonus + adjustment.by)
    if dice.span[-1] < 1:
        raise Illegal(f"{now} {adjustment} can never be more than 0.")
    return values.amount(str(dice))


def attribute_of(field: str) -> str:
    return "hero_class" if field == "class" else field


def carried_over(old: tuple[Gear, ...], new: tuple[Gear, ...]) -> tuple[Gear, ...]:
    """A retyped list keeps what cannot be typed in one: each thing's state, notes and unknown keys."""
    unclaimed: dict[str, list[Gear]] = {}
    for gear in reversed(old):
        unclaimed.setdefault(fold(gear.name), []).append(gear)
    merged = []
    for gear in new:
        if namesakes := unclaimed.get(fold(gear.name)):
            same = namesakes.pop()
            gear = replace(gear, state=same.state, notes=same.notes, extra=same.extra)
        merged.append(gear)
    return tuple(merged)


def shown(value: object) -> str:
    match value:
        case None:
            return "auto"
        case bool():
            return "yes" if value else "no"
        case tuple():
            return ", ".join(map(shown, value)) or "none"
        case Gear() | Condition() | Maim():
            return value.name
        case Exit():
            return value.to
        case Result():
            return brief(value.text) or "(no words)"
    return brief(str(value)) or "none"
