"""A drafted quest, with its fights tuned to this party."""

from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from engine.common import limits
from engine.common.text import counted, listed
from engine.dice.formulas import formula
from engine.editing import planned
from engine.forecast.judging import Tuned, Tuning, sample
from engine.forecast.planning import Planning
from engine.forecast.tally import Tally
from engine.forecast.verdicts import VERDICTS, severity
from engine.model.actions import Action
from engine.model.state import Campaign, Encounter, Kind, Squad
from engine.quests.drafting import draft
from engine.quests.monsters import boss_at
from engine.rules import bestiary
from engine.rules.apply import action_for
from engine.rules.encounters import squads_in

_STEP, _STEPS_EACH_WAY = 1.09, 24  # in the boss's strength, from one rung to the next
_MOST_GUARDS, _FIGHTS_A_ROOM = 8, 100


class Boss(NamedTuple):
    level: int
    hp: int
    guards: int
    guards_level: int  # 0 for as they were drafted


class Generating(Planning):
    def __init__(self, campaign: Campaign, name: str, rooms: int, verdict: str, seed: int) -> None:
        self._draft = draft(campaign, name, rooms, seed)
        self._lair = next(room for room in self._draft.rooms if room.boss)
        self._boss = next(kind for kind in self._draft.kinds if kind.name == self._lair.monsters[0].kind)
        self._known = replace(campaign, bestiary=campaign.bestiary + self._draft.kinds)
        super().__init__(campaign, f"Generating {name}", verdict, seed)

    def plan(self) -> Action:
        found = self._tune_the_boss()
        instead = f"No boss could be made {self.verdict} for this party. " * (found.verdict != self.verdict)
        told, rooms, rough = [f"{instead}{self._lair.name}, with {self._boss.name}, is {found}"], [], []
        # The way there should wear the party down, and not end it.
        ceiling = min(VERDICTS.index(self.verdict), VERDICTS.index("easy"))
        for room in self._draft.rooms:
            if room.boss:
                room = replace(room, monsters=self._lair_with(found.rung))
            elif room.monsters:
                room, is_rough = self._softened(room, ceiling + 1)
                rough += [room.name] * is_rough
            rooms.append(room)
        if rough:
            told.append(f"Harder than {VERDICTS[ceiling]} for this party, even at their weakest: {listed(rough)}")
        used = {squad.kind for room in rooms for squad in squads_in(room)}
        kinds = tuple(kind for kind in self._kinds_with(found.rung) if kind.name in used)
        return action_for(planned.generate, rooms=tuple(rooms), kinds=kinds, told=tuple(told))

    def _tune_the_boss(self) -> Tuned[Boss]:
        search = Tuning[Boss](
            self.workers,
            self.verdict,
            lambda boss: self.against(self._lair_with(boss), self._kinds_with(boss)),
            lambda boss: self.trying(self._in_words(boss)),
        )
        strengths = [_STEP**step for step in range(-_STEPS_EACH_WAY, _STEPS_EACH_WAY + 1)]
        ladder = list(dict.fromkeys(map(self._boss_at, strengths)))
        for end in search.climb(ladder, ladder.index(self._boss_at(1)))[-1:]:
            if not search.is_done:  # a level or a guard was too big a step, so go by its HP alone
                finer = list(dict.fromkeys(end._replace(hp=ceil(end.hp * strength**0.5)) for strength in strengths))
                search.climb(finer, finer.index(end))
        return search.best()

    def _boss_at(self, strength: float) -> Boss:
        """A stronger one gains more in blows and guards than in HP, which would only make the fight a long one."""
        hp = formula(self._boss.max_hp).average * (strength if strength < 1 else strength**0.55)
        boss = Boss(_scaled(self._boss.level, strength**0.6), max(1, round(hp)), 0, 0)
        for squad in self._lair.monsters[1:2]:
            level = squad.level or bestiary.kind_for(self._known, squad).level
            count = min(_MOST_GUARDS, int(squad.heads * strength + 0.25))
            raised = min(_scaled(level, max(1, strength) ** 0.5), max(level, boss.level - 1))
            boss = boss._replace(guards=count, guards_level=raised * (raised > level))
        return boss

    def _lair_with(self, boss: Boss) -> tuple[Squad, ...]:
        alone, guards = self._lair.monsters[:1], self._lair.monsters[1:2] if boss.guards else ()
        return alone + tuple(replace(one, count=boss.guards, level=boss.guards_level or one.level) for one in guards)

    def _kinds_with(self, boss: Boss) -> tuple[Kind, ...]:
        return tuple(boss_at(kind, boss.level, boss.hp) if kind is self._boss else kind for kind in self._draft.kinds)

    def _in_words(self, boss: Boss) -> str:
        return f"{self._boss.name}: level {boss.level}, {boss.hp} HP, {counted(boss.guards, 'guard')}"

    def _softened(self, room: Encounter, ceiling: float) -> tuple[Encounter, bool]:
        """With its monsters cut down until it is under the ceiling, and whether it is still over."""
        self.trying(room.name)

        def is_clear(tally: Tally) -> bool:
            return not severity(tally, -1) < ceiling < severity(tally, 1)

        while True:
            staged = self.against(room.monsters, self._draft.kinds)
            if severity(sample(self.workers, staged, Tally(), _FIGHTS_A_ROOM, is_clear)) <= ceiling:
                return room, False
            if (weaker := _weaker(self._known, room.monsters)) is None:
                return room, True
            room = replace(room, monsters=weaker)


def _scaled(level: int, by: float) -> int:
    return min(limits.LEVEL, max(1, round(level * by)))


def _weaker(campaign: Campaign, squads: tuple[Squad, ...]) -> tuple[Squad, ...] | None:
    """Fewer of them, or else lower in level, or else frailer. Every kind stays, since the room's text may name it."""
    if any(squad.heads > 1 for squad in squads):
        return tuple(replace(squad, count=max(1, squad.heads * 2 // 3)) for squad in squads)
    levels = [squad.level or bestiary.kind_for(campaign, squad).level for squad in squads]
    if max(levels) > 1:
        lowered = zip(squads, levels, strict=True)
        return tuple(replace(squad, level=level * 2 // 3) if level > 1 else squad for squad, level in lowered)
    return None if all(squad.hp for squad in squads) else tuple(replace(squad, hp="1d4") for squad in squads)
