"""Hit points, death and the way back."""

from engine.common.errors import Illegal
from engine.dice.formulas import formula
from engine.dice.source import Purpose
from engine.model.events import Damaged, Died, Healed, Rested, Status, Who, who
from engine.rules import conditions, order
from engine.rules.apply import rule
from engine.rules.step import Step


@rule("damage")
def damage(step: Step, targets: tuple[int, ...], amount: str) -> None:
    step.require_living(*targets)
    points = step.throw(formula(amount), Purpose("damage", "damage"))
    for target in targets:
        hurt(step, target, points)


@rule("heal")
def heal(step: Step, targets: tuple[int, ...], amount: str) -> None:
    require_healable(step, targets)
    points = step.throw(formula(amount), Purpose("healing", "healing"))
    for target in targets:
        mend(step, target, points)


def require_healable(step: Step, targets: tuple[int, ...]) -> None:
    step.require_living(*targets, advice="Healing does not help; revive does.")


def hurt(step: Step, target: int, points: int, by: Who | None = None) -> None:
    points, before = max(0, points), step[target].hp
    creature = step.change(target, hp=max(0, before - points))
    step.tell(Damaged(who(creature), points, before, creature.hp, by))
    if before and not creature.hp:
        if creature.side == "party" and step.campaign.rules.at_zero_hp == "down":
            step.tell(Status(who(creature), "down"))
        else:
            kill(step, target, "wounds", by)


def mend(step: Step, target: int, points: int) -> None:
    before = step[target].hp
    creature = step.change(target, hp=min(step[target].max_hp, before + max(0, points)))
    step.tell(Healed(who(creature), creature.hp - before, before, creature.hp))
    if creature.hp and not before:
        order.resume_seat(step, target)


def kill(step: Step, target: int, cause: str, by: Who | None = None) -> None:
    lasting = tuple(one for one in step[target].conditions if not conditions.is_fleeting(one))
    step.tell(Died(who(step.change(target, hp=0, dead=True, conditions=lasting)), cause, by))


@rule("revive")
def revive(step: Step, target: int, hp: int = 1) -> None:
    if step[target].hp:
        raise Illegal(f"{step[target].label} is not dead.")
    step.tell(Status(who(step.change(target, hp=hp, dead=False)), "revived", f"{hp} HP"))
    order.resume_seat(step, target)


@rule("rest")
def rest(step: Step) -> None:
    if step.campaign.fight:
        raise Illegal("Nobody rests in a fight. Finish it with end.")
    sleepers = [one for one in step.campaign.party if not one.dead]
    if not sleepers:
        raise Illegal("The party has nobody alive to rest.")
    step.tell(Rested())
    for sleeper in sleepers:
        step.change(sleeper.id, sp=sleeper.max_sp)
        if sleeper.hp < sleeper.max_hp:
            mend(step, sleeper.id, sleeper.level)
