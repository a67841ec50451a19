"""What the party might do next between fights, the likeliest first. Taking the first always gets it somewhere."""

from collections.abc import Iterable, Iterator

from engine.common import limits
from engine.common.text import in_quotes, listed
from engine.dice.odds import percent
from engine.model.state import PURSE, Campaign, Encounter
from engine.rules import finishing, mazes, rooms
from engine.rules.apply import action_for, is_allowed
from engine.rules.mazes import Placed, Way, memory_of, plan_of
from engine.schema import slips
from engine.tactics import party_offers, quest_offers, routes
from engine.tactics.offer import Offer

_FIGHT = Offer("fight", "Fight", "start", "starts the fight")
_FIGHT_ON = Offer("fight", "Fight those who are left", "start", "brings the survivors back, and starts the fight")
_CLEAR = Offer("clear", "Clear the table", "end", "clears the monsters away")
_LEAVE = Offer("leave", "Leave the maze", "leave", "takes the party out of the maze")


def offers(campaign: Campaign) -> list[Offer]:
    room = mazes.here(campaign)
    if not any(one.can_act for one in campaign.party):
        found = _stranded(campaign, room)
    elif room:
        found = _in_room(campaign, room)
    else:
        found = _outside(campaign)
    return sorted(found, key=lambda one: one.can_wait)


def _stranded(campaign: Campaign, room: Encounter | None) -> Iterator[Offer]:
    """With nobody on their feet."""
    if party_offers.present(campaign):
        yield from party_offers.rests(campaign, is_time=True)
    for hero in (one for one in campaign.party if one.benched and not one.dead):
        yield Offer("join", f"Bring {hero.label} back", f"join {hero.handle}", f"brings {hero.label} off the bench")
    if campaign.party:
        yield from [_LEAVE] if room else [_CLEAR] * bool(campaign.monsters)
    yield from quest_offers.new_heroes(campaign)
    if room and not campaign.party:
        yield from _in_room(campaign, room)
    elif not room:
        yield from _outside(campaign)


def _outside(campaign: Campaign) -> Iterator[Offer]:
    if campaign.foes:
        yield _FIGHT
        yield from party_offers.care(campaign, can_rest=False)
    else:
        yield from [_CLEAR] * any(not one.can_act for one in campaign.monsters)
        yield from quest_offers.outside(campaign)


def _in_room(campaign: Campaign, room: Encounter) -> Iterator[Offer]:
    memory, is_finished = memory_of(campaign, room), finishing.is_between_quests(campaign)
    waiting = [one for one in mazes.challenges_at(campaign, room) if not mazes.is_passed(campaign, one)]
    untried = [one for one in waiting if not mazes.is_tried(campaign, one)]
    yield from _tries(campaign, (one for one in untried if one.challenge.trap))
    yield from [_FIGHT] * bool(campaign.foes)
    yield from party_offers.care(campaign, can_rest=is_finished)
    yield from _spoils(campaign, room)
    yield from party_offers.levels(campaign)
    if is_finished:
        yield _LEAVE
        yield from quest_offers.next_quests(campaign)
    else:
        yield from _tries(campaign, (one for one in untried if not _is_spent(campaign, room, one)))
        yield from _onwards(campaign, room, waiting)
    ways = [way for way in routes.ways_from(campaign, room) if routes.is_passable(campaign, way)]
    ways.sort(key=lambda way: (routes.is_unfound(campaign, way, room), memory_of(campaign, way.to).entered))
    yield from (_go(campaign, way) for way in ways if not (is_finished and memory_of(campaign, way.to).entered))
    yield from [_FIGHT_ON] * bool(memory.survivors and not campaign.foes)
    yield from _tries(campaign, sorted(waiting, key=lambda one: one.challenge.trap))
    yield from quest_offers.encounters(campaign)
    if not campaign.foes:
        yield from party_offers.rests(campaign, is_time=False)
        yield from [_LEAVE._replace(can_wait=True)] * (room is plan_of(campaign).maze_of(room).rooms[0])


def _spoils(campaign: Campaign, room: Encounter) -> Iterator[Offer]:
    party, is_guarded = party_offers.present(campaign), bool(memory_of(campaign, room).survivors)
    pile = listed(one.name for one in mazes.treasure_left(campaign, room) if not slips.slip_in(one))
    # The purse cannot hold everything: not a trait, nor gold past the limit.
    holders = {PURSE: ("purse", f"puts {pile} in the purse")}
    holders |= {one.id: (one.handle, f"gives {one.label} {pile}") for one in party}
    for holder, (name, does) in holders.items() if pile and not campaign.foes else ():
        if is_allowed(campaign, action_for(rooms.loot, owner=holder)):
            yield Offer("loot", f"Loot {pile}", f"loot {name}", does, can_wait=is_guarded)
            break
    if party and rooms.is_owed_experience(campaign, room) and all(one.xp + room.xp <= limits.NUMBER for one in party):
        words, does = f"Award {room.xp} experience", f"gives each hero {room.xp} experience"
        yield Offer("award", words, f"award party {room.xp}", does)


def _onwards(campaign: Campaign, room: Encounter, waiting: list[Placed]) -> Iterator[Offer]:
    """The next step of the party's errand. With none, it is done with this maze."""
    errand, maze = routes.errand_from(campaign, room), plan_of(campaign).maze_of(room)
    if errand is None:
        yield _LEAVE
    elif errand.first_step:
        yield _go(campaign, errand.first_step, errand.goal)
    elif room in finishing.hideouts(campaign, maze):
        yield _FIGHT_ON
    else:
        yield from _tries(campaign, filter(routes.key_test(campaign, maze), waiting))


def _is_spent(campaign: Campaign, room: Encounter, placed: Placed) -> bool:
    """The party has been beyond its doors already, or it opens none and the room's fight is over."""
    plan = plan_of(campaign)
    locked = (way for way in plan.ways_from(room) if way.exit.needs)
    beyond = [way.to for way in locked if plan.challenge_for(way.written_in, way.exit) == placed]
    if beyond:
        return all(memory_of(campaign, one).entered for one in beyond)
    return bool(room.monsters) and not campaign.foes


def _tries(campaign: Campaign, challenges: Iterable[Placed]) -> Iterator[Offer]:
    """A trap is for everyone, and anything else for whoever has the best chance."""
    for _, one in challenges:
        if odds := routes.odds_at(campaign, one):
            (hero, chance), name = max(odds, key=lambda pair: pair[1]), in_quotes(one.name)
            terms = f"RONA {one.rona}" + f", {one.trait}" * bool(one.trait)
            if one.trap:
                does = f"has the whole party roll against {one.name}"
                yield Offer("trap", f"Trap: {one.name}", f"try party {name}", does, terms, odds, challenge=one)
            else:
                does = f"has {hero.label} try {one.name}: {percent(chance)}"
                yield Offer("challenge", one.name, f"try {hero.handle} {name}", does, terms, odds, challenge=one)


def _go(campaign: Campaign, way: Way, goal: Encounter | None = None) -> Offer:
    marks = ["secret"] * way.exit.secret + ["one way"] * way.exit.one_way + ["boss"] * way.to.boss
    marks += ["visited"] * memory_of(campaign, way.to).entered
    marks += [f"towards {goal.name}"] if goal and goal is not way.to else []
    offer = quest_offers.to_go(way.to, f"Go to {way.to.name}", ", ".join(marks))
    if routes.is_passable(campaign, way):
        return offer
    does = f"{offer.does}, though the way is shut"
    return offer._replace(words=f"{offer.words} anyway", line=f"{offer.line} anyway", does=does)
