"""What a draft needs to know of the party: its traits, what it can bear, and what would reward it."""

from itertools import zip_longest
from random import Random
from statistics import fmean

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.text import fold
from engine.dice.formulas import formula
from engine.dice.odds import success_chance
from engine.model.lore import guideline, states_an_effect
from engine.model.state import USUAL, Campaign, Condition, Effect, Gear, Kind
from engine.quests import parts
from engine.rules import belongings, bestiary
from engine.rules.protection import protection
from engine.rules.traits import has_trait
from engine.schema.gear import GEAR

_PRICE_A_LEVEL = 20  # of a keepsake
_LEAST_RONA = 6  # of treasure, which would seldom work at less
_TRICKERY = 1.15  # what tricks add to a toll


class Party:
    def __init__(self, campaign: Campaign) -> None:
        members = [one for one in campaign.party if not (one.dead or one.benched)]
        if not members:
            raise Illegal("A quest is made to suit the party, and no living hero is in play. Add one with hero NAME.")
        # A creature that has joined fights too, but the quest is not cut down to its size.
        self.heroes = [one for one in members if one.is_hero] or members
        self.level = round(fmean(one.level for one in self.heroes))
        self._rules = rules = campaign.rules
        self._least_hp = min(one.max_hp for one in self.heroes)
        self._hp = sum(one.max_hp for one in members)
        self._blows = [self._blow(one.damage, one.level) for one in members]
        self._exposure = fmean(success_chance(protection(rules, one), trait=False) for one in members)

    @property
    def damage_a_round(self) -> int:
        """If every blow lands."""
        return sum(self._blows)

    def holders(self, trait: str) -> list[str]:
        return [one.label for one in self.heroes if has_trait(one, trait)]

    def traits(self, chance: Random) -> list[str]:
        """One of each hero's, then another of each, so that all have their moment."""
        own = [chance.sample(one.traits, len(one.traits)) for one in chance.sample(self.heroes, len(self.heroes))]
        return list({fold(one.name): one.name for row in zip_longest(*own) for one in row if one}.values())

    def toll(self, kind: Kind, level: int) -> float:
        """Roughly the share of the party's HP that one of a kind would take."""
        hp = formula(kind.max_hp or bestiary.usual_hp(self._rules, level)).average
        damage = self._blow(next((one.damage for one in kind.weapons if one.damage != USUAL), "") or kind.damage, level)
        hits = max(1, hp / fmean(self._blows) + 0.5)
        rounds = hits / (len(self._blows) * max(0.05, success_chance(kind.pr, trait=False)))
        return rounds * damage * max(0.05, self._exposure) * (_TRICKERY if kind.spells else 1) / self._hp

    def _blow(self, dice: str, level: int) -> int:
        return max(1, formula(dice or bestiary.usual_damage(self._rules, level)).average)

    def wound(self, share: float) -> str:
        """Dice that take at most this share of the frailest hero's HP, and never all of them."""
        most = min(max(1, int(self._least_hp * share)), self._least_hp - 1)
        if most < 2:
            return "1" * most
        choices = [(min(most // sides, 20), sides) for sides in (12, 10, 8, 6, 4, 3, 2) if sides <= most]
        number, sides = next((one for one in choices if one[0] * one[1] >= 0.8 * most), choices[0])
        return f"{number}d{sides}"

    def gold(self, chance: Random, worth: int = 1) -> Gear:
        return Gear(f"{chance.randint(2, 6) * 5 * worth * self.level} gold")

    def gear(self, written: parts.Gear) -> Gear:
        """Made for this level: its dice, its RONA and, if it is only a keepsake, its price."""
        gear = parts.read(GEAR, {"name": written} if isinstance(written, str) else written)
        if belongings.shelf_for(gear) == "items" and not states_an_effect(gear):
            return replace(gear, price=_PRICE_A_LEVEL * self.level)
        if not gear.per_level:
            lasting = gear.condition and replace(gear.condition, **self._dice(gear.condition))
            gear = replace(gear, **self._dice(gear), condition=lasting)
        return at_rona(gear, max(_LEAST_RONA, guideline(self.level)[1]))

    def found(self, find: parts.Find) -> Gear:
        return self.gear({"name": find.name, **find.gear})

    def _dice(self, effect: Effect | Condition) -> dict[str, str]:
        dice = {"damage": effect.damage, "heal": effect.heal}
        return {key: str(formula(one).times(self.level)) for key, one in dice.items() if one}


def at_rona(gear: Gear, rona: int) -> Gear:
    """With that for any that it imposes."""
    condition = gear.condition
    if condition and condition.rona is not None:
        condition = replace(condition, rona=rona)
    return replace(gear, mazes=None if gear.mazes is None else rona, condition=condition)
