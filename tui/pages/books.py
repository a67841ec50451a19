"""The bestiary and the prepared encounters: lists whose entries can be edited."""

from tui.keys import form_keys
from tui.pages.browser import Browser
from tui.pages.forecast import ForecastPage
from tui.pages.forms import KindForm
from tui.pages.room_form import RoomForm


class BestiaryBrowser(Browser):
    keymap = form_keys.BESTIARY

    def edit(self) -> None:
        self.state.open_page(KindForm(self.state, self.chosen_title))

    def make(self) -> None:
        self.state.open_page(KindForm(self.state))


class EncounterBrowser(Browser):
    keymap = form_keys.ENCOUNTERS

    def edit(self) -> None:
        self.state.open_page(RoomForm(self.state, self.chosen_title))

    def make(self) -> None:
        self.state.open_page(RoomForm(self.state))

    def forecast(self) -> None:
        self.state.open_page(ForecastPage(self.state, self.chosen_title))


BOOKS: dict[str, type[Browser]] = {"monster": BestiaryBrowser, "encounter": EncounterBrowser}
