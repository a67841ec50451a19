"""What a creature can legally do in a fight: the one list behind the offers, `auto` and the forecast."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.common.names import N
from engine.common.text import fold
from engine.model.actions import Action
from engine.model.state import MAZED, Campaign, Condition, Creature, Gear, InUse
from engine.rules import acting, attacks, checks, conditions, items, magic, weapons
from engine.rules.apply import action_for
from engine.rules.belongings import shelf_for

Reach = Literal["foe", "friend", "anyone", ""]


class Move(Struct, frozen=True):
    """Something to do, with its target still to choose."""

    verb: Literal["attack", "cast", "use", "lend", "retrieve", "escape"]
    name: str  # of the weapon, spell, item or condition
    gear: Gear | None = None
    at: Reach = ""
    cost: int = 0  # the fewest spell points that it takes

    @property
    def costs_a_turn(self) -> bool:
        return self.verb not in ("lend", "escape")

    @property
    def heals_by_the_point(self) -> bool:
        """Such a spell does nothing else, whatever is written on it."""
        return self.verb == "cast" and self.gear is not None and self.gear.heals


def repertoire(creature: Creature) -> list[Move]:
    """All that it has the gear for. It changes with its gear and conditions, and not with its points."""
    moves = [Move("attack", weapon.name, weapon, "foe") for weapon in _by_name(weapons.ready_weapons(creature))]
    moves.append(Move("attack", weapons.HANDS.name, None, "foe"))
    for spell in _by_name(one for one in creature.spells if one.state == "ready" and one.uses != 0):
        moves.append(Move("cast", spell.name, spell, reach_of_spell(spell), magic.price(creature, spell, 1)))
    for item in _by_name(items.usable(creature.items)):
        if item.trait and creature.side == "party" and not creature.has(MAZED):
            moves.append(Move("lend", item.name, item))
        elif not item.trait and items.is_used_up(item) and item.count != 0:
            moves.append(Move("use", item.name, item, _reach(item, harms=bool(item.damage) or item.mazes is not None)))
    moves += (Move("retrieve", one.name, one) for one in _by_name(weapons.arms_in_state(creature, "dropped")))
    return moves + escapes(creature)


def with_the_purse(campaign: Campaign, creature: Creature) -> Creature:
    """A hero, as if they carried whatever it holds that can be used up."""
    supplies = _supplies(campaign.purse) if campaign.purse and creature.is_hero else ()
    return replace(creature, items=creature.items + supplies) if supplies else creature


@lru_cache(maxsize=64)
def _supplies(purse: tuple[Gear, ...]) -> tuple[Gear, ...]:
    return tuple(one for one in purse if items.is_used_up(one) and not one.trait and shelf_for(one) == "items")


def is_legal(campaign: Campaign, creature: Creature, move: Move) -> bool:
    """Of a move in its repertoire."""
    if move.verb == "lend":
        return InUse(creature.id, move.name) not in campaign.in_use
    return move.cost <= creature.sp


def legal_moves(campaign: Campaign, creature: Creature) -> list[Move]:
    if campaign.questions or not creature.can_act:
        return []
    return [move for move in repertoire(with_the_purse(campaign, creature)) if is_legal(campaign, creature, move)]


def targets_for(campaign: Campaign, creature: Creature, move: Move) -> list[Creature]:
    if not move.at:
        return [creature]
    reached = [one for one in campaign.creatures.values() if one.is_in_reach]
    if move.at != "anyone":
        reached = [one for one in reached if (one.fights_for == creature.fights_for) == (move.at == "friend")]
    return [one for one in reached if one.hp < one.max_hp] if move.heals_by_the_point else reached


def likely_target(campaign: Campaign, creature: Creature, move: Move) -> Creature | None:
    """The friend who is worst hurt, or the foe last attacked, or else the first in view."""
    targets = targets_for(campaign, creature, move)
    if move.at in ("friend", ""):
        return min(targets, key=lambda one: (one.hp / one.max_hp, one is not creature), default=None)
    last, foes = acting.last_foe(campaign, creature), [one for one in targets if one.fights_for != creature.fights_for]
    return min((one for one in foes if not one.hidden), key=lambda one: (not one.hp, one.id != last), default=None)


def reached_too(campaign: Campaign, creature: Creature, move: Move, first: Creature) -> tuple[Creature, ...]:
    """As many more of that side as one casting reaches, and would do anything to. A sleep goes to the unhurt first."""
    spell = move.gear
    if not (spell and spell.targets and move.verb == "cast" and move.at) or spell.heals:
        return ()
    mark = MAZED if spell.mazes is not None else spell.condition.name if spell.condition else ""
    others = [
        one
        for one in campaign.creatures.values()
        if one.fights_for == first.fights_for and one is not first and one.can_act
        if not (one.hidden and creature.fights_for == "party")
        if (spell.damage or not one.has(mark)) and (mark or not spell.heal or one.hp < one.max_hp)
    ]
    if first.fights_for == creature.fights_for and move.at == "foe":
        return ()  # a slip should cost one friend, and no more
    others.sort(key=lambda one: one.hp / one.max_hp, reverse=move.at == "foe")
    return tuple(others[: spell.targets - 1])


def implied_target(campaign: Campaign, actor: Creature, spell: Gear | None, selected: int | None) -> int | None:
    """For a typed attack or spell that names none: the selected row if it is for them, or else the likely one."""
    move = Move("cast", spell.name, spell, reach_of_spell(spell)) if spell else Move("attack", "", None, "foe")
    if not move.at:
        return None
    if any(one.id == selected for one in targets_for(campaign, actor, move)):
        return selected
    return likely.id if (likely := likely_target(campaign, actor, move)) else None


def to_act(campaign: Campaign) -> Creature | None:
    """Whoever has the turn, if they have a move still to make."""
    fight = campaign.fight
    if fight is None or fight.active is None or fight.active in fight.acted:
        return None
    return actor if (actor := campaign.creatures[fight.active]).can_act else None


def escapes(bearer: Creature) -> list[Move]:
    """From all that it would rather be without."""
    return [Move("escape", one.name) for one in _by_name(conditions.escapable(bearer)) if not is_boon(one)]


def escapes_due(campaign: Campaign) -> list[tuple[Creature, Move]]:
    return [(bearer, Move("escape", one.name)) for bearer, one in acting.escapes_due(campaign) if not is_boon(one)]


def action_of(creature: Creature, move: Move, target: int = 0, *others: int, **options: Any) -> Action:
    targets = (target, *others) if move.at else ()
    match move.verb:
        case "attack":
            named = "" if not creature.weapons or move.gear == weapons.in_hand(creature) else move.name
            return action_for(attacks.attack, target=target, attackers=(creature.id,), weapon=named, **options)
        case "cast":
            return action_for(magic.cast, caster=creature.id, spell=move.name, targets=targets, **options)
        case "use" | "lend":
            return action_for(items.use, owner=creature.id, item=move.name, targets=targets)
        case "retrieve":
            return action_for(weapons.retrieve, owner=creature.id, weapon=move.name)
        case "escape":
            return action_for(checks.escape, target=creature.id, condition=move.name, **options)


def reach_of_spell(spell: Gear) -> Reach:
    if spell.heals:
        return "friend"
    return _reach(spell, harms=magic.is_harmful(spell))


def is_boon(condition: Condition | None) -> bool:
    if condition is None or conditions.is_affliction(condition):
        return False
    return bool(condition.pr > 0 or condition.heal or condition.trait)


def _reach(gear: Gear, *, harms: bool) -> Reach:
    """Whom one would want it for. A condition that neither helps nor hinders is for anyone."""
    lasting = gear.condition
    if harms or (lasting and conditions.is_affliction(lasting)):
        return "foe"
    return "friend" if gear.heal or is_boon(lasting) else "anyone" if lasting else ""


def _by_name(held: Iterable[N]) -> Iterable[N]:
    """An action names its gear, and so can reach only the first of a name."""
    first: dict[str, N] = {}
    for gear in held:
        first.setdefault(fold(gear.name), gear)
    return first.values()
