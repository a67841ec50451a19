"""The players' view inside the Maze Controller's app, for turning the laptop round."""

from tui.keys import bindings
from tui.players import players_screen
from tui.state.overlay import Overlay
from tui.state.screen import ScreenState
from tui.text.lines import Drawing


class PlayersPage(Overlay):
    keymap = bindings.PLAYERS
    fills_screen = True  # so a stray key from across the table does nothing

    def __init__(self, state: ScreenState) -> None:
        self.state = state
        self.resume()

    def resume(self) -> None:
        self._view = self.state.session.players_view()

    @property
    def is_live(self) -> bool:
        return players_screen.moves(self._view, self.state.session.clock())

    def draw(self, width: int, height: int) -> Drawing:
        now, ascii_only = self.state.session.clock(), self.state.ascii_only
        return players_screen.draw(self._view, now, width, height, ascii_only=ascii_only, note="^T back")
