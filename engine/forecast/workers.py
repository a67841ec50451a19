"""A forecast under way on all cores.

The workers are plain subprocesses. A multiprocessing pool would outlive a killed parent, and cannot
start once Textual has replaced sys.stderr.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import engine
from engine.common import limits
from engine.common.errors import MazeError
from engine.common.text import brief, counted
from engine.forecast.budget import OUT_OF_TIME, Budget
from engine.forecast.fights import Matchup, Tally

USUAL_FIGHTS = 5000
BUDGET = Budget()
_SECONDS_TO_SETTLE = 3  # before this, the pace is mostly that of starting up
_FIGHTS_WORTH_A_WORKER = 100
_MOST_WORKERS = 256
_ROOT = str(Path(engine.__file__).parent.parent)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _span(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * length:
            return counted(round(seconds / length), unit)
    return counted(round(seconds), "second")


class Forecast:
    def __init__(self, matchup: Matchup, fights: int | None = None, workers: int | None = None) -> None:
        """A number of `fights` that is asked for is played to the end, with no budget."""
        self._budget = BUDGET if fights is None else None
        fights = USUAL_FIGHTS if fights is None else fights
        for what, count, most in (("fights", fights, limits.FIGHTS), ("workers", workers, _MOST_WORKERS)):
            if count is not None and not 1 <= count <= most:
                raise MazeError(f"--{what} must be from 1 to {most:,}.")
        self.matchup, self.fights = matchup, fights
        self.fault = ""  # what a worker said as it failed
        self._began = time.monotonic()
        self._tally, self._guard = Tally(), threading.Lock()
        self._workers: list[subprocess.Popen[bytes]] = []
        self._threads: list[threading.Thread] = []
        hired = min(workers or min(cores(), -(-fights // _FIGHTS_WORTH_A_WORKER)), fights)
        budget = self._budget and self._budget.shared_by(hired / cores())
        try:
            for first in range(hired):
                self._hire(range(first, fights, hired), budget)
        except OSError as error:
            self.cancel()
            raise MazeError(f"The forecast could not start: {error.strerror}.") from None

    @property
    def running(self) -> bool:
        return any(thread.is_alive() for thread in self._threads)

    @property
    def cut_short(self) -> bool:
        """Whether it ended at its budget with no fault, so that the fights played are a fair sample."""
        endings = {worker.returncode for worker in self._workers}
        return OUT_OF_TIME in endings and endings <= {0, OUT_OF_TIME} and 0 < self.tally().fights < self.fights

    def tally(self) -> Tally:
        """The fights played so far."""
        so_far = Tally()
        with self._guard:
            so_far.add(self._tally)
        return so_far

    def outlook(self) -> str:
        """A warning, for a forecast under way that looks like being a long one."""
        return self.outlook_after(time.monotonic() - self._began, self.tally().fights)

    def outlook_after(self, seconds: float, played: int) -> str:
        whole = seconds * self.fights / (played or len(self._workers) or 1)
        if seconds < _SECONDS_TO_SETTLE or whole <= BUDGET.longest:
            return ""
        pace = (
            f"At this pace, {counted(self.fights, 'fight')} would take {'about' if played else 'over'} {_span(whole)}."
        )
        return f"{pace} The budget is {_span(self._budget.seconds)} of work." if self._budget else pace

    def shortfall(self) -> str:
        """Why a forecast that has ended played fewer fights than it should have."""
        played = self.tally().fights
        if played == self.fights:
            return ""
        if self.cut_short:
            return f"Stopped at its budget of {_span(BUDGET.seconds)}, after {played:,} of {self.fights:,} fights."
        if all(worker.returncode == OUT_OF_TIME for worker in self._workers):
            return f"Stopped after {_span(BUDGET.longest)}, before one fight had ended. Forecast a smaller one."
        cause = f"failed ({brief(self.fault.splitlines()[-1], 200)})" if self.fault else "was stopped"
        return f"A worker {cause} after {played:,} of {self.fights:,} fights."

    def wait(self, seconds: float | None = None) -> None:
        for thread in self._threads:
            if thread.is_alive():
                thread.join(seconds)
                if seconds is not None:
                    return

    def cancel(self) -> None:
        for worker in self._workers:
            worker.kill()
        self.wait()

    def _hire(self, numbers: range, budget: Budget | None) -> None:
        # -P keeps a folder named "engine" in the current directory from standing in for ours.
        worker = subprocess.Popen(
            [sys.executable, "-P", "-m", "engine.forecast.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, [_ROOT, os.environ.get("PYTHONPATH")]))},
        )
        self._workers.append(worker)
        self._threads.append(threading.Thread(target=self._listen, args=(worker, numbers, budget), daemon=True))
        self._threads[-1].start()

    def _listen(self, worker: "subprocess.Popen[bytes]", numbers: range, budget: Budget | None) -> None:
        assert worker.stdin and worker.stdout and worker.stderr
        with suppress(OSError), worker:
            with suppress(OSError, EOFError, pickle.UnpicklingError):
                pickle.dump((self.matchup, numbers, budget), worker.stdin)
                worker.stdin.flush()
                while True:
                    tally = pickle.load(worker.stdout)
                    with self._guard:
                        self._tally.add(tally)
            self.fault = worker.stderr.read().decode(errors="replace").strip() or self.fault
