"""What a creature can legally do in a fight, for anything that plays one by itself."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from engine.common.text import fold
from engine.model.actions import Action
from engine.model.state import MAZED, Asset, Campaign, Creature, InUse
from engine.rules import attacks, checks, conditions, counts, items, magic, weapons
from engine.rules.apply import action_for


class Move(Struct, frozen=True):
    """Something to do, with its target still to choose."""

    verb: Literal["attack", "cast", "use", "lend", "retrieve", "escape"]
    name: str  # of the weapon, spell, item or condition
    means: Asset | None = None
    at: Literal["foe", "friend", ""] = ""
    cost: int = 0  # the fewest spell points that it takes

    @property
    def heals_by_the_point(self) -> bool:
        """Such a spell does nothing else, whatever is written on it."""
        return self.verb == "cast" and self.means is not None and self.means.heals


def repertoire(creature: Creature) -> list[Move]:
    """All that it has the means for. It changes with its gear and conditions, and not with its points."""
    moves = [Move("attack", weapon.name, weapon, "foe") for weapon in _by_name(weapons.ready_weapons(creature))]
    moves.append(Move("attack", weapons.HANDS.name, None, "foe"))
    for spell in _by_name(one for one in creature.spells if one.state == "ready"):
        moves += (Move("cast", spell.name, spell, at, magic.price(creature, spell, 1)) for at in _reaches(spell))
    for item in _by_name(creature.items):
        if item.trait and creature.side == "party" and not creature.has(MAZED):
            moves.append(Move("lend", item.name, item))
        elif not item.trait and items.is_used_up(item) and counts.split(item.name)[0] != 0:
            moves += (Move("use", item.name, item, "foe"), Move("use", item.name, item, "friend"))
    moves += (Move("retrieve", one.name, one) for one in weapons.arms_in_state(creature, "dropped"))
    return moves + [Move("escape", one.name) for one in conditions.escapable(creature)]


def is_legal(campaign: Campaign, creature: Creature, move: Move) -> bool:
    """Of a move in its repertoire."""
    if move.verb == "lend":
        return InUse(creature.id, move.name) not in campaign.in_use
    return move.cost <= creature.sp


def legal_moves(campaign: Campaign, creature: Creature) -> list[Move]:
    if campaign.questions or not creature.can_act:
        return []
    return [move for move in repertoire(creature) if is_legal(campaign, creature, move)]


def targets_for(campaign: Campaign, creature: Creature, move: Move) -> list[Creature]:
    if not move.at:
        return [creature]
    living = [one for one in campaign.creatures.values() if not (one.dead or one.benched)]
    reached = [one for one in living if (one.side == creature.side) == (move.at == "friend")]
    return [one for one in reached if one.hp < one.max_hp] if move.heals_by_the_point else reached


def action_of(creature: Creature, move: Move, target: int = 0) -> Action:
    match move.verb:
        case "attack":
            named = "" if not creature.weapons or move.means == weapons.in_hand(creature) else move.name
            return action_for(attacks.attack, target=target, attackers=(creature.id,), weapon=named)
        case "cast":
            return action_for(magic.cast, caster=creature.id, spell=move.name, targets=(target,))
        case "use" | "lend":
            return action_for(items.use, owner=creature.id, item=move.name, targets=(target,) if move.at else ())
        case "retrieve":
            return action_for(weapons.retrieve, owner=creature.id, weapon=move.name)
        case "escape":
            return action_for(checks.escape, target=creature.id, condition=move.name)


def _by_name(assets: Iterable[Asset]) -> Iterable[Asset]:
    """An action names its means, and so can reach only the first of a name."""
    first: dict[str, Asset] = {}
    for asset in assets:
        first.setdefault(fold(asset.name), asset)
    return first.values()


def _reaches(spell: Asset) -> list[Literal["foe", "friend"]]:
    sides: list[Literal["foe", "friend"]] = ["foe"] if magic.attacks_foes(spell) else []
    helps = spell.heals or ((spell.heal or spell.condition) and not magic.is_harmful(spell))
    return [*sides, "friend"] if helps else sides
