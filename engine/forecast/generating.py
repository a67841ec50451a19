"""A drafted quest, tuned to this party over the whole way to its boss."""

import dataclasses
from collections.abc import Callable
from functools import partial
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from engine.common import limits
from engine.common.text import counted, in_quotes, listed
from engine.dice.formulas import formula
from engine.editing import planned
from engine.forecast.fights import Matchup, matchup, with_table_cleared
from engine.forecast.journeys import Journey, journey
from engine.forecast.judging import Tuned, Tuning, sample
from engine.forecast.planning import Planning
from engine.forecast.tally import Tally
from engine.forecast.verdicts import VERDICTS, severity
from engine.model.actions import Action
from engine.model.state import Campaign, Encounter, Kind, Squad
from engine.quests.drafting import draft
from engine.quests.monsters import boss_at, level_for
from engine.rules import bestiary
from engine.rules.apply import action_for
from engine.rules.encounters import squads_in

_STEP, _STEPS_EACH_WAY = 1.09, 24  # in the boss's strength, from one rung to the next
_MOST_GUARDS, _FIGHTS_TO_SOFTEN = 8, 170
_MOST_SEARCHES, _ACTIONS_TO_SEARCH = 2, 30_000
_FIGHTS_TO_QUOTE, _ACTIONS_TO_QUOTE = 1000, 35_000  # for the figures that it reports, whichever comes first
# By verdict: the boss's strength to try first, and the severity that the way may have before the boss's door.
_AIMS = {"trivial": (0.12, 0.35), "easy": (0.28, 1.1), "fair": (0.8, 1.8), "hard": (1.1, 2.3), "deadly": (1.8, 2.6)}

Rooms = dict[str, Encounter]


class Boss(NamedTuple):
    level: int
    hp: int
    pr: int
    guards: int
    guards_level: int  # 0 for as they were drafted


