"""The one filter between the Maze Controller's secrets and the players.

Everything here is built up from what may be known, and nothing is copied and then trimmed. So a new
field stays secret until it is named below, and a new event until disclosure.py names it.
"""

from collections.abc import Iterable
from itertools import dropwhile, islice
from typing import NamedTuple

from msgspec.structs import replace

from engine.common.text import fold, printable, printable_lines
from engine.model import events as ev
from engine.model.state import WORN, Asset, Campaign, Creature
from engine.reports import narration
from engine.reports.chart import Chart, Link
from engine.reports.crowds import MonsterCard, MonsterRow, Place, monster_rows, places
from engine.reports.players_sheets import Sheet, sheet_of
from engine.reports.prose import plain
from engine.reports.sightings import Scene, sightings_in
from engine.rules import mazes
from engine.rules.order import lineup, upcoming

NEAR_DEATH = 0.25


class HeroCard(NamedTuple):
    name: str
    hp: int
    max_hp: int
    sp: int
    max_sp: int
    dead: bool
    gear: tuple[str, ...]
    maims: tuple[str, ...]
    conditions: tuple[str, ...]
    sheet: Sheet


class PlayersView(NamedTuple):
    title: str
    round: int | None
    turn: str | None
    next: str | None
    order: tuple[str, ...]
    heroes: tuple[HeroCard, ...]
    monsters: tuple[MonsterCard, ...]
    scenes: tuple[Scene, ...]
    room: str
    read_aloud: str
    chart: Chart
    places: tuple[Place, ...]  # the order, with crowds folded
    monster_rows: tuple[MonsterRow, ...]  # the monsters, with crowds folded
    purse: tuple[str, ...]


def for_players(campaign: Campaign, entries: Iterable[ev.Entry], most_scenes: int | None = None) -> PlayersView:
    """What the players may know. `entries` are those that stand, and the scenes keep their order."""
    fight, marked = campaign.fight, _turns(campaign)
    turn, following, *_ = [one.label for _, one in marked] + [None, None]
    seats = [] if fight is None else lineup(fight)
    if fight and marked and marked[0][0] != fight.round:
        seats = [seat.id for seat in fight.seats]
    order = [one for one in map(campaign.creatures.__getitem__, seats) if not one.hidden]
    monsters = tuple(_monster_card(one) for one in campaign.monsters if not one.hidden)
    scenes = (Scene(entry.time, entry.round, tuple(sightings_in(entry))) for entry in entries)
    if most_scenes is not None:  # a round that turns on a hidden monster's `next` must not push an old scene out
        scenes = (scene for scene in scenes if any(seen.text for seen in scene.sightings))
    return PlayersView(
        title=campaign.name,
        round=None if fight is None else marked[0][0] if marked else fight.round,
        turn=turn,
        next=following,
        order=tuple(one.label for one in order),
        heroes=tuple(_hero_card(one) for one in campaign.party if not one.benched),
        monsters=monsters,
        scenes=tuple(islice((scene for scene in scenes if scene.sightings), most_scenes)),
        room=printable(campaign.room),
        read_aloud=printable_lines(campaign.last_read),
        chart=_trail(campaign),
        places=places(
            (Place(one.label, one.side, one.label == turn, one.label == following, one.dead) for one in order), monsters
        ),
        monster_rows=monster_rows(monsters, turn),
        purse=tuple(thing.name for thing in campaign.purse),
    )


def shareable(newest_first: Iterable[ev.Entry]) -> str | None:
    """The last roll or note, for the Maze Controller to show on purpose. It never reaches past one to an older."""
    for entry in newest_first:
        rolls = [event for event in entry.events if isinstance(event, ev.Roll)]
        for event in rolls[-1:] or entry.events:
            match event:
                case ev.Roll():
                    roller = "Something" if event.who.hidden else event.who.name
                    total = f" = {event.total}" if len(event.faces) > 1 else ""
                    dice, (verdict, _) = plain(narration.faces(event)), narration.verdict(event)
                    return f"{roller} rolls {dice}{total} vs {event.rona}: {verdict}"
                case ev.Noted():
                    return event.text
                case ev.Thrown(purpose="roll" | "damage" | "healing"):
                    return plain(narration.sentence(event))
                case ev.Thrown() | ev.Initiative():
                    return None
    return None


def _turns(campaign: Campaign) -> list[tuple[int, Creature]]:
    """Who acts and who is next, each with their round."""
    fight, active = campaign.fight, campaign.active
    if fight is None or active is None:
        return []
    # Who is next must not foretell a turn that a secret condition will cost.
    as_known = {
        one.id: replace(one, conditions=tuple(own for own in one.conditions if not own.secret))
        for one in campaign.creatures.values()
        if one.conditions
    }
    known = replace(campaign, creatures=campaign.creatures | as_known)
    expected = (turn for turn in upcoming(known) if not turn[1].hidden)
    if not active.hidden:
        return [(fight.round, active), *islice(expected, 1)]
    # During a hidden monster's turn, the players see the table as it will be when that is over.
    after = next(((when, one.id) for when, one in upcoming(campaign) if not one.hidden), None)
    return list(islice(dropwhile(lambda turn: (turn[0], turn[1].id) != after, expected), 2))


def _trail(campaign: Campaign) -> Chart:
    """From what play remembers, in its order. No exit is looked at, so not even the shape tells of one."""
    plan = mazes.plan_of(campaign)
    seen = [one for one in campaign.memories if one.entered and plan.room(one.name)]
    numbers = {fold(one.name): at for at, one in enumerate(seen)}
    walked = ((at, numbers.get(fold(name))) for at, one in enumerate(seen) for name in one.walked)
    pairs = {(min(start, end), max(start, end)) for start, end in walked if end is not None and end != start}
    return Chart(
        names=tuple(printable(one.name) for one in seen),
        links=tuple(Link(*pair) for pair in sorted(pairs)),
        here=numbers.get(fold(campaign.room)),
        visited=frozenset(range(len(seen))),
    )


def _hero_card(hero: Creature) -> HeroCard:
    def named(asset: Asset) -> str:
        return asset.name if asset.state == "ready" else f"{asset.name} ({asset.state})"

    worn = [piece for piece in WORN if getattr(hero, piece)]
    return HeroCard(
        hero.label,
        hero.hp,
        hero.max_hp,
        hero.sp,
        hero.max_sp,
        hero.dead,
        gear=(*map(named, hero.weapons), *worn, *map(named, hero.spells + hero.items)),
        maims=tuple(maim.name for maim in hero.maims),
        conditions=_conditions(hero),
        sheet=sheet_of(hero),
    )


def _monster_card(monster: Creature) -> MonsterCard:
    return MonsterCard(monster.label, _health(monster), () if monster.dead else _conditions(monster), monster.name)


def _conditions(creature: Creature) -> tuple[str, ...]:
    return tuple(condition.name for condition in creature.conditions if not condition.secret)


def _health(monster: Creature) -> str:
    if monster.dead:
        return "dead"
    if monster.hp == monster.max_hp:
        return "unhurt"
    return "hurt" if monster.hp > monster.max_hp * NEAR_DEATH else "near death"
