"""One party's play, with nobody watching. Tactics choose the actions, and each goes through `apply`."""

from random import Random
from typing import Protocol

from engine.common.text import NUMBER_AT_END
from engine.dice.source import UnseenDice
from engine.forecast.tally import Tally
from engine.model.actions import Action
from engine.model.events import Died, Healed, Notice, Status
from engine.model.state import Campaign, Creature
from engine.rules import attacks, questions, turns
from engine.rules.apply import action_for, apply
from engine.rules.step import Step

MOST_ROUNDS = 100
_NEXT = action_for(turns.next_turn)
_COMINGS_AND_GOINGS = frozenset((Died, Healed, Status))


class Tactics(Protocol):
    """A policy. It acts by `Bout.do`, and takes all its luck from `Bout.chance`."""

    def take_turn(self, bout: "Bout", actor: Creature) -> None: ...

    def begin_round(self, bout: "Bout") -> None: ...

    def recover(self, bout: "Bout") -> None:
        """Between two rooms."""


class Bout:
    def __init__(self, campaign: Campaign, tactics: Tactics, chance: Random, tally: Tally) -> None:
        self.campaign, self.tactics, self.chance = campaign, tactics, chance
        self.rounds = self.actions = 0
        self.is_last = True  # with no harder fight to save anything for
        self._dice, self._tally = UnseenDice(chance), tally
        self._muster()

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
        while self.heroes and self.monsters and now < first + MOST_ROUNDS:
            active = self.campaign.fight.active
            if active is not None and (actor := self.campaign.creatures[active]).hp:
                self.tactics.take_turn(self, actor)
                if not (self.heroes and self.monsters):
                    break
            self.do(_NEXT)
            if self.campaign.fight.round > now:
                now = self.campaign.fight.round
                self.tactics.begin_round(self)
        self.rounds += min(MOST_ROUNDS, now - first + 1)
        return "lost" if not self.heroes else "undecided" if self.monsters else "won"

    def _take_stock(self, step: Step) -> None:
        self._muster()
        for at, event in enumerate(step.events):
            if isinstance(event, Died) and event.who.side == "party":
                self._tally.killers[_killer(step, event, at)] += 1
                self._tally.causes[event.cause] += 1

    def _muster(self) -> None:
        """The ids of those on their feet."""
        self.heroes: list[int] = []
        self.monsters: list[int] = []
        for one in self.campaign.creatures.values():
            if one.hp and not one.benched:
                (self.heroes if one.side == "party" else self.monsters).append(one.id)

    def _answer(self) -> None:
        """A fumble's question is the Maze Controller's, who is taken to answer at random."""
        if self.campaign.questions and self.heroes and self.monsters:
            chosen = self.chance.choice(questions.candidates(self.campaign, self.campaign.questions[0]))
            self.do(action_for(attacks.choose, chosen=chosen.id))


def _killer(step: Step, death: Died, at: int) -> str:
    if death.by and death.by.side == "monsters":
        kind, spell = NUMBER_AT_END.sub("", death.by.name), step.asked.args.get("spell")
        return f"{kind}'s {spell}" if spell else kind
    if death.by or death.cause == "own weapon":
        return "a hero's fumble"
    bearer = f"{death.who.name}: "
    ticks = (one.text for one in reversed(step.events[:at]) if isinstance(one, Notice) and one.text.startswith(bearer))
    return str(step.asked.args.get("challenge") or next(ticks, "wounds").removeprefix(bearer))
