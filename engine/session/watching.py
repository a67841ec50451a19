"""Following a campaign for the players, without locking or writing anything."""

from contextlib import suppress
from itertools import islice
from pathlib import Path

from engine.common.errors import MazeError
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
        if (seen := disk.fingerprint(self.path)) != self._seen:
            self._seen = seen
            with suppress(MazeError):
                self.view = look(self.path)


def look(path: Path) -> PlayersView:
    saved, log = read_with_log(path, discreetly=True)
    return view_of(saved.campaign, log)


def view_of(campaign: Campaign, log: Log) -> PlayersView:
    """Its scenes are newest first."""
    return for_players(campaign, islice(standing(log.newest_first(), log.revision), _REACH), _SCENES)
