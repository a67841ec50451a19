"""Worker processes, which share out batches of fights until they are dismissed.

They are plain subprocesses. A multiprocessing pool would outlive a killed parent, and cannot start
once Textual has replaced sys.stderr.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import engine
from engine.common.errors import MazeError
from engine.common.text import brief
from engine.forecast.budget import OUT_OF_TIME, Budget
from engine.forecast.fights import Matchup
from engine.forecast.tally import Tally

_ROOT = str(Path(engine.__file__).parent.parent)


class OutOfTime(MazeError):
    """The workers have spent their budget, and none has failed."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Crew:
    def __init__(self, size: int) -> None:
        self.size, self.played = size, 0
        self._workers: list[subprocess.Popen[bytes]] = []
        self._dismissed = False

    def play(
        self, matchup: Matchup, numbers: range, hear: Callable[[Tally], None], budget: Budget | None = None
    ) -> None:
        """Returns once all are played. `hear` is given each part of the tally as it comes, one at a time."""
        shares = [share for first in range(self.size) if (share := numbers[first :: self.size])]
        self._hire(len(shares))
        turn = threading.Lock()

        def see_through(worker: "subprocess.Popen[bytes]", share: range) -> None:
            assert worker.stdin and worker.stdout
            left = len(share)
            try:
                pickle.dump((matchup, share, budget), worker.stdin)
                worker.stdin.flush()
                while left:
                    tally = pickle.load(worker.stdout)
                    left -= tally.fights
                    with turn:
                        self.played += tally.fights
                        hear(tally)
            except (OSError, EOFError, pickle.UnpicklingError):
                gone.append(worker)

        gone: list[subprocess.Popen[bytes]] = []
        threads = [
            threading.Thread(target=see_through, args=pair, daemon=True)
            for pair in zip(self._workers, shares, strict=False)
        ]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        if gone:
            raise _why(gone)

    def dismiss(self) -> None:
        """From any thread. A batch under way then fails."""
        self._dismissed = True
        for worker in self._workers:
            worker.kill()

    def close(self) -> None:
        """From the thread that plays."""
        self.dismiss()
        for worker in self._workers:
            with suppress(OSError), worker:
                pass

    def _hire(self, wanted: int) -> None:
        while len(self._workers) < wanted and not self._dismissed:
            try:
                # -P keeps a folder named "engine" in the current directory from standing in for ours.
                worker = subprocess.Popen(
                    [sys.executable, "-P", "-m", "engine.forecast.worker"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, [_ROOT, os.getenv("PYTHONPATH")]))},
                )
            except OSError as error:
                raise MazeError(f"The forecast could not start: {error.strerror}.") from None
            self._workers.append(worker)
        if self._dismissed:
            raise MazeError("It was cancelled.")


def _why(gone: "list[subprocess.Popen[bytes]]") -> MazeError:
    for worker in gone:
        assert worker.stderr
        said = worker.stderr.read().decode(errors="replace").strip()
        if worker.wait() != OUT_OF_TIME:
            return MazeError(
                f"A worker failed ({brief(said.splitlines()[-1], 200)})" if said else "A worker was stopped"
            )
    return OutOfTime("The budget is spent")
