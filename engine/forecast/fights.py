"""Playing one fight with simple tactics, and adding up many."""

from collections import Counter
from dataclasses import dataclass, field, fields
from random import Random

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.dice.source import Dice
from engine.model.actions import Action
from engine.model.state import Campaign, Creature
from engine.rules import attacks, fights, protection, questions, turns, weapons
from engine.rules.apply import action_for, apply

MOST_ROUNDS = 100
_NEXT = action_for(turns.next_turn)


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
    encounter: str  # none for the table as it stands
    seed: int

    def play(self, number: int, tally: Tally) -> None:
        """Each fight has dice of its own, so the order in which they are played is no matter."""
        chance, campaign = Random(f"{self.seed}:{number}"), self.campaign
        if campaign.fight is None:
            campaign = apply(campaign, action_for(fights.start, encounter=self.encounter), Dice(chance)).campaign
        first_round = _round_of(campaign)
        outcome, campaign = _fight_out(campaign, chance, last_round=first_round + MOST_ROUNDS - 1)
        tally.outcomes[outcome] += 1
        tally.rounds[min(MOST_ROUNDS, _round_of(campaign) - first_round + 1)] += 1
        anyone_died = False
        for before in self.campaign.party:
            if not (before.dead or before.benched):
                after = campaign.creatures[before.id]
                anyone_died |= after.dead
                tally.deaths[before.label] += after.dead
                tally.maims[before.label] += len(after.maims) > len(before.maims)
                tally.hp_lost[before.label] += before.hp - after.hp
        tally.outcomes["with a death"] += anyone_died


def matchup(campaign: Campaign, encounter: str, seed: int | None) -> Matchup:
    """The party as it is against an encounter alone or, with none, the table as it stands."""
    seed = Random().getrandbits(32) if seed is None else seed
    if not any(hero.can_act for hero in campaign.party):
        raise Illegal("There are no living heroes able to fight. Make one with hero NAME CLASS.")
    if not encounter:
        if not any(monster.can_act for monster in campaign.monsters):
            raise Illegal("There are no living monsters to fight. Add some, or name an encounter to forecast.")
        return Matchup(campaign, "", seed)
    dice, cleared = (
        Dice(Random(seed)),
        replace(campaign, questions=(), room=""),
    )  # a room is forecast as it was prepared
    if campaign.fight or campaign.monsters:
        cleared = apply(cleared, action_for(fights.end), dice).campaign
    apply(cleared, action_for(fights.start, encounter=encounter), dice)  # so that a refusal comes now, not in a worker
    return Matchup(cleared, encounter, seed)


def _fight_out(campaign: Campaign, chance: Random, last_round: int) -> tuple[str, Campaign]:
    has_acted, counted = False, None
    while _round_of(campaign) <= last_round:
        if campaign.creatures is not counted:  # a miss or a turn leaves them as they were
            counted, heroes, monsters = campaign.creatures, *_standing(campaign)
            if not (heroes and monsters):
                return "won" if heroes else "lost", campaign
        if campaign.questions:
            chosen = chance.choice(questions.candidates(campaign, campaign.questions[0]))
            action = action_for(attacks.choose, chosen=chosen.id)
        elif not has_acted and (actor := campaign.active) and actor.can_act:
            foe = chance.choice(heroes if actor.side == "monsters" else monsters)
            action, has_acted = _attack(campaign, actor, foe), True
        else:
            action, has_acted = _NEXT, False
        campaign = apply(campaign, action, Dice(chance)).campaign
    return "undecided", campaign


def _standing(campaign: Campaign) -> tuple[list[Creature], list[Creature]]:
    able = [one for one in campaign.creatures.values() if one.hp and not one.benched]
    return [one for one in able if one.side == "party"], [one for one in able if one.side != "party"]


def _attack(campaign: Campaign, actor: Creature, target: Creature) -> Action:
    ready = weapons.ready_weapons(actor)
    best = protection.best_weapon(campaign.rules, ready, target) if ready else None
    return action_for(attacks.attack, target=target.id, weapon=best.name if best and best is not ready[0] else "")


def _round_of(campaign: Campaign) -> int:
    assert campaign.fight
    return campaign.fight.round
