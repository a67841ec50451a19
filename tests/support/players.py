"""What the players get of a Table."""

from msgspec.structs import replace

from engine.model.actions import Action
from engine.players.knowledge import knowledge_of
from engine.players.view import view_of
from engine.recap import players_recap, recap


def as_one_command(table, *lines):
    """Plays the lines, and logs them as a single entry."""
    first, *rest = table.do(*lines).entries[-len(lines) :]
    events = tuple(event for entry in (first, *rest) for event in entry.events)
    table.entries[-len(lines) :] = [replace(first, events=events, action=Action("auto"))]
    return table


def known(table):
    return knowledge_of(table.campaign, reversed(table.entries))


def seen(table):
    return view_of(known(table))


def told(table, *, players=False, everything=False, full=False):
    if players:
        return players_recap(known(table), everything=everything, full=full)
    return recap(table.campaign, reversed(table.entries), everything=everything, full=full)
