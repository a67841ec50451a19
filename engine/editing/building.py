"""Preparing a maze: its rooms, their exits and their challenges. No change leaves a name dangling."""

from collections.abc import Callable
from typing import Any

import tomli
from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.names import exactly
from engine.common.text import fold
from engine.editing import own_tables, preparation
from engine.editing.fields import adjusted, shown
from engine.model.actions import Adjustment
from engine.model.events import Notice
from engine.model.state import Campaign, Challenge, Encounter, Exit
from engine.rules import roster
from engine.rules.apply import rule
from engine.rules.encounters import encounter_named, with_entry
from engine.rules.mazes import here, memory_of, plan_of
from engine.rules.step import Step
from engine.schema import slips
from engine.schema.fields import plain_key


@rule("room")
def make_room(step: Step, name: str, **fields: Any) -> None:
    if taken := exactly(name, step.campaign.encounters):
        raise Illegal(f"{taken.name} is prepared already. Change it with amend room NAME FIELD VALUE.")
    preparation.store_encounter(step, None, Encounter(name, **fields))


@rule("challenge")
def make_challenge(step: Step, name: str, room: str = "", **fields: Any) -> None:
    place = encounter_named(step.campaign, room) if room else usual_room(step.campaign)
    step.settle(room=place.name)
    _require_free(place, name)
    _require_readable(place, "challenges")
    challenge = Challenge(name, **fields)
    _change(step, place, challenges=(*place.challenges, challenge))
    step.tell(Notice(f"{place.name} has the {'trap' if challenge.trap else 'challenge'} {name}, RONA {challenge.rona}"))


def usual_room(campaign: Campaign) -> Encounter:
    """For a challenge that names none: the newest room while the party is in none, else the party's."""
    if not campaign.encounters:
        raise Illegal("A challenge needs a room. Make one with room NAME.")
    return here(campaign) or campaign.encounters[-1]


@rule("link")
def link(step: Step, room: str, to: str, **details: Any) -> None:
    """It takes the place of any exit between the two."""
    near, far = (encounter_named(step.campaign, name) for name in (room, to))
    _require_readable(near, "exits")
    new = Exit(far.name, **details)
    _require_sound(step.campaign, near, new)
    _cut(step, near.name, far.name)
    near = encounter_named(step.campaign, room)
    _change(step, near, exits=(*near.exits, new))
    step.tell(Notice(f"{near.name} leads to {with_its_terms(far.name, new)}"))


def with_its_terms(room: str, one: Exit) -> str:
    terms = [f"needs {one.needs}"] * bool(one.needs) + ["secret"] * one.secret + ["one way"] * one.one_way
    return room + f" ({', '.join(terms)})" * bool(terms)


@rule("unlink")
def unlink(step: Step, room: str, to: str) -> None:
    before = step.campaign.encounters
    _cut(step, room, to)
    if step.campaign.encounters == before:
        raise Illegal(f"No exit joins {room} and {to}.")
    step.tell(Notice(f"{room} no longer leads to {to}"))


def challenge_named(campaign: Campaign, room: str, name: str) -> Challenge:
    if challenge := exactly(name, encounter_named(campaign, room).challenges):
        return challenge
    raise Illegal(f"{room} has no challenge called {name}.")


@rule("amend")
def amend(step: Step, book: str, name: str, field: str, value: Any, room: str = "") -> None:
    if book == "challenge":
        _amend_challenge(step, room, name, field, value)
        return
    if book == "table":
        own_tables.amend(step, name, field, value)
        return
    if field == "exits":
        _set_exits(step, name, value)
        return
    preparation.amend(step, book, name, field, value)
    if book == "encounter" and field == "name":
        _repoint(step, name, value)


def forget_ways_to(step: Step, name: str) -> None:
    """Before a room is forgotten."""
    room = encounter_named(step.campaign, name)
    for challenge in room.challenges:
        _repoint_needs(step, name, challenge.name, "")
    _repoint(step, name, "")


@rule("forget")
def forget(step: Step, book: str, name: str = "", hero: int = 0, room: str = "") -> None:
    if book == "hero":
        roster.forget(step, hero)
    elif book == "table":
        own_tables.forget(step, name)
    elif book == "challenge":
        forget_challenge(step, room, name)
    else:
        if book == "encounter":
            forget_ways_to(step, name)
        preparation.forget(step, book, name)


def forget_challenge(step: Step, room: str, name: str) -> None:
    challenge = challenge_named(step.campaign, room, name)
    _repoint_needs(step, room, name, "")
    place = encounter_named(step.campaign, room)
    _change(step, place, challenges=tuple(one for one in place.challenges if one is not challenge))
    step.tell(Notice(f"The challenge {challenge.name} is forgotten, and any way that needed it is open"))


def _require_sound(campaign: Campaign, near: Encounter, one: Exit) -> None:
    if encounter_named(campaign, one.to) is near:
        raise Illegal(f"{near.name} cannot lead to itself.")
    if one.needs and plan_of(campaign).challenge_for(near, one) is None:
        raise Illegal(f"No challenge is called {one.needs}.", instead=f"challenge {one.needs} in {near.name}")


