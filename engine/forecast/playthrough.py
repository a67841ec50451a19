"""One party's play, with nobody watching. Tactics choose the actions, and each goes through `apply`."""

from operator import attrgetter
from random import Random

from engine.common.text import NUMBER_AT_END
from engine.dice.source import UnseenDice
from engine.forecast.tally import Tally
from engine.model.actions import Action
from engine.model.events import Died, Healed, Notice, Status
from engine.model.state import MAZED, Campaign
from engine.rules import attacks, questions, turns
from engine.rules.apply import action_for, apply
from engine.rules.step import Step
from engine.tactics import moves
from engine.tactics.choices import Tactics
from engine.tactics.moves import Move
from engine.tactics.sides import Sides

MOST_ROUNDS = 100
_SHAKES = 10  # between rooms, before the party gives up on a condition
_NEXT = action_for(turns.next_turn)
_COMINGS_AND_GOINGS = frozenset((Died, Healed, Status))


class Playthrough(Sides):
    def __init__(self, campaign: Campaign, tactics: Tactics, chance: Random, tally: Tally) -> None:
        super().__init__(campaign, chance)
        self.rounds = self.actions = 0
        self._tactics, self._dice, self._tally = tactics, UnseenDice(chance), tally

    def do(self, action: Action) -> None:
        step = apply(self.campaign, action, self._dice)
        self.campaign = step.campaign
        self.actions += 1
        if step.events and not _COMINGS_AND_GOINGS.isdisjoint(map(type, step.events)):
            self._take_stock(step)
        if self.campaign.questions:
            self._answer()

    def fight(self) -> str:
        """Play out the fight that is on: won, lost or undecided."""
        assert self.campaign.fight
        first = now = self.campaign.fight.round
        self._answer()
        while self.party and self.monsters and now < first + MOST_ROUNDS:
            self._take_turn()
            if not (self.party and self.monsters):
                break
            self.do(_NEXT)
            if self.campaign.fight.round > now:
                now = self.campaign.fight.round
                self._shout()
        self.rounds += min(MOST_ROUNDS, now - first + 1)
        return "lost" if not self.party else "undecided" if self.monsters else "won"

    def recover(self) -> None:
        """Between two rooms, a careful party shakes off what it can, and mends anyone who has lost half."""
        if self._tactics.is_careless:
            return
        for _ in range(_SHAKES):
            for bearer in map(self.campaign.creatures.__getitem__, self.party):
                for move in moves.escapes(bearer):
                    if move.name != MAZED or self._is_anyone_free(self.party):
                        self.do(moves.action_of(bearer, move))
        for patient in sorted(self.campaign.party, key=attrgetter("hp")):
            for healer in list(self.party):
                supplied = moves.with_the_purse(self.campaign, self.campaign.creatures[healer])
                for move in self._tactics.profile(supplied).cures:
                    now, actor = self.campaign.creatures[patient.id], self.campaign.creatures[healer]
                    is_needed = now.hp * 2 < now.max_hp and not (now.dead or now.benched or actor.has(MAZED))
                    if is_needed and move in moves.legal_moves(self.campaign, actor):
                        self.do(moves.action_of(actor, move, now.id))

    def _take_turn(self) -> None:
        while self.campaign.escapes and (due := moves.escapes_due(self.campaign)):
            self.do(moves.action_of(*due[0]))
        while (actor := moves.to_act(self.campaign)) and (choice := self._tactics.choose(self, actor)):
            move, target = choice
            others = moves.reached_too(self.campaign, actor, move, self.campaign.creatures[target]) if move.gear else ()
            self.do(moves.action_of(actor, move, target, *[one.id for one in others]))
            if move.costs_a_turn:
                return

    def _shout(self) -> None:
        """Once a round, a friend who is free gives each of the Mazed a Disruption."""
        for side in [self.monsters] if self._tactics.is_careless else [self.party, self.monsters]:
            for bearer in map(self.campaign.creatures.__getitem__, side):
                if bearer.conditions and bearer.has(MAZED) and self._is_anyone_free(side):
                    self.do(moves.action_of(bearer, Move("escape", MAZED)))

    def _is_anyone_free(self, side: list[int]) -> bool:
        return not all(self._tactics.profile(self.campaign.creatures[one]).is_held for one in side)

    def _take_stock(self, step: Step) -> None:
        self.muster()
        for at, event in enumerate(step.events):
            if isinstance(event, Died) and event.who.side == "party" and _is_hero(self.campaign, event.who.name):
                self._tally.killers[_killer(step, event, at)] += 1
                self._tally.causes[event.cause] += 1

    def _answer(self) -> None:
        """A fumble's question is the Maze Controller's, who is taken to answer at random."""
        if self.campaign.questions and self.party and self.monsters:
            chosen = self.chance.choice(questions.candidates(self.campaign, self.campaign.questions[0]))
            self.do(action_for(attacks.choose, chosen=chosen.id))


def _is_hero(campaign: Campaign, label: str) -> bool:
    return any(one.is_hero and one.label == label for one in campaign.party)


def _killer(step: Step, death: Died, at: int) -> str:
    if death.by and death.by.side == "monsters":
        kind, spell = NUMBER_AT_END.sub("", death.by.name), step.asked.args.get("spell")
        return f"{kind}'s {spell}" if spell else kind
    if death.by or death.cause == "own weapon":
        return "a hero's fumble"
    ticks = (one.tick for one in reversed(step.events[:at]) if isinstance(one, Notice) and one.tick)
    return str(step.asked.args.get("challenge") or next(ticks, "wounds"))
