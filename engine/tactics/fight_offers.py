"""What is on offer in a fight: the moves of whoever has the turn, and what follows them."""

from random import Random

from engine.common.text import in_quotes, listed
from engine.model.actions import Action
from engine.model.state import MAZED, Campaign, Creature
from engine.rules import fights, roster, turns
from engine.rules.apply import action_for
from engine.tactics import moves
from engine.tactics.moves import Move
from engine.tactics.offer import Offer
from engine.tactics.sides import Sides

_NEXT = Offer("next", "next turn", "next", "passes the turn", action=action_for(turns.next_turn))
_END = Offer("end", "end the fight", "end", "ends the fight", action=action_for(fights.end))


def offers(campaign: Campaign) -> list[Offer]:
    """Once a side is beaten there is still time for a last spell."""
    actor = moves.to_act(campaign)
    own = moves_of(campaign, actor) if actor else []
    if turns.is_decided(campaign):
        return [_END, *own]
    if actor is None:
        return [_NEXT]
    usual = _usual(campaign, actor, own)
    return [usual, *(one for one in own if one.key != usual.key), *_reveals(campaign, actor)]


def taken(offer: Offer) -> Action:
    """What Enter does with it. After a move, it passes the turn."""
    assert offer.action
    return action_for(turns.play, move=offer.action) if offer.move and offer.move.costs_a_turn else offer.action


def at_full_reach(campaign: Campaign, actor: Creature, move: Move, target: Creature, trait: str = "") -> Offer:
    return of_move(actor, move, target, *moves.reached_too(campaign, actor, move, target), trait=trait)


def of_move(actor: Creature, move: Move, target: Creature, *others: Creature, trait: str = "") -> Offer:
    who, name, words = actor.handle, in_quotes(move.name), move.name
    on = f" on {','.join(one.handle for one in (target, *others))}" * bool(move.at)
    on_whom = f" on {listed([target.label, *(one.number or one.name for one in others)])}" * bool(move.at)
    match move.verb:
        case "attack" if move.gear or actor.weapons:
            line, does = f"attack {who} {target.handle} with {name}", f"attack {target.label} with {move.name}"
        case "attack":
            line, does = f"attack {who} {target.handle}", f"attack {target.label}"
            words = move.name if actor.is_hero else "attack"
        case "cast":
            line, does = f"cast {who} {name}{on}", f"cast {move.name}{on_whom}"
        case "use" | "lend":
            line, does = f"use {who} {name}{on}", f"use {move.name}{on_whom}"
        case "retrieve":
            line, does, words = f"retrieve {who} {name}", f"pick up {move.name}", f"pick up {move.name}"
        case "escape":
            line, does = f"escape {who} from {name}", f"try to escape {move.name}"
            words = f"{actor.label}: escape {move.name}"
    options = {"trait": trait} if trait else {}
    return Offer(
        move.verb,
        words,
        line + f" trait {in_quotes(trait)}" * bool(trait),
        f"has {actor.label} {does}" + f", using {trait}" * bool(trait),
        action=moves.action_of(actor, move, target.id, *(one.id for one in others), **options),
        move=move,
        actor=actor,
        target=target,
        others=others,
        trait=trait,
    )


def moves_of(campaign: Campaign, actor: Creature) -> list[Offer]:
    """Bare hands are for when there is nothing else. What comes and goes is last, so the rest keep their places."""
    legal = moves.legal_moves(campaign, actor)
    legal.sort(key=lambda move: 2 if move.heals_by_the_point else move.verb != "attack" and not move.at)
    return [
        at_full_reach(campaign, actor, move, target)
        for move in legal
        if (move.gear or move.verb != "attack" or move is legal[0])
        and (target := moves.likely_target(campaign, actor, move))
    ]


def _usual(campaign: Campaign, actor: Creature, own: list[Offer]) -> Offer:
    assert campaign.fight
    if actor.hidden and campaign.fight.round > 1 and not _foes_in_view(campaign):
        return _reveal(actor)  # or the party would have nobody to hit back at
    if actor.is_hero:
        return own[0] if own and own[0].kind == "attack" and not actor.has(MAZED) else _NEXT
    from engine.tactics.choices import tactics_for  # kept out of a launch on a hero's turn

    # Drawn from what no command in the turn will change, so that it is settled before Enter.
    luck = f"{campaign.last_id} {campaign.fight.round} {actor.id} {actor.max_hp} {campaign.fight.seats[0].initiative}"
    sides = Sides(campaign, Random(luck))
    if actor.fights_for == "party":
        sides.monsters = _foes_in_view(campaign)
    choice = tactics_for(campaign.rules).choose(sides, actor) if sides.monsters else None
    return at_full_reach(campaign, actor, choice[0], campaign.creatures[choice[1]]) if choice else _NEXT


def _foes_in_view(campaign: Campaign) -> list[int]:
    return [one.id for one in campaign.foes if not one.hidden]


def _reveals(campaign: Campaign, actor: Creature) -> list[Offer]:
    if actor.hidden:
        return [_reveal(actor)]
    return [] if _foes_in_view(campaign) else [_reveal(one) for one in campaign.foes]


def _reveal(monster: Creature) -> Offer:
    action, does = action_for(roster.reveal, targets=(monster.id,)), f"shows {monster.label} to the players"
    return Offer("reveal", f"reveal {monster.label}", f"reveal {monster.handle}", does, action=action)
