"""Reading a campaign for the players, without locking or writing anything."""

from itertools import islice
from pathlib import Path

from engine.common.errors import FileProblem
from engine.files.document import Document, InvalidCampaign
from engine.model.state import Campaign
from engine.reports.history import standing
from engine.reports.players import PlayersView, for_players
from engine.store import disk
from engine.store.log import Log

_SCENES = 20
_REACH = 300  # entries to look through for them


def load_discreetly(path: Path) -> Document:
    """What is wrong with a file may quote the Maze Controller's notes, and the players may be looking."""
    try:
        return disk.load(path)
    except InvalidCampaign:
        raise FileProblem(f"{path}: It is not a valid campaign. mazectl validate says why.") from None


def look(path: Path) -> PlayersView:
    document = load_discreetly(path)
    return view_of(document.campaign, Log(disk.places_of(path), document.stamp))


def view_of(campaign: Campaign, log: Log) -> PlayersView:
    """Its scenes are newest first."""
    return for_players(campaign, islice(standing(log.newest_first(), log.revision), _REACH), _SCENES)
