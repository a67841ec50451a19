"""The boss, and squads that suit the theme and the party. Their numbers are a first guess, for a forecast to tune."""

from math import log
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.lore import guideline
from engine.model.state import Asset, Campaign, Kind, Squad
from engine.quests import tables
from engine.quests.dealing import Dealer
from engine.quests.party import Party
from engine.quests.tables import Foe, Plot, Theme
from engine.rules import bestiary
from engine.schema.tables import KIND

FIGHT, GUARDS, SLIGHT = 0.14, 0.06, 0.03  # shares of the party's HP that they should take
_LEVELS_BELOW = 4
_BOSS_HITS = 2  # from each hero, to fell it


class Band(NamedTuple):
    squad: Squad
    sign: str  # to read aloud
    ploy: str  # for the Maze Controller; blank once it has been told


class Muster:
    def __init__(self, campaign: Campaign, theme: Theme, party: Party, dealer: Dealer) -> None:
        self.new_kinds: dict[str, Kind] = {}
        self._campaign, self._party, self._dealer = campaign, party, dealer
        self._foes = [*theme.foes, *(one for one in tables.common().visitors if one.name in theme.visitors)]
        self._kinds = {foe.name: self._kind_of(foe) for foe in self._foes}
        self._fits: dict[float, dict[str, Squad]] = {}

    def boss(self, plot: Plot) -> Kind:
        kind, level = tables.read(KIND, plot.boss), self._party.level
        boss = replace(
            kind,
            name=self._dealer.boss_name(kind.name),
            level=level,
            max_hp=str(_BOSS_HITS * self._party.damage_a_round),
            spells=tuple(_at_level(trick, level) for trick in kind.spells),
        )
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

    def squad(self, toll: float) -> Squad:
        """For where no text tells of them."""
        return self._enlisted(self._dealer.chance.choice(list(self._fitting(toll).values())))

    def _band(self, toll: float, besides: str = "") -> Band:
        fits = self._fitting(toll)
        foe = self._dealer.deal([one for one in self._foes if one.name in fits and fits[one.name].kind != besides])
        earlier = self._dealer.uses(foe) - 1
        squad = self._enlisted(fits[foe.name])
        return Band(squad, foe.signs[earlier % len(foe.signs)], "" if earlier else f"The {squad.kind} {foe.ploy}")

    def _kind_of(self, foe: Foe) -> Kind:
        """The campaign's own of that name, if it has one."""
        known = bestiary.exact_kind(self._campaign, foe.name)
        return known or tables.read(KIND, {"name": foe.name, **(foe.kind or {})})

    def _enlisted(self, squad: Squad) -> Squad:
        if bestiary.exact_kind(self._campaign, squad.kind) is None:
            self.new_kinds[squad.kind] = self._kinds[squad.kind]
        return squad

    def _fitting(self, toll: float) -> dict[str, Squad]:
        """The best squad of each foe that comes near that toll, and of two at the least."""
        if toll not in self._fits:
            best = [(*self._nearest(kind, toll), name) for name, kind in self._kinds.items()]
            best.sort(key=lambda one: one[0])
            self._fits[toll] = {name: squad for at, (miss, squad, name) in enumerate(best) if at < 2 or miss < 0.7}
        return self._fits[toll]

    def _nearest(self, kind: Kind, toll: float) -> tuple[float, Squad]:
        """With how far it is from that toll. Too strong is worse than too weak, and so is a level far from theirs."""
        party = self._party
        follows_level = not (kind.max_hp or kind.damage or kind.spells or any(one.damage for one in kind.weapons))
        is_too_much = any(one.poisoned for one in kind.weapons) or (kind.level > party.level and not follows_level)
        levels = range(1, party.level + 1) if follows_level else [kind.level]
        options = []
        for level in levels:
            for count in range(1, min(8, 2 * len(party.heroes) + 1) + 1):
                over = log(party.toll(kind, level, count) / toll)
                miss = max(3 * over, -over) + 0.1 * max(0, party.level - level - _LEVELS_BELOW) + 100 * is_too_much
                options.append((miss + 0.3 * (count == 1 < len(party.heroes)), level, count))
        miss, level, count = min(options)
        return miss, Squad(kind.name, count, level=None if level == kind.level else level)


def _at_level(trick: Asset, level: int) -> Asset:
    """Its illusion is its best trick, and a condition is a usual one."""
    usual, best = guideline(level)
    condition = trick.condition
    if condition and condition.rona is not None:
        condition = replace(condition, rona=usual)
    return replace(trick, mazes=None if trick.mazes is None else best, condition=condition)
