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
    def __init__(self, path: Path, reach: int | None = _REACH) -> None:
        self.path, self._reach = path, reach
        self.view: PlayersView | None = None
        self._seen: tuple[int, ...] = ()
        self._whole = b""  # the last good file, if it has been played

    def refresh(self) -> None:
        """The last good view stays up. What is wrong with a file is not for the players to read."""
        if (seen := disk.fingerprint(self.path)) == self._seen:
            return
        try:
            document = disk.parse(self.path, raw := disk.read_bytes(self.path))
        except InvalidCampaign:
            self._seen = seen
        except MazeError:
            pass  # a read may fail for a moment, as on Windows during a rename, so it is tried again
        else:
            self._seen = seen
            # A file that is cut short may well be valid, and lack only a last `hidden = true`.
            if raw == self._whole or not self._whole.startswith(raw):
                log = Log(disk.places_of(self.path), document.stamp)
                self.view = view_of(document.campaign, log, self._reach)
                self._whole = raw if document.stamp.revision else b""
                self._seen = () if log.unreadable else seen


def look(path: Path) -> PlayersView:
    saved, log = read_with_log(path, discreetly=True)
    return view_of(saved.campaign, log)


def view_of(campaign: Campaign, log: Log, reach: int | None = _REACH) -> PlayersView:
    """Its scenes are newest first."""
    return for_players(campaign, islice(standing(log.newest_first(), log.revision), reach), _SCENES)
