"""The line under the prompt that says what Enter would do."""

from collections.abc import Iterator

from engine.dice.odds import percent
from engine.model.state import Campaign
from engine.rules import questions
from engine.rules.order import upcoming
from engine.tactics.offer import Offer
from engine.wording.outlook import outlook
from engine.wording.spans import Line
from tui.text.lines import at_most, width_of


def enter_does(campaign: Campaign, offer: Offer, width: int) -> Line:
    """As fully as fits. The card has whatever is left out."""
    start = [*_warnings(campaign, offer), ("Enter", "accent")]
    lines = [[*start, *rest] for rest in _wordings(campaign, offer)]
    return next((line for line in lines if width_of(line) <= width), lines[-1])


def _warnings(campaign: Campaign, offer: Offer) -> Iterator[tuple[str, str]]:
    move, actor, target = offer.move, offer.actor, offer.target
    if campaign.questions:
        yield f"{questions.wording(campaign)} ", "strong warn"
    if move and move.at == "foe" and actor and target and actor.fights_for == target.fights_for:
        yield "Attacks an ally! ", "strong bad"
    if move and move.gear and move.gear.poisoned:
        yield "Poison: a hit kills! ", "strong bad"


def _wordings(campaign: Campaign, offer: Offer) -> Iterator[Line]:
    """The fullest first."""
    move, actor, ahead = offer.move, offer.actor, outlook(campaign.rules, offer)
    passes = offer.kind == "next" or (move and move.costs_a_turn)
    following = at_most(turn[1].label, 24) if passes and (turn := next(upcoming(campaign), None)) else ""
    chance, cost = "" if ahead.chance is None else percent(ahead.chance), f"{ahead.cost} SP" * bool(ahead.cost)

    def said(does: str, *figures: str, then: str = "") -> Line:
        told = ", ".join(filter(None, figures))
        return [
            (f" {does}", ""),
            (f": {told}" * bool(told), "strong"),
            (then, "dim" if campaign.fight and move else ""),
        ]

    if not (move and campaign.fight):
        yield said(offer.does, chance, ahead.terms, then=f" to {following}." if following else ".")
        return
    for terms in (ahead.terms, cost):
        yield said(offer.does, chance, terms, then=f" · then {following}" * bool(following))
    # Without the actor's name, that of whoever is next would be taken for it.
    terse = f"to {offer.does.removeprefix(f'has {actor.label} ')}" if actor and actor is campaign.active else offer.does
    yield said(terse, chance, cost, then=" · turn passes" * bool(following))
    yield said(terse, chance, cost)
    yield said(terse)
