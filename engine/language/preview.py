"""What a line would do, found by running it with no dice to roll."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from engine.common.text import brief
from engine.dice.odds import chances, percent, success_chance
from engine.dice.source import Dice, FaceNeeded
from engine.language.command import Call
from engine.language.known import known
from engine.model.state import Campaign, Creature, Squad
from engine.rules import attacks, protection, weapons
from engine.rules.apply import carry_out
from engine.rules.checks import Attempt, RollNeeded
from engine.rules.step import Step
from engine.wording import narration
from engine.wording.spans import Line, joined, plain

# The odds must still fit on the line.
_NAME_WIDTH, _MEANS_WIDTH, _TIGHT_MEANS_WIDTH = 24, 16, 9


def preview(call: Call, campaign: Campaign, width: int = 200) -> Line:
    """Raises the refusal that the call would meet. Any new name is in quotes, with the role "new"."""
    line = _what_it_would_do(call, campaign, width)
    typed = (name for param in call.naming for name in _names_in(call.args.get(param)))
    for name in dict.fromkeys(name for name in typed if name and not known(campaign).has(name)):
        line = _set_apart(line, name)
    return line


def rehearsed(call: Call, campaign: Campaign) -> Step:
    """As far as its first roll. Raises the refusal that it would meet."""
    step = Step(campaign, Dice(None, call.faces), call.action)
    with suppress(FaceNeeded):
        carry_out(step)
    return step


def _names_in(value: object) -> Iterator[str]:
    """A name, or a list of things that have one."""
    if isinstance(value, str):
        yield value
    for entry in value if isinstance(value, tuple) else ():
        thing = entry[-1] if isinstance(entry, tuple) else entry
        yield from [thing.kind, thing.name] if isinstance(thing, Squad) else [getattr(thing, "name", "")]


def _set_apart(line: Line, name: str) -> Line:
    for at, (text, role) in enumerate(line):
        if found := re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text):
            parts = [(text[: found.start()], role), (f'"{name}"', "new"), (text[found.end() :], role)]
            return [*line[:at], *(part for part in parts if part[0]), *line[at + 1 :]]
    return joined([[(f'"{brief(name)}"', "new")], line])


def _what_it_would_do(call: Call, campaign: Campaign, width: int) -> Line:
    command = call.command
    if call.wants_form:
        return [("Enter opens the form, or: ", "dim"), (command.usage, "dim")]
    if not command.is_rule:
        warning = command.warning(call.args) if command.warning else ""
        return [(warning, "strong warn")] if warning else [(command.summary, "dim")]
    step = Step(campaign, Dice(None, call.faces), call.action)
    try:
        carry_out(step)
    except RollNeeded as need:
        return odds_of(step.campaign, need.attempt, width, group=len(call.creatures(command.actors)))
    except FaceNeeded as need:
        subject: Line = [(command.about(campaign, call.args), "")] if command.about else []
        totals = f", {_from_to(need.totals)}" if need.totals else ""
        rolls = f"rolls {need.wanted}d{need.sides}: {need.purpose}{totals}"
        return joined([*_warnings(step.attempts), subject, *_told(step)[:2], [(rolls, "dim")]])
    return joined([*_warnings(step.attempts), *_told(step)])


def odds_of(campaign: Campaign, attempt: Attempt, width: int = 200, group: int = 1) -> Line:
    """What matters most comes first, since a narrow screen cuts the end off."""
    rona, trait = attempt.rona - attempt.modifier, bool(attempt.trait)
    chance = chances(rona, trait=trait)
    dice = attacks.damage_dice(campaign.rules, attempt.roller, attempt.blow) if attempt.blow else None
    success = f"{'hit' if attempt.target else 'success'} {percent(success_chance(rona, trait=trait))}"
    figures: list[Line] = [
        [(success, "strong"), (f" for {_from_to(dice.span)}" if dice else "", "")],
        *_better_weapon(campaign, attempt),
        [(f"crit {percent(chance['critical'] + chance['double_critical'])}", "dim")],
        [(f"fumble {percent(chance['fumble'] + chance['double_fumble'])}", "dim")],
    ]
    for tight in (False, True):
        line = joined([*_warnings([attempt]), [(_who_tries_what(attempt, group, tight=tight), "")], *figures])
        if len(plain(line)) <= width:
            break
    return line


def _who_tries_what(attempt: Attempt, group: int, *, tight: bool) -> str:
    def name(creature: Creature) -> str:
        is_long_kind = tight and creature.number
        return brief(" ".join(creature.label.split()[-2:]) if is_long_kind else creature.label, _NAME_WIDTH)

    aim = f" → {name(attempt.target)}" if attempt.target else f", {attempt.purpose}"
    most = _TIGHT_MEANS_WIDTH if tight else _MEANS_WIDTH
    means = "".join(f", {brief(part, most)}" for part in (attempt.using, attempt.trait) if part)
    others = f" and {group - 1} more" if group > 1 else ""
    return f"{name(attempt.roller)}{others}{aim}{means} vs {attempt.rona}"


def _warnings(attempts: Iterable[Attempt]) -> list[Line]:
    blows = [(one.roller, one.target, one.blow) for one in attempts if one.target and one.blow]
    own_side = any(roller.fights_for == target.fights_for for roller, target, _ in blows)
    poison = any(blow.gear and blow.gear.poisoned for *_, blow in blows)
    return [[("Attacks an ally!", "strong bad")] * own_side, [("Poison: a hit kills!", "strong bad")] * poison]


def _from_to(totals: range) -> str:
    least, most = max(0, totals[0]), max(0, totals[-1])
    return f"{least}-{most}" if least < most else str(most)


def _told(step: Step) -> list[Line]:
    return [line[1:] if line[0][0].isspace() else line for line in narration.lines(step.events[:12])]


def _better_weapon(campaign: Campaign, attempt: Attempt) -> list[Line]:
    ready = weapons.ready_weapons(attempt.roller)
    if attempt.target is None or not ready or not attempt.by_arms:
        return []
    best = protection.best_weapon(campaign.rules, ready, attempt.target)
    rona = protection.total(protection.parts_against(campaign.rules, attempt.target, best))
    return [[(f"{best.name} faces {rona}", "warn")]] if rona < attempt.rona else []
