"""A forecast under way on all cores.

The workers are plain subprocesses. A multiprocessing pool would outlive a killed parent, and cannot
start once Textual has replaced sys.stderr.
"""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import engine
from engine.common import limits
from engine.common.errors import MazeError
from engine.common.text import brief
from engine.forecast.fights import Matchup, Tally

USUAL_FIGHTS = 5000
_FIGHTS_WORTH_A_WORKER = 100
_MOST_WORKERS = 256
_ROOT = str(Path(engine.__file__).parent.parent)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Forecast:
    def __init__(self, matchup: Matchup, fights: int | None = None, workers: int | None = None) -> None:
        fights = USUAL_FIGHTS if fights is None else fights
        for what, count, most in (("fights", fights, limits.FIGHTS), ("workers", workers, _MOST_WORKERS)):
            if count is not None and not 1 <= count <= most:
                raise MazeError(f"--{what} must be from 1 to {most:,}.")
        self.matchup, self.fights = matchup, fights
        self.fault = ""  # what a worker said as it failed
        self._tally, self._guard = Tally(), threading.Lock()
        self._workers: list[subprocess.Popen[bytes]] = []
        self._threads: list[threading.Thread] = []
        hired = min(workers or min(cores(), -(-fights // _FIGHTS_WORTH_A_WORKER)), fights)
        try:
            for first in range(hired):
                self._hire(range(first, fights, hired))
        except OSError as error:
            self.cancel()
            raise MazeError(f"The forecast could not start: {error.strerror}.") from None

    @property
    def running(self) -> bool:
        return any(thread.is_alive() for thread in self._threads)

    def tally(self) -> Tally:
        """The fights played so far."""
        so_far = Tally()
        with self._guard:
            so_far.add(self._tally)
        return so_far

    def shortfall(self) -> str:
        """Why a forecast that has ended played fewer fights than it should have."""
        played = self.tally().fights
        if played == self.fights:
            return ""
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

    def _hire(self, numbers: range) -> None:
        # -P keeps a folder named "engine" in the current directory from standing in for ours.
        worker = subprocess.Popen(
            [sys.executable, "-P", "-m", "engine.forecast.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, [_ROOT, os.environ.get("PYTHONPATH")]))},
        )
        self._workers.append(worker)
        self._threads.append(threading.Thread(target=self._listen, args=(worker, numbers), daemon=True))
        self._threads[-1].start()

    def _listen(self, worker: "subprocess.Popen[bytes]", numbers: range) -> None:
        assert worker.stdin and worker.stdout and worker.stderr
        with suppress(OSError), worker:
            with suppress(OSError, EOFError, pickle.UnpicklingError):
                pickle.dump((self.matchup, numbers), worker.stdin)
                worker.stdin.flush()
                while True:
                    tally = pickle.load(worker.stdout)
                    with self._guard:
                        self._tally.add(tally)
            self.fault = worker.stderr.read().decode(errors="replace").strip() or self.fault
