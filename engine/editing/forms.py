"""Saving a form: each field is a change to the value that it opened on, so newer play is never overwritten."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.common.errors import Illegal, Refusal
from engine.common.names import exactly
from engine.common.text import fold, nearest
from engine.dice.source import FaceNeeded
from engine.editing import building, own_tables, preparation, sheet
from engine.editing.fields import adjusted, attribute_of, shown
from engine.model.actions import Adjustment, Edit
from engine.model.events import GearChanged, Notice
from engine.model.state import Campaign, Challenge, Creature, Encounter, Exit, Kind, Squad, Table
from engine.rules import heroes, tables
from engine.rules.apply import rule
from engine.rules.encounters import encounter_named
from engine.rules.mazes import Placed
from engine.rules.step import Step

T = TypeVar("T")
Book = Literal["creature", "monster", "encounter", "room", "challenge", "table"]
Subject = Creature | Kind | Encounter | Placed | Table
VERB = "form"


class FieldRefused(Illegal):
    def __init__(self, field: str, cause: object) -> None:
        super().__init__(str(cause))
        self.field = field


class Stale(FieldRefused):
    """The form and the play both changed one value."""


def subject_of(campaign: Campaign, book: Book, subject: int | str, room: str = "") -> Subject:
    if book == "challenge":
        challenge = building.challenge_named(campaign, room, str(subject))
        return Placed(encounter_named(campaign, room), challenge)
    if book == "table":
        return tables.table_named(campaign, str(subject))
    if isinstance(subject, str):
        return preparation.entry_named(campaign, _kept_in(book), subject)
    if subject not in campaign.creatures:
        raise Illegal("This creature is no longer there.")
    return campaign.creatures[subject]


def value_of(thing: Subject, field: str) -> Any:
    if isinstance(thing, Placed):
        return thing.room.name if field == "room" else getattr(thing.challenge, field)
    if isinstance(thing, Table) and field.isdigit():
        return own_tables.rows_by_first_face(thing).get(int(field))
    return getattr(thing, attribute_of(field))


def merged(edit: Edit, now: Any) -> Any:
    """What the field should be, given what it has become since the form opened."""
    if now in (edit.before, edit.after) or isinstance(edit.after, Adjustment):
        return edit.after
    if isinstance(now, tuple):
        return _merged_list(edit.before, edit.after, now)
    raise Stale(edit.field, f"It has become {shown(now)} since this was typed. Enter again overwrites that.")


def retyped(held: Any, as_text: Any, wanted: Any) -> Any:
    """Text cannot say all that a value holds, so it changes only where `wanted` differs from what its text said."""
    if wanted == as_text:
        return held
    if all(isinstance(one, Struct) for one in (held, as_text, wanted)):
        parts = {key: [getattr(one, key) for one in (held, as_text, wanted)] for key in held.__struct_fields__}
        return replace(held, **{key: retyped(*three) for key, three in parts.items()})
    if not all(isinstance(one, tuple) for one in (held, as_text, wanted)):
        return wanted
    if len(held) != len(as_text):
        return _merged_list(as_text, wanted, held)
    sources = _sources(as_text, wanted)
    return tuple(
        mine if at is None else retyped(held[at], as_text[at], mine) for at, mine in zip(sources, wanted, strict=True)
    )


@rule(VERB)
def save(step: Step, book: Book, edits: tuple[Edit, ...], subject: int | str = "", room: str = "") -> None:
    """`subject` is a creature's id or an entry's name, and `room` is a challenge's. With none, it makes a new one."""
    if subject:
        with _blamed_on("name"):
            old = subject_of(step.campaign, book, subject, room)
        _change(step, book, subject, room, {edit.field: merged(edit, value_of(old, edit.field)) for edit in edits})
        return
    wanted = {edit.field: edit.after for edit in edits}
    name, room = wanted.pop("name"), wanted.get("room", "")
    with _blamed_on("name"):
        subject = _MAKERS[book](step, name, wanted)
    _change(step, book, subject, room, wanted)
    step.events = [event for event in step.events if not isinstance(event, Notice | GearChanged)]
    step.tell(Notice(f"New {'hero' if book == 'creature' else book}: {name}" + f", in {room}" * bool(room)))


def _kept_in(book: Book) -> str:
    return "encounter" if book == "room" else book


