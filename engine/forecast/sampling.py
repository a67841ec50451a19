"""A forecast under way."""

import threading
from dataclasses import replace

from engine.common import limits
from engine.common.errors import MazeError
from engine.common.text import counted
from engine.forecast.budget import Budget
from engine.forecast.fights import Matchup
from engine.forecast.jobs import Job
from engine.forecast.tally import Tally
from engine.forecast.workers import OutOfTime, cores

USUAL_FIGHTS = 5000
FIGHTS_TO_COMPARE = 2000
BUDGET = Budget()
_SECONDS_TO_SETTLE = 3  # before this, the pace is too rough to warn of
_FIGHTS_WORTH_A_WORKER = 100
_MOST_WORKERS = 256


def _duration(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * length:
            return counted(round(seconds / length), unit)
    return counted(round(seconds), "second")


class Forecast(Job):
    def __init__(self, matchup: Matchup, fights: int | None = None, workers: int | None = None) -> None:
        """A number of `fights` that is asked for is played to the end, with no budget."""
        self._budget = BUDGET if fights is None else None
        fights = USUAL_FIGHTS if fights is None else fights
        for what, count, most in (("fights", fights, limits.FIGHTS), ("workers", workers, _MOST_WORKERS)):
            if count is not None and not 1 <= count <= most:
                raise MazeError(f"--{what} must be from 1 to {most:,}.")
        self.matchup, self.fights = matchup, fights
        self._tally, self._lock = Tally(), threading.Lock()
        super().__init__(min(workers or min(cores(), -(-fights // _FIGHTS_WORTH_A_WORKER)), fights))

    def work(self) -> None:
        budget = self._budget and self._budget.shared_by(self.workers.count / cores())
        self.workers.play(self.matchup, range(self.fights), self._add, budget)

    def carelessly(self, workers: int | None = None) -> "Forecast":
        """The same with the simple tactics, to set beside it."""
        fights = self.fights if self.running else self.tally().fights
        return Forecast(replace(self.matchup, style="simple"), max(1, min(fights, FIGHTS_TO_COMPARE)), workers)

    @property
    def cut_short(self) -> bool:
        """Whether it ended at its budget with no fault, so that the fights played are a fair sample."""
        return isinstance(self.failure, OutOfTime) and self.tally().fights > 0

    def tally(self) -> Tally:
        """The fights played so far."""
        so_far = Tally()
        with self._lock:
            so_far.add(self._tally)
        return so_far

    def pace_warning(self) -> str:
        """For a forecast under way that looks like being a long one."""
        seconds, played = self.workers.pace()
        whole = seconds * self.fights / (played or self.workers.count)
        if seconds < _SECONDS_TO_SETTLE or whole <= BUDGET.longest:
            return ""
        takes = f"{'about' if played else 'over'} {_duration(whole)}"
        pace = f"At this pace, {counted(self.fights, 'fight')} would take {takes}."
        return f"{pace} The budget is {_duration(self._budget.seconds)} of work." if self._budget else pace

    def shortfall(self) -> str:
        """Why a forecast that has ended played fewer fights than it should have."""
        played = self.tally().fights
        if played == self.fights:
            return ""
        if self.cut_short:
            return f"Stopped at its budget of {_duration(BUDGET.seconds)}, after {played:,} of {self.fights:,} fights."
        if isinstance(self.failure, OutOfTime):
            return f"Stopped after {_duration(BUDGET.longest)}, before one fight had ended. Forecast a smaller one."
        return f"{str(self.failure).rstrip('.')}, after {played:,} of {self.fights:,} fights."

    def _add(self, tally: Tally) -> None:
        with self._lock:
            self._tally.add(tally)
