"""What the players know of each event, in a few words."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from engine.common.text import NUMBER_AT_END, listed, printable
from engine.model import events as ev
from engine.wording import briefly, narration
from engine.wording.crowds import several
from engine.wording.spans import plain

_BLOWS = {
    "double_critical": ("critical", "{} lands a mighty blow on {}"),
    "critical": ("critical", "{} lands a critical hit on {}"),
    "success": ("hit", "{} hits {}"),
    "failure": ("miss", "{} misses {}"),
    "fumble": ("fumble", "{} fumbles against {}"),
    "double_fumble": ("fumble", "{} fumbles horribly against {}"),
}
_AS_SEEN = {"arrived": "appears", "revealed": "appears", "benched": "leaves", "forgotten": "leaves"}
_SEEN_STATUSES = narration.STATUSES | _AS_SEEN
_SEVERAL = 3
_OF_SEVERAL = {" appears": " appear", " leaves": " leave", " is wounded": " are wounded", " dies": " die"}
_OF_SEVERAL |= {" flees": " flee", " surrenders": " surrender", " loses the turn": " lose the turn"}


class Sighting(NamedTuple):
    kind: str
    text: str = ""
    round: int = 0  # that begins


class Scene(NamedTuple):
    time: datetime
    round: int
    sightings: tuple[Sighting, ...]


def gist_of(known: ev.Entry) -> Iterator[Sighting]:
    """Several blows are folded into how many hit, what became of each of the party, and then the rest."""
    attacks = briefly.attacks_in(known.events)
    if len(attacks) < _SEVERAL:
        yield from sightings_in(known.events)
        return
    marks = briefly.marks_in(known.events)
    fates = {who: events for who, events in marks.items() if who.side == "party"}
    casts = [one for one in known.events if isinstance(one, ev.Cast)]
    cause = casts if len(casts) == 1 and all(one.who == casts[0].who for one in attacks) else []
    yield from sightings_in(cause)
    yield Sighting("blows", briefly.tally(attacks))
    yield from (_fate(who, events) for who, events in fates.items())
    told = {*cause, *(one for events in fates.values() for one in events)}
    dead = {one.who for one in known.events if isinstance(one, ev.Died)}
    rest: dict[ev.Event, None] = {}
    for event in known.events:
        if event in told or isinstance(event, ev.Roll | ev.TableRoll):
            continue
        if not isinstance(event, ev.Damaged):
            rest[event] = None
        elif event.who not in dead:  # with its blow untold, the wound must be
            rest[replace(event, by=None)] = None
    yield from sightings_in(rest)


def _fate(who: ev.Who, marks: list[ev.Event]) -> Sighting:
    """As in "Iglacia takes 15 and is maimed (an eye lost)"."""
    taken, healed = (sum(one.amount for one in marks if isinstance(one, sort)) for sort in (ev.Damaged, ev.Healed))
    maims = [one.name for one in marks if isinstance(one, ev.Maimed)]
    parts = [f"takes {taken}"] * bool(taken) + [f"heals {healed}"] * bool(healed)
    parts += dict.fromkeys(f"is {one.name}" for one in marks if isinstance(one, ev.ConditionBegan))
    parts += [f"is maimed ({', '.join(maims)})"] * bool(maims)
    falls = list(sightings_in(one for one in marks if isinstance(one, ev.Status | ev.Died)))
    parts += [one.text.removeprefix(f"{who.name} ") for one in falls[-1:]]
    kind = falls[-1].kind if falls else "maim" if maims else "taken" if taken else "status"
    return Sighting(kind, printable(f"{who.name} {listed(parts, most=len(parts))}"))


def sightings_in(events: Iterable[ev.Event]) -> Iterator[Sighting]:
    """Of events in the players' log. What befalls several monsters of one name is told once."""
    told: dict[int, Sighting] = {}
    alike: dict[tuple[str, str], dict[str, int]] = {}  # where each monster's is in `told`
    for at, event in enumerate(events):
        if seen := _worded(event):
            who: ev.Who | None = getattr(event, "who", None)
            label = who.name if who and who.side != "party" else ""
            rest = seen.text.removeprefix(label)
            if label and (rest in _OF_SEVERAL or seen.kind == "condition"):
                alike.setdefault((NUMBER_AT_END.sub("", label), rest), {})[label] = at
            told[at] = seen
    for (name, rest), places in alike.items():
        if len(places) >= _SEVERAL:
            # After all the blows that it comes of, but a wound before the deaths that come of it.
            *others, kept = sorted(places.values(), reverse=rest == " is wounded")
            told[kept] = told[kept]._replace(text=several(name, len(places)) + _OF_SEVERAL.get(rest, rest))
            for at in others:
                del told[at]
    return (seen._replace(text=printable(seen.text)) for seen in told.values())


def _worded(event: ev.Event) -> Sighting | None:
    match event:
        case ev.Roll(target=ev.Who() as target):
            kind, wording = _BLOWS[event.outcome]
            return Sighting(
                kind, wording.format(event.who.name, target.name) + (f" with {event.using}" if event.using else "")
            )
        case ev.Damaged(who=ev.Who(side="party")):
            return Sighting("taken", f"{event.who.name} takes {event.amount} damage")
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
        case ev.GearChanged():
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
        case ev.Left():
            return Sighting("room", plain(narration.sentence(event)))
        case ev.Finished():
            return Sighting("level", plain(narration.sentence(event)))
        case ev.Tried():
            return Sighting("challenge", f"The party faces {event.name}")
        case ev.Awarded():
            return Sighting("experience", f"{event.who.name} gains {event.amount} experience")
        case ev.Shared():
            return Sighting("shared", event.text)
        case ev.FightBegan():
            return Sighting("fight", "A fight begins")
        case ev.RoundBegan():
            return Sighting("round", round=event.round)
        case ev.FightEnded():
            return Sighting("peace", "The fight is over")
    return None
