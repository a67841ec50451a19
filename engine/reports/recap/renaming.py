"""A hero who is renamed in the course of an evening is one hero, told of by the last name."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from engine.model import events as ev

_RENAMED = re.compile(r"(.+): name \1 → (.+)")  # a monster's label has a number, so its own does not match


def by_last_names(entries: list[ev.Entry]) -> list[ev.Entry]:
    return list(_newest_first(entries))[::-1]


def _newest_first(entries: list[ev.Entry]) -> Iterator[ev.Entry]:
    names: dict[str, str] = {}
    for entry in reversed(entries):
        for event in reversed(entry.events):
            if isinstance(event, ev.Notice) and (renamed := _RENAMED.fullmatch(event.text)):
                names[renamed[1]] = names.pop(renamed[2], renamed[2])
        yield replace(entry, events=tuple(_with(names, event) for event in entry.events)) if names else entry


def _with(names: dict[str, str], event: ev.Event) -> ev.Event:
    roles = {role: getattr(event, role, None) for role in ("who", "target", "by")}
    heroes = {role: who for role, who in roles.items() if isinstance(who, ev.Who) and who.side == "party"}
    return replace(event, **{role: replace(who, name=names.get(who.name, who.name)) for role, who in heroes.items()})
