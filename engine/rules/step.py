"""One command's progress from a state to the next."""

from typing import Any

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.dice.formulas import Formula
from engine.dice.source import Dice
from engine.model.events import Event, Thrown
from engine.model.state import Campaign, Creature, Fight


class Step:
    """Holds the newest state and the events so far. A refusal just throws the step away."""

    __slots__ = ("campaign", "dice", "events")

    def __init__(self, campaign: Campaign, dice: Dice) -> None:
        self.campaign = campaign
        self.dice = dice
        self.events: list[Event] = []

    def __getitem__(self, creature_id: int) -> Creature:
        return self.campaign.creatures[creature_id]

    @property
    def fight(self) -> Fight:
        if self.campaign.fight is None:
            raise Illegal("No fight is on. Begin one with start.")
        return self.campaign.fight

    def require_living(self, *creature_ids: int, advice: str = "") -> None:
        for creature in map(self.__getitem__, creature_ids):
            if creature.dead:
                raise Illegal(f"{creature.label} is dead. {advice}".strip())

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def update(self, **fields: Any) -> None:
        self.campaign = replace(self.campaign, **fields)

    def update_fight(self, **fields: Any) -> None:
        self.campaign = replace(self.campaign, fight=replace(self.fight, **fields))

    def change(self, creature_id: int, **fields: Any) -> Creature:
        creatures = self.campaign.creatures.copy()
        creatures[creature_id] = changed = replace(creatures[creature_id], **fields)
        self.campaign = replace(self.campaign, creatures=creatures)
        return changed

    def throw(self, formula: Formula, purpose: str, *, spare_die: bool = False) -> int:
        """Sum plain dice. A spare die is one more of the first sort, with the lowest dropped."""
        typed, total = self.dice.typed_left, formula.bonus
        faces: list[int] = []
        dropped: tuple[int, ...] = ()
        for count, sides in formula.terms:
            spare = spare_die and count > 0 and not dropped
            rolled = self.dice.roll(abs(count) + spare, sides, purpose)
            total += sum(rolled) if count > 0 else -sum(rolled)
            if spare:
                total -= min(rolled)
                dropped = (len(faces) + rolled.index(min(rolled)),)
            faces += rolled
        if faces:
            self.tell(Thrown(purpose, str(formula), tuple(faces), total, dropped, min(typed, len(faces))))
        return total
