"""What the players may know of an event.

Each event is built afresh from the fields that are named here, so a new event or field stays secret.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from engine.history.logged import renaming_in
from engine.model import events as ev

_SEEN_STATUSES = (
    "arrived", "revealed", "left", "benched", "forgotten", "joined", "down", "revived", "skipped", "allied", "turned",
    "parted", "fled", "surrendered",
)  # fmt: skip
_HIDDEN_NUMBER = re.compile(r"(?<= h)[0-9]+$")


def disclosed(events: Sequence[ev.Event]) -> Iterator[ev.Event]:
    altered, saw_the_attack = _altered(events), False
    for event in events:
        who: ev.Who | None = getattr(event, "who", None)
        known = None if who and who.hidden else _known(event)
        match event:
            case ev.Roll(purpose="attack"):
                saw_the_attack = known is not None
            case ev.TableRoll() if not saw_the_attack:
                continue
            case ev.GearChanged() if altered[event]:
                altered[event] -= 1
                continue
        if known:
            yield known


def _altered(events: Sequence[ev.Event]) -> Counter[ev.Event]:
    """A thing that is rewritten, as to poison it, is logged as lost and gained."""
    gear = [event for event in events if isinstance(event, ev.GearChanged)]
    lost, gained = (Counter((one.who, one.name) for one in gear if one.change == way) for way in ("lost", "gained"))
    both = (lost & gained).elements()
    return Counter(ev.GearChanged(who, name, way) for who, name in both for way in ("lost", "gained"))


def _in_sight(who: ev.Who | None) -> ev.Who | None:
    return None if who is None or who.hidden else who


def _known(event: ev.Event) -> ev.Event | None:
    match event:
        case ev.Roll(purpose="attack", target=ev.Who(hidden=False)):
            return ev.Roll("attack", event.who, (), 0, 0, event.outcome, event.target, event.using)
        case ev.Damaged(who=ev.Who(side="party")) if event.amount:
            return ev.Damaged(event.who, event.amount, event.before, event.after, _in_sight(event.by))
        case ev.Damaged() if event.amount:
            return ev.Damaged(event.who, 0, 0, 0, _in_sight(event.by))
        case ev.Healed(who=ev.Who(side="party")) if event.amount:
            return ev.Healed(event.who, event.amount, event.before, event.after)
        case ev.Died():
            return ev.Died(event.who, event.cause, _in_sight(event.by))
        case ev.Maimed():
            return ev.Maimed(event.who, event.name)
        case ev.TableRoll(table="fumbles", effect="self" | "fall" | "none"):
            return ev.TableRoll(event.table, event.who, 0, event.text, event.effect)
        case ev.GearChanged() if event.who.side == "party" or event.change in ("broken", "dropped"):
            return ev.GearChanged(event.who, event.name, event.change)
        case ev.ConditionBegan(secret=False):
            return ev.ConditionBegan(event.who, event.name)
        case ev.ConditionEnded(secret=False):
            return ev.ConditionEnded(event.who, event.name)
        case ev.Status() if event.change in _SEEN_STATUSES:
            return ev.Status(event.who, event.change, was=_HIDDEN_NUMBER.sub("", event.was))
        case ev.Cast():
            return ev.Cast(event.who, event.spell, 0, 0, 0)
        case ev.LevelGained(secret=False):
            return ev.LevelGained(event.who, event.level, 0, 0)
        case ev.Awarded():
            return ev.Awarded(event.who, event.amount, 0, 0)
        case ev.Rested():
            return ev.Rested(event.nights)
        case ev.Entered():
            return ev.Entered(event.name)
        case ev.Left() | ev.Finished():  # a quest's name is the Maze Controller's, and may give something away
            return type(event)()
        case ev.Tried(secret=False):
            return ev.Tried(event.name, passed=False)  # the outcome of a check is for the Maze Controller to tell
        case ev.Shared():
            return ev.Shared(event.text)
        case ev.Notice() if (renaming := renaming_in(event)) and not renaming[1].hidden:
            return ev.Notice("", renamed=renaming[1], was=renaming[0])
        case ev.FightBegan():
            return ev.FightBegan()
        case ev.RoundBegan():
            return ev.RoundBegan(event.round)
        case ev.TurnBegan():
            return ev.TurnBegan(event.who)
        case ev.FightEnded():
            return ev.FightEnded(event.rounds)
    return None
