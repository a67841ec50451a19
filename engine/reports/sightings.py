"""What the players know of each event, in a few words."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from engine.common.text import NUMBER_AT_END, printable
from engine.model import events as ev
from engine.reports import narration
from engine.reports.crowds import several
from engine.reports.disclosure import disclosed
from engine.reports.prose import plain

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
_SEVERAL = 3
_OF_SEVERAL = {" appears": " appear", " leaves": " leave", " is wounded": " are wounded", " dies": " die"}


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


def member(who: ev.Who | None) -> str:
    """The name that a recap's summary counts by: a party member's, and none for a monster."""
    return printable(who.name) if who and who.side == "party" else ""


def sightings_in(entry: ev.Entry) -> Iterator[Sighting]:
    """What befalls several monsters of one name at once is told once."""
    alike: dict[object, list[tuple[Sighting, str, str]]] = {}
    for at, event in enumerate(disclosed(entry.events)):
        if seen := _worded(event):
            who: ev.Who | None = getattr(event, "who", None)
            label = who.name if who and who.side != "party" else ""
            name, rest = NUMBER_AT_END.sub("", label), seen.text.removeprefix(label)
            folds = label and (rest in _OF_SEVERAL or seen.kind == "condition")
            alike.setdefault((name, rest) if folds else at, []).append((seen._replace(member=member(who)), name, rest))
    for group in alike.values():
        told = [seen for seen, *_ in group]
        if len(group) >= _SEVERAL:
            first, name, rest = group[0]
            told = [first._replace(text=several(name, len(group)) + _OF_SEVERAL.get(rest, rest))]
        yield from (seen._replace(text=printable(seen.text)) for seen in told)


def _worded(event: ev.Event) -> Sighting | None:
    match event:
        case ev.Roll(target=ev.Who() as target):
            kind, wording = _BLOWS[event.outcome]
            return Sighting(
                kind, wording.format(event.who.name, target.name) + (f" with {event.using}" if event.using else "")
            )
        case ev.Damaged(who=ev.Who(side="party")):
            return Sighting("taken", f"{event.who.name} takes {event.amount} damage", amount=event.amount)
        case ev.Damaged(by=None):
            return Sighting("wound", f"{event.who.name} is wounded")
        case ev.Healed():
            return Sighting("healing", f"{event.who.name} heals {event.amount}")
        case ev.Died():
            kind = "slaughter" if event.cause == "slaughter" else "death"
            return Sighting(kind, f"{event.who.name} {narration.DEATHS.get(event.cause, 'dies')}")
        case ev.Maimed():
            return Sighting("maim", f"{event.who.name} is maimed: {event.name}")
        case ev.TableRoll():
            return Sighting("mishap", f"{event.who.name}: {event.text}")
        case ev.AssetChanged():
            return Sighting("gear", plain(narration.sentence(event)))
        case ev.ConditionBegan():
            return Sighting("condition", f"{event.who.name}: {event.name}")
        case ev.ConditionEnded():
            return Sighting("condition", f"{event.who.name}: {event.name} ends")
        case ev.Status():
            return Sighting("status", f"{event.who.name} {_SEEN_STATUSES[event.change]}")
        case ev.Cast():
            return Sighting("spell", f"{event.who.name} casts {event.spell}")
        case ev.LevelGained():
            return Sighting("level", f"{event.who.name} reaches level {event.level}")
        case ev.Rested():
            return Sighting("rest", "The party rests")
        case ev.Entered():
            return Sighting("room", f"The party enters {event.name}")
        case ev.Tried():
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
