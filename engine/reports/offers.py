"""What the party might do next in a maze, the likeliest first. Each is a command that would work."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from engine.common.text import fold, in_quotes, listed
from engine.dice.odds import success_chance
from engine.model.state import Campaign, Challenge, Creature, Encounter
from engine.rules import mazes, rooms
from engine.rules.mazes import memory_of, plan_of
from engine.rules.traits import trait_among


class Offer(NamedTuple):
    kind: Literal["trap", "fight", "loot", "award", "challenge", "go"]
    words: str
    line: str
    odds: tuple[tuple[Creature, float], ...] = ()  # each hero's, for a challenge or a trap


def offers(campaign: Campaign) -> list[Offer]:
    """There are none during a fight, or with no maze."""
    room = mazes.here(campaign)
    if campaign.fight or campaign.questions or (room is None and campaign.monsters):
        return []
    if room is None:
        return [_go(maze.rooms[0], f"Enter {maze.name}") for maze in plan_of(campaign).mazes]
    found = list(_in_room(campaign, room))
    tried = set(map(fold, memory_of(campaign, room).tried))
    return found + [one for one in _tries(campaign, room, traps=True) if fold(one.words) in tried]


def odds_at(campaign: Campaign, challenge: Challenge) -> tuple[tuple[Creature, float], ...]:
    able = (hero for hero in campaign.party if hero.can_act)
    return tuple(
        (hero, success_chance(challenge.rona, trait=bool(trait_among(hero, challenge.trait)))) for hero in able
    )


def _in_room(campaign: Campaign, room: Encounter) -> Iterator[Offer]:
    tried = set(map(fold, memory_of(campaign, room).tried))
    yield from (one for one in _tries(campaign, room, traps=True) if fold(one.words) not in tried)
    is_guarded = not all(one.dead for one in campaign.monsters)
    if is_guarded:
        yield Offer("fight", "Fight", "start")
    if not is_guarded and (left := mazes.treasure_left(campaign, room)):
        yield Offer("loot", f"Loot {listed(one.name for one in left)}", "loot purse")
    if rooms.is_owed_experience(campaign, room) and any(one.can_act for one in campaign.party):
        yield Offer("award", f"Award {room.xp} experience", f"award party {room.xp}")
    yield from _tries(campaign, room, traps=False)
    ways = [way for way in plan_of(campaign).ways_from(room) if mazes.is_open(campaign, way)]
    # The unexplored come first, and a secret way waits until it is asked for.
    for way in sorted(ways, key=lambda way: (_is_unfound(campaign, room, way), memory_of(campaign, way.to).entered)):
        yield _go(way.to, f"Go to {way.to.name}" + " (secret)" * way.exit.secret)


def _is_unfound(campaign: Campaign, room: Encounter, way: mazes.Way) -> bool:
    walked = way.to.name in memory_of(campaign, room).walked or room.name in memory_of(campaign, way.to).walked
    return way.exit.secret and not (walked or way.exit.needs)


def _tries(campaign: Campaign, room: Encounter, *, traps: bool) -> Iterator[Offer]:
    for placed in mazes.challenges_at(campaign, room):
        challenge = placed.challenge
        if challenge.trap == traps and not mazes.is_passed(campaign, placed) and (odds := odds_at(campaign, challenge)):
            who = "party" if traps else max(odds, key=lambda pair: pair[1])[0].handle
            yield Offer(
                "trap" if traps else "challenge", challenge.name, f"try {who} {in_quotes(challenge.name)}", odds
            )


def _go(room: Encounter, words: str) -> Offer:
    return Offer("go", words, f"go {in_quotes(room.name)}")
