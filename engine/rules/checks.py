"""Rolls against a RONA: checks, and escapes from being Mazed."""

from msgspec import Struct

from engine.common.errors import Illegal
from engine.common.text import fold
from engine.dice.formulas import formula
from engine.dice.rona import HITS, NAMED_RONAS, Outcome, outcome_of, roll_rona
from engine.dice.source import UNSTATED, FaceNeeded, Purpose
from engine.model.events import Noted, Notice, Roll, Shared, who
from engine.model.state import MAZED, Blow, Condition, Creature
from engine.rules import acting, conditions, health
from engine.rules.apply import rule
from engine.rules.step import Step
from engine.rules.traits import named_traits, trait_among

PASSER_BY = Creature("Someone")
_REWARD, _GREAT_REWARD = "a clue, an item or a spell", "the encounter is won, or a mighty item turns up"
_COST, _GREAT_COST = "a false clue or another fight", "the worst that could happen"
SUGGESTIONS = {
    ("party", "double_critical"): f"Suggested reward: {_GREAT_REWARD}",
    ("party", "critical"): f"Suggested reward: {_REWARD}",
    ("party", "fumble"): f"Suggested cost: {_COST}",
    ("party", "double_fumble"): f"Suggested cost: {_GREAT_COST}",
    ("monsters", "double_critical"): f"Suggested cost to the party: {_GREAT_COST}",
    ("monsters", "critical"): f"Suggested cost to the party: {_COST}",
    ("monsters", "fumble"): f"Suggested reward for the party: {_REWARD}",
    ("monsters", "double_fumble"): f"Suggested reward for the party: {_GREAT_REWARD}",
}


class Attempt(Struct, frozen=True, gc=False):
    """A roll that is about to be made."""

    purpose: str
    roller: Creature
    rona: int
    trait: str = ""
    basis: str = ""
    target: Creature | None = None
    using: str = ""
    by_arms: bool = False  # another weapon might face another P.R.
    modifier: int = 0
    label: str = ""
    blow: Blow | None = None
    wounds: bool = True


class RollNeeded(FaceNeeded):
    """A face is needed for an attempt, whose odds can therefore be shown."""

    def __init__(self, need: FaceNeeded, attempt: Attempt) -> None:
        super().__init__(need.sides, need.purpose, need.wanted)
        self.attempt = attempt


def roll(step: Step, attempt: Attempt) -> Outcome:
    if step.is_seen:
        outcome = _roll_openly(step, attempt)
    else:
        total = roll_rona(step.dice, UNSTATED, trait=attempt.trait != "")[0]
        outcome = outcome_of(total + attempt.modifier, attempt.rona)
    if attempt.target is None:
        _remember(step, attempt.roller, passed=outcome in HITS)
    step.attempts += (attempt,)
    return outcome


def _roll_openly(step: Step, attempt: Attempt) -> Outcome:
    purpose, roller, target, typed_before = attempt.purpose, attempt.roller, attempt.target, step.dice.typed_so_far
    wanted = Purpose(purpose, f"{roller.label}'s {purpose}", (roller.id, target.id) if target else (roller.id,))
    try:
        total, faces, dropped = roll_rona(step.dice, wanted, trait=bool(attempt.trait))
    except FaceNeeded as need:
        raise RollNeeded(need, attempt) from None
    total += attempt.modifier
    outcome = outcome_of(total, attempt.rona)
    step.tell(
        Roll(
            purpose,
            who(roller),
            faces,
            total,
            attempt.rona,
            outcome,
            target=who(target) if target else None,
            using=attempt.using,
            trait=attempt.trait,
            basis=attempt.basis,
            modifier=attempt.modifier,
            dropped=dropped,
            typed=step.dice.typed_so_far - typed_before,
            label=attempt.label,
            wounds=attempt.wounds,
        )
    )
    return outcome


def _remember(step: Step, roller: Creature, *, passed: bool) -> None:
    """For `passed` and `failed`. The first check of a command starts both lists afresh."""
    campaign, own = step.campaign, () if roller is PASSER_BY else (roller.id,)
    is_first = not step.attempts or all(earlier.target for earlier in step.attempts)
    so_far = ((), ()) if is_first else (campaign.passed, campaign.failed)
    step.update(passed=so_far[0] + own * passed, failed=so_far[1] + own * (not passed))


@rule("check")
def check(
    step: Step,
    rollers: tuple[int, ...],
    rona: int = NAMED_RONAS["medium"],
    trait: str = "",
    label: str = "",
    damage: str = "",
    half: bool = False,
) -> None:
    """With no rollers, a passer-by tries, and may claim any trait."""
    step.require_living(*rollers)
    if damage and not rollers:
        raise Illegal("A passer-by has no hit points to lose. Name who rolls.")
    creatures = [step[roller] for roller in rollers]
    traits = named_traits(creatures, trait) if creatures else {PASSER_BY.id: trait}
    for creature in creatures or [PASSER_BY]:
        outcome = roll(step, Attempt("check", creature, rona, traits.get(creature.id, ""), label=label))
        suggest(step, creature, outcome)
    failed = step.campaign.failed
    if damage and (half or failed):
        points = step.throw(formula(damage), Purpose("damage", "damage"))
        for roller in rollers if half else failed:
            health.hurt(step, roller, points if roller in failed else points // 2)


def suggest(step: Step, roller: Creature, outcome: Outcome) -> None:
    """Where no rule says what a critical brings or a fumble costs. A monster's bad luck is the party's good."""
    if suggestion := SUGGESTIONS.get((roller.fights_for, outcome)):
        step.tell(Notice(suggestion))


@rule("maze")
def maze(step: Step, targets: tuple[int, ...], rona: int, trait: str = "") -> None:
    traits = named_traits([step[target] for target in targets], trait)
    for target in targets:
        step.require_living(target)
        catch(step, target, rona, traits.get(target, ""))


def catch(step: Step, target: int, rona: int, trait: str = "", resisted_by: str = "") -> None:
    """The one check that comes at once: whoever fails it is Mazed."""
    outcome = roll(step, Attempt("escape", step[target], rona, trait_among(step[target], trait, resisted_by)))
    if outcome in HITS:
        step.tell(Notice("sees through the illusion" + ", but is still Mazed by another" * step[target].has(MAZED)))
    else:
        conditions.attach(step, target, Condition(MAZED, rona=rona, resisted_by=resisted_by))
    suggest(step, step[target], outcome)


@rule("escape")
def escape(step: Step, target: int, trait: str = "", condition: str = "") -> None:
    """Another check, which for the Mazed is earned by a Maze Disruption."""
    creature = step[target]
    step.require_living(target)
    held_by = [one for one in conditions.escapable(creature) if not condition or fold(one.name) == fold(condition)]
    if not held_by:
        raise Illegal(f"{creature.label} is not {condition or 'Mazed, and has no condition to escape'}.")
    name, rona = held_by[0].name, held_by[0].rona or 0
    step.settle(condition=name)
    acting.use_escape(step, target, name)
    trait = trait_among(creature, trait and named_traits([creature], trait).get(target, ""), held_by[0].resisted_by)
    outcome = roll(step, Attempt("escape", creature, rona, trait, basis="Maze Disruption" if name == MAZED else name))
    if outcome in HITS:
        conditions.lift(step, target, name, "escaped")
    else:
        step.tell(Notice(f"still {name}"))
    suggest(step, creature, outcome)


@rule("note")
def note(step: Step, text: str) -> None:
    step.tell(Noted(text))


@rule("share")
def share(step: Step, text: str) -> None:
    step.tell(Shared(text))
