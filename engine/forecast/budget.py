"""How long a forecast may run when nobody has asked for a number of fights."""

from typing import NamedTuple


class Budget(NamedTuple):
    """In seconds of a worker's own processor time, so that a busy machine never cuts an ordinary forecast short."""

    longest: float = 120  # a forecast that would take longer than this...
    seconds: float = 20  # ...stops after this

    def is_spent(self, used: float, share_played: float) -> bool:
        return used >= self.seconds and used > self.longest * share_played

    def shared_by(self, workers_to_a_core: float) -> "Budget":
        return Budget(*(limit / max(1, workers_to_a_core) for limit in self))


OUT_OF_TIME = 3  # the exit status of a worker that has spent its budget
