"""Whoever is renamed or revealed in the course of an evening is one creature, told of by the last name."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from engine.history.logged import renaming_in
from engine.model import events as ev
from engine.recap.evening import unnumbered

_FORMER_NUMBER = re.compile(r"was (h[0-9]+)")
_Names = dict[tuple[str, str], str]  # the last name, by side and label


def by_last_names(entries: list[ev.Entry]) -> list[ev.Entry]:
    names: _Names = {}
    renamed = [replace(one, events=tuple(_backwards(one, names))[::-1]) for one in reversed(entries)]
    return renamed[::-1]


def _backwards(entry: ev.Entry, names: _Names) -> Iterator[ev.Event]:
    """`names` follows it back in time."""
    for event in reversed(entry.events):
        yield _with(names, event) if names else event
        if relabelling := _relabelling(event):
            was, who = relabelling
            names[who.side, was] = names.pop((who.side, who.name), who.name)
        elif isinstance(event, ev.FightEnded | ev.Entered):  # until then, the same numbers were other monsters'
            for key in [key for key in names if key[0] != "party"]:
                del names[key]
        elif isinstance(event, ev.Status) and event.change == "arrived":
            names.pop((event.who.side, event.who.name), None)


def _relabelling(event: ev.Event) -> tuple[str, ev.Who] | None:
    if isinstance(event, ev.Status) and (former := _FORMER_NUMBER.fullmatch(event.detail)):
        return f"{unnumbered(event.who.name)} {former[1]}", event.who
    return renaming_in(event)


def _with(names: _Names, event: ev.Event) -> ev.Event:
    roles = {role: who for role in ("who", "target", "by") if (who := getattr(event, role, None))}
    return replace(
        event, **{role: replace(who, name=names.get((who.side, who.name), who.name)) for role, who in roles.items()}
    )
