"""The log as the players saw it: no line, no dice, and no trace of a command that showed them nothing."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from engine.history.logged import is_a_trait, verb_of
from engine.model import events as ev
from engine.model.actions import Action
from engine.model.state import Gear
from engine.players.disclosure import disclosed


def known_log(newest_first: Iterable[ev.Entry], ahead: tuple[ev.Event, ...]) -> Iterator[ev.Entry]:
    """A hidden monster's turn leaves no seam: the command that began it also begins the next turn in sight.

    `ahead` is that beginning, for a hidden turn that is still under way.
    """
    later, was_felt = None, False
    for entry in newest_first:
        known = _known_entry(entry)
        if turns := [event for event in entry.events if isinstance(event, ev.TurnBegan)]:
            if later and turns[-1].who.hidden and not (ahead or was_felt):
                ahead, later = _split_at_first_turn(later)
            known, ahead = replace(known, events=known.events + ahead), ()
        if known.events or verb_of(known) == "end":  # with no fight on, it clears the monsters away and tells nothing
            if later:
                yield later
            later, was_felt = known, any(by.hidden for one in entry.events if (by := getattr(one, "by", None)))
    if later:
        yield later


def _known_entry(entry: ev.Entry) -> ev.Entry:
    events, verb = tuple(disclosed(entry.events)), verb_of(entry)
    gear = (event.name for event in events if isinstance(event, ev.GearChanged) and verb == "give")
    traits = tuple(("traits", Gear(name)) for name in gear if is_a_trait(name, entry))
    return ev.Entry(0, entry.time, round=entry.round, events=events, action=Action(verb, {"gifts": traits}))


def _split_at_first_turn(entry: ev.Entry) -> tuple[tuple[ev.Event, ...], ev.Entry | None]:
    end = next((at for at, event in enumerate(entry.events, 1) if isinstance(event, ev.TurnBegan)), 0)
    if not end:
        return (), entry
    opening, rest = entry.events[:end], entry.events[end:]
    rounds = [entry.round, *(event.round for event in opening if isinstance(event, ev.RoundBegan))]
    return opening, replace(entry, events=rest, round=rounds[-1]) if rest else None
