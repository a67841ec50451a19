"""Reading a campaign for the players, without locking or writing anything."""

from itertools import islice
from pathlib import Path

from engine.model import Campaign
from engine.reports.history import standing
from engine.reports.players import PlayersView, for_players
from engine.store import disk
from engine.store.log import Log

_SCENES = 20
_REACH = 300  # entries to look through for them


def look(path: Path) -> PlayersView:
    document = disk.load(path)
    return view_of(document.campaign, Log(disk.places_of(path), document.stamp))


def view_of(campaign: Campaign, log: Log) -> PlayersView:
    """Its scenes are newest first."""
    return for_players(campaign, islice(standing(log.newest_first()), _REACH), _SCENES)
