"""What the party might do next between fights, the likeliest first."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from engine.common.text import fold, in_quotes, listed
from engine.dice.odds import percent, success_chance
from engine.model.state import Campaign, Challenge, Creature, Encounter, Memory
from engine.rules import mazes, rooms
from engine.rules.mazes import Plan, memory_of, plan_of
from engine.rules.traits import trait_among
from engine.tactics.offer import Offer

_FIGHT = Offer("fight", "Fight", "start", "starts the fight")


def offers(campaign: Campaign) -> list[Offer]:
    if campaign.party and not any(one.can_act for one in campaign.party):
        is_anyone_down = any(one.down for one in campaign.party)
        return [Offer("rest", "Rest", "rest", "rests the party for a night")] * is_anyone_down
    if room := mazes.here(campaign):
        return [*_in_room(campaign, room), *_encounters(campaign)]
    if campaign.monsters:
        return [_FIGHT] * any(one.can_act for one in campaign.creatures.values())
    return [*(_go(maze.rooms[0], f"Enter {maze.name}") for maze in plan_of(campaign).mazes), *_encounters(campaign)]


def to_start(encounter: Encounter) -> Offer:
    name = encounter.name
    return Offer("encounter", f"Start {name}", f"start {in_quotes(name)}", f"starts {name}", leads_to=encounter)


def odds_at(campaign: Campaign, challenge: Challenge) -> tuple[tuple[Creature, float], ...]:
    able = (hero for hero in campaign.party if hero.can_act)
    return tuple(
        (hero, success_chance(challenge.rona, trait=bool(trait_among(hero, challenge.trait)))) for hero in able
    )


def _in_room(campaign: Campaign, room: Encounter) -> Iterator[Offer]:
    memory = memory_of(campaign, room)
    tried, plan = set(map(fold, memory.tried)), plan_of(campaign)
    waiting = [one for one in mazes.challenges_at(campaign, room) if not mazes.is_passed(campaign, one)]
    traps = [one.challenge for one in waiting if one.challenge.trap]
    yield from _tries(campaign, (one for one in traps if fold(one.name) not in tried))
    is_guarded = bool(campaign.foes)
    if is_guarded:
        yield _FIGHT
    pile = "" if is_guarded else listed(one.name for one in mazes.treasure_left(campaign, room))
    loot = [Offer("loot", f"Loot {pile}", "loot purse", f"puts {pile} in the purse")] * bool(pile)
    if not memory.survivors:
        yield from loot
    if rooms.is_owed_experience(campaign, room) and any(one.can_act for one in campaign.party):
        yield Offer(
            "award", f"Award {room.xp} experience", f"award party {room.xp}", f"gives each hero {room.xp} experience"
        )
    ways = [way for way in plan.ways_from(room) if mazes.is_open(campaign, way)]
    is_over = bool(room.monsters) and not is_guarded
    spent = [one for one in waiting if _is_spent(campaign, room, one, is_over=is_over)]
    yield from _tries(campaign, (one.challenge for one in waiting if not (one.challenge.trap or one in spent)))
    # The unexplored come first, led by any that has been unlocked. A secret way waits until it is asked for.
    ways.sort(key=lambda way: not way.exit.needs)
    ahead = [(way, memory_of(campaign, way.to)) for way in ways]
    for way, there in sorted(ahead, key=lambda pair: (_is_unfound(pair[0], pair[1], memory), pair[1].entered)):
        marks = ["secret"] * way.exit.secret + ["one way"] * way.exit.one_way + ["boss"] * way.to.boss
        yield _go(way.to, f"Go to {way.to.name}", ", ".join(marks + ["visited"] * there.entered))
    if memory.survivors and not campaign.foes:  # the fight was ended, and not won
        yield Offer("fight", "Fight those who are left", "start", "brings the survivors back, and starts the fight")
        yield from loot
    yield from _tries(campaign, (one.challenge for one in spent if not one.challenge.trap))
    yield from _tries(campaign, (one for one in traps if fold(one.name) in tried))


def _encounters(campaign: Campaign) -> Iterator[Offer]:
    """Those that no exit leads to, so that a maze does not hide them."""
    for one in () if campaign.monsters else _unjoined(plan_of(campaign)):
        if one.name not in campaign.played:
            yield to_start(one)


@lru_cache(maxsize=1)
def _unjoined(plan: Plan) -> list[Encounter]:
    joined = {name for room in plan.rooms for way in plan.ways_from(room) for name in (room.name, way.to.name)}
    return [room for room in plan.rooms if room.monsters and room.name not in joined]


def _is_spent(campaign: Campaign, room: Encounter, placed: mazes.Placed, *, is_over: bool) -> bool:
    """The party has been beyond its doors already, or it opens none and the room's fight is over."""
    plan = plan_of(campaign)
    locked = (way for way in plan.ways_from(room) if way.exit.needs)
    beyond = [way.to for way in locked if plan.challenge_for(way.written_in, way.exit) == placed]
    return all(memory_of(campaign, one).entered for one in beyond) if beyond else is_over


def _is_unfound(way: mazes.Way, there: Memory, here: Memory) -> bool:
    walked = there.name in here.walked or here.name in there.walked
    return way.exit.secret and not (walked or way.exit.needs)


def _tries(campaign: Campaign, challenges: Iterable[Challenge]) -> Iterator[Offer]:
    """A trap is for everyone, and anything else for whoever has the best chance."""
    for one in challenges:
        if odds := odds_at(campaign, one):
            (hero, chance), name = max(odds, key=lambda pair: pair[1]), in_quotes(one.name)
            terms = f"RONA {one.rona}" + f", {one.trait}" * bool(one.trait)
            if one.trap:
                does = f"has the whole party roll against {one.name}"
                yield Offer("trap", f"Trap: {one.name}", f"try party {name}", does, terms, odds, challenge=one)
            else:
                does = f"has {hero.label} try {one.name}: {percent(chance)}"
                yield Offer("challenge", one.name, f"try {hero.handle} {name}", does, terms, odds, challenge=one)


def _go(room: Encounter, words: str, detail: str = "") -> Offer:
    return Offer("go", words, f"go {in_quotes(room.name)}", f"goes to {room.name}", detail, leads_to=room)
