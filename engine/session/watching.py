"""Following a campaign for the players, without locking or writing anything."""

from itertools import islice
from pathlib import Path

from engine.common.errors import InvalidCampaign, MazeError
from engine.model.state import Campaign
from engine.reports.history import standing
from engine.reports.players import PlayersView, for_players
from engine.session.campaigns import read_with_log
from engine.store import disk
from engine.store.log import Log

_SCENES = 20
_REACH = 300  # entries to look through for them


class Watcher:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.view: PlayersView | None = None
        self._seen: tuple[int, ...] = ()

    def refresh(self) -> None:
        """The last good view stays up. What is wrong with a file is not for the players to read."""
        if (seen := disk.fingerprint(self.path)) == self._seen:
            return
        try:
            saved, log = read_with_log(self.path, discreetly=True)
        except InvalidCampaign:
            self._seen = seen
        except MazeError:
            pass  # a read may fail for a moment, as on Windows during a rename, so it is tried again
        else:
            self.view = view_of(saved.campaign, log)
            self._seen = () if log.unreadable else seen


def look(path: Path) -> PlayersView:
    saved, log = read_with_log(path, discreetly=True)
    return view_of(saved.campaign, log)


def view_of(campaign: Campaign, log: Log) -> PlayersView:
    """Its scenes are newest first."""
    return for_players(campaign, islice(standing(log.newest_first(), log.revision), _REACH), _SCENES)
