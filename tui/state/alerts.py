"""The moments that should be seen from across the table."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.common.text import listed
from engine.model.events import Died, Event, Maimed, Roll, Status, TableRoll

_COLOURS = {
    "SLAUGHTER": "bad",
    "DEAD": "bad",
    "DOWN": "bad",
    "MAIMED": "monster",
    "CRITICAL": "accent",
}  # gravest first


class Alert(NamedTuple):
    word: str
    colour: str  # a role
    story: str  # all that happened, the gravest first


def befalls_a_hero(events: Iterable[Event]) -> bool:
    """Whether one has died, gone down or met the Maiming table."""
    for event in events:
        match event:
            case Died() | Status(change="down") | TableRoll(table="maiming") if event.who.side == "party":
                return True
    return False


def alert_in(events: Iterable[Event]) -> Alert | None:
    subjects: dict[str, list[str]] = {word: [] for word in _COLOURS}
    for event in events:
        match event:
            case Died():
                subjects["SLAUGHTER" if event.cause == "slaughter" else "DEAD"].append(event.who.name)
            case Status(change="down"):
                subjects["DOWN"].append(event.who.name)
            case Maimed():
                subjects["MAIMED"].append(f"{event.who.name}, {event.name}")
            case Roll(outcome="critical" | "double_critical"):
                subjects["CRITICAL"].append(event.who.name)
    if not (words := [word for word, names in subjects.items() if names]):
        return None
    story = "  ·  ".join(f"{word}: {listed(dict.fromkeys(subjects[word]), most=3)}" for word in words)
    return Alert(words[0], _COLOURS[words[0]], story)
