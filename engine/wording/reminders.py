"""What is easily forgotten on a creature's turn."""

from msgspec.structs import replace

from engine.model.state import Campaign, Condition, Creature
from engine.rules import conditions
from engine.wording.spans import Line, joined


def on_its_turn(campaign: Campaign, actor: Creature) -> list[Line]:
    """Its own conditions, those that tick first, and then others' that wait for this turn to end."""
    own = sorted(actor.conditions, key=lambda one: not (one.damage or one.heal or _ends_now(one, actor, actor)))
    lines = [_told(campaign, one, is_ending=_ends_now(one, actor, actor)) for one in own]
    for bearer in campaign.creatures.values():
        for one in bearer.conditions if bearer is not actor else ():
            if _ends_now(one, bearer, actor):
                lines.append([(f"{bearer.label}'s ", ""), (one.name, "warn"), (" ends with this turn", "strong")])
    return lines + [[(", ".join(maim.name for maim in actor.maims), "warn")]] * bool(actor.maims)


def in_one_line(campaign: Campaign, actor: Creature, width: int) -> Line:
    """If all will not fit, the conditions lose their terms before the notes lose a word."""
    told, notes = on_its_turn(campaign, actor), " ".join(actor.notes.split())
    if sum(len(text) + 1 for line in told for text, _ in line) + min(len(notes), width // 2) > width:
        told = [[span for span in line if span[1] != "dim"] for line in told]
    return joined([*told, [(notes, "")] * bool(notes)])


def _ends_now(condition: Condition, bearer: Creature, actor: Creature) -> bool:
    return condition.running and condition.turns == 1 and (condition.clock or bearer.id) == actor.id


def _told(campaign: Campaign, condition: Condition, *, is_ending: bool) -> Line:
    terms = conditions.terms(campaign, replace(condition, turns=0, clock=None) if is_ending else condition)
    return [
        (condition.name, "warn"),
        (" ends with this turn" * is_ending, "strong"),
        (f" ({terms})" * bool(terms), "dim"),
    ]
