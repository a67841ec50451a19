"""A process that plays its share of each batch of fights. It receives batches, and sends tallies."""

import gc
import os
import sys
import threading
import time
from contextlib import suppress
from queue import SimpleQueue

from engine.common.children import end_with_parent, receive_from_parent, send_to_parent
from engine.forecast.budget import OUT_OF_TIME, Budget
from engine.forecast.fights import Matchup
from engine.forecast.tally import Tally

Batch = tuple[Matchup, range, Budget | None]
_REPORT_EVERY = 0.1
_NICENESS = 2


def main() -> None:
    _let_typing_come_first()
    gc.freeze()
    gc.set_threshold(50_000)  # fights leave next to no cycles to collect
    batch: Batch = receive_from_parent()
    batches: SimpleQueue[Batch] = SimpleQueue()
    end_with_parent(batches.put)
    while True:
        _play(*batch)
        batch = batches.get()


def _let_typing_come_first() -> None:
    """A little behind the screen. The lowest priority would starve beside any busy program."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    if hasattr(os, "nice"):
        os.nice(_NICENESS)


def _play(matchup: Matchup, numbers: range, budget: Budget | None) -> None:
    began = time.process_time()
    if budget:
        # One fight can outlast any budget. The margin lets a forecast that is all but done finish.
        threading.Thread(target=_stop_at, args=(began + budget.longest * 1.1,), daemon=True).start()
    tally, reported = Tally(), time.monotonic()
    send_to_parent(tally)  # an empty one, to say that it has begun
    for played, number in enumerate(numbers, 1):
        matchup.play(number, tally)
        if played == len(numbers):
            send_to_parent(tally)
        elif time.monotonic() - reported > _REPORT_EVERY:
            send_to_parent(tally)
            tally, reported = Tally(), time.monotonic()
            if budget and budget.is_spent(time.process_time() - began, played / len(numbers)):
                os._exit(OUT_OF_TIME)


def _stop_at(processor_time: float) -> None:
    while (left := processor_time - time.process_time()) > 0:
        time.sleep(left)
    os._exit(OUT_OF_TIME)
