"""A command's events in few lines, for a screen that has little room and a Maze Controller who must read them out."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, zip_longest

from engine.common.text import NUMBER_AT_END, listed, printable
from engine.model import events as ev
from engine.wording import narration
from engine.wording.crowds import several
from engine.wording.spans import DOT, Line, joined

_MOST_BLOWS_NAMED = 2


def lines(events: Sequence[ev.Event]) -> list[Line]:
    """Without whose turn it is or the dice for newcomers' HP, since the panes show what came of those."""
    kept: list[ev.Event] = []
    pairs = zip_longest(events, events[1:])
    shown = (one for one, after in pairs if not (isinstance(one, ev.Thrown) and _shared_verb(after) == "arrive"))
    for verb, run in groupby(shown, key=_shared_verb):
        told = list(run)
        kept += [_together(told, verb)] if verb and len(told) > 1 else told
    return narration.lines(kept, with_turns=False)


def round_up(events: Sequence[ev.Event]) -> list[Line]:
    """What the moves of several came to: how many hit, and then a line for each who bears a mark, the party last."""
    attacks = attacks_in(events)
    if len({one.who for one in attacks} | {one.who for one in events if isinstance(one, ev.Cast)}) < 2:
        return []
    score: list[Line] = [[(f"In all, {tally(attacks)}", "heading")]] * bool(attacks)
    marks = sorted(marks_in(events).items(), key=lambda pair: pair[0].side)
    return score + [_what_became_of(who, told) for who, told in marks]


def attacks_in(events: Sequence[ev.Event]) -> list[ev.Roll]:
    return [one for one in events if isinstance(one, ev.Roll) and one.purpose == "attack"]


def tally(attacks: Sequence[ev.Roll]) -> str:
    hits = sum(one.outcome in ("success", "critical", "double_critical") for one in attacks)
    return f"{hits} of {len(attacks)} attacks hit"


def marks_in(events: Sequence[ev.Event]) -> dict[ev.Who, list[ev.Event]]:
    """The events that leave a mark, by who bears it."""
    marks: dict[ev.Who, list[ev.Event]] = {}
    for event in events:
        if isinstance(event, ev.Damaged | ev.Healed | ev.Died | ev.Maimed | ev.ConditionBegan) or (
            isinstance(event, ev.Status) and event.change == "down"
        ):
            marks.setdefault(event.who, []).append(event)
    return marks


def _what_became_of(who: ev.Who, events: list[ev.Event]) -> Line:
    shifts = [one for one in events if isinstance(one, ev.Damaged | ev.Healed)]
    blows = [one for one in shifts if isinstance(one, ev.Damaged)]
    healed = sum(one.amount for one in shifts if isinstance(one, ev.Healed))
    hp: Line = [("takes ", ""), *_blows(blows)] if blows else []
    hp += [(" and " * bool(blows) + "heals ", ""), (str(healed), "good")] if healed else []
    hp += [narration.shift(shifts[0].before, shifts[-1].after)] if hp else []
    rest = [_mark(one) for one in events if not isinstance(one, ev.Damaged | ev.Healed)]
    line = [narration.name_of(who), (" ", ""), *joined([hp, *rest], DOT)]
    return [(printable(text), role) for text, role in line]


def _blows(blows: list[ev.Damaged]) -> Line:
    if len(blows) <= _MOST_BLOWS_NAMED:
        parts: list[Line] = [
            [(str(one.amount), "bad"), *([(" from ", ""), narration.name_of(one.by)] if one.by else [])]
            for one in blows
        ]
        return joined(parts, (", ", ""))
    dealers = _in_few_words([one.by.name for one in blows if one.by])
    return [(str(sum(one.amount for one in blows)), "bad"), (" from " * bool(dealers), ""), (dealers, "monster")]


def _mark(event: ev.Event) -> Line:
    if isinstance(event, ev.ConditionBegan):
        return [(f"is {event.name}", "warn")]
    text, role = narration.sentence(event)[1]
    return [(text.strip(), role or "bad")]


def _in_few_words(labels: list[str]) -> str:
    """As in "3 Maze Rats and Den Mother 4"."""
    kinds = {label: NUMBER_AT_END.sub("", label) for label in labels}
    counts, named = Counter(kinds.values()), {kind: label for label, kind in kinds.items()}
    return listed(several(kind, count) if count > 1 else named[kind] for kind, count in counts.items())


def _together(events: list[ev.Event], verb: str) -> ev.Notice:
    them = [one.who for one in events if isinstance(one, ev.Status | ev.Died)]
    hidden = sum(one.hidden for one in them)
    return ev.Notice(f"{_in_few_words([one.name for one in them])} {verb}" + f" ({hidden} hidden)" * bool(hidden))


def _shared_verb(event: ev.Event | None) -> str:
    match event:
        case ev.Status(change="arrived"):
            return "arrive"
        case ev.Died(cause="ruling"):
            return "die"
    return ""
