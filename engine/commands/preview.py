"""What a line would do, found by running it with no dice to roll."""

from engine.commands.command import Call
from engine.common.text import brief
from engine.dice.odds import chances, percent, success_chance
from engine.dice.source import Dice, FaceNeeded
from engine.model.state import Campaign
from engine.reports import narration
from engine.reports.prose import Line, joined
from engine.rules import protection, weapons
from engine.rules.apply import carry_out
from engine.rules.checks import Attempt, RollNeeded
from engine.rules.step import Step

# The odds must still fit on the line.
_NAME_WIDTH, _MEANS_WIDTH = 24, 16


def preview(call: Call, campaign: Campaign) -> Line:
    """Raises the refusal that the call would meet."""
    command = call.command
    if call.wants_form:
        return [("Enter opens the form, or: ", "dim"), (command.usage, "dim")]
    if not command.is_rule:
        return [(command.summary, "dim")]
    step = Step(campaign, Dice(None, call.faces), call.action)
    try:
        carry_out(step)
    except RollNeeded as need:
        return odds_of(step.campaign, need.attempt, group=len(call.creatures(command.actors)))
    except FaceNeeded as need:
        subject: Line = [(command.about(campaign, call.args), "")] if command.about else []
        return joined([subject, *_told(step)[:2], [(f"rolls {need.wanted}d{need.sides}: {need.purpose}", "dim")]])
    return joined(_told(step))


def odds_of(campaign: Campaign, attempt: Attempt, group: int = 1) -> Line:
    rona, trait = attempt.rona - attempt.modifier, bool(attempt.trait)
    chance = chances(rona, trait=trait)
    aim = f" → {brief(attempt.target.label, _NAME_WIDTH)}" if attempt.target else f", {attempt.purpose}"
    means = "".join(f", {brief(part, _MEANS_WIDTH)}" for part in (attempt.using, attempt.trait) if part)
    same_side = attempt.target is not None and attempt.target.side == attempt.roller.side
    others = f" and {group - 1} more" if group > 1 else ""
    return joined(
        [
            [(f"{brief(attempt.roller.label, _NAME_WIDTH)}{others}{aim}{means} vs {attempt.rona}", "")],
            [("an ally!", "warn")] * same_side,
            [(f"{'hit' if attempt.target else 'success'} {percent(success_chance(rona, trait=trait))}", "strong")],
            *_better_weapon(campaign, attempt),
            [(f"crit {percent(chance['critical'] + chance['double_critical'])}", "dim")],
            [(f"fumble {percent(chance['fumble'] + chance['double_fumble'])}", "dim")],
        ]
    )


def _told(step: Step) -> list[Line]:
    return [line[1:] if line[0][0].isspace() else line for line in narration.lines(step.events[:12])]


def _better_weapon(campaign: Campaign, attempt: Attempt) -> list[Line]:
    ready = weapons.ready_weapons(attempt.roller)
    if attempt.target is None or not ready or not attempt.by_arms:
        return []
    best = protection.best_weapon(campaign.rules, ready, attempt.target)
    rona = protection.total(protection.parts_against(campaign.rules, attempt.target, best))
    return [[(f"{best.name} faces {rona}", "warn")]] if rona < attempt.rona else []
