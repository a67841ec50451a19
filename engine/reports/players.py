"""The one filter between the Maze Controller's secrets and the players.

Everything here is built up from what may be known, and nothing is copied and then trimmed. So a new
field or event stays secret until it is named below.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from engine.common.text import fold, printable, printable_lines
from engine.model import events as ev
from engine.model.state import WORN, Asset, Campaign, Creature
from engine.reports import narration
from engine.reports.chart import Chart, Link
from engine.reports.prose import plain
from engine.rules import mazes
from engine.rules.order import lineup, upcoming

NEAR_DEATH = 0.25
_BLOWS = {
    "double_critical": ("critical", "{} lands a mighty blow on {}"),
    "critical": ("critical", "{} lands a critical hit on {}"),
    "success": ("hit", "{} hits {}"),
    "failure": ("miss", "{} misses {}"),
    "fumble": ("fumble", "{} fumbles against {}"),
    "double_fumble": ("fumble", "{} fumbles horribly against {}"),
}
_SEEN_STATUSES = {key: narration.STATUSES[key] for key in ("left", "joined", "down", "revived", "skipped")}
_SEEN_STATUSES |= {"arrived": "appears", "revealed": "appears", "benched": "leaves", "forgotten": "leaves"}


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


class MonsterCard(NamedTuple):
    name: str
    health: str


class Sighting(NamedTuple):
    """Something that happened. `member` and `amount` count towards a recap's summary."""

    kind: str
    text: str = ""
    member: str = ""  # the party member concerned; blank for a monster
    amount: int = 0


class Scene(NamedTuple):
    time: datetime
    round: int
    sightings: tuple[Sighting, ...]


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


def for_players(campaign: Campaign, entries: Iterable[ev.Entry], most_scenes: int | None = None) -> PlayersView:
    """What the players may know. `entries` are those that stand, and the scenes keep their order."""
    fight, active = campaign.fight, campaign.active
    turns = [(fight.round, active)] if fight and active and not active.hidden else []
    # During a hidden monster's turn, the players see the table as it will be when that is over.
    turns += islice(((when, one) for when, one in upcoming(campaign) if not one.hidden), 2)
    marked = turns if active else []
    order = [] if fight is None else lineup(fight)
    if fight and marked and marked[0][0] != fight.round:
        order = [seat.id for seat in fight.seats]
    scenes = (Scene(entry.time, entry.round, tuple(_sightings(entry))) for entry in entries)
    return PlayersView(
        title=campaign.name,
        round=None if fight is None else marked[0][0] if marked else fight.round,
        turn=marked[0][1].label if marked else None,
        next=marked[1][1].label if len(marked) > 1 else None,
        order=tuple(one.label for one in map(campaign.creatures.__getitem__, order) if not one.hidden),
        heroes=tuple(_hero_card(one) for one in campaign.party if not one.benched),
        monsters=tuple(MonsterCard(one.label, _health(one)) for one in campaign.monsters if not one.hidden),
        scenes=tuple(islice((scene for scene in scenes if scene.sightings), most_scenes)),
        room=printable(campaign.room),
        read_aloud=printable_lines(campaign.last_read),
        chart=_trail(campaign),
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
        conditions=tuple(condition.name for condition in hero.conditions if not condition.secret),
    )


def _health(monster: Creature) -> str:
    if monster.dead:
        return "dead"
    if monster.hp == monster.max_hp:
        return "unhurt"
    return "hurt" if monster.hp > monster.max_hp * NEAR_DEATH else "near death"


def member(who: ev.Who | None) -> str:
    """The name that a recap's summary counts by: a party member's, and none for a monster."""
    return printable(who.name) if who and who.side == "party" else ""


def _sightings(entry: ev.Entry) -> Iterator[Sighting]:
    for event in entry.events:
        who: ev.Who | None = getattr(event, "who", None)
        if not (who and who.hidden) and (seen := _seen(event)):
            yield seen._replace(text=printable(seen.text), member=member(who))


def _seen(event: ev.Event) -> Sighting | None:
    match event:
        case ev.Roll(purpose="attack", target=ev.Who(hidden=False) as target):
            kind, wording = _BLOWS[event.outcome]
            return Sighting(
                kind, wording.format(event.who.name, target.name) + (f" with {event.using}" if event.using else "")
            )
        case ev.Damaged(who=ev.Who(side="party")):
            return Sighting("taken", f"{event.who.name} takes {event.amount} damage", amount=event.amount)
        case ev.Damaged(by=None) if event.amount:
            return Sighting("wound", f"{event.who.name} is wounded")
        case ev.Healed(who=ev.Who(side="party")):
            return Sighting("healing", f"{event.who.name} heals {event.amount}")
        case ev.Died():
            kind = "slaughter" if event.cause == "slaughter" else "death"
            return Sighting(kind, f"{event.who.name} {narration.DEATHS.get(event.cause, 'dies')}")
        case ev.Maimed():
            return Sighting("maim", f"{event.who.name} is maimed: {event.name}")
        case ev.TableRoll(table="fumbles", effect="self" | "fall" | "none"):
            return Sighting("mishap", f"{event.who.name}: {event.text}")
        case ev.AssetChanged() if event.who.side == "party" or event.change in ("broken", "dropped"):
            return Sighting("gear", plain(narration.sentence(event)))
        case ev.ConditionBegan(who=ev.Who(side="party"), secret=False):
            return Sighting("condition", f"{event.who.name}: {event.name}")
        case ev.ConditionEnded(who=ev.Who(side="party"), secret=False):
            return Sighting("condition", f"{event.who.name}: {event.name} ends")
        case ev.Status() if event.change in _SEEN_STATUSES:
            return Sighting("status", f"{event.who.name} {_SEEN_STATUSES[event.change]}")
        case ev.Cast():
            return Sighting("spell", f"{event.who.name} casts {event.spell}")
        case ev.LevelGained():
            return Sighting("level", f"{event.who.name} reaches level {event.level}")
        case ev.Rested():
            return Sighting("rest", "The party rests")
        case ev.Entered():
            return Sighting("room", f"The party enters {event.name}")
        case ev.Tried(secret=False):
            return Sighting("challenge", f"The party faces {event.name}")
        case ev.Awarded():
            return Sighting("experience", f"{event.who.name} gains {event.amount} experience")
        case ev.Shared():
            return Sighting("shared", event.text)
        case ev.FightBegan():
            return Sighting("fight", "A fight begins")
        case ev.RoundBegan():
            return Sighting("round", amount=event.round)
        case ev.FightEnded():
            return Sighting("peace", "The fight is over")
    return None
