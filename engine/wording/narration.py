"""Events as the lines of the roll log, with the working shown."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.common.text import counted, listed, printable
from engine.dice.rona import SKULL, STAR
from engine.model import events as ev
from engine.wording.spans import DOT, Line, Span, plain

_VERDICTS: dict[str, tuple[str, str, str]] = {  # for an attack, for any other roll, and the role
    "double_critical": ("SLAUGHTER", "DOUBLE CRITICAL", "triumph"),
    "critical": ("CRITICAL", "CRITICAL", "triumph"),
    "success": ("hit", "success", "good"),
    "failure": ("miss", "failure", "dim"),
    "fumble": ("FUMBLE", "FUMBLE", "disaster"),
    "double_fumble": ("DOUBLE FUMBLE", "DOUBLE FUMBLE", "disaster"),
}
DEATHS = {"slaughter": "is slaughtered", "own weapon": "dies by their own weapon", "poison": "dies of poison"}
STATUSES = {
    "arrived": "arrives",
    "left": "leaves",
    "benched": "is benched",
    "forgotten": "is forgotten",
    "joined": "joins the party",
    "allied": "takes the party's side",
    "turned": "turns on the party",
    "parted": "stays behind",
    "fled": "flees",
    "surrendered": "surrenders",
    "hidden": "is hidden",
    "revealed": "is revealed",
    "down": "is down",
    "revived": "is revived",
    "delayed": "delays",
    "skipped": "loses the turn",
}
GEAR_CHANGES = {
    "gained": "gains",
    "lost": "gives up",
    "broken": "breaks",
    "dropped": "drops",
    "repaired": "repairs",
    "retrieved": "retrieves",
    "used": "uses",
    "stowed": "stows",
}


def lines(events: Sequence[ev.Event], *, with_turns: bool = True) -> list[Line]:
    """What follows from a roll shares one indented line under it, and plain dice follow all that they decided."""
    told: list[Line] = []
    dice: Line = []
    tail = 0  # spans of dice at the end of the last line
    under_a_roll, previous, cause = False, None, ""
    for event in events:
        if isinstance(event, ev.Thrown) and event.purpose == "how many":
            event = replace(event, purpose="roll", label=event.purpose)
        if isinstance(event, ev.Thrown) and event.purpose != "roll":
            dice = [(" ", ""), (f"{event.formula}: ", "dim"), *faces(event, "dim")]
            continue
        if isinstance(event, ev.Maimed):  # the table's row has said it
            continue
        if isinstance(event, ev.Notice) and event.tick:
            under_a_roll, cause = False, event.tick
            continue
        line, cause = sentence(event) + [(f" from {printable(cause)}", "warn")] * bool(cause), ""
        under_a_roll = under_a_roll and not _stands_alone(event)
        if isinstance(event, ev.TurnBegan) and not with_turns:
            continue
        if isinstance(event, ev.Initiative) and isinstance(previous, ev.Initiative):
            told[-1] += [DOT, *line[1:]]
        elif under_a_roll and not isinstance(previous, ev.Roll):
            at = len(told[-1]) - (0 if dice else tail)
            line = [DOT, *(_without_subject(line) if _goes_on_about(event, previous) else line)]
            told[-1][at : at + 1] = line + [DOT] * (at < len(told[-1]))  # a dot now sets the dice apart
        else:
            told.append([("  ", ""), *line] if under_a_roll else line)
            tail = 0
        told[-1] += dice
        tail, dice = len(dice) or tail, []
        under_a_roll, previous = under_a_roll or isinstance(event, ev.Roll), event
    return told


def _stands_alone(event: ev.Event) -> bool:
    """As against what follows from the roll before it. One command may go on into the next turn."""
    match event:
        case ev.Status(change="skipped") | ev.ConditionEnded(reason="its time is up"):
            return True
    return isinstance(event, ev.Roll | ev.TurnBegan | ev.RoundBegan | ev.Asked | ev.Tried | ev.Finished)


def _goes_on_about(event: ev.Event, previous: ev.Event | None) -> bool:
    return isinstance(event, ev.Died | ev.Status | ev.GearChanged) and event.who == getattr(previous, "who", None)


def _without_subject(line: Line) -> Line:
    _, (verb, role), *rest = line
    return [(verb.lstrip(), role), *rest]


def headline(events: Sequence[ev.Event]) -> str:
    first = next((event for event in events if not isinstance(event, ev.Thrown)), events[0] if events else None)
    if isinstance(first, ev.Roll):
        return f"{first.who.name}{f' → {first.target.name}' if first.target else ''}, {verdict(first)[0]}"
    return plain(sentence(first)) if first else ""


def verdict(roll: ev.Roll) -> Span:
    for_an_attack, otherwise, role = _VERDICTS[roll.outcome]
    is_a_blow = roll.purpose == "attack" and (roll.wounds or roll.outcome != "double_critical")
    return for_an_attack if is_a_blow else otherwise, role


def faces(event: ev.Roll | ev.Thrown | ev.Initiative, role: str = "") -> Line:
    """A dropped die is in parentheses and a typed one in brackets, so both show without colour."""
    symbols = {} if isinstance(event, ev.Thrown) else {STAR: ("★", "star"), SKULL: ("☠", "bad")}
    dropped = () if isinstance(event, ev.Initiative) else event.dropped
    line: Line = []
    for at, face in enumerate(event.faces):
        text, look = symbols.get(face, (str(face), role))
        text = f"[{text}]" if at < event.typed else text
        line += [(f"({text})", "dim") if at in dropped else (text, look), (" ", "")]
    return line[:-1] or [("[total given]", role)]


def sentence(event: ev.Event) -> Line:
    # The log is a file too, and someone may have edited it.
    return [(printable(text), role) for text, role in _sentence(event)]


def _sentence(event: ev.Event) -> Line:
    match event:
        case ev.Roll():
            return _roll(event)
        case ev.Thrown():
            return [
                (f"Roll {event.formula}{f' for {event.label}' * bool(event.label)}: ", ""),
                *faces(event),
                (" = ", "dim"),
                (str(event.total), "strong"),
            ]
        case ev.Initiative():
            total = [(f" = {event.total}", "")] if len(event.faces) > 1 else []
            return [("Initiative: ", "dim"), (f"{event.name} ", ""), *faces(event), *total]
        case ev.TableRoll():
            return _row("Maiming" if event.table == "maiming" else "Fumble", event)
        case ev.RowRolled():
            return _row(event.table, event)
        case ev.Damaged():
            return [name_of(event.who), (" takes ", ""), (str(event.amount), "bad"), shift(event.before, event.after)]
        case ev.Healed():
            return [name_of(event.who), (" heals ", ""), (str(event.amount), "good"), shift(event.before, event.after)]
        case ev.Died():
            return [name_of(event.who), (f" {DEATHS.get(event.cause, 'dies')}", "bad")]
        case ev.Maimed():
            return [name_of(event.who), (f" is maimed: {event.name}", "warn")]
        case ev.Status():
            return [name_of(event.who), (f" {STATUSES.get(event.change, event.change)}", ""), *_aside(event.detail)]
        case ev.GearChanged():
            return [name_of(event.who), (f" {GEAR_CHANGES.get(event.change, event.change)} {event.name}", "")]
        case ev.ConditionBegan():
            return [name_of(event.who), (": ", ""), (event.name, "warn"), *_aside(event.detail)]
        case ev.ConditionEnded():
            return [name_of(event.who), (": ", ""), (f"{event.name} ends", "good"), *_aside(event.reason)]
        case ev.Cast():
            paid = f"{counted(event.cost, 'spell point')}, {event.before} → {event.after}" if event.cost else ""
            return [name_of(event.who), (f" casts {event.spell}", ""), *_aside(paid)]
        case ev.LevelGained():
            gain = f"maximum HP {event.before} → {event.after}"
            return [name_of(event.who), (f" reaches level {event.level}", "good"), *_aside(gain)]
        case ev.Asked():
            return [(event.text, "warn"), (f" choose {listed([*event.candidates, 'nobody'], 'or', 5)}", "dim")]
        case ev.FightBegan():
            surprise = f"surprised: {event.surprised}" if event.surprised else ""
            return [(f"Fight{f': {event.name}' if event.name else ''}", "heading"), *_aside(surprise)]
        case ev.RoundBegan():
            return [(f"Round {event.round}", "heading")]
        case ev.TurnBegan():
            return [(f"▶ {event.who.name}", "dim")]
        case ev.FightEnded():
            return [(f"The fight ends in round {event.rounds}", "heading")]
        case ev.Rested():
            return [
                (f"The party rests{f' for {event.nights} nights' * (event.nights > 1)}: spell points are restored", "")
            ]
        case ev.Entered():
            return [(event.name, "heading")]
        case ev.Left():
            return [(f"The party leaves {event.quest or 'the maze'}", "heading")]
        case ev.Finished():
            return [(f"The quest is finished{f': {event.quest}' * bool(event.quest)}", "triumph")]
        case ev.Tried() if event.caught:
            return [(f"{event.name}: {listed(event.caught)} {'are' if event.caught[1:] else 'is'} caught", "bad")]
        case ev.Tried():
            return [
                (f"{event.name}{' is passed' if event.passed else ': no success'}", "good" if event.passed else "dim")
            ]
        case ev.Awarded():
            return [name_of(event.who), (f" gains {event.amount} experience", ""), shift(event.before, event.after)]
        case ev.Noted():
            return [("Note: ", "dim"), (event.text, "")]
        case ev.Shared():
            return [("Shared with the players: ", "dim"), (event.text, "")]
        case ev.Notice():
            return [(event.text, "")]
        case ev.Fixed():
            return [("Fixed ", "warn"), (event.what, "dim")]
        case ev.Undone() | ev.Redone():
            return [("Undid " if isinstance(event, ev.Undone) else "Redid ", "warn"), (event.what, "dim")]


def _row(table: str, row: ev.TableRoll | ev.RowRolled) -> Line:
    face = f"[{row.face}]" if row.typed else row.face
    return [(f"{table} {face}{': ' * bool(row.text)}", "dim"), (" ".join(row.text.splitlines()), "warn")]


def _roll(roll: ev.Roll) -> Line:
    aim = (
        [(" → ", "dim"), name_of(roll.target)]
        if roll.target
        else [(f", {roll.purpose}{f' to {roll.label}' * bool(roll.label)}", "")]
    )
    means = "".join(f", {part}" for part in (roll.using, roll.trait) if part)
    penalty = [(f" {roll.modifier:+} disfigured", "warn")] if roll.modifier else []
    total = [(" = ", "dim"), (str(roll.total), "strong")] if len(roll.faces) > 1 or penalty else []
    basis = "P.R." if roll.basis == f"P.R. {roll.rona}" else roll.basis
    target = [(" vs ", "dim"), (str(roll.rona), "strong"), *_aside(basis)]
    return [
        name_of(roll.who),
        *aim,
        (f"{means}  ", ""),
        *faces(roll, "strong"),
        *penalty,
        *total,
        *target,
        ("  ", ""),
        verdict(roll),
    ]


def name_of(who: ev.Who) -> Span:
    return who.name, "hero" if who.side == "party" else "monster"


def shift(before: int, after: int) -> Span:
    return f" ({before} → {after})", ""


def _aside(text: str) -> Line:
    return [(f" ({text})", "dim")] if text else []
