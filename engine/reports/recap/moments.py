"""The moments in one command, each with the event that brought it."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from engine.model import events as ev
from engine.model.lore import worn_piece
from engine.model.state import FALLEN, MAZED, WORN
from engine.reports.recap.evening import Kind, Moment
from engine.reports.recap.tally import lost

_STATUSES: dict[str, Kind] = {
    "arrived": "arrival",
    "revealed": "arrival",
    "left": "departure",
    "down": "down",
    "revived": "revived",
}
_OLD_VERBS = ("start", "give", "take", "join", "clear", "end", "reveal")
_OLD_SHELF = re.compile(r"\b(weapon|spell|item|trait)s?\b", re.IGNORECASE)


def verb_of(entry: ev.Entry) -> str:
    """The first release stored no action, so there it is read from the line."""
    if entry.action:
        return entry.action.verb
    if any(isinstance(event, ev.FightBegan) for event in entry.events):
        return "start"
    word = entry.line.lower().partition(" ")[0]
    return next((verb for verb in _OLD_VERBS if len(word) > 1 and verb.startswith(word)), word)


def moments_in(entry: ev.Entry, *, players: bool) -> Iterator[tuple[ev.Event, Moment | None]]:
    """For the `players`, nothing is taken from the command but its verb and whether a gift is a trait."""
    events, verb = entry.events, verb_of(entry)
    roll: ev.Roll | None = None  # the attack that what follows comes of
    checks: list[ev.Roll] = []
    for at, event in enumerate(events):
        moment = None
        match event:
            case ev.Roll(purpose="attack"):
                roll, moment = event, _of_an_attack(event, _following(events, at))
            case ev.Roll(purpose="check"):
                checks.append(event)
                if verb != "try" and not any(isinstance(later, ev.Roll) for later in events[at + 1 :]):
                    is_notable = event.label or any(one.outcome not in ("success", "failure") for one in checks)
                    moment = _of_checks("check", event.label, checks) if is_notable else None
            case ev.Tried():
                moment = _of_checks("challenge", event.name, checks)
            case ev.TurnBegan():
                roll = None
            case ev.AssetChanged(change="gained", who=ev.Who(side="party")):
                moment = Moment("treasure", [event.who], details=[event.name]) if _is_treasure(event, entry) else None
            case ev.Damaged(who=ev.Who(side="party")) if lost(event):
                label = entry.action.args.get("label", "") if entry.action and not players else ""
                moment = Moment("hurt", [event.who], what=label, details=[str(lost(event))])
            case ev.Cast():
                moment = None if _is_named_by_a_death(events) else Moment("spell", [event.who], what=event.spell)
            case ev.Status(change="joined") if verb == "join":
                moment = Moment("joined", [event.who])
            case _:
                moment = _of_a_blow(event, roll) or _plain(event)
        yield event, moment


def _following(events: Sequence[ev.Event], at: int) -> list[ev.Event]:
    later = (events[index] for index in range(at + 1, len(events)))
    return list(takewhile(lambda one: not isinstance(one, ev.Roll | ev.TurnBegan), later))


def _is_named_by_a_death(events: Sequence[ev.Event]) -> bool:
    """Whether a spell is, as in "kills the Minotaur with Flame"."""
    hits = (at for at, one in enumerate(events) if isinstance(one, ev.Roll) and one.outcome == "success")
    return any(isinstance(one, ev.Died) and one.cause == "wounds" for at in hits for one in _following(events, at))


def _of_an_attack(roll: ev.Roll, following: list[ev.Event]) -> Moment | None:
    """A critical that kills or maims is told as that."""
    if roll.outcome.endswith("critical") and roll.target:
        is_told = any(isinstance(one, ev.Died | ev.Maimed) for one in following)
        return None if is_told else Moment("critical", [roll.target], roll.who, using=roll.using)
    if roll.outcome.endswith("fumble") and not any(isinstance(one, ev.Died) and one.by is None for one in following):
        row = next((one.text for one in following if isinstance(one, ev.TableRoll)), "")
        gear = [one.change for one in following if isinstance(one, ev.AssetChanged)]
        return Moment("fumble", [roll.who], what=row, using=roll.using, details=gear)
    return None


def _of_a_blow(event: ev.Event, roll: ev.Roll | None) -> Moment | None:
    if roll and roll.target != getattr(event, "who", None):
        roll = None
    by, using, critical = (roll.who, roll.using, roll.outcome == "critical") if roll else (None, "", False)
    match event:
        case ev.Died():
            return Moment("death", [event.who], event.by, event.cause, using, critical=critical)
        case ev.Maimed():
            return Moment("maim", [event.who], by, event.name, using, critical=critical)
        case ev.Status(change="down"):
            return Moment("down", [event.who], by)
    return None


def _of_checks(kind: Kind, what: str, rolls: list[ev.Roll]) -> Moment:
    return Moment(kind, [one.who for one in rolls], what=what, details=[one.outcome for one in rolls])


def _plain(event: ev.Event) -> Moment | None:
    match event:
        case ev.Status(who=ev.Who(hidden=False)) if event.change in _STATUSES:
            return Moment(_STATUSES[event.change], [event.who])
        case ev.ConditionBegan() if event.name != FALLEN:  # the fumble has said it
            return Moment("condition", [event.who], what=event.name)
        case ev.ConditionEnded() if event.name == MAZED:
            return Moment("freed", [event.who], what=event.name)
        case ev.AssetChanged(change="used"):
            return Moment("item", [event.who], what=event.name)
        case ev.Awarded():
            return Moment("experience", [event.who], amount=event.amount)
        case ev.LevelGained():
            return Moment("level", [event.who], amount=event.level)
        case ev.Rested():
            return Moment("rest", amount=event.nights)
        case ev.Shared() | ev.Noted():
            return Moment("shared" if isinstance(event, ev.Shared) else "note", what=event.text)
    return None


def _is_treasure(gain: ev.AssetChanged, entry: ev.Entry) -> bool:
    """As against a trait, a thing handed round, or a sheet put right."""
    verb = verb_of(entry)
    if verb in ("loot", "try"):  # an Elven shield is also put on, as a shield
        named = (one.name for one in entry.events if isinstance(one, ev.AssetChanged) and one.name not in WORN)
        return gain.name not in map(worn_piece, named)
    if verb != "give":
        return False
    if entry.action:
        return not any(place == "traits" and gift.name == gain.name for place, gift in entry.action.args["gifts"])
    return not ((shelf := _OLD_SHELF.search(entry.line)) and shelf[1].lower() == "trait")
