"""Following a campaign for the players, without locking or writing anything."""

from pathlib import Path

from engine.common.errors import InvalidCampaign, MazeError
from engine.model.state import Campaign
from engine.players.knowledge import knowledge_of
from engine.players.view import PlayersView, view_of
from engine.session.campaigns import read_with_log
from engine.store import disk
from engine.store.log import Log


class Watcher:
    def __init__(self, path: Path) -> None:
        self.path = path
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
                self.view = players_view(document.campaign, log)
                self._whole = raw if document.stamp.revision else b""
                self._seen = () if log.unreadable else seen


def look(path: Path) -> PlayersView:
    saved, log = read_with_log(path, discreetly=True)
    return players_view(saved.campaign, log)


def players_view(campaign: Campaign, log: Log) -> PlayersView:
    return view_of(knowledge_of(campaign, log.newest_first(), log.revision))
