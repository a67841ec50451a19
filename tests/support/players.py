"""What the players get of a Table."""

from engine.players.knowledge import knowledge_of
from engine.players.view import view_of
from engine.recap import players_recap, recap


def known(table):
    return knowledge_of(table.campaign, reversed(table.entries))


def seen(table):
    return view_of(known(table))


def told(table, *, players=False, everything=False, full=False):
    if players:
        return players_recap(known(table), everything=everything, full=full)
    return recap(table.campaign, reversed(table.entries), everything=everything, full=full)
