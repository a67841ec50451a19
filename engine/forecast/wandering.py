"""Wandering monsters: a kind that suits the party, and as many as earn a verdict."""

from random import Random
from statistics import mean

from engine.common.errors import Illegal
from engine.common.text import fold, in_quotes
from engine.editing import planned
from engine.forecast.judging import Tuning
from engine.forecast.planning import Planning
from engine.forecast.verdicts import VERDICTS, severity
from engine.model.actions import Action
from engine.model.state import Campaign, Kind, Squad
from engine.rules import bestiary, mazes
from engine.rules.apply import action_for

# The level of monster to try first, as a share of that of a party of four.
_SHARES = {"trivial": 0.2, "easy": 0.5, "fair": 0.7, "hard": 0.9, "deadly": 1.2}
_MOST_WANDERERS, _MOST_KINDS = 12, 4
Band = tuple[str, int]  # a kind, and how many


class Wandering(Planning):
    def __init__(self, campaign: Campaign, verdict: str, seed: int) -> None:
        self._kinds, self._local = _wanderers(campaign), _of_this_maze(campaign)
        super().__init__(
            campaign, f"Finding wanderers for {'an' if verdict == 'easy' else 'a'} {verdict} fight", verdict, seed
        )

    def plan(self) -> Action:
        search = Tuning[Band](
            self.workers,
            self.verdict,
            lambda band: self.against((Squad(*band),)),
            lambda band: self.trying(_named(band)),
        )
        heroes, chance = [one for one in self.campaign.party if one.can_act], Random(self.seed)
        level = mean(one.level for one in heroes) * _SHARES[self.verdict] * (len(heroes) / 4) ** 0.5
        kinds = list(self._kinds)
        for _ in range(_MOST_KINDS):
            # Some luck, so that it is not always the same kind, and a leaning to those that live here.
            kind = min(
                kinds, key=lambda one: abs(one.level - level) + 2 * chance.random() - (fold(one.name) in self._local)
            )
            ends = search.climb([(kind.name, count) for count in range(1, _MOST_WANDERERS + 1)], 1)
            if search.is_met:
                break
            are_too_weak = ends == [(kind.name, _MOST_WANDERERS)]
            level = kind.level * 1.5 + 1 if are_too_weak else kind.level / 2
            kinds = [one for one in kinds if (_might(one) > _might(kind)) == are_too_weak and one is not kind]
            if not kinds:
                break
        found = search.best()
        if found.verdict != self.verdict and severity(found.tally) > VERDICTS.index(self.verdict) + 0.5:
            raise Illegal(
                f"Nothing was found that is {self.verdict} for this party, so nothing arrives. "
                f"The nearest is {_named(found.rung)}, which is {found}.",
                instead=f"add {found.rung[1]} {in_quotes(found.rung[0])}",
            )
        instead = f"Nothing {self.verdict} was found. " * (found.verdict != self.verdict)
        told = f"{instead}By themselves they are {found}"
        return action_for(planned.wander, kind=found.rung[0], count=found.rung[1], told=told)


def _wanderers(campaign: Campaign) -> list[Kind]:
    """No boss leaves its room, and nothing that kills with a scratch comes unannounced."""
    bosses = {fold(one.kind) for room in campaign.encounters if room.boss for one in _leaders(campaign, room.monsters)}
    kinds = bestiary.all_kinds(campaign)
    common = [kind for kind in kinds if fold(kind.name) not in bosses and not fold(kind.name).startswith("the ")]
    return [kind for kind in common if not any(one.poisoned for one in kind.weapons + kind.spells)] or kinds


def _leaders(campaign: Campaign, squads: tuple[Squad, ...]) -> list[Squad]:
    """A room does not say which is its boss. It may be the highest in level, or a single one that is listed first."""
    levels = [squad.level or bestiary.kind_for(campaign, squad).level for squad in squads]
    highest = [squad for squad, level in zip(squads, levels, strict=True) if level == max(levels)]
    return highest + [squad for squad in squads[:1] if squad.count == 1]


def _of_this_maze(campaign: Campaign) -> set[str]:
    here = mazes.here(campaign)
    rooms = mazes.plan_of(campaign).maze_of(here).rooms if here else []
    return {fold(squad.kind) for room in rooms for squad in room.monsters if squad.count != 1}


def _might(kind: Kind) -> tuple[int, int]:
    return kind.level, kind.pr


def _named(band: Band) -> str:
    return f"{band[1]} {band[0]}"
