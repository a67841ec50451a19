"""What is on offer between quests, and before the first: heroes, the town, and the next quest."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count

from engine.common import limits
from engine.common.text import in_quotes, listed
from engine.model.lore import CLASSES
from engine.model.state import Campaign, Encounter
from engine.rules import finishing, outfits, roster, trade, weapons
from engine.rules.mazes import Maze, Plan, memory_of, plan_of
from engine.tactics import party_offers, routes
from engine.tactics.offer import Offer

USUAL_PARTY = 4
_NAMES = """Brenna Odo Pip Garrick Wren Ysolde Tobin Maud Corwin Elspeth Fenn Hilda Jory Kestrel Lambert Nessa Quill
Rowan Sable Ulric Vesna Alder Dunstan Ivo Zinnia Bertram Ottoline Piers Gwenda Wulfric Tamsin Merrick Clemence Edric
Florian Hamon Jessamy Kenric Linnet Norbert Rosamund Swithin Una Valdis Agnes Drogo Isolt Yorick"""

_GENERATE = Offer("generate", "Generate a quest", "generate", "prepares a whole quest to suit this party")
_SHOP = Offer("town", "The shop", "shop", "opens the shop", can_wait=True)
_RECAP = Offer("town", "The recap", "recap", "writes the evening's story to a file", can_wait=True)


def outside(campaign: Campaign) -> Iterator[Offer]:
    party, prepared = party_offers.present(campaign), list(encounters(campaign))
    can_rest = not prepared or bool(campaign.memories)  # encounters in no maze may follow hard on each other
    yield from party_offers.care(campaign, can_rest=can_rest)
    yield from party_offers.levels(campaign)
    yield from _repairs(campaign, is_time=can_rest)
    yield from _outfits(campaign)
    yield from new_heroes(campaign)
    yield from party_offers.rests(campaign, is_time=can_rest)
    yield from next_quests(campaign)
    yield from prepared
    if party:
        yield _GENERATE
        yield from _shares(campaign)
        yield _SHOP
    yield from [_RECAP] * bool(campaign.memories or campaign.played)
    yield from party_offers.traits_owed(campaign)


def next_quests(campaign: Campaign) -> Iterator[Offer]:
    """Those not yet begun come first. One with nothing left to do in it is never marked."""

    def is_begun(maze: Maze) -> bool:
        return memory_of(campaign, maze.rooms[0]).entered

    for maze in sorted(finishing.unfinished(campaign), key=is_begun):
        words, is_spent = f"Enter {maze.name}", is_begun(maze) and not routes.errand_from(campaign, maze.rooms[0])
        yield to_go(maze.rooms[0], words, "begun" * is_begun(maze))._replace(can_wait=is_spent)


def encounters(campaign: Campaign) -> Iterator[Offer]:
    """Those that no exit leads to, so that a maze does not hide them."""
    for one in () if campaign.monsters else _unjoined(plan_of(campaign)):
        if one.name not in campaign.played:
            yield to_start(one)


def new_heroes(campaign: Campaign) -> Iterator[Offer]:
    """One of each class, ready to play: for a dead one, or until a new campaign has the usual party."""
    living = [one for one in party_offers.present(campaign) if one.is_hero]
    dead = next((one for one in campaign.party if one.is_hero and one.dead and not one.benched), None)
    is_short = len(living) < USUAL_PARTY
    is_needed = is_short and bool(dead or not living or not campaign.encounters)
    is_gathering = is_short and not campaign.memories and all(one.level == 1 for one in living)
    if (dead or is_needed or is_gathering) and len(campaign.creatures) < limits.COMBATANTS:
        name = _free_name(campaign)
        level = dead.level if dead else min((one.level for one in living), default=1)
        for calling in sorted(CLASSES, key=[one.hero_class for one in living].count):
            line = f"hero {in_quotes(name)} {calling} level {level} outfitted"
            words, does = f"New {calling}: {name}", f"makes {name}, an outfitted level {level} {calling}"
            if dead:
                line, does = f"{line} replacing {dead.handle}", f"{does}, in {dead.label}'s place"
            yield Offer("hero", words, line, does, f"for {dead.label}" if dead else "", can_wait=not is_needed)
    if dead:
        does = f"benches {dead.label}, who is not replaced"
        yield Offer("town", f"Go on without {dead.label}", f"remove {dead.handle}", does, can_wait=True)


def to_start(encounter: Encounter) -> Offer:
    name = encounter.name
    return Offer("encounter", f"Start {name}", f"start {in_quotes(name)}", f"starts {name}", leads_to=encounter)


def to_go(room: Encounter, words: str, detail: str = "") -> Offer:
    return Offer("go", words, f"go {in_quotes(room.name)}", f"goes to {room.name}", detail, leads_to=room)


def _repairs(campaign: Campaign, *, is_time: bool) -> Iterator[Offer]:
    for hero in party_offers.present(campaign):
        for broken in weapons.arms_in_state(hero, "broken"):
            whose, line = f"{hero.label}'s {broken.name}", f"repair {hero.handle} {in_quotes(broken.name)}"
            yield Offer("outfit", f"Repair {whose}", line, f"mends {whose}", can_wait=not is_time)


def _outfits(campaign: Campaign) -> Iterator[Offer]:
    """Once there is something prepared, a hero with no weapon may be so by choice."""
    for hero in party_offers.present(campaign):
        if hero.is_hero and not hero.weapons:
            usual = outfits.outfit_of(hero.hero_class)
            does = f"outfits {hero.label} as a {hero.hero_class or 'hero'}"
            words, detail = f"Outfit {hero.label}", listed((*usual.weapons, *usual.worn))
            yield Offer("outfit", words, f"outfit {hero.handle}", does, detail, can_wait=bool(campaign.encounters))


def _shares(campaign: Campaign) -> Iterator[Offer]:
    heroes, gold = len(trade.sharers(campaign)), next(filter(trade.is_gold, campaign.purse), None)
    if gold and 0 < heroes <= gold.number:
        does = f"gives each hero {gold.number // heroes:,} gold from the purse"
        yield Offer("town", f"Share {gold.name}", f"split {gold.noun}", does, can_wait=True)


def _free_name(campaign: Campaign) -> str:
    names = (name + f" {number}" * (number > 1) for number in count(1) for name in _NAMES.split())
    return next(one for one in names if roster.is_name_free(campaign, one))


@lru_cache(maxsize=1)
def _unjoined(plan: Plan) -> list[Encounter]:
    joined = {name for room in plan.rooms for way in plan.ways_from(room) for name in (room.name, way.to.name)}
    return [room for room in plan.rooms if room.monsters and room.name not in joined]
