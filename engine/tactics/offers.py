"""What is on offer at any moment, with the marked one first. Each is a command that would be accepted."""

from engine.model.state import MAZED, Campaign, Creature
from engine.rules import attacks, conditions, questions
from engine.rules.apply import action_for
from engine.tactics import fight_offers, moves, room_offers, side_offers, table_offers
from engine.tactics.offer import Offer


def offers(campaign: Campaign) -> list[Offer]:
    if campaign.questions:
        return [*map(_answer, questions.likely_answers(campaign)), _answer(None)]
    due = [fight_offers.of_move(bearer, move, bearer) for bearer, move in moves.escapes_due(campaign)]
    due += _out_of_a_stalemate(campaign)
    usual = fight_offers.offers(campaign) if campaign.fight else room_offers.offers(campaign)
    ending = [one for one in usual if one.kind == "end"]
    # A table's row is marked, unless there is fighting to be done.
    row = list(table_offers.of_the_row(campaign))
    usual = [*usual, *row] if campaign.fight or campaign.foes else [*row, *usual]
    rest = (*side_offers.offers(campaign), *table_offers.to_roll(campaign))
    by_line: dict[str, Offer] = {}
    for one in (*ending, *due, *usual, *rest):
        by_line.setdefault(one.line, one)
    return list(by_line.values())


def _out_of_a_stalemate(campaign: Campaign) -> list[Offer]:
    """With both sides all Mazed, nobody would ever bring about a Disruption."""
    able = (one for one in campaign.creatures.values() if one.can_act)
    if not (campaign.fight and all(one.has(MAZED) for one in able)):
        return []
    ways_out = ((one, move) for one in campaign.creatures.values() if one.can_act for move in moves.escapes(one)[:1])
    likeliest = sorted(ways_out, key=lambda pair: conditions.escapable(pair[0])[0].rona or 0)
    return [fight_offers.of_move(one, move, one) for one, move in likeliest[:1]]


def _answer(chosen: Creature | None) -> Offer:
    name, handle = (chosen.label, chosen.handle) if chosen else ("nobody", "nobody")
    action = action_for(attacks.choose, chosen=chosen.id if chosen else None)
    return Offer("choose", name, f"choose {handle}", f"chooses {name}", action=action, target=chosen)
