"""The moments in one command, each with the event that brought it. A command may hold many turns and attacks."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from engine.history.logged import is_a_trait, verb_of
from engine.model import events as ev
from engine.model.lore import worn_piece
from engine.model.state import FALLEN, MAZED, Gear
from engine.recap.evening import Kind, Moment
from engine.recap.tally import lost

_STATUSES: dict[str, Kind] = {
    "arrived": "arrival",
    "revealed": "arrival",
    "left": "departure",
    "joined": "joined",
    "revived": "revived",
    "fled": "fled",
    "surrendered": "surrendered",
    "allied": "allied",
    "turned": "turned",
}
_DEALS: dict[str, Kind] = {"buy": "buy", "sell": "sell", "split": "split"}


def moments_in(entry: ev.Entry) -> Iterator[tuple[ev.Event, Moment | None]]:
    events, verb = entry.events, verb_of(entry)
    roll: ev.Roll | None = None  # the attack that what follows comes of
    wounder: ev.Who | None = None  # of the last wound
    checks: list[ev.Roll] = []
    for at, event in enumerate(events):
        moment = None
        if roll and not _comes_of(roll, event):
            roll = None
        match event:
            case ev.Roll(purpose="attack"):
                roll, moment = event, _of_an_attack(event, _following(event, events, at))
            case ev.Roll(purpose="check"):
                checks.append(event)
                if verb != "try" and not any(isinstance(later, ev.Roll) for later in events[at + 1 :]):
                    is_notable = event.label or any(one.outcome not in ("success", "failure") for one in checks)
                    moment = _of_checks("check", event.label, checks) if is_notable else None
            case ev.Tried():
                moment = _of_checks("challenge", event.name, checks)
            case ev.GearChanged() if verb in _DEALS:
                moment = None if at else _of_a_deal(_DEALS[verb], events)
            case ev.GearChanged(change="gained", who=ev.Who(side="party")) if _is_treasure(event, entry, at):
                moment = Moment("treasure", [event.who], details=[event.name])
            case ev.Damaged(who=ev.Who(side="party")) if lost(event):
                wounder, moment = event.by, _of_a_wound(event, roll, entry)
            case ev.Status(change="down"):
                moment = Moment("down", [event.who], wounder)
            case ev.Cast() if not _is_named_by_a_death(event, events, at):
                moment = Moment("spell", [event.who], what=event.spell)
            case _:
                moment = _of_a_blow(event, roll) or _plain(event)
        yield event, moment


def _comes_of(roll: ev.Roll, event: ev.Event) -> bool:
    """The players' log has no hidden attack, so a wound from another hand is all that shows one attack to be over."""
    match event:
        case ev.Died(cause="own weapon"):
            return event.who == roll.who
        case ev.Damaged() | ev.Died():
            return event.by == roll.who
        case ev.Roll():
            return event.purpose != "attack"
    return not isinstance(event, ev.TurnBegan | ev.Cast)


def _following(roll: ev.Roll, events: Sequence[ev.Event], at: int) -> list[ev.Event]:
    later = (events[index] for index in range(at + 1, len(events)))
    return list(takewhile(lambda one: _comes_of(roll, one), later))


def _is_named_by_a_death(cast: ev.Cast, events: Sequence[ev.Event], at: int) -> bool:
    """As in "kills the Minotaur with Flame"."""
    return any(
        isinstance(one, ev.Died) and one.cause == "wounds"
        for index, hit in islice(enumerate(events), at, None)
        if isinstance(hit, ev.Roll) and (hit.who, hit.using, hit.outcome) == (cast.who, cast.spell, "success")
        for one in _following(hit, events, index)
    )


def _of_a_wound(wound: ev.Damaged, roll: ev.Roll | None, entry: ev.Entry) -> Moment:
    """A friend's blow that fells someone is told as that."""
    if wound.by and wound.by.side == "party" and wound.by != wound.who and wound.after:
        return Moment("friendly fire", [wound.who], wound.by, using=roll.using if roll else "", amount=lost(wound))
    label = entry.action.args.get("label", "") if entry.action and entry.action.verb == "damage" else ""
    return Moment("hurt", [wound.who], what=label, details=[str(lost(wound))])


def _of_an_attack(roll: ev.Roll, following: list[ev.Event]) -> Moment | None:
    """A critical that kills or maims is told as that."""
    if roll.outcome.endswith("critical") and roll.target:
        is_told = any(isinstance(one, ev.Died | ev.Maimed) for one in following)
        return None if is_told else Moment("critical", [roll.target], roll.who, using=roll.using)
    if roll.outcome.endswith("fumble") and not any(isinstance(one, ev.Died) and one.by is None for one in following):
        row = next((one.text for one in following if isinstance(one, ev.TableRoll)), "")
        gear = [one.change for one in following if isinstance(one, ev.GearChanged)]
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
        case ev.GearChanged(change="used"):
            return Moment("item", [event.who], what=event.name)
        case ev.Awarded():
            return Moment("experience", [event.who], amount=event.amount)
        case ev.LevelGained():
            return Moment("level", [event.who], amount=event.level)
        case ev.RowRolled():
            return Moment("row", what=event.text, using=event.table, amount=event.face)
        case ev.Finished():
            return Moment("finished", what=event.quest)
        case ev.Rested():
            return Moment("rest", amount=event.nights)
        case ev.Shared() | ev.Noted():
            return Moment("shared" if isinstance(event, ev.Shared) else "note", what=event.text)
    return None


def _of_a_deal(kind: Kind, events: Sequence[ev.Event]) -> Moment:
    changes = [one for one in events if isinstance(one, ev.GearChanged)]
    gained, lost = ([Gear(one.name) for one in changes if one.change == way] for way in ("gained", "lost"))
    goods, gold = (gained, lost) if kind == "buy" else (lost, gained)
    return Moment(kind, [changes[0].who], details=[one.name for one in goods], amount=sum(one.number for one in gold))


def _is_treasure(gain: ev.GearChanged, entry: ev.Entry, at: int) -> bool:
    """As against a trait, a thing handed round the party, or a sheet put right."""
    match verb_of(entry):
        case "give":
            return not is_a_trait(gain.name, entry)
        case "pass" if any(_is_given_up(one) for one in entry.events):
            return False
        case "loot" | "try" | "pass":  # an Elven shield is first put on, as a shield
            named = (one.name for one in entry.events[at + 1 :] if isinstance(one, ev.GearChanged))
            return gain.name != worn_piece(next(named, ""))
    return False


def _is_given_up(event: ev.Event) -> bool:
    return isinstance(event, ev.GearChanged) and event.change == "lost" and event.who.side == "party"
