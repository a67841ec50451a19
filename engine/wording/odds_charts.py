"""Exact odds as bar charts."""

from engine.dice.odds import chances, percent, success_chance
from engine.dice.rona import NAMED_RONAS, OUTCOMES
from engine.wording.spans import Item, Line, bar

_OUTCOME_ROLES = dict(zip(OUTCOMES, ("star", "star", "good", "dim", "bad", "bad"), strict=True))


def odds(first: int | None = None) -> list[Item]:
    names = {rona: name.title() for name, rona in reversed(NAMED_RONAS.items())}
    overview: list[Line] = [[(f"RONA  {'one die':<20}with a trait", "dim")]]
    for rona in range(1, 15):
        line: Line = [(f"{rona:>4}  ", "strong" if rona in names else "")]
        for trait in (False, True):
            chance = success_chance(rona, trait=trait)
            line += [*bar(chance, 12, "good"), (f" {chance:>6.1%} ", "")]
        overview.append(line)
    ronas = dict.fromkeys([*([] if first is None else [first]), *range(1, 15)])
    each = [
        Item(f"RONA {rona} {names.get(rona, '')}".strip(), percent(success_chance(rona)), _both_ways(rona))
        for rona in ronas
    ]
    chart = Item("Chance of success", "", overview)
    return [chart, *each] if first is None else [each[0], chart, *each[1:]]


def outcome_chart(rona: int, *, trait: bool) -> list[Line]:
    title = f"RONA {rona}, {'with a trait' if trait else 'one die'}: success {success_chance(rona, trait=trait):.3%}"
    rows = [
        [
            (f"{outcome.replace('_', ' '):<16}", "dim"),
            *bar(chance, 21, _OUTCOME_ROLES[outcome]),
            (f" {chance:>8.3%}", ""),
        ]
        for outcome, chance in chances(rona, trait=trait).items()
    ]
    return [[(title, "strong")], *rows]


def _both_ways(rona: int) -> list[Line]:
    return [*outcome_chart(rona, trait=False), [], *outcome_chart(rona, trait=True)]