def _change(step: Step, book: Book, subject: int | str, room: str, wanted: dict[str, Any]) -> None:
    # Traits first, since one can move the maximum HP; the room and the name last, since an entry goes by them.
    for field in sorted(wanted, key=lambda field: (field == "name", field == "room", field != "traits")):
        with _blamed_on(field):
            if isinstance(subject, int):
                sheet.set_field(step, subject, field, wanted[field])
            elif field == "challenges":
                _forget_all_but(step, subject, wanted[field])
            else:
                building.amend(step, _kept_in(book), subject, field, wanted[field], room)
        room = wanted[field] if field == "room" else room


def _forget_all_but(step: Step, room: str, kept: tuple[Challenge, ...]) -> None:
    """A room's form only takes challenges off its list, since each has a form of its own."""
    for challenge in encounter_named(step.campaign, room).challenges:
        if not exactly(challenge.name, kept):
            building.forget_challenge(step, room, challenge.name)


def _make_hero(step: Step, name: str, wanted: dict[str, Any]) -> int:
    if isinstance(level := wanted.pop("level", 1), Adjustment):
        with _blamed_on("level"):
            level = adjusted("level", 1, level)
    heroes.create(step, name, wanted.pop("class", "fighter"), level, wanted.pop("max_hp", ""))
    return step.made[-1]


def _make_kind(step: Step, name: str, _: dict[str, Any]) -> str:
    preparation.define_kind(step, name)
    return name


def _make_encounter(step: Step, name: str, _: dict[str, Any]) -> str:
    preparation.prepare(step, name)
    return name


def _make_room(step: Step, name: str, _: dict[str, Any]) -> str:
    building.make_room(step, name)
    return name


def _make_challenge(step: Step, name: str, wanted: dict[str, Any]) -> str:
    building.make_challenge(step, name, wanted.pop("room"))
    return name


def _make_table(step: Step, name: str, _: dict[str, Any]) -> str:
    own_tables.lay(step, name)
    return name


_MAKERS: dict[Book, Callable[[Step, str, dict[str, Any]], int | str]] = {
    "creature": _make_hero,
    "monster": _make_kind,
    "encounter": _make_encounter,
    "room": _make_room,
    "challenge": _make_challenge,
    "table": _make_table,
}


@contextmanager
def _blamed_on(field: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if isinstance(refusal, FaceNeeded | FieldRefused):
            raise
        raise FieldRefused(field, refusal) from None


def _merged_list(before: tuple[T, ...], after: tuple[T, ...], now: tuple[T, ...]) -> tuple[T, ...]:
    """The form's list, less what has gone since and plus what has come."""
    opened_on, current, result = list(before), list(now), []
    for mine in after:
        base, theirs = _take_namesake(mine, opened_on), _take_namesake(mine, current)
        if base is not None and theirs is not None:
            result.append(retyped(theirs, base, mine))
        elif mine != base:
            result.append(mine)
    for deleted in opened_on:
        _take_namesake(deleted, current)
    return (*result, *current)


def _sources(old: tuple[T, ...], new: tuple[T, ...]) -> list[int | None]:
    """For each new entry, the place of the old one that it continues: the same, a namesake, or one respelled."""
    tests: tuple[Callable[[T, T], object], ...] = (
        lambda one, other: one == other,
        lambda one, other: _name_of(one) == _name_of(other),
        lambda one, other: len(old) == len(new) and nearest(_name_of(one), [_name_of(other)], likeness=0.75),
    )
    sources: list[int | None] = [None] * len(new)
    free = list(range(len(old)))
    for matches in tests:
        for at, entry in enumerate(new):
            if sources[at] is None and (found := next((n for n in free if matches(entry, old[n])), None)) is not None:
                sources[at] = found
                free.remove(found)
    return sources


def _take_namesake(entry: T, entries: list[T]) -> T | None:
    places = (at for at, other in enumerate(entries) if _name_of(other) == _name_of(entry))
    at = entries.index(entry) if entry in entries else next(places, None)
    return None if at is None else entries.pop(at)


def _name_of(entry: Any) -> str:
    if isinstance(entry, Exit):
        return fold(entry.to)
    return fold(entry if isinstance(entry, str) else entry.kind if isinstance(entry, Squad) else entry.name)
