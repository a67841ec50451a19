"""A forecast that refines as it runs. The prompt stays in use meanwhile."""

from engine.forecast import findings
from engine.forecast.fights import matchup
from engine.forecast.workers import Forecast
from engine.model.state import Campaign
from engine.reports.prose import Line, bar
from tui.keys import bindings
from tui.state.page import Page
from tui.state.screen import ScreenState
from tui.text.lines import Drawing, all_wrapped, overflow, window


class LiveForecast(Forecast):
    def __init__(self, campaign: Campaign, encounter: str, seed: int | None) -> None:
        super().__init__(matchup(campaign, encounter, seed))
        self.is_live = True  # until the last of it has been drawn

    def lines(self, width: int) -> list[Line]:
        self.is_live = self.running
        tally = self.tally()
        status: Line = []
        if self.is_live:
            status = [*bar(tally.fights / self.fights, 20, "accent"), (" playing… ", "dim"), (self.outlook(), "warn")]
        elif shortfall := self.shortfall():
            status = [(shortfall, "warn")]
        return all_wrapped(findings.as_lines(tally, status) if tally.fights else [[], status], width)


class ForecastPage(Page):
    keymap = bindings.FORECAST

    def __init__(self, state: ScreenState, encounter: str) -> None:
        self._state, self._top = state, 0
        self._title = f"Forecast: {encounter or 'the table as it stands'}"
        self._forecast = LiveForecast(state.campaign, encounter, state.session.seed)

    @property
    def is_live(self) -> bool:
        return self._forecast.is_live

    def leave(self) -> None:
        self._state.close_page()

    def leave_unless_typing(self) -> bool:
        if idle := not self._state.prompt.text:
            self.leave()
        return idle

    def help_line(self) -> Line:
        return [("The prompt still works. A command closes the forecast.", "dim")]

    def scroll(self, step: int) -> None:
        self._top += step

    def draw(self, width: int, height: int) -> Drawing:
        lines = self._forecast.lines(width)
        self._top = window(self._top, None, len(lines), height)
        return Drawing(lines[self._top :], self._title, overflow(self._top, len(lines), height))

    def close(self) -> None:
        self._forecast.cancel()
