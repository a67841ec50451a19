"""Reading the log backwards: what was undone, where an evening began, and what matches a search."""

from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta
from itertools import count, islice

from engine.common.text import fold, without_case
from engine.model.events import Entry, Redone, Undone
from engine.reports import narration
from engine.reports.prose import Item, plain
from engine.rules import forms

EVENING_GAP = timedelta(hours=6)
MOST_FOUND = 200
_READ_IN_FULL = 2_000
_MOST_PARSED = 10_000


def marked(newest_first: Iterable[Entry], newest: int | None = None) -> Iterator[tuple[Entry, bool]]:
    """Each entry and whether it is undone. The latest word on it comes first, so the tail is enough.

    Told the `newest` revision, it errs towards secrecy: each record missing from a damaged log is taken for an undo.
    """
    undone: dict[int, bool] = {}
    missing = 0
    for entry in newest_first:
        if newest is not None:
            missing, newest = missing + max(0, newest - entry.revision), entry.revision - 1
        if travel := travel_in(entry):
            undone.setdefault(travel.revision, isinstance(travel, Undone))
        elif missing and entry.revision not in undone:
            undone[entry.revision], missing = True, missing - 1
        yield entry, undone.pop(entry.revision, False)


def travel_in(entry: Entry) -> Undone | Redone | None:
    return entry.events[0] if entry.events and isinstance(entry.events[0], Undone | Redone) else None


def standing(newest_first: Iterable[Entry], newest: int | None = None) -> Iterator[Entry]:
    """What really happened."""
    return (entry for entry, undone in marked(newest_first, newest) if not undone and not travel_in(entry))


def evenings(newest_first: Iterable[Entry], newest: int | None = None) -> Iterator[list[Entry]]:
    """Newest evening first, each in the order of play and without what was undone."""
    evening: list[Entry] = []
    later = None
    for entry, undone in marked(newest_first, newest):
        if evening and later and later - entry.time >= EVENING_GAP:
            yield evening[::-1]
            evening = []
        later = entry.time
        if not undone and not travel_in(entry):
            evening.append(entry)
    if evening:
        yield evening[::-1]


def search(newest_first: Callable[[Callable[[bytes], bool]], Iterable[Entry]], text: str) -> list[Item]:
    """The latest entries that hold every word. Parsing is slow, so older records are first sifted as raw text."""
    words = fold(text).split()
    stored = [word.replace("\\", "\\\\").replace('"', '\\"') for word in words]
    places = count()

    def might_match(record: bytes) -> bool:
        if next(places) < _READ_IN_FULL:
            return True
        folded = without_case(record.decode(errors="replace"))
        return all(word in folded for word in stored) or 'event = "undo"' in folded or 'event = "redo"' in folded

    found = []
    for entry, undone in islice(marked(newest_first(might_match)), _MOST_PARSED):
        told = narration.lines(entry.events)
        if told and all(word in without_case(" ".join([entry.line, *map(plain, told)])) for word in words):
            title = f"{entry.time:%Y-%m-%d %H:%M}{' undone' if undone else ''}"
            found.append(Item(title, narration.headline(entry.events), told, replay_of(entry)))
            if len(found) == MOST_FOUND:
                break
    return found


def replay_of(entry: Entry) -> str:
    """The line with the dice that it rolled, to be corrected and run again. A form's cannot be."""
    if entry.action and entry.action.verb == forms.VERB:
        return ""
    faces = [face for throw in entry.action.dice for face in throw.as_typed] if entry.action else entry.faces
    return " ".join([entry.line, "dice", *map(str, faces)]) if entry.line and faces else entry.line
