"""Setting a field of a creature's sheet by hand."""

from typing import Any

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.editing.fields import adjusted, adjusted_dice, attribute_of, carried_over, shown
from engine.model.actions import Adjustment
from engine.model.events import Notice, who
from engine.model.house_rules import Rules
from engine.model.state import SHELVES, WORN, Creature
from engine.rules import belongings, bestiary, health, heroes
from engine.rules.apply import rule
from engine.rules.protection import protection
from engine.rules.step import Step


@rule("set")
def set_field(step: Step, target: int, field: str, value: Any) -> None:
    creature = step[target]
    for shelf in SHELVES:
        if field == shelf:
            belongings.restock(step, target, shelf, carried_over(creature.shelf(shelf), value))
            step.tell(Notice(f"{creature.label}: {field} {shown(value)}"))
            return
    attribute = attribute_of(field)
    if isinstance(value, Adjustment):
        if field == "hp" and creature.hp and creature.hp + value.by <= 0:
            health.hurt(step, target, -value.by)  # so that a hero may be only down
            return
        if field == "pr" and creature.pr is None:
            _set_protection(step, creature, None, adjusted(field, creature.pr_bonus, value))
            return
        value = _adjusted(step.campaign.rules, creature, field, value)
    if field in ("class", *WORN) and not creature.is_hero:
        raise Illegal(f"{creature.label} is a monster, with a P.R. of its own and no {field}. Use set WHO pr.")
    if field in ("hp", "sp") and value > (most := getattr(creature, f"max_{field}")):
        raise Illegal(f"{value} is above {creature.label}'s maximum of {most}. Set max_{field} first.")
    if field == "name" and creature.side == "party":
        heroes.require_free_name(step, value, but=target)
    if field == "xp" and creature.side != "party":
        raise Illegal(f"{creature.label} is not in the party, and has no experience.")
    if field == "pr":
        _set_protection(step, creature, value, 0)
        return
    said = f"{creature.label}: {field} {shown(getattr(creature, attribute))} → {shown(value)}"
    step.tell(Notice(said, who(replace(creature, name=value)), creature.label) if field == "name" else Notice(said))
    if field == "hp" and value == 0 and not creature.dead:
        health.kill(step, target, "ruling")
    elif field == "hp" and value and not creature.hp:
        health.revive(step, target, value)
    else:
        changed = step.change(target, **{attribute: value})
        step.change(target, hp=min(changed.hp, changed.max_hp), sp=min(changed.sp, changed.max_sp))


def _set_protection(step: Step, creature: Creature, own: int | None, bonus: int) -> None:
    """A P.R. of its own takes the place of gear, and a bonus counts beside it."""
    if own is None and not creature.is_hero:
        raise Illegal(f"{creature.label} is a monster and needs a P.R. of its own, such as 3, 6 or 9.")
    changed = step.change(creature.id, pr=own, pr_bonus=bonus)
    before, after = (protection(step.campaign.rules, replace(one, conditions=())) for one in (creature, changed))
    how = ", whatever is worn" if own is not None else f", which is gear {bonus:+}" if bonus else ", from gear"
    step.tell(Notice(f"{creature.label}: pr {before} → {after}{how * creature.is_hero}"))


def _adjusted(rules: Rules, creature: Creature, field: str, adjustment: Adjustment) -> int | str:
    if field in ("hp", "sp"):
        return max(0, min(int(getattr(creature, field)) + adjustment.by, int(getattr(creature, f"max_{field}"))))
    if field == "damage":
        return adjusted_dice(creature.damage or bestiary.usual_damage(rules, creature.level), adjustment)
    return adjusted(field, getattr(creature, field) + creature.pr_bonus * (field == "pr"), adjustment)
