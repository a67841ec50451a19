"""Looking up the prepared encounters, and what each holds."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.names import exactly, pick_named
from engine.dice.rona import OUTCOMES
from engine.model.state import Campaign, Encounter, Result, Row, Squad, Table
from engine.rules.finishing import rooms_in_play

T = TypeVar("T")
H = TypeVar("H", Encounter, Table)


def with_entry(entries: tuple[T, ...], old: T | None, new: T) -> tuple[T, ...]:
    return tuple(new if one is old else one for one in entries) if old in entries else (*entries, new)


def find_encounter(campaign: Campaign, typed: str) -> Encounter:
    advice = "" if campaign.encounters else "None is prepared yet: prepare NAME with MONSTERS."
    return pick_named(typed, rooms_in_play(campaign), campaign.encounters, what="encounter", advice=advice)


def encounter_named(campaign: Campaign, name: str) -> Encounter:
    if encounter := exactly(name, campaign.encounters):
        return encounter
    raise Illegal(f"No encounter called {name} is prepared.")


def results_in(holder: Encounter | Table) -> list[Result]:
    if isinstance(holder, Table):
        return list(holder.rows)
    return [result for one in holder.challenges for outcome in OUTCOMES if (result := getattr(one, outcome))]


def with_results(holder: H, changed: Callable[[Result], Result]) -> H:
    """A room with each outcome of its challenges changed, or a table with each row."""
    if isinstance(holder, Table):
        return replace(holder, rows=tuple(Row.of(one.faces, changed(one.result)) for one in holder.rows))
    challenges = (
        replace(one, **{outcome: changed(result) for outcome in OUTCOMES if (result := getattr(one, outcome))})
        for one in holder.challenges
    )
    return replace(holder, challenges=tuple(challenges))


def squads_in(holder: Encounter | Table) -> list[Squad]:
    """Its own, and those that its outcomes may bring."""
    own = holder.monsters if isinstance(holder, Encounter) else ()
    return [*own, *(squad for result in results_in(holder) for squad in result.monsters)]


def with_squads(holder: H, changed: Callable[[Squad], Squad]) -> H:
    holder = with_results(holder, lambda one: replace(one, monsters=tuple(map(changed, one.monsters))))
    return holder if isinstance(holder, Table) else replace(holder, monsters=tuple(map(changed, holder.monsters)))


def roll_call(encounter: Encounter) -> str:
    """Its monsters in a phrase."""
    return ", ".join(map(called, encounter.monsters))


def called(squad: Squad) -> str:
    name = f"{squad.survivor.name} ({squad.survivor.hp} HP)" if squad.survivor else squad.name or squad.kind
    return f"{squad.count} " * (squad.count != 1) + name + " (hidden)" * squad.hidden + " (ally)" * squad.ally
