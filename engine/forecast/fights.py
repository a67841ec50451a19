"""Playing one fight with simple tactics, and adding up many."""

from collections import Counter
from dataclasses import dataclass, field, fields
from random import Random

from engine.common.errors import Illegal
from engine.dice.source import Dice
from engine.model.state import Blow, Campaign, Encounter
from engine.rules import attacks, fights, protection, questions, turns, weapons
from engine.rules.step import Step

MOST_ROUNDS = 100


@dataclass
class Tally:
    """Sums only, so tallies add up to the same whoever played which fight."""

    outcomes: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    deaths: Counter[str] = field(default_factory=Counter)
    maims: Counter[str] = field(default_factory=Counter)
    hp_lost: Counter[str] = field(default_factory=Counter)

    @property
    def fights(self) -> int:
        return self.rounds.total()

    def add(self, other: "Tally") -> None:
        for counter in fields(self):
            getattr(self, counter.name).update(getattr(other, counter.name))


@dataclass(frozen=True)
class Matchup:
    campaign: Campaign
    encounter: Encounter | None
    seed: int

    def play(self, number: int, tally: Tally) -> None:
        """Each fight has dice of its own, so the order in which they are played is no matter."""
        chance = Random(f"{self.seed}:{number}")
        step = Step(self.campaign, Dice(chance))
        if self.campaign.fight is None:
            fights.start(step, self.encounter)
        first_round = step.fight.round
        outcome = _fight_out(step, chance, last_round=first_round + MOST_ROUNDS - 1)
        tally.outcomes[outcome] += 1
        tally.rounds[min(MOST_ROUNDS, step.fight.round - first_round + 1)] += 1
        anyone_died = False
        for before in self.campaign.party:
            if not (before.dead or before.benched):
                after = step[before.id]
                anyone_died |= after.dead
                tally.deaths[before.label] += after.dead
                tally.maims[before.label] += len(after.maims) > len(before.maims)
                tally.hp_lost[before.label] += before.hp - after.hp
        tally.outcomes["with a death"] += anyone_died


def matchup(campaign: Campaign, encounter: Encounter | None, seed: int | None) -> Matchup:
    """The party as it is against an encounter alone or, with none, the table as it stands."""
    seed = Random().getrandbits(32) if seed is None else seed
    if not any(hero.can_act for hero in campaign.party):
        raise Illegal("There are no living heroes able to fight. Make one with hero NAME CLASS.")
    if encounter is None:
        if not any(monster.can_act for monster in campaign.monsters):
            raise Illegal("There are no living monsters to fight. Add some, or name an encounter to forecast.")
        return Matchup(campaign, None, seed)
    step = Step(campaign, Dice(Random(seed)))
    step.update(questions=())
    if campaign.fight or campaign.monsters:
        fights.end(step)
    cleared = step.campaign
    fights.start(step, encounter)  # so that a refusal comes now, and not in a worker
    return Matchup(cleared, encounter, seed)


def _fight_out(step: Step, chance: Random, last_round: int) -> str:
    rules = step.campaign.rules
    has_acted = False
    while True:
        campaign = step.campaign
        able = [one for one in campaign.creatures.values() if one.can_act]
        heroes = [one for one in able if one.side == "party"]
        if not heroes or len(heroes) == len(able):
            return "won" if heroes else "lost"
        actor = campaign.active
        if campaign.questions:
            attacks.choose(step, chance.choice(questions.candidates(campaign, campaign.questions[0])).id)
        elif actor and actor.can_act and not has_acted:
            target = chance.choice(heroes if actor.side == "monsters" else [one for one in able if one.side != "party"])
            ready = weapons.ready_weapons(actor)
            attacks.strike(
                step, actor.id, target.id, Blow(protection.best_weapon(rules, ready, target) if ready else None)
            )
            has_acted = True
        else:
            turns.next_turn(step)
            has_acted = False
            step.events.clear()
            if step.fight.round > last_round:
                return "undecided"
        questions.drop_lapsed(step)
