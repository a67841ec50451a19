"""A page that is open on the Maze Controller's screen, and can close itself."""

from tui.state.page import Page
from tui.state.screen import ScreenState


class Overlay(Page):
    state: ScreenState

    def leave(self) -> None:
        self.state.close_page()

    def leave_unless_typing(self) -> bool:
        if idle := not self.state.prompt.text:
            self.leave()
        return idle
