"""How many of an encounter's monsters earn a verdict."""

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.text import in_quotes
from engine.editing import planned
from engine.forecast import verdicts
from engine.forecast.judging import Tuning
from engine.forecast.planning import Planning
from engine.forecast.tally import Tally
from engine.model.actions import Action
from engine.model.events import Notice
from engine.model.state import Campaign, Squad
from engine.rules import bestiary
from engine.rules.apply import action_for
from engine.rules.encounters import encounter_named, roll_call

MOST_MONSTERS = 100
_TO_KEEP = 600  # fights. Counts that take more to confirm are too near the edge of the verdict to keep
Counts = tuple[int, ...]


class Balancing(Planning):
    def __init__(self, campaign: Campaign, encounter: str, verdict: str, seed: int) -> None:
        self._room = room = encounter_named(campaign, encounter)
        if not room.monsters:
            raise Illegal(
                f"{room.name} has no monsters, so there is nothing to balance.",
                instead=f"prepare {in_quotes(room.name)} with 1 gorville",
            )
        self._free = _free_squads(campaign, room.monsters, has_boss=room.boss)
        if not self._free:
            raise Illegal(f"Each monster of {room.name} is one of a kind, so there is no count to change.")
        super().__init__(campaign, f"Balancing {room.name} to {verdict}", verdict, seed)

    def plan(self) -> Action | Notice:
        search = Tuning[Counts](
            self.workers, self.verdict, lambda counts: self.against(self._squads(counts)), self._trying
        )
        now, ladder = tuple(squad.heads for squad in self._room.monsters), self._in_proportion()
        if now in ladder:
            search.confirm(now, most=_TO_KEEP)
        ends = [] if now in ladder and search.is_met else search.climb(ladder, _place_of(now, ladder))
        for base in ends if len(self._free) > 1 and len(ends) > 1 else ():
            if not search.is_met:  # one monster was too big a step, so go by the weakest alone
                weakest = self._free[0]
                finer = [
                    _with(base, weakest, count) for count in range(1, MOST_MONSTERS - sum(base) + base[weakest] + 1)
                ]
                search.climb(finer, base[weakest] - 1)
        found = search.best()
        if found.verdict != self.verdict:
            advice = "Change the monsters themselves." if len(ends) > 1 else _limit(found.tally, self.verdict)
            raise Illegal(
                f"No count makes {self._room.name} {self.verdict}, so nothing is changed. "
                f"The nearest is {self._roll_call(found.rung)}, which is {found}. {advice}"
            )
        if found.rung == now:
            return Notice(f"{self._room.name} is {found}. Nothing is changed.")
        return action_for(
            planned.balance, encounter=self._room.name, monsters=self._squads(found.rung), told=str(found)
        )

    def _in_proportion(self) -> list[Counts]:
        """From one of each, a monster at a time, keeping as near as can be to the mix that was prepared."""
        mix = [squad.heads for squad in self._room.monsters]
        ladder = [tuple(1 if at in self._free else count for at, count in enumerate(mix))]
        while sum(counts := ladder[-1]) < MOST_MONSTERS:
            next_up = min(self._free, key=lambda at: (counts[at] + 0.5) / mix[at])
            ladder.append(_with(counts, next_up, counts[next_up] + 1))
        return ladder

    def _squads(self, counts: Counts) -> tuple[Squad, ...]:
        """Dice stay dice for as long as their usual number will do."""
        paired = zip(self._room.monsters, counts, strict=True)
        return tuple(squad if squad.heads == count else replace(squad, count=count) for squad, count in paired)

    def _roll_call(self, counts: Counts) -> str:
        return roll_call(replace(self._room, monsters=self._squads(counts)))

    def _trying(self, counts: Counts) -> None:
        self.trying(self._roll_call(counts))


def _free_squads(campaign: Campaign, squads: tuple[Squad, ...], *, has_boss: bool) -> list[int]:
    """The places of those whose count may change, weakest first. Allies, survivors, names and a guarded boss stay."""
    free = [
        at for at, squad in enumerate(squads) if not (squad.ally or squad.survivor or (squad.name and squad.count == 1))
    ]
    levels = [squad.level or bestiary.kind_for(campaign, squad).level for squad in squads]
    free.sort(key=lambda at: (levels[at], -at))
    is_the_boss = has_boss and len(free) > 1 and levels[free[-1]] == max(levels) and squads[free[-1]].count == 1
    return free[:-1] if is_the_boss else free


def _place_of(counts: Counts, ladder: list[Counts]) -> int:
    return ladder.index(counts) if counts in ladder else len(ladder) // 8


def _with(counts: Counts, at: int, count: int) -> Counts:
    return (*counts[:at], count, *counts[at + 1 :])


def _limit(tally: Tally, verdict: str) -> str:
    if verdicts.severity(tally) > verdicts.VERDICTS.index(verdict):
        return "Take a kind of monster out, or use a weaker one."
    return f"balance stops at {MOST_MONSTERS} monsters, so use a stronger kind."
