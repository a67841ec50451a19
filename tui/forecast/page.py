"""A forecast that refines as it runs, with both tactics side by side. The prompt stays in use meanwhile."""

from engine.forecast.fights import Matchup, matchup
from engine.forecast.journeys import journey
from engine.forecast.sampling import Forecast
from engine.model.state import Campaign
from engine.wording.spans import Line, bar
from tui.forecast.report import Card, report
from tui.keys import bindings
from tui.keys.keymap import Key
from tui.state.overlay import Overlay
from tui.state.screen import ScreenState
from tui.text.lines import Drawing, all_wrapped, overflow, window


class BothTactics:
    def __init__(self, subject: Matchup, *, ascii_only: bool = False) -> None:
        self._main = Forecast(subject)
        self._forecasts = [self._main, self._main.carelessly(1)] if subject.style == "full" else [self._main]
        self._ascii_only = ascii_only
        self._drawn: dict[tuple[int, int, bool], list[Line]] = {}
        self.is_live = True  # until the last of it has been drawn

    def status(self) -> Line:
        if self._main.failure:
            self.cancel()
        if not any(one.running for one in self._forecasts):
            return [(shortfall, "warn")] if (shortfall := self._main.shortfall()) else []
        share = sum(one.workers.played for one in self._forecasts) / sum(one.fights for one in self._forecasts)
        return [*bar(share, 20, "accent"), (" playing… ", "dim"), (self._main.pace_warning(), "warn")]

    def cards(self, width: int, height: int = 0) -> list[Line]:
        """As they were at the last `refresh`, so that a key does not pay for drawing them."""
        self.is_live = any(one.running for one in self._forecasts)
        if (shape := (width, height, self.is_live)) not in self._drawn:
            cards = [Card(one.matchup, one.tally()) for one in self._forecasts]
            self._drawn = {shape: report(cards, width, height, ascii_only=self._ascii_only)}
        return self._drawn[shape]

    def refresh(self) -> None:
        self._drawn = {}

    def lines(self, width: int) -> list[Line]:
        cards = self.cards(width)
        return [*all_wrapped([self.status()], width), *cards]

    def wait(self) -> None:
        self._main.wait()
        self.status()
        self._forecasts[-1].wait()

    def cancel(self) -> None:
        for forecast in self._forecasts:
            forecast.cancel()


class LiveForecast(BothTactics):
    def __init__(self, campaign: Campaign, encounter: str, seed: int | None) -> None:
        super().__init__(matchup(campaign, encounter, seed))


class ForecastPage(Overlay):
    keymap = bindings.FORECAST

    def __init__(self, state: ScreenState, subject: Matchup | str) -> None:
        """An encounter may be given by its name."""
        if isinstance(subject, str):
            subject = matchup(state.campaign, subject, state.session.seed)
        self.state, self._top, self._rows = state, 0, 1
        self._title = f"Forecast: {subject.title}"
        self._comparison = BothTactics(subject, ascii_only=state.ascii_only)

    @classmethod
    def of_maze(cls, state: ScreenState, quest: str) -> "ForecastPage":
        return cls(state, journey(state.campaign, quest, state.session.seed))

    @property
    def is_live(self) -> bool:
        return self._comparison.is_live

    def catch_up(self) -> list[Key]:
        self._comparison.refresh()
        return []

    def help_line(self) -> Line:
        return self._comparison.status() or [("The prompt still works. A command closes the forecast.", "dim")]

    def scroll(self, step: int) -> None:
        self._top += step

    def read_on(self, step: int) -> None:
        self.scroll(step * self._rows)

    def draw(self, width: int, height: int) -> Drawing:
        lines, self._rows = self._comparison.cards(width, height), height - 1
        self._top = window(self._top, None, len(lines), height)
        return Drawing(lines[self._top :], self._title, overflow(self._top, len(lines), height))

    def close(self) -> None:
        self._comparison.cancel()
