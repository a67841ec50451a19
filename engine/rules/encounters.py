"""Looking up the prepared encounters, and what each holds."""

from typing import TypeVar

from engine.common.errors import Illegal
from engine.common.names import exactly, pick_named
from engine.dice.rona import OUTCOMES
from engine.model.state import Campaign, Encounter, Squad

T = TypeVar("T")


def with_entry(entries: tuple[T, ...], old: T | None, new: T) -> tuple[T, ...]:
    return tuple(new if one is old else one for one in entries) if old in entries else (*entries, new)


def find_encounter(campaign: Campaign, typed: str) -> Encounter:
    advice = "" if campaign.encounters else "None is prepared yet: prepare NAME with MONSTERS."
    return pick_named(typed, campaign.encounters, what="encounter", advice=advice)


def encounter_named(campaign: Campaign, name: str) -> Encounter:
    if encounter := exactly(name, campaign.encounters):
        return encounter
    raise Illegal(f"No encounter called {name} is prepared.")


def squads_in(room: Encounter) -> list[Squad]:
    """Its own, and those that its challenges may bring."""
    results = (getattr(challenge, outcome) for challenge in room.challenges for outcome in OUTCOMES)
    return [*room.monsters, *(squad for result in results if result for squad in result.monsters)]


def roll_call(encounter: Encounter) -> str:
    """Its monsters in a phrase."""
    names = [
        f"{squad.survivor.name} ({squad.survivor.hp} HP)" if squad.survivor else squad.name or squad.kind
        for squad in encounter.monsters
    ]
    return ", ".join(
        f"{f'{squad.count} ' if squad.count != 1 else ''}{name}{' (hidden)' * squad.hidden}{' (ally)' * squad.ally}"
        for squad, name in zip(encounter.monsters, names, strict=True)
    )
