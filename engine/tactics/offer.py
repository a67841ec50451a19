"""One thing that Enter could do."""

from typing import NamedTuple

from engine.model.actions import Action
from engine.model.state import Challenge, Creature, Encounter
from engine.tactics.moves import Move


class Offer(NamedTuple):
    kind: str
    words: str  # what a list calls it
    line: str  # the command that does it
    does: str  # what follows "Enter"
    detail: str = ""
    # In a room:
    odds: tuple[tuple[Creature, float], ...] = ()  # each hero's, for a challenge or a trap
    leads_to: Encounter | None = None
    challenge: Challenge | None = None
    can_wait: bool = False  # so it is listed after all that cannot
    # In a fight:
    action: Action | None = None  # as the line would be read
    move: Move | None = None
    actor: Creature | None = None
    target: Creature | None = None
    others: tuple[Creature, ...] = ()  # whom a spell reaches too
    trait: str = ""

    @property
    def key(self) -> tuple[str, ...]:
        """It stays the same offer, whoever it is turned on."""
        return (self.kind, self.words) if self.move else (self.line,)
