"""`mazectl watch`: the players' view, following a campaign file."""

from contextlib import suppress
from pathlib import Path

from textual.app import ComposeResult
from textual.geometry import Region

from engine.common.errors import MazeError
from engine.reports.players import PlayersView
from engine.session.session import local_time
from engine.session.watching import look
from engine.store import disk
from tui.app.frame import Frame
from tui.pages import players_screen
from tui.state.settings import Settings
from tui.text.lines import Drawing, centred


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
        self._in_drama = bool(self._view and players_screen.drama(self._view, local_time()))
        return (self._view, self._in_drama) != before

    def _draw(self, width: int, height: int) -> Drawing:
        if self._view is None:
            waiting = centred([(f"Waiting for {self._path.name}. Q quits.", "dim")], width)
            return Drawing([*[[]] * (height // 2), waiting])
        return players_screen.draw(self._view, local_time(), width, height, ascii_only=self.look.ascii_only)
