"""A process that plays its share of a forecast. It reads the job and writes tallies, both pickled."""

import os
import pickle
import signal
import sys
import threading
import time

from engine.forecast.fights import Tally

_REPORT_EVERY = 0.1


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(19)  # typing comes first
    matchup, numbers = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    tally, reported = Tally(), time.monotonic()
    for number in numbers:
        matchup.play(number, tally)
        if number == numbers[-1] or time.monotonic() - reported > _REPORT_EVERY:
            pickle.dump(tally, sys.stdout.buffer)
            sys.stdout.buffer.flush()
            tally, reported = Tally(), time.monotonic()


def _leave_with_parent() -> None:
    """The pipe closes however the parent ends, even if it is killed."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    main()