def _set_exits(step: Step, name: str, typed: tuple[Exit, ...]) -> None:
    """Those that are written in this room. One that was there is not judged again, even if it leads nowhere."""
    room = encounter_named(step.campaign, name)
    _require_readable(room, "exits")
    unknown_keys = {fold(one.to): one.extra for one in room.exits}
    exits = tuple(
        one if one.extra or one in room.exits else replace(one, extra=unknown_keys.get(fold(one.to), ""))
        for one in typed
    )
    new = {fold(one.to): one for one in exits if one not in room.exits}
    for far, one in new.items():
        _require_sound(step.campaign, room, one)
        if sum(fold(other.to) == far for other in exits) > 1:
            raise Illegal(f"{one.to} is there twice. One exit joins two rooms.")

    def unless_replaced(written_in: Encounter, back: Exit) -> Exit | None:
        """As with link, but two that are each one way can both stand."""
        forth = new.get(fold(written_in.name)) if fold(back.to) == fold(room.name) else None
        return None if forth and not (forth.one_way and back.one_way) else back

    _change(step, room, exits=exits)
    _change_exits(step, unless_replaced)
    step.tell(Notice(f"{room.name}: exits {', '.join(with_its_terms(one.to, one) for one in exits) or 'none'}"))


def _move_challenge(step: Step, room: str, challenge: Challenge, to: str) -> None:
    """What play remembers of it goes with it, so that a way which it opened stays open."""
    source, there = (encounter_named(step.campaign, name) for name in (room, to))
    if there is not source:
        _require_free(there, challenge.name)
        _require_readable(there, "challenges")
        _change(step, source, challenges=tuple(one for one in source.challenges if one is not challenge))
        _change(step, there, challenges=(*there.challenges, challenge))
        for key in ("tried", "passed"):
            left, joined = (memory_of(step.campaign, one) for one in (source, there))
            if (rest := _renamed(getattr(left, key), challenge.name, "")) != getattr(left, key):
                memories = with_entry(step.campaign.memories, left, replace(left, **{key: rest}))
                gained = replace(joined, **{key: (*getattr(joined, key), challenge.name)})
                step.update(memories=with_entry(memories, joined, gained))
    step.tell(Notice(f"{challenge.name}: room {source.name} → {there.name}"))


def _amend_challenge(step: Step, room: str, name: str, field: str, value: Any) -> None:
    old = challenge_named(step.campaign, room, name)
    if field == "room":
        _move_challenge(step, room, old, value)
        return
    if isinstance(value, Adjustment):
        value = adjusted(field, old.rona, value)
    if field == "name":
        if fold(value) != fold(name):
            _require_free(encounter_named(step.campaign, room), value)
        _repoint_needs(step, room, name, value)
    place = encounter_named(step.campaign, room)
    _change(step, place, challenges=with_entry(place.challenges, old, slips.put_right(old, field, value)))
    was, now = ("none" if one is None else shown(one) for one in (getattr(old, field), value))
    step.tell(Notice(f"{old.name}: {field} {was} → {now}"))


def _require_free(room: Encounter, name: str) -> None:
    if exactly(name, room.challenges):
        raise Illegal(f"{room.name} has {name} already. Change it with amend challenge NAME FIELD VALUE.")


def _require_readable(room: Encounter, key: str) -> None:
    """Adding to a key that the file has, and that holds no list, would push its value aside."""
    if any(plain_key(own) == key and not isinstance(held, list) for own, held in tomli.loads(room.extra).items()):
        raise Illegal(
            f"The {key} of {room.name} in the file cannot be read. Put them right first: mazectl validate says how."
        )


def _change(step: Step, room: Encounter, **fields: Any) -> None:
    step.update(encounters=tuple(replace(one, **fields) if one is room else one for one in step.campaign.encounters))


def _change_exits(step: Step, changed: Callable[[Encounter, Exit], Exit | None]) -> None:
    exits = (
        (room, tuple(filter(None, (changed(room, one) for one in room.exits)))) for room in step.campaign.encounters
    )
    step.update(encounters=tuple(room if new == room.exits else replace(room, exits=new) for room, new in exits))


def _cut(step: Step, near: str, far: str) -> None:
    ends = {fold(near), fold(far)}
    _change_exits(step, lambda room, one: None if {fold(room.name), fold(one.to)} == ends else one)


def _renamed(names: tuple[str, ...], old: str, new: str) -> tuple[str, ...]:
    return tuple(filter(None, (new if fold(one) == fold(old) else one for one in names)))


def _repoint(step: Step, old: str, new: str) -> None:
    """Whatever names a room now names the new one or, with none, goes."""
    _change_exits(step, lambda _, one: one if fold(one.to) != fold(old) else replace(one, to=new) if new else None)
    memories = (
        replace(one, name=new if fold(one.name) == fold(old) else one.name, walked=_renamed(one.walked, old, new))
        for one in step.campaign.memories
    )
    step.update(memories=tuple(one for one in memories if one.name))
    if fold(step.campaign.came_from) == fold(old):
        step.update(came_from=new)
    if fold(step.campaign.room) == fold(old):
        step.update(room=new, last_read=step.campaign.last_read * bool(new))


def _repoint_needs(step: Step, room: str, old: str, new: str) -> None:
    plan = plan_of(step.campaign)

    def changed(written_in: Encounter, one: Exit) -> Exit:
        placed = plan.challenge_for(written_in, one) if fold(one.needs) == fold(old) else None
        return replace(one, needs=new) if placed and fold(placed.room.name) == fold(room) else one

    _change_exits(step, changed)
    memories = (
        replace(one, tried=_renamed(one.tried, old, new), passed=_renamed(one.passed, old, new))
        if fold(one.name) == fold(room)
        else one
        for one in step.campaign.memories
    )
    step.update(memories=tuple(memories))
