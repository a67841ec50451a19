"""Fitting the tables' challenges and traps to the party."""

from engine.common.text import listed
from engine.model.state import Challenge, Gear, Result
from engine.quests import parts
from engine.quests.dealing import Dealer
from engine.quests.monsters import Muster
from engine.quests.parts import Trial
from engine.quests.party import Party

_MEDIUM, _HARD = 6, 9
_SCRAPE, _WOUND, _BAD_WOUND = 0.25, 0.4, 0.7  # at most, of the frailest hero's HP


class Setter:
    def __init__(self, party: Party, muster: Muster, dealer: Dealer) -> None:
        self._party, self._muster, self._dealer = party, muster, dealer

    def challenge(self, trial: Trial, trait: str = "", extra: tuple[Gear, ...] = ()) -> Challenge:
        """One that may be left alone, and rewards a success. It is sometimes Hard, if a hero has the trait."""
        party, chance, trait = self._party, self._dealer.chance, trial.trait or trait
        gear = party.gear(trial.gives) if trial.gives else party.gold(chance)
        windfall = self._dealer.deal(parts.common().windfalls)
        return Challenge(
            name=trial.name,
            rona=_HARD if party.holders(trait) and chance.random() < 0.3 else _MEDIUM,
            trait=trait,
            critical=Result(text=f"{trial.success} {windfall.text}", gives=(gear, *extra, party.found(windfall))),
            success=Result(text=trial.success, gives=(gear, *extra)),
            failure=Result(text=trial.failure),
            fumble=self._fumble(trial),
        )

    def door(self, trial: Trial) -> Challenge:
        """A failure costs nothing, so it can be tried until it opens."""
        return Challenge(
            name=trial.name,
            rona=_MEDIUM,
            trait=trial.trait,
            success=Result(text=trial.success),
            failure=Result(text=trial.failure),
            fumble=self._fumble(trial),
        )

    def trap(self, trial: Trial) -> Challenge:
        return Challenge(
            name=trial.name,
            rona=_MEDIUM,
            trait=trial.trait,
            trap=True,
            success=Result(text=trial.success),
            failure=Result(text=trial.failure, damage=self._party.wound(_WOUND)),
            fumble=Result(text=trial.hurts, damage=self._party.wound(_BAD_WOUND)),
        )

    def notes(self, trial: Trial, trait: str = "") -> str:
        return trial.notes.format(trait=trait, heroes=listed(self._party.holders(trait), "or"))

    def _fumble(self, trial: Trial) -> Result | None:
        if trial.rouses:
            return Result(text=trial.rouses, monsters=(self._muster.prowlers,))
        return Result(text=trial.hurts, damage=self._party.wound(_SCRAPE)) if trial.hurts else None
