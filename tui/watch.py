"""`mazectl watch`: the players' view, following a campaign file."""

from contextlib import suppress
from pathlib import Path

from textual.app import ComposeResult
from textual.geometry import Region

from engine.common.errors import MazeError
from engine.reports.players import PlayersView
from engine.session.session import local_time
from engine.store import disk
from tui.drawing import players
from tui.drawing.lines import Drawing, centred
from tui.frame import Frame
from tui.onlooker import look
from tui.settings import Settings


class WatchApp(Frame):
    POLL_SECONDS = 0.2

    def __init__(self, path: Path, settings: Settings, *, ascii_only: bool = False) -> None:
        super().__init__(settings, ascii_only=ascii_only)
        self._path = path
        self._seen: tuple[int, ...] = ()
        self._view: PlayersView | None = None
        self._in_drama = False
        self.has_news()

    def compose(self) -> ComposeResult:
        return self.make_panes({"whole": self._draw})

    def key_pressed(self, key: str, character: str | None) -> None:
        if key in ("ctrl+q", "ctrl+c", "q"):
            self.exit()

    def arrange(self) -> None:
        self.panes["whole"].place(Region(0, 0, *self.size))

    def has_news(self) -> bool:
        before = self._view, self._in_drama
        if (seen := disk.fingerprint(self._path)) != self._seen:
            self._seen = seen
            # The last good view stays up. What is wrong with a file is not for the players to read.
            with suppress(MazeError):
                self._view = look(self._path)
        self._in_drama = bool(self._view and players.drama(self._view, local_time()))
        return (self._view, self._in_drama) != before

    def _draw(self, width: int, height: int) -> Drawing:
        if self._view is None:
            waiting = centred([(f"Waiting for {self._path.name}. Q quits.", "dim")], width)
            return Drawing([*[[]] * (height // 2), waiting])
        return players.draw(self._view, local_time(), width, height, ascii_only=self.look.ascii_only)
