"""A process that plays its share of a forecast. It reads the job and writes tallies, both pickled."""

import os
import pickle
import signal
import sys
import threading
import time

from engine.forecast.budget import OUT_OF_TIME
from engine.forecast.fights import Tally

_REPORT_EVERY = 0.1


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(19)  # typing comes first
    matchup, numbers, budget = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    began = time.process_time()
    if budget:
        # One fight can outlast any budget. The margin lets a forecast that is all but done finish.
        threading.Thread(target=_leave_at, args=(began + budget.longest * 1.1,), daemon=True).start()
    tally, reported = Tally(), time.monotonic()
    for played, number in enumerate(numbers, 1):
        matchup.play(number, tally)
        if played == len(numbers):
            _report(tally)
        elif time.monotonic() - reported > _REPORT_EVERY:
            _report(tally)
            tally, reported = Tally(), time.monotonic()
            if budget and budget.is_spent(time.process_time() - began, played / len(numbers)):
                os._exit(OUT_OF_TIME)


def _report(tally: Tally) -> None:
    pickle.dump(tally, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _leave_with_parent() -> None:
    """The pipe closes however the parent ends, even if it is killed."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _leave_at(processor_time: float) -> None:
    while (left := processor_time - time.process_time()) > 0:
        time.sleep(left)
    os._exit(OUT_OF_TIME)


if __name__ == "__main__":
    main()
