"""The boss, and squads that suit the theme and the party. Their numbers are a first guess, for a forecast to tune."""

from functools import cached_property
from itertools import product
from math import log
from typing import NamedTuple

from msgspec.structs import replace

from engine.common import limits
from engine.model.lore import guideline
from engine.model.state import Campaign, Gear, Kind, Squad
from engine.quests import parts
from engine.quests.dealing import Dealer
from engine.quests.parts import Foe, Plot, Theme
from engine.quests.party import Party, at_rona
from engine.rules import bestiary
from engine.schema.entries import KIND

FIGHT, GUARDS, SLIGHT = 0.12, 0.06, 0.03  # shares of the party's HP that they should take
_LEVELS_BELOW = 2  # its own, at which a kind may be met
_BENEATH_THEM = 4  # levels under the party's, past which a kind is less and less worth meeting
_NEAR_ENOUGH = 0.7  # to a toll, as `_nearest` measures it
_STRANGER = 2  # a kind that the theme does not name is dealt as if it had been met so many times more
_LARGEST_SQUAD = 8
_A_RABBLE = 4  # more than this of a feeble kind only make a fight long
_BOSS_HITS = 2  # from each hero, to fell it


class Band(NamedTuple):
    squad: Squad
    sign: str  # to read aloud
    ploy: str  # for the Maze Controller; blank once it has been told


class Muster:
    def __init__(self, campaign: Campaign, theme: Theme, party: Party, dealer: Dealer) -> None:
        self.new_kinds: dict[str, Kind] = {}
        self._campaign, self._party, self._dealer = campaign, party, dealer
        self._local = {*theme.visitors, *(foe.name for foe in theme.foes)}
        self._foes = [*theme.foes, *parts.common().visitors]
        self._kinds = {foe.name: self._kind_of(foe) for foe in self._foes}
        self._met: list[str] = []  # in rooms of their own
        self._fits: dict[float, dict[str, Squad]] = {}

    def boss(self, plot: Plot) -> Kind:
        kind, level = parts.read(KIND, plot.boss), self._party.level
        hp = min(_BOSS_HITS * self._party.damage_a_round, limits.NUMBER)
        boss = boss_at(replace(kind, name=self._dealer.name("boss", kind.name)), level, hp)
        self.new_kinds[boss.name] = boss
        return boss

    def fight(self) -> list[Band]:
        is_mixed = len(self._party.heroes) > 2 and self._dealer.chance.random() < 0.35
        if not is_mixed:
            return [self._band(FIGHT)]
        # Two squads together take about twice the sum of what each would take alone.
        first = self._band(FIGHT / 3)
        second = self._band(FIGHT / 5, besides=first.squad.kind)
        return [first, second]

    def guards(self) -> Squad:
        return self._deal(GUARDS)[1]

    @cached_property
    def prowlers(self) -> Squad:
        """Those that a fumble rouses, anywhere in the maze."""
        return self._deal(SLIGHT)[1]

    def _band(self, toll: float, besides: str = "") -> Band:
        foe, squad = self._deal(toll, besides)
        earlier = self._met.count(foe.name)
        self._met.append(foe.name)
        sign = foe.signs[(earlier + self._dealer.earlier_uses(foe)) % len(foe.signs)]
        return Band(squad, sign, "" if earlier else f"The {squad.kind} {foe.ploy}")

    def _deal(self, toll: float, besides: str = "") -> tuple[Foe, Squad]:
        fits = self._fitting(toll)
        foe = self._dealer.deal([one for one in self._foes if one.name in fits and one.name != besides], self._misfit)
        if bestiary.exact_kind(self._campaign, foe.name) is None:
            self.new_kinds[foe.name] = self._kinds[foe.name]
        return foe, fits[foe.name]

    def _misfit(self, foe: Foe) -> float:
        """The theme's own come first, and those written for about this level."""
        outgrown = max(0, self._party.level - self._kinds[foe.name].level - _LEVELS_BELOW)
        return _STRANGER * (foe.name not in self._local) + outgrown // 2

    def _kind_of(self, foe: Foe) -> Kind:
        """The campaign's own of that name, if it has one."""
        known = bestiary.exact_kind(self._campaign, foe.name)
        return known or parts.read(KIND, {"name": foe.name, **(foe.kind or {})})

    def _fitting(self, toll: float) -> dict[str, Squad]:
        """The best squad of each foe that comes near that toll, and of two at the least."""
        if toll not in self._fits:
            best = [(*self._nearest(kind, toll), name) for name, kind in self._kinds.items()]
            best.sort(key=lambda one: one[0])
            self._fits[toll] = {
                name: squad for at, (miss, squad, name) in enumerate(best) if at < 2 or miss < _NEAR_ENOUGH
            }
        return self._fits[toll]

    def _nearest(self, kind: Kind, toll: float) -> tuple[float, Squad]:
        """With how far it is from that toll. Too strong is worse than too weak, and a level 1 troll is no troll."""
        party, arms = self._party, kind.weapons + kind.spells
        is_fixed = kind.max_hp or kind.damage or any(one.damage and not one.per_level for one in arms)
        lowest = max(1, kind.level - _LEVELS_BELOW)
        wanted = [kind.level] if is_fixed else range(lowest, max(party.level, lowest) + 1)
        is_deadly = any(one.poisoned for one in arms)
        counts = range(1, min(_LARGEST_SQUAD, 2 * len(party.heroes) + 1) + 1)
        tolls = {level: party.toll(kind, level) for level in {level_for(kind, one) for one in wanted}}
        options = []
        for level, count in product(tolls, counts):
            over = log(tolls[level] * count * (count + 1) / 2 / toll)  # they are felled one by one
            strain = 0.05 * abs(level - kind.level) + 0.15 * max(0, party.level - level - _BENEATH_THEM)
            strain += 0.1 * max(0, party.level - level) * max(0, count - _A_RABBLE)
            miss = max(3 * over, -over) + strain + 100 * (is_deadly or level > party.level)
            options.append((miss, level, count))
        miss, level, count = min(options)
        return miss, Squad(kind.name, count, level=None if level == kind.level else level)


def level_for(kind: Kind, wanted: int) -> int:
    """As near to that as it can be met. One that imposes a RONA keeps to its row of the guideline."""
    if not any(map(_imposes_a_rona, kind.weapons + kind.spells)):
        return wanted
    lower = kind.level - (kind.level - 1) % 2
    return min(max(wanted, lower), lower + 1)


def boss_at(kind: Kind, level: int, hp: int) -> Kind:
    """Its first trick with a RONA is its best, and all else is usual for the level."""
    usual, best = guideline(level)
    first = next(filter(_imposes_a_rona, kind.spells), None)
    tricks = tuple(at_rona(one, best if one is first else usual) for one in kind.spells)
    weapons = tuple(at_rona(one, usual) for one in kind.weapons)
    return replace(kind, level=level, max_hp=str(hp), weapons=weapons, spells=tricks)


def _imposes_a_rona(gear: Gear) -> bool:
    return gear.mazes is not None or bool(gear.condition and gear.condition.rona is not None)
