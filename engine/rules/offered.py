"""What a table's row still offers. The command that takes a part of it strikes that part off."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.common.names import exactly
from engine.common.text import fold
from engine.model.state import Campaign, Gear, Result
from engine.rules.step import Step


def gifts(campaign: Campaign) -> list[Gear]:
    return [one for result in campaign.offered for one in result.gives]


def effects_alone(result: Result) -> Result | None:
    """What it does to a creature, if anything."""
    is_any = result.damage or result.heal or result.condition or result.takes or result.mazes is not None
    return replace(result, gives=(), monsters=()) if is_any else None


def keep(step: Step, results: Iterable[Result]) -> None:
    step.update(offered=tuple(one for one in results if one.gives or one.monsters or effects_alone(one)))


def take_gear(step: Step, name: str) -> Gear | None:
    if gear := exactly(name, gifts(step.campaign)):
        _strike(step, "gives", gear)
    return gear


def note_arrival(step: Step, kind: str) -> None:
    squads = (one for result in step.campaign.offered for one in result.monsters if fold(one.kind) == fold(kind))
    if squad := next(squads, None):
        _strike(step, "monsters", squad)


def _strike(step: Step, key: str, part: object) -> None:
    results = list(step.campaign.offered)
    at = next(at for at, one in enumerate(results) if part in getattr(one, key))
    rest = list(getattr(results[at], key))
    rest.remove(part)
    results[at] = replace(results[at], **{key: tuple(rest)})
    keep(step, results)
