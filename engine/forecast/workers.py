"""The worker processes of one job, which share out its batches of fights."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from subprocess import PIPE
from time import monotonic

from engine.common.children import Child
from engine.common.errors import MazeError
from engine.common.text import brief
from engine.forecast.budget import OUT_OF_TIME, Budget
from engine.forecast.fights import Matchup
from engine.forecast.tally import Tally


class OutOfTime(MazeError):
    """The workers have spent their budget, and none has failed."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    def __init__(self, count: int) -> None:
        self.count, self.played = count, 0
        self._processes: list[Child] = []
        self._is_stopped = False
        self._all_began: tuple[float, int] | None = None  # when, and the fights played by then

    def play(
        self, matchup: Matchup, numbers: range, add: Callable[[Tally], None], budget: Budget | None = None
    ) -> None:
        """Returns once all are played. `add` is given each part of the tally as it comes, one at a time."""
        shares = [share for first in range(self.count) if (share := numbers[first :: self.count])]
        self._start(len(shares))
        lock, began = threading.Lock(), set[Child]()
        ended_early: list[Child] = []

        def follow(worker: Child, share: range) -> None:
            worker.send((matchup, share, budget))
            left = len(share)
            while left and (tally := worker.receive()) is not None:
                left -= tally.fights
                with lock:
                    self.played += tally.fights
                    add(tally)
                    began.add(worker)
                    if len(began) == len(shares):
                        self._all_began = self._all_began or (monotonic(), self.played)
            if left:
                ended_early.append(worker)

        threads = [
            threading.Thread(target=follow, args=pair, daemon=True)
            for pair in zip(self._processes, shares, strict=False)
        ]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        if ended_early:
            raise _failure_of(ended_early)

    def pace(self) -> tuple[float, int]:
        """The seconds and the fights since the last of them began to play. Starting up is no part of it."""
        if self._all_began is None:
            return 0, 0
        then, played = self._all_began
        return monotonic() - then, self.played - played

    def stop(self) -> None:
        """From any thread. A batch under way then fails."""
        self._is_stopped = True
        for worker in self._processes:
            worker.kill()

    def close(self) -> None:
        """From the thread that plays."""
        self.stop()
        for worker in self._processes:
            with suppress(OSError), worker:
                pass

    def _start(self, wanted: int) -> None:
        while len(self._processes) < wanted and not self._is_stopped:
            try:
                self._processes.append(Child("engine.forecast.worker", stderr=PIPE))
            except OSError as error:
                raise MazeError(f"The forecast could not start: {error.strerror}.") from None
        if self._is_stopped:
            raise MazeError("It was cancelled.")


def _failure_of(ended_early: list[Child]) -> MazeError:
    for worker in ended_early:
        assert worker.stderr
        said = worker.stderr.read().decode(errors="replace").strip()
        if worker.wait() != OUT_OF_TIME:
            return MazeError(
                f"A worker failed ({brief(said.splitlines()[-1], 200)})" if said else "A worker was stopped"
            )
    return OutOfTime("The budget is spent")
