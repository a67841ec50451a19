"""A condition put on twice. House rule: it is one condition, and never the weaker for it."""

from math import inf

from msgspec.structs import replace

from engine.dice.formulas import formula
from engine.model.state import Condition, Fight
from engine.rules.order import lineup


def combined(fight: Fight | None, bearer: int, old: Condition, new: Condition) -> Condition:
    """Wherever the two are equal, or cannot be compared, the old one stands."""
    harder = max(old, new, key=lambda one: -inf if one.rona is None else one.rona)
    longer = max(old, new, key=lambda one: _end_of(fight, bearer, one))
    return replace(
        old,
        rona=harder.rona,
        resisted_by=harder.resisted_by,
        turns=longer.turns,
        clock=longer.clock,
        until=longer.until,
        running=longer.running,
        pr=max(old.pr, new.pr, key=abs),
        damage=max(old.damage, new.damage, key=_size),
        heal=max(old.heal, new.heal, key=_size),
        trait=old.trait or new.trait,
        skips=old.skips or new.skips,
        until_hurt=old.until_hurt and new.until_hurt,
        secret=old.secret or new.secret,
    )


def _size(dice: str) -> float:
    return sum(term.average for term in formula(dice).terms) + formula(dice).bonus if dice else -inf


def _end_of(fight: Fight | None, bearer: int, condition: Condition) -> tuple[float, ...]:
    """The turns that are yet to begin, then how long it is until the first of them, then its edge."""
    clock = bearer if condition.clock is None else condition.clock
    seated = lineup(fight) if fight else []
    wait = (clock in fight.done or clock in fight.begun, seated.index(clock)) if fight and clock in seated else (0, 0)
    return (condition.turns - condition.running if condition.turns else inf, *wait, condition.until == "end")
