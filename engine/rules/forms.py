"""Saving a form: each field is a change to the value that it opened on, so newer play is never overwritten."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.common.errors import Illegal, Refusal
from engine.common.text import fold
from engine.dice.source import FaceNeeded
from engine.model.actions import Edit
from engine.model.events import AssetChanged, Notice
from engine.model.state import Campaign, Creature, Encounter, Kind, Squad
from engine.rules import building, heroes, preparation, sheet
from engine.rules.apply import rule
from engine.rules.fields import attribute_of, shown
from engine.rules.step import Step

T = TypeVar("T")
Book = Literal["creature", "monster", "encounter"]
VERB = "form"


class FieldRefused(Illegal):
    def __init__(self, field: str, cause: object) -> None:
        super().__init__(str(cause))
        self.field = field


class Stale(FieldRefused):
    """The form and the play both changed one value."""


def subject_of(campaign: Campaign, book: Book, subject: int | str) -> Creature | Kind | Encounter:
    if isinstance(subject, str):
        return preparation.entry_named(campaign, book, subject)
    if subject not in campaign.creatures:
        raise Illegal("This creature is no longer there.")
    return campaign.creatures[subject]


def value_of(thing: Creature | Kind | Encounter, field: str) -> Any:
    return getattr(thing, attribute_of(field))


def merged(edit: Edit, now: Any) -> Any:
    """What the field should be, given what it has become since the form opened."""
    if now in (edit.before, edit.after):
        return edit.after
    if isinstance(now, tuple):
        return _merged_list(edit.before, edit.after, now)
    raise Stale(edit.field, f"It has become {shown(now)} since this was typed. Enter again overwrites that.")


@rule(VERB)
def save(step: Step, book: Book, edits: tuple[Edit, ...], subject: int | str = "") -> None:
    """`subject` is a creature's id or an entry's name. With none, the form makes something new."""
    if subject:
        with _blamed_on("name"):
            old = subject_of(step.campaign, book, subject)
        _change(step, book, subject, {edit.field: merged(edit, value_of(old, edit.field)) for edit in edits})
        return
    wanted = {edit.field: edit.after for edit in edits}
    name = wanted.pop("name")
    with _blamed_on("name"):
        subject = _MAKERS[book](step, name, wanted)
    _change(step, book, subject, wanted)
    step.events = [event for event in step.events if not isinstance(event, Notice | AssetChanged)]
    step.tell(Notice(f"New {'hero' if book == 'creature' else book}: {name}"))


def _change(step: Step, book: Book, subject: int | str, wanted: dict[str, Any]) -> None:
    # Traits first, since one can move the maximum HP; the name last, since an entry goes by it.
    for field in sorted(wanted, key=lambda field: (field == "name", field != "traits")):
        with _blamed_on(field):
            if isinstance(subject, int):
                sheet.set_field(step, subject, field, wanted[field])
            else:
                building.amend(step, book, subject, field, wanted[field])


def _make_hero(step: Step, name: str, wanted: dict[str, Any]) -> int:
    heroes.create(step, name, wanted.pop("class", "fighter"), wanted.pop("level", 1), wanted.pop("max_hp", ""))
    return step.made[-1]


def _make_kind(step: Step, name: str, _: dict[str, Any]) -> str:
    preparation.define_kind(step, name)
    return name


def _make_encounter(step: Step, name: str, _: dict[str, Any]) -> str:
    preparation.prepare(step, name)
    return name


_MAKERS: dict[Book, Callable[[Step, str, dict[str, Any]], int | str]] = {
    "creature": _make_hero,
    "monster": _make_kind,
    "encounter": _make_encounter,
}


@contextmanager
def _blamed_on(field: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if isinstance(refusal, FaceNeeded):
            raise
        raise FieldRefused(field, refusal) from None


def _merged_list(before: tuple[T, ...], after: tuple[T, ...], now: tuple[T, ...]) -> tuple[T, ...]:
    """The form's list, less what has gone since and plus what has come."""
    opened_on, current, result = list(before), list(now), []
    for mine in after:
        base, theirs = _take_namesake(mine, opened_on), _take_namesake(mine, current)
        if base is not None and theirs is not None:
            result.append(_merged_entry(base, mine, theirs))
        elif mine != base:
            result.append(mine)
    for deleted in opened_on:
        _take_namesake(deleted, current)
    return (*result, *current)


def _merged_entry(base: T, mine: T, theirs: T) -> T:
    if not isinstance(theirs, Struct):
        return theirs if mine == base else mine
    changed = {key: getattr(mine, key) for key in theirs.__struct_fields__ if getattr(mine, key) != getattr(base, key)}
    return replace(theirs, **changed)


def _take_namesake(entry: T, entries: list[T]) -> T | None:
    places = (at for at, other in enumerate(entries) if _name_of(other) == _name_of(entry))
    at = entries.index(entry) if entry in entries else next(places, None)
    return None if at is None else entries.pop(at)


def _name_of(entry: Any) -> str:
    return fold(entry if isinstance(entry, str) else entry.kind if isinstance(entry, Squad) else entry.name)
