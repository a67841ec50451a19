"""Whose turn the players take it to be."""

from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from engine.model import events as ev
from engine.model.state import Campaign
from engine.rules.order import lineup, upcoming
from engine.wording.crowds import Place


class Turns(NamedTuple):
    round: int | None = None
    turn: str | None = None
    next: str | None = None
    order: tuple[Place, ...] = ()
    turn_key: str | None = None
    next_key: str | None = None


def known_turns(campaign: Campaign, keys: dict[int, str]) -> tuple[Turns, tuple[ev.Event, ...]]:
    """During a hidden monster's turn they see the table as it will be after it, and the events that will bring that."""
    fight, active = campaign.fight, campaign.active
    if fight is None:
        return Turns(), ()
    expected = (turn for turn in upcoming(_without_secret_conditions(campaign)) if not turn[1].hidden)
    marked, ahead = [], list[ev.Event]()
    if active and not active.hidden:
        marked = [(fight.round, active), *islice(expected, 1)]
    elif active and (marked := list(islice(expected, 2))):
        ahead += map(ev.RoundBegan, range(fight.round + 1, marked[0][0] + 1))
        ahead.append(ev.TurnBegan(ev.who(marked[0][1])))
    shown = marked[0][0] if marked else fight.round
    turn, following, *_ = [one.label for _, one in marked] + [None, None]
    turn_key, next_key, *_ = [keys[one.id] for _, one in marked] + [None, None]
    seats = lineup(fight) if shown == fight.round else [seat.id for seat in fight.seats]
    order = (
        Place(one.label, one.side, keys[one.id] == turn_key, keys[one.id] == next_key, one.dead)
        for one in map(campaign.creatures.__getitem__, seats)
        if not one.hidden
    )
    return Turns(shown, turn, following, tuple(order), turn_key, next_key), tuple(ahead)


def _without_secret_conditions(campaign: Campaign) -> Campaign:
    """A turn that one will cost is never foretold."""
    as_known = {
        one.id: replace(one, conditions=tuple(own for own in one.conditions if not own.secret))
        for one in campaign.creatures.values()
        if one.conditions
    }
    return replace(campaign, creatures=campaign.creatures | as_known)
