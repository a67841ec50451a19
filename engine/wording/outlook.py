"""What a move on offer is likely to come to, and why. The figures are the rules' own, run with no dice."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from engine.common.errors import Refusal
from engine.common.text import fold
from engine.dice.odds import success_chance
from engine.dice.source import Dice
from engine.model.events import Cast, Healed
from engine.model.house_rules import Rules
from engine.model.lore import STRENGTH, WEAPON_SKILL
from engine.model.state import MAZED, Blow, Campaign, Creature, Gear
from engine.rules import attacks, effects, magic, protection, weapons
from engine.rules.apply import carry_out
from engine.rules.checks import Attempt, RollNeeded
from engine.rules.step import Step
from engine.rules.traits import has_trait, has_trait_for, traits_of
from engine.schema.properties import phrases, with_its_terms
from engine.tactics import moves
from engine.tactics.moves import Move
from engine.tactics.offer import Offer

# Among the reasons or the targets, or else of no use in a fight.
_TOLD_ELSEWHERE = ("kind", "element", "trait", "resisted_by", "harmless", "tags", "level", "targets", "price")


class Outlook(NamedTuple):
    chance: float | None = None  # that it hits or takes hold, or that an escape succeeds
    effects: tuple[str, ...] = ()  # the damage first
    cost: int = 0
    reasons: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()  # that could be added to the roll

    @property
    def terms(self) -> str:
        return ", ".join([*[f"{self.cost} SP"] * bool(self.cost), *self.effects])


def outlook(rules: Rules, offer: Offer, target: Creature | None = None) -> Outlook:
    """On its own target, unless another is given."""
    actor, move, target = offer.actor, offer.move, target or offer.target
    if not (actor and move and target):
        return Outlook()
    if move.verb == "use" and move.gear:  # it may be in the purse
        actor = replace(actor, items=(move.gear,))
    if not move.heals_by_the_point:  # so that neither a wound nor a namesake has it worked out again
        other = replace(target, id=-1, number="", hp=1, max_hp=1)
        actor = replace(actor, number="", hp=1, max_hp=1)
        target = actor if target.id == actor.id else other
    ahead = _outlook(rules, actor, move, target, offer.trait)
    if offer.others and move.gear and move.verb == "cast" and not move.heals_by_the_point:
        return ahead._replace(cost=ahead.cost * magic.castings(move.gear, 1 + len(offer.others)))
    return ahead


@lru_cache(maxsize=512)
def _outlook(rules: Rules, actor: Creature, move: Move, target: Creature, trait: str) -> Outlook:
    action = moves.action_of(actor, move, target.id, **{"trait": trait} if trait else {})
    step = Step(Campaign("", rules=rules, creatures={actor.id: actor, target.id: target}), Dice(None), action)
    attempt = None
    try:
        carry_out(step)
    except RollNeeded as need:
        attempt = need.attempt
    except Refusal:
        pass
    cost = next((one.cost for one in step.events if isinstance(one, Cast)), move.cost)
    healed = [f"heals {one.amount} HP" for one in step.events if isinstance(one, Healed)]
    does = tuple(healed if move.heals_by_the_point else _effects(rules, actor, move, attempt))
    if attempt is None:
        return Outlook(None, does, cost)
    chance = success_chance(attempt.rona - attempt.modifier, trait=bool(attempt.trait))
    if attempt.roller.id != actor.id:
        helps = [f"{attempt.trait} gives its victim a second die"] * bool(attempt.trait)
        return Outlook(1 - chance, does, cost, (f"needs no aim: escape {attempt.rona}", *helps))
    has_room = bool(trait or not attempt.trait)  # two traits never give a third die
    traits = tuple(dict.fromkeys(one.name for one in traits_of(actor) if has_room and not one.chosen))
    reasons = [*_on_guard(rules, attempt), *_on_traits(attempt), *_off_guard(rules, attempt)]
    if move.verb == "escape":
        when = "after a Maze Disruption, such as a wound" if move.name == MAZED else "once for each of their turns"
        reasons.append(f"costs no turn: allowed {when}")
    return Outlook(chance, does, cost, tuple(reasons), traits)


def _effects(rules: Rules, actor: Creature, move: Move, attempt: Attempt | None) -> list[str]:
    gear = effects.grown(actor, move.gear or Gear(""))
    if move.verb in ("lend", "retrieve"):
        return [f"lends {gear.trait} to the party"] * (move.verb == "lend")
    dice = attacks.damage_dice(rules, actor, attempt.blow) if attempt and attempt.blow else gear.damage
    instead = dict.fromkeys(_TOLD_ELSEWHERE, "") | {
        "damage": f"{dice} {gear.element or 'damage'}" * bool(dice),
        "mazes": "Mazes" * (gear.mazes is not None and not gear.harmless),
        "condition": with_its_terms(gear.condition) if gear.condition else "",
    }
    said = phrases(gear, **instead)
    deadly = ["poison: a hit kills"] * bool(said.pop("poisoned", ""))
    return [*deadly, *said.values(), *[" ".join(gear.notes.split())] * bool(gear.notes)]


def _on_guard(rules: Rules, attempt: Attempt) -> list[str]:
    """What the target resists or is weak to, where that counts."""
    said = [f"{why}: P.R. {points:+}" for points, why in _shifts(rules, attempt)]
    return said + [f"{attempt.modifier:+} for a disfigured face"] * bool(attempt.modifier)


def _off_guard(rules: Rules, attempt: Attempt) -> list[str]:
    """And where it does not."""
    if (target := attempt.target) is None:
        return []
    counted = [why for _, why in _shifts(rules, attempt)]
    lists = (("resists", "not resisted", target.resists), ("weak to", "no weakness", target.weak_to))
    return [
        f"{none} ({how} {', '.join(against)})"
        for how, none, against in lists
        if against and not any(why.startswith(how) for why in counted)
    ]


def _shifts(rules: Rules, attempt: Attempt) -> protection.Parts:
    if not ((target := attempt.target) and (blow := attempt.blow)):
        return []
    usual = protection.protection_parts(rules, target)
    return protection.parts_against(rules, target, blow.gear, spell=blow.spell)[len(usual) :]


def _on_traits(attempt: Attempt) -> list[str]:
    actor, blow = attempt.roller, attempt.blow or Blow(spell=True)
    gear, said = blow.gear, [f"{attempt.trait} gives a second die"] * bool(attempt.trait)
    if actor.is_hero and gear and gear.trait and not attempt.trait:
        said.append(f"lacks {gear.trait}, which would help")
    if blow.spell:
        return said
    kind = weapons.kind_of(gear) if gear else "unarmed"
    if not attempt.trait and has_trait_for(actor, WEAPON_SKILL, kind):
        said.append(f"{WEAPON_SKILL} counts only if the foe fights {'with ' * bool(gear)}{fold(kind)} too")
    if attacks.has_spare_die(actor, blow):
        said.append(f"{STRENGTH} adds a spare damage die")
    elif has_trait(actor, STRENGTH):
        said.append(f"{STRENGTH} does not help a {kind}")
    return said
