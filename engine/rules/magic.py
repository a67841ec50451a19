"""Spells, spell points and monsters' tricks."""

from math import ceil

from engine.common.errors import Illegal
from engine.common.names import pick_named
from engine.common.text import counted, listed
from engine.dice.formulas import formula
from engine.dice.source import Purpose
from engine.model.events import Cast, Notice, who
from engine.model.lore import SPELLCRAFT
from engine.model.state import Asset, Blow, Creature
from engine.rules import attacks, health, questions, weapons
from engine.rules.apply import rule
from engine.rules.step import Step
from engine.rules.traits import has_trait_for, named_traits

COST_PER_SPELL_LEVEL = 10


def price(caster: Creature, spell: Asset, healing: int = 0) -> int:
    """What this caster pays. A monster with no spell points pays nothing for its tricks."""
    if not caster.is_hero and not caster.max_sp:
        return 0
    usual = COST_PER_SPELL_LEVEL * spell.level if spell.cost is None else spell.cost
    return ceil((healing if spell.heals else usual) / _thrift(caster, spell))


def _thrift(caster: Creature, spell: Asset) -> int:
    """How far a spell point goes."""
    return 2 if has_trait_for(caster, SPELLCRAFT, spell.name) else 1


def find_spell(caster: Creature, typed: str) -> Asset:
    ready_first = sorted(caster.spells, key=lambda spell: spell.state != "ready")
    return pick_named(typed, ready_first, what=f"spell of {caster.label}")


def is_harmful(spell: Asset) -> bool:
    return bool(spell.damage or spell.element) or spell.mazes is not None


@rule("cast")
def cast(
    step: Step,
    caster: int,
    spell: str,
    targets: tuple[int, ...] = (),
    points: int | None = None,
    trait: str = "",
    rona: int | None = None,
    damage: str = "",
) -> None:
    questions.require_none(step.campaign)
    attacks.require_able(step[caster])
    means = find_spell(step[caster], spell)
    weapons.require_ready(step[caster], means)
    trait = named_traits([step[caster]], trait).get(caster, "")
    if means.heals:
        _refuse_unused(f"{means.name} needs no roll", trait=trait, vs=rona)
        if damage:
            _refuse_unused("for gives the amount already", points=points)
            points = max(1, step.throw(formula(damage), Purpose("healing", "healing")))
        _heal(step, caster, means, targets or (caster,), points)
        return
    if is_harmful(means) and not targets:
        raise Illegal(f"{means.name} needs a target: cast SPELL on TARGETS.")
    struck = [one for one in targets if is_harmful(means) or step[one].side != step[caster].side]
    if len(struck) > 1:
        struck = [one for one in struck if one != caster]
    if not struck:
        _refuse_unused(f"{means.name} is not aimed at a foe", trait=trait, vs=rona, **{"for": damage})
    for target in struck:
        attacks.require_target(step[caster], step[target])
    _pay(step, caster, means, price(step[caster], means) if points is None else points)
    for made, target in enumerate(struck):
        if not step[caster].can_act or means not in step[caster].spells:
            step.tell(Notice(f"the spell fails before it reaches {counted(len(struck) - made, 'more target')}"))
            break
        attacks.strike(step, caster, target, Blow(means, spell=True, trait=trait, damage=damage), rona)


def _refuse_unused(reason: str, **options: object) -> None:
    if given := [keyword for keyword, value in options.items() if value not in (None, "")]:
        raise Illegal(f"{reason}, so {listed(given)} would do nothing.")


def _heal(step: Step, caster: int, spell: Asset, targets: tuple[int, ...], points: int | None) -> None:
    """A hit point for each point spent, shared out in the order named."""
    health.require_healable(step, targets)
    wounds = {target: step[target].max_hp - step[target].hp for target in targets}
    if points is None:
        if not any(wounds.values()):
            raise Illegal(f"Nobody named is hurt. Say who: cast {spell.name} on TARGETS.")
        points = sum(wounds.values())
        if price(step[caster], spell, points) > step[caster].sp:
            points = max(1, step[caster].sp * _thrift(step[caster], spell))
    _pay(step, caster, spell, price(step[caster], spell, points))
    for target, wound in wounds.items():
        if (share := min(wound, points)) or len(wounds) == 1:
            health.mend(step, target, share)
            points -= share


def _pay(step: Step, caster: int, spell: Asset, cost: int) -> None:
    before = step[caster].sp
    if cost > before:
        raise Illegal(f"{spell.name} costs {counted(cost, 'spell point')}, and {step[caster].label} has {before}.")
    step.tell(Cast(who(step.change(caster, sp=before - cost)), spell.name, cost, before, before - cost))