class Generating(Planning):
    def __init__(self, campaign: Campaign, name: str, rooms: int, verdict: str, seed: int) -> None:
        self._draft = draft(campaign, name, rooms, seed)
        self._rooms: Rooms = {room.name: room for room in self._draft.rooms}
        self._lair = next(room for room in self._draft.rooms if room.boss)
        self._boss = next(kind for kind in self._draft.kinds if kind.name == self._lair.monsters[0].kind)
        # Each worker is sent a copy, so it holds nothing of the campaign's other quests.
        own = tuple(kind for kind in campaign.bestiary if kind.name in _kinds_in(self._rooms))
        bare = replace(with_table_cleared(campaign), encounters=(), memories=(), room="")
        living = {one.id: one for one in bare.party if not one.dead}  # the dead of a long campaign slow every blow
        self._known = replace(bare, creatures=living, bestiary=own + self._draft.kinds)
        super().__init__(campaign, f"Generating {self._lair.quest}", verdict, seed)

    def plan(self) -> Action:
        rough = self._soften_the_fights()
        found = self._tune_the_boss()
        rooms, kinds = self._quest_with(found.rung)
        told = [
            f"No quest could be made {self.verdict} for this party. " * (found.verdict != self.verdict)
            + f"The whole way to {self._boss.name} is {found}. See it with forecast quest {in_quotes(self._lair.quest)}"
        ]
        if found.verdict == self.verdict:  # then the fights on the way have done well enough
            rough = [name for name in rough if name not in self._journey(rooms, kinds).route]
        if rough:
            told.append(f"Harder than they should be for this party, even at their weakest: {listed(rough)}")
        new = tuple(kind for kind in kinds if kind.name in _kinds_in(rooms) and kind not in self.campaign.bestiary)
        return action_for(planned.generate, rooms=tuple(rooms.values()), kinds=new, told=tuple(told))

    def _journey(self, rooms: Rooms, kinds: tuple[Kind, ...]) -> Journey:
        """As `forecast maze` will play it."""
        return journey(replace(self._known, encounters=tuple(rooms.values()), bestiary=kinds), "", self.seed)

    def _soften_the_fights(self) -> list[str]:
        """The way should wear the party down, and not end it. Returns the rooms that could not be made to."""
        way = self._journey(self._rooms, self._known.bestiary).route[:-1]
        fights = [room.name for room in self._rooms.values() if room.monsters and not room.boss]
        rough = self._soften(
            [name for name in fights if name in way],
            lambda: dataclasses.replace(self._journey(self._rooms, self._known.bestiary), route=way),
            _AIMS[self.verdict][1],
        )
        for name in fights:
            if name not in way:
                rough += self._soften([name], partial(self._alone, name), min(VERDICTS.index(self.verdict) + 1, 1.8))
        return rough

    def _alone(self, room: str) -> Matchup:
        return matchup(replace(self._known, encounters=(self._rooms[room],)), room, self.seed)

    def _soften(self, names: list[str], stage: Callable[[], Matchup], ceiling: float) -> list[str]:
        """Cuts these rooms' monsters down until what is staged is under the ceiling. Returns them, if it never is."""

        def is_clear(tally: Tally) -> bool:
            return not severity(tally, -1) < ceiling < severity(tally, 1)

        most = round(_FIGHTS_TO_SOFTEN / ceiling)  # a rarer death takes longer to see
        while names:
            self.trying(listed(names))
            if severity(sample(self.workers, stage(), Tally(), most, is_clear)) <= ceiling:
                return []
            rooms = [self._rooms[name] for name in names]
            weaker = [replace(room, monsters=_weaker(self._known, room.monsters)) for room in rooms]
            if weaker == rooms:
                break
            self._rooms.update(zip(names, weaker, strict=True))
        return names

    def _tune_the_boss(self) -> Tuned[Boss]:
        search = Tuning[Boss](
            self.workers,
            self.verdict,
            lambda boss: self._journey(*self._quest_with(boss)),
            lambda boss: self.trying(self._in_words(boss)),
            effort=_ACTIONS_TO_SEARCH,
        )
        steps = [_STEP**step for step in range(-_STEPS_EACH_WAY, _STEPS_EACH_WAY + 1)]
        first = _AIMS[self.verdict][0]
        ladder = list(dict.fromkeys(self._boss_at(first * step) for step in steps))
        at = ladder.index(self._boss_at(first))
        # The journeys that are played for its figures may show that it was nearer to an edge than it seemed.
        for _ in range(_MOST_SEARCHES):
            end = search.climb(ladder, at)[-1]
            if not search.is_done:  # a level or a guard was too big a step, so go by its HP alone
                finer = list(dict.fromkeys(end._replace(hp=ceil(end.hp * step**0.5)) for step in steps))
                search.climb(finer, finer.index(end))
            found, at = search.best(_FIGHTS_TO_QUOTE, _ACTIONS_TO_QUOTE), ladder.index(end)
            if search.is_done or search.is_met:
                break
        return found

    def _boss_at(self, strength: float) -> Boss:
        """A stronger one gains more in blows and guards than in HP, which would only make the fight a long one."""
        hp = formula(self._boss.max_hp).average * (strength if strength < 1 else strength**0.55)
        pr = min(self._boss.pr, 3 if strength < 0.2 else 6 if strength < 0.4 else 9)  # each miss may be a fatal fumble
        boss = Boss(_scaled(self._boss.level, strength**0.6), max(1, round(hp)), pr, 0, 0)
        for squad in self._lair.monsters[1:2]:
            kind = bestiary.kind_for(self._known, squad)
            level, count = squad.level or kind.level, min(_MOST_GUARDS, int(squad.heads * strength + 0.5))
            raised = level_for(kind, min(_scaled(level, max(1, strength) ** 0.5), max(level, boss.level - 1)))
            boss = boss._replace(guards=count, guards_level=raised * (raised > level))
        return boss

    def _quest_with(self, boss: Boss) -> tuple[Rooms, tuple[Kind, ...]]:
        alone, guards = self._lair.monsters[:1], self._lair.monsters[1:2] if boss.guards else ()
        guards = tuple(replace(one, count=boss.guards, level=boss.guards_level or one.level) for one in guards)
        tuned = replace(boss_at(self._boss, boss.level, boss.hp), pr=boss.pr)
        kinds = (tuned if kind is self._boss else kind for kind in self._known.bestiary)
        return self._rooms | {self._lair.name: replace(self._lair, monsters=alone + guards)}, tuple(kinds)

    def _in_words(self, boss: Boss) -> str:
        return f"{self._boss.name}: level {boss.level}, {boss.hp} HP, {counted(boss.guards, 'guard')}"


def _kinds_in(rooms: Rooms) -> set[str]:
    return {squad.kind for room in rooms.values() for squad in squads_in(room)}


def _scaled(level: int, by: float) -> int:
    return min(limits.LEVEL, max(1, round(level * by)))


def _weaker(campaign: Campaign, squads: tuple[Squad, ...]) -> tuple[Squad, ...]:
    """Fewer, or lower in level, or frailer, or easier to hit. Every kind stays, since the room's text may name it."""
    if any(squad.heads > 1 for squad in squads):
        return tuple(replace(squad, count=max(1, squad.heads * 2 // 3)) for squad in squads)
    return tuple(_weakened(campaign, squad) for squad in squads)


def _weakened(campaign: Campaign, squad: Squad) -> Squad:
    kind = bestiary.kind_for(campaign, squad)
    level = squad.level or kind.level
    lower = level_for(kind, max(1, level * 3 // 4))
    if lower < level and not kind.max_hp:
        return replace(squad, level=lower)
    hp = formula(squad.hp or kind.max_hp or bestiary.usual_hp(campaign.rules, level)).average
    return replace(squad, hp=str(hp // 2)) if hp > 3 else replace(squad, pr=min(3, kind.pr))
