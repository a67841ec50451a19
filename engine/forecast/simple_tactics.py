"""Careless play: a weapon, at whoever comes to hand."""

from functools import lru_cache

from engine.forecast.bout import Bout
from engine.model.actions import Action
from engine.model.state import Creature
from engine.rules import attacks, protection, weapons
from engine.rules.apply import action_for


class SimpleTactics:
    WORDS = (
        "Everyone attacks a random standing foe with the ready weapon that faces the lowest P.R. "
        "Dropped weapons stay dropped. Left out: spells, tricks, healing, items and being Mazed."
    )

    def take_turn(self, bout: Bout, actor: Creature) -> None:
        target, named = bout.chance.choice(bout.heroes if actor.side == "monsters" else bout.monsters), ""
        foe = bout.campaign.creatures[target]
        if (foe.resists or foe.weak_to) and (ready := weapons.ready_weapons(actor)):
            best = protection.best_weapon(bout.campaign.rules, ready, foe)
            named = "" if best is ready[0] else best.name
        bout.do(_attack(target, named))

    def begin_round(self, bout: Bout) -> None:
        pass

    def recover(self, bout: Bout) -> None:
        pass


@lru_cache(maxsize=1024)
def _attack(target: int, weapon: str) -> Action:
    return action_for(attacks.attack, target=target, weapon=weapon)
