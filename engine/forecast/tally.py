"""What many fights add up to."""

from collections import Counter
from dataclasses import dataclass, field, fields


@dataclass
class Tally:
    """Sums only, so tallies add up to the same whoever played which fight."""

    outcomes: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    effort: Counter[str] = field(default_factory=Counter)
    # By hero:
    deaths: Counter[str] = field(default_factory=Counter)
    maims: Counter[str] = field(default_factory=Counter)
    hp_lost: Counter[str] = field(default_factory=Counter)
    # Heroes' deaths, by what dealt them and how:
    killers: Counter[str] = field(default_factory=Counter)
    causes: Counter[str] = field(default_factory=Counter)
    # By room, on the way through a maze:
    reached: Counter[str] = field(default_factory=Counter)
    died_in: Counter[str] = field(default_factory=Counter)
    stopped_in: Counter[str] = field(default_factory=Counter)

    @property
    def fights(self) -> int:
        return self.rounds.total()

    @property
    def actions(self) -> int:
        """A measure of the work done that is the same on any machine."""
        return self.effort["actions"]

    def add(self, other: "Tally") -> None:
        for counter in fields(self):
            getattr(self, counter.name).update(getattr(other, counter.name))
