"""A fight as whoever is choosing a move sees it."""

from random import Random

from engine.model.state import Campaign


class Sides:
    is_last = True  # with no harder fight to save anything for

    def __init__(self, campaign: Campaign, chance: Random) -> None:
        self.campaign, self.chance = campaign, chance
        self.muster()

    def muster(self) -> None:
        """The ids of those on their feet, by whom they fight for."""
        self.party: list[int] = []
        self.monsters: list[int] = []
        for one in self.campaign.creatures.values():
            if one.hp and not (one.benched or one.out):
                (self.party if one.ally or one.side == "party" else self.monsters).append(one.id)
