"""Flight, surrender and changes of side, each when its moment comes. None of them is ever the marked offer."""

from collections.abc import Iterator

from engine.model.state import Campaign, Creature
from engine.rules import flight, sides, turns
from engine.rules.apply import Rule, action_for
from engine.tactics import moves
from engine.tactics.offer import Offer

_MOST_NAMED = 3  # so that a crowd does not swamp the list


def offers(campaign: Campaign) -> Iterator[Offer]:
    actor, is_fighting = moves.to_act(campaign), campaign.fight and not turns.is_decided(campaign)
    if not is_fighting:
        yield from _between_blows(campaign)
    elif actor and actor.ally:
        yield _foe(actor)
    elif actor and actor.is_foe and not actor.hidden:
        yield from _when_shaken(campaign, actor)
    if is_fighting and _is_going_badly(campaign) and (refuge := flight.way_back(campaign)):
        does = f"has the party flee to {refuge.name}"
        yield Offer("flee", "the party flees", "flee", does, action=action_for(flight.flee))


def _between_blows(campaign: Campaign) -> Iterator[Offer]:
    """Before a fight a lone monster may be talked round. After one, the party may keep a friend or a prisoner."""
    in_view = [one for one in campaign.monsters if not (one.dead or one.hidden)]
    if campaign.fight is None and len(foes := [one for one in in_view if one.is_foe]) == 1:
        yield _ally(foes[0])
    for one in [one for one in in_view if not one.is_foe][:_MOST_NAMED]:
        action, does = action_for(sides.join, joiner=(one.id,)), f"has {one.label} join the party"
        yield Offer("side", f"{one.label} joins", f"join {one.handle}", does, action=action)


def _when_shaken(campaign: Campaign, actor: Creature) -> Iterator[Offer]:
    """A monster has lost half its hit points, or its side half its number."""
    is_routed = 2 * len(campaign.foes) <= sum(not one.ally for one in campaign.monsters)
    if is_routed or 2 * actor.hp <= actor.max_hp:
        yield _of(actor, "flee", flight.flee, "flees", "flee")
        yield _of(actor, "surrender", sides.surrender, "surrenders", "surrender")
        yield _ally(actor)


def _is_going_badly(campaign: Campaign) -> bool:
    """One of the party is out of this fight, or between them they have lost half their hit points."""
    assert campaign.fight
    party = [one for seat in campaign.fight.seats if (one := campaign.creatures[seat.id]).side == "party"]
    standing = [one for one in party if one.can_act]
    is_bled = 2 * sum(one.hp for one in party) <= sum(one.max_hp for one in party)
    return bool(standing) and (is_bled or len(standing) < len(party))


def _ally(monster: Creature) -> Offer:
    return _of(monster, "ally", sides.ally, "takes the party's side", "take the party's side")


def _foe(monster: Creature) -> Offer:
    return _of(monster, "foe", sides.foe, "turns on the party", "turn on the party")


def _of(monster: Creature, command: str, rule: Rule, does: str, do: str) -> Offer:
    words, line = f"{monster.label} {does}", f"{command} {monster.handle}"
    return Offer("side", words, line, f"has {monster.label} {do}", action=action_for(rule, targets=(monster.id,)))
