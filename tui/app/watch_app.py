"""`mazectl watch`: the players' view, following a campaign file."""

from pathlib import Path

from textual.geometry import Region

from engine.session.open_file import local_time
from engine.session.watching import Watcher
from tui.app.canvas import Tiles
from tui.app.frame import Frame
from tui.keys.bindings import WATCH
from tui.keys.keymap import Key
from tui.players import players_screen
from tui.state.settings import Settings
from tui.text.lines import Drawing, centred


class WatchApp(Frame):
    POLL_SECONDS = 0.2

    def __init__(self, path: Path, settings: Settings, *, ascii_only: bool = False) -> None:
        super().__init__(settings, ascii_only=ascii_only)
        self._watcher = Watcher(path)
        self._moment: int | None = None  # the second on the clock, while time alone may change the picture
        self.has_news()

    def key_pressed(self, key: Key, time: float) -> None:
        WATCH.press(self, *key)

    def tiles(self, width: int, height: int) -> Tiles:
        return {Region(0, 0, width, height): self._draw(width, height).lines}

    def has_news(self) -> bool:
        before, now = (self._watcher.view, self._moment), local_time()
        self._watcher.refresh()
        view = self._watcher.view
        self._moment = now.second if view and players_screen.moves(view, now) else None
        return (view, self._moment) != before

    def _draw(self, width: int, height: int) -> Drawing:
        if self._watcher.view is None:
            waiting = centred([(f"Waiting for {self._watcher.path.name}. Q quits.", "dim")], width)
            return Drawing([*[[]] * (height // 2), waiting])
        return players_screen.draw(self._watcher.view, local_time(), width, height, ascii_only=self.look.ascii_only)
