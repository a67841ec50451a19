"""Hit points, death and the way back."""

from engine.common.errors import Illegal
from engine.dice.formulas import formula
from engine.dice.source import Purpose
from engine.model.events import Damaged, Died, Healed, Notice, Status, Who, who
from engine.model.state import MAZED
from engine.rules import acting, conditions, order
from engine.rules.apply import rule
from engine.rules.step import Step

FULL = "full"


@rule("damage")
def damage(step: Step, targets: tuple[int, ...], amount: str, half: bool = False, label: str = "") -> None:
    step.require_living(*targets)
    points = step.throw(formula(amount), Purpose("damage", "damage"))
    if half:
        step.tell(Notice(f"Half of {points} is {points // 2}"))
        points //= 2
    for target in targets:
        hurt(step, target, points)
    if label:
        step.tell(Notice(f"from {label}"))


@rule("heal")
def heal(step: Step, targets: tuple[int, ...], amount: str) -> None:
    require_healable(step, targets)
    points = None if amount == FULL else step.throw(formula(amount), Purpose("healing", "healing"))
    for target in targets:
        mend(step, target, step[target].max_hp if points is None else points)


@rule("kill")
def slay(step: Step, targets: tuple[int, ...]) -> None:
    for target in targets:
        if step[target].dead:
            raise Illegal(f"{step[target].label} is dead already.")
        kill(step, target, "ruling")


def require_healable(step: Step, targets: tuple[int, ...]) -> None:
    step.require_living(*targets, advice="Healing does not help; revive does.")


def hurt(step: Step, target: int, points: int, by: Who | None = None) -> None:
    points, before = max(0, points), step[target].hp
    creature = step.change(target, hp=max(0, before - points))
    if step.is_seen:
        step.tell(Damaged(who(creature), points, before, creature.hp, by))
    if before and not creature.hp:
        if creature.side == "party" and step.campaign.rules.at_zero_hp == "down":
            step.tell(Status(who(creature), "down"))
        else:
            kill(step, target, "wounds", by)
    if points and creature.conditions and not step[target].dead:
        conditions.lift_where(step, target, lambda one: one.until_hurt, "wounded")
        if step[target].has(MAZED):  # a wound is usually a Maze Disruption
            acting.allow_escape(step, target, MAZED)


def mend(step: Step, target: int, points: int) -> None:
    before = step[target].hp
    creature = step.change(target, hp=min(step[target].max_hp, before + max(0, points)))
    step.tell(Healed(who(creature), creature.hp - before, before, creature.hp))
    if creature.hp and not before:
        order.resume_seat(step, target)


def kill(step: Step, target: int, cause: str, by: Who | None = None) -> None:
    lasting = tuple([one for one in step[target].conditions if not conditions.is_fleeting(one)])
    step.tell(Died(who(step.change(target, hp=0, dead=True, out="", conditions=lasting)), cause, by))


@rule("revive")
def revive(step: Step, target: int, hp: int = 1) -> None:
    if step[target].hp:
        raise Illegal(f"{step[target].label} is not dead.")
    if hp > step[target].max_hp:
        raise Illegal(f"{hp} is above {step[target].label}'s maximum of {step[target].max_hp}.")
    step.tell(Status(who(step.change(target, hp=hp, dead=False)), "revived", f"{hp} HP"))
    order.resume_seat(step, target)


def shift_maximum(step: Step, hero_id: int, gain: int) -> None:
    """Move the maximum. Current HP rises with it, for anyone on their feet."""
    hero = step[hero_id]
    max_hp = max(1, hero.max_hp + gain)
    step.change(hero_id, max_hp=max_hp, hp=min(max_hp, hero.hp + max(0, gain)) if hero.hp else 0)
