"""What is to be forecast: a party against some monsters, played the same way for the same seed."""

from dataclasses import dataclass
from random import Random
from typing import Literal

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.dice.source import Dice
from engine.forecast.playthrough import Playthrough
from engine.forecast.tally import Tally
from engine.model.state import Campaign
from engine.rules import fights
from engine.rules.apply import action_for, apply
from engine.rules.encounters import encounter_named
from engine.tactics.choices import tactics_for

Style = Literal["full", "simple"]


@dataclass(frozen=True)
class Matchup:
    campaign: Campaign
    encounter: str  # none for the table as it stands
    seed: int
    style: Style = "full"

    @property
    def title(self) -> str:
        return self.encounter or "the table as it stands"

    def play(self, number: int, tally: Tally) -> None:
        """Each fight has dice of its own, so the order in which they are played is no matter."""
        chance = Random(f"{self.seed}:{number}")
        play = Playthrough(
            self.campaign, tactics_for(self.campaign.rules, careless=self.style == "simple"), chance, tally
        )
        tally.outcomes[self.play_out(play, tally)] += 1
        tally.rounds[play.rounds] += 1
        tally.effort["actions"] += play.actions
        anyone_died = False
        for before in self.campaign.party:
            if before.is_hero and not (before.dead or before.benched):
                after, name = play.campaign.creatures[before.id], before.label
                anyone_died |= after.dead
                tally.deaths[name] += after.dead
                tally.maims[name] += len(after.maims) > len(before.maims)
                tally.hp_lost[name] += max(0, before.hp - after.hp)
        tally.outcomes["with a death"] += anyone_died

    def play_out(self, play: Playthrough, tally: Tally) -> str:
        if play.campaign.fight is None:
            play.do(action_for(fights.start, encounter=self.encounter))
        return play.fight()


def matchup(campaign: Campaign, encounter: str, seed: int | None, style: Style = "full") -> Matchup:
    """The party as it is against an encounter alone or, with none, the table as it stands."""
    require_heroes(campaign)
    # The maze is left behind, since a room is forecast as it was prepared, and each worker is sent a copy.
    alone = replace(campaign, encounters=(), memories=(), room="")
    if not encounter:
        if not campaign.foes:
            raise Illegal("There are no living monsters to fight. Add some, or name an encounter to forecast.")
        return Matchup(alone, "", some_seed(seed), style)
    prepared = encounter_named(campaign, encounter)
    cleared = replace(with_table_cleared(alone), encounters=(prepared,))
    apply(cleared, action_for(fights.start, encounter=encounter), Dice(Random(0)))  # a refusal now, not in a worker
    return Matchup(cleared, encounter, some_seed(seed), style)


def require_heroes(campaign: Campaign) -> None:
    if not any(hero.can_act for hero in campaign.party):
        raise Illegal("There are no living heroes able to fight. Make one with hero NAME CLASS.")


def with_table_cleared(campaign: Campaign) -> Campaign:
    if not (campaign.fight or campaign.monsters):
        return campaign
    return apply(replace(campaign, questions=()), action_for(fights.end), Dice(None)).campaign


def some_seed(seed: int | None) -> int:
    return Random().getrandbits(32) if seed is None else seed
