"""The players' view inside the Maze Controller's app, for turning the laptop round."""

from tui.desk import Desk
from tui.drawing import players
from tui.drawing.lines import Drawing
from tui.onlooker import view_of
from tui.pages.page import Page


class PlayersPage(Page):
    fills_screen = True

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.resume()

    def resume(self) -> None:
        self._view = view_of(self._desk.campaign, self._desk.session.store.log)

    @property
    def is_live(self) -> bool:
        return players.drama(self._view, self._desk.session.clock()) is not None

    def press(self, key: str, character: str | None) -> bool:
        """A stray key from across the table does nothing."""
        if key in ("escape", "ctrl+t"):
            self._desk.close_page()
        return True

    def draw(self, width: int, height: int) -> Drawing:
        now, ascii_only = self._desk.session.clock(), self._desk.ascii_only
        return players.draw(self._view, now, width, height, ascii_only=ascii_only, note="^T back")
