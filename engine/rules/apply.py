"""The one way through the rules, for the prompt, forms, real dice, replay and the forecast."""

from collections.abc import Callable
from typing import Any, TypeVar

from engine.common.errors import Illegal, Refusal
from engine.dice.source import Dice, FaceNeeded
from engine.model.actions import Action
from engine.model.events import Notice
from engine.model.state import Campaign
from engine.rules import finishing, questions
from engine.rules.step import Step
from engine.rules.traits import with_loans

Rule = Callable[..., None]  # called with a Step, and the action's arguments by name
R = TypeVar("R", bound=Rule)

RULES: dict[str, Rule] = {}
_VERBS: dict[Rule, str] = {}


def rule(verb: str) -> Callable[[R], R]:
    """Marks the function that carries out actions with this verb."""

    def register(function: R) -> R:
        RULES[verb], _VERBS[function] = function, verb
        return function

    return register


def action_for(function: Rule, /, **args: Any) -> Action:
    return Action(_VERBS[function], args)


def apply(campaign: Campaign, action: Action, dice: Dice) -> Step:
    """The step holds the new state, the events, and the action as it turned out."""
    return carry_out(Step(campaign, dice, action))


def carry_out(step: Step) -> Step:
    """As `apply`, for a caller that wants to see how far a step got before it was stopped."""
    before = step.campaign
    _follow_rule(step)
    if (waiting := step.campaign.questions) and not (before.questions and before.questions[0] is waiting[0]):
        questions.announce(step)
    if step.is_seen:
        step.dice.refuse_leftovers()
        step.events += finishing.news(before, step.campaign)
    return step


def as_part_of(step: Step, action: Action) -> Action:
    """Carry out one action within another, whose dice and events it shares. Returns it as it turned out."""
    part = Step(step.campaign, step.dice, action)
    part.events = step.events
    try:
        _follow_rule(part)
    finally:  # a preview is stopped at its first roll, and shows how far it got
        step.campaign, step.attempts = part.campaign, step.attempts + part.attempts
    return Action(action.verb, part.action.args)


def is_allowed(campaign: Campaign, action: Action) -> bool:
    """Whether the rules would go as far as rolling for it."""
    try:
        apply(campaign, action, Dice(None))
    except Refusal as refusal:
        return isinstance(refusal, FaceNeeded)
    return True


def _follow_rule(step: Step) -> None:
    asked, before = step.asked, step.campaign
    if asked.verb not in RULES:
        raise Illegal(f"This mazectl has no rule for {asked.verb}.")
    RULES[asked.verb](step, **asked.args)
    if step.campaign.in_use:
        _review_loans(step, before)
    if step.campaign.questions:
        questions.drop_lapsed(step)


def _review_loans(step: Step, before: Campaign) -> None:
    in_use = step.campaign.in_use
    if in_use is not before.in_use or step.campaign.creatures is not before.creatures:
        step.campaign = with_loans(step.campaign)
        step.events += (Notice(f"{use.item} is no longer in use") for use in in_use if use not in step.campaign.in_use)
