"""Long work, done in the background with workers of its own."""

import threading

from engine.common.errors import MazeError
from engine.forecast.workers import Workers


class Job:
    """It starts at once, so a subclass calls this last. However it ends, its workers end with it."""

    def __init__(self, workers: int, *, after: float = 0) -> None:
        self.workers = Workers(workers)
        self.failure: Exception | None = None
        self._cancelled = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(after,), daemon=True)
        self._thread.start()

    def work(self) -> None:
        raise NotImplementedError

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def stop(self) -> None:
        """Stop it, without waiting to see it stop."""
        self._cancelled.set()
        self.workers.stop()

    def cancel(self) -> None:
        self.stop()
        self.wait()

    def _run(self, after: float) -> None:
        try:
            if self._cancelled.wait(after):
                raise MazeError("It was cancelled")
            self.work()
        except Exception as failure:  # for whoever follows the job to report
            self.failure = failure
        finally:
            self.workers.close()
