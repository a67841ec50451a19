"""Reading the log backwards: what was undone, corrected or rolled back, and where an evening began."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from math import inf

from engine.editing import forms
from engine.model.actions import HAND_EDIT
from engine.model.events import Entry, Fixed, Redone, Undone

EVENING_GAP = timedelta(hours=6)


def marked(newest_first: Iterable[Entry], newest: int | None = None) -> Iterator[tuple[Entry, bool]]:
    """Each entry as corrected, and whether it is undone. The latest word on it comes first, so the tail is enough.

    What a restore went back behind counts as undone, and so do the undos and fixes among it.
    Told the `newest` revision, it errs towards secrecy: each record missing from a damaged log is taken for an undo.
    """
    undone: dict[int, bool] = {}
    missing, corrected_from, back_to = 0, inf, inf
    for entry in newest_first:
        if newest is not None:
            missing, newest = missing + max(0, newest - entry.revision), entry.revision - 1
        if entry.revision > back_to:
            yield entry, True
            continue
        if travels := travels_in(entry):
            undone = {travel.revision: isinstance(travel, Undone) for travel in travels} | undone
        elif missing and entry.revision not in undone:
            undone[entry.revision], missing = True, missing - 1
        is_undone = undone.pop(entry.revision, False)
        if entry.revision < corrected_from:
            yield entry, is_undone
            if entry.back_to is not None and not is_undone:
                undone, back_to = {}, entry.back_to
        if (fix := fix_in(entry)) and not is_undone:
            yield from ((one, False) for one in reversed(entry.story) if one.revision < corrected_from)
            corrected_from = min(corrected_from, fix.revision)


def travels_in(entry: Entry) -> list[Undone | Redone]:
    return [event for event in entry.events if isinstance(event, Undone | Redone)]


def fix_in(entry: Entry) -> Fixed | None:
    return entry.events[0] if entry.events and isinstance(entry.events[0], Fixed) else None


def is_play(entry: Entry) -> bool:
    """As against an undo, a redo or a fix."""
    return not (entry.events and isinstance(entry.events[0], Undone | Redone | Fixed))


def standing(newest_first: Iterable[Entry], newest: int | None = None) -> Iterator[Entry]:
    """What really happened."""
    return (entry for entry, undone in marked(newest_first, newest) if not undone and is_play(entry))


def evenings(newest_first: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Newest evening first, each in the order of play and without what was undone."""
    evening: list[Entry] = []
    later = None
    for entry, undone in marked(newest_first):
        if evening and later and later - entry.time >= EVENING_GAP:
            yield evening[::-1]
            evening = []
        later = entry.time
        if not undone and is_play(entry):
            evening.append(entry)
    if evening:
        yield evening[::-1]


def replay_of(entry: Entry) -> str:
    """The line with the dice that it rolled, to be corrected and run again. A form's or a hand edit's cannot be."""
    if (entry.action and entry.action.verb in (forms.VERB, HAND_EDIT.verb)) or fix_in(entry):
        return ""
    faces = [face for throw in entry.action.dice for face in throw.as_typed] if entry.action else entry.faces
    return " ".join([entry.line, "dice", *map(str, faces)]) if entry.line and faces else entry.line
