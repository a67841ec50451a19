"""Changing the campaign's own rules and name from the prompt."""

from typing import Any

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.editing.fields import adjusted_dice, shown
from engine.model.actions import Adjustment
from engine.model.events import Notice
from engine.model.house_rules import Rules, TableRow
from engine.model.state import with_row
from engine.rules.apply import rule
from engine.rules.step import Step
from engine.schema.entries import RULES

ADJUSTABLE_RULES = (
    "base_pr", "armor_bonus", "helm_bonus", "shield_bonus", "resistance_step", "damage_per_level",
    "spell_points_per_level", "xp_per_level",
)  # fmt: skip


@rule("rule")
def set_rule(step: Step, key: str, value: Any) -> None:
    """None restores the default. A row is laid over its table, and hit dice over the other classes'."""
    rules = step.campaign.rules
    if value is None:
        value = getattr(Rules(), key)
    elif isinstance(value, Adjustment):
        value = _adjusted(rules, key, value)
    elif isinstance(value, TableRow):
        value = with_row(rules.table(key), value)
    elif key == "hp_dice":
        value = tuple((dict(rules.hp_dice) | dict(value)).items())
    step.update(rules=replace(rules, **{key: value}))
    step.tell(Notice(f"House rule: {key} is {in_force(step.campaign.rules, key)}"))


def _adjusted(rules: Rules, key: str, adjustment: Adjustment) -> Any:
    if (now := getattr(rules, key)) is None:
        raise Illegal(f"{key} is unset, so there is nothing to adjust. Give the number itself.")
    read = next(field.read for field in RULES.fields if field.key == key)
    return read(adjusted_dice(now, adjustment) if isinstance(now, str) else now + adjustment.by)


def in_force(rules: Rules, key: str) -> str:
    if key == "hp_dice":
        return ", ".join(f"{hero_class} {dice}" for hero_class, dice in rules.hp_dice)
    if key in ("maiming", "fumbles"):
        return "; ".join(f"{row.span} {row.text}" for row in rules.table(key))
    return "unset" if getattr(rules, key) is None else shown(getattr(rules, key))


@rule("campaign")
def set_campaign_field(step: Step, field: str, value: str) -> None:
    step.tell(Notice(f"Campaign {field}: {shown(value)}"))
    step.update(**{field: value})
