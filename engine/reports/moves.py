"""What a creature can do with its turn, and its chances. They come from the rules themselves, run with no dice."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from engine.common.errors import Refusal
from engine.dice.odds import success_chance
from engine.dice.source import Dice
from engine.model.house_rules import Rules
from engine.model.state import Asset, Blow, Campaign, Creature
from engine.rules import attacks, conditions, magic, weapons
from engine.rules.apply import action_for, apply
from engine.rules.checks import RollNeeded


class Odds(NamedTuple):
    chance: float  # that it hits, or that an illusion takes hold
    rona: int


class Move(NamedTuple):
    name: str
    does: str  # in a word or two
    terms: str  # the rest of what it does
    cost: int = 0
    hindrance: str = ""  # why it cannot be made now
    is_in_hand: bool = False
    odds: tuple[Odds | None, ...] = ()  # against each foe


def likely_foes(campaign: Campaign, actor: Creature, selected: int | None, most: int) -> tuple[Creature, ...]:
    """The selected one first. Of monsters that would face the same odds, one stands for all.

    They come without their wounds, which change no odds, so that a blow does not have them worked out again.
    """
    foes: dict[object, Creature] = {}
    chosen = campaign.creatures.get(selected or 0)
    for one in (*([chosen] if chosen else []), *campaign.creatures.values()):
        if one.side != actor.side and one.can_act and (one is chosen or not one.hidden):
            likeness = (one.name, one.pr, one.resists, one.weak_to, one.conditions, one.weapons, one.drawn)
            foes.setdefault(one.id if one.is_hero else likeness, one)
            if len(foes) == most:
                break
    return tuple(replace(foe, hp=1) for foe in foes.values())


def moves_of(rules: Rules, actor: Creature, foes: Sequence[Creature]) -> tuple[Move, ...]:
    """Its weapons, then its spells or tricks."""
    return _moves(rules, replace(actor, hp=1), tuple(foes))


@lru_cache(maxsize=32)
def _moves(rules: Rules, actor: Creature, foes: tuple[Creature, ...]) -> tuple[Move, ...]:
    held = weapons.in_hand(actor)
    blows = [*map(Blow, actor.weapons), *[Blow()] * (held is None), *(Blow(one, spell=True) for one in actor.spells)]
    moves = []
    for blow in blows:
        move = _described(rules, actor, blow)
        odds = () if move.hindrance or _is_a_boon(blow) else tuple(_odds(rules, actor, foe, blow) for foe in foes)
        moves.append(move._replace(is_in_hand=not blow.spell and blow.means == held, odds=odds if any(odds) else ()))
    return tuple(moves)


def _is_a_boon(blow: Blow) -> bool:
    """The rules would let it be forced on a foe, but nobody would."""
    lasting = blow.means.condition if blow.spell and blow.means and not magic.is_harmful(blow.means) else None
    if lasting is None or lasting.damage or lasting.skips or lasting.rona is not None:
        return False
    return bool(lasting.heal or lasting.trait or lasting.pr > 0)


def _described(rules: Rules, actor: Creature, blow: Blow) -> Move:
    means = blow.means or Asset("hands" if actor.is_hero else "attack")
    cost = magic.price(actor, means) if blow.spell else 0
    hindrance = means.state if means.state != "ready" else "too few spell points" * (cost > actor.sp)
    is_gentle = blow.spell and (means.harmless or magic.is_kindly(means))
    dice = None if is_gentle else attacks.damage_dice(rules, actor, blow)
    lasting = means.condition
    effects = [
        *["poison: a hit kills"] * means.poisoned,
        *["heals 1 HP a spell point"] * means.heals,
        *[f"heals {means.heal}"] * bool(means.heal),
        *[f"Mazes {means.mazes}"] * (means.mazes is not None and not means.harmless),
        *([lasting.name, conditions.terms(None, lasting)] if lasting else []),
        *[f"{means.resisted_by} helps"] * bool(means.resisted_by),
    ]
    said = [f"{dice} {means.element}".strip() if dice else "", *effects, " ".join(means.notes.split())]
    does, *terms = [one for one in said if one] or [""]
    return Move(means.name, does, ", ".join(terms), cost, hindrance)


def _odds(rules: Rules, actor: Creature, foe: Creature, blow: Blow) -> Odds | None:
    name = blow.means.name if blow.means else ""
    if blow.spell:
        action = action_for(magic.cast, caster=actor.id, spell=name, targets=(foe.id,))
    else:
        action = action_for(attacks.attack, target=foe.id, attackers=(actor.id,), weapon=name)
    try:
        apply(Campaign("", rules=rules, creatures={actor.id: actor, foe.id: foe}), action, Dice(None, ()))
    except RollNeeded as need:
        attempt = need.attempt
        chance = success_chance(attempt.rona - attempt.modifier, trait=bool(attempt.trait))
        return Odds(chance if attempt.roller.id == actor.id else 1 - chance, attempt.rona)
    except Refusal:
        pass
    return None
