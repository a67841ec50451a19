"""Spells, spell points and monsters' tricks."""

from math import ceil

from msgspec.structs import replace

from engine.common import limits
from engine.common.errors import Illegal
from engine.common.names import abbreviates, pick_named
from engine.common.text import counted, in_quotes, listed
from engine.dice.formulas import formula
from engine.dice.source import Purpose
from engine.model.events import Cast, Notice, who
from engine.model.house_rules import Rules
from engine.model.lore import SPELLCRAFT, states_an_effect
from engine.model.state import USUAL, Blow, Creature, Effect, Gear
from engine.rules import acting, attacks, conditions, effects, health, questions, uses, weapons
from engine.rules.apply import rule
from engine.rules.step import Step
from engine.rules.traits import has_trait_for, named_traits, traits_of
from engine.schema import slips

COST_PER_SPELL_LEVEL = 10


def price(caster: Creature, spell: Gear, healing: int = 0) -> int:
    """What this caster pays. A monster with no spell points pays nothing for its tricks."""
    if not caster.is_hero and not caster.max_sp:
        return 0
    usual = COST_PER_SPELL_LEVEL * spell.level if spell.cost is None else spell.cost
    return ceil((healing if spell.heals else usual) / _thrift(caster, spell))


def castings(spell: Gear, targets: int) -> int:
    """House rule: more targets than one casting reaches are paid for as more castings."""
    return max(1, ceil(targets / spell.targets)) if spell.targets else 1


def _thrift(caster: Creature, spell: Gear) -> int:
    """How far a spell point goes."""
    return 2 if has_trait_for(caster, SPELLCRAFT, spell.name) else 1


def find_spell(caster: Creature, typed: str) -> Gear:
    for spell in caster.spells:
        if spell.name == typed and spell.state == "ready" and spell.uses != 0:
            return spell
    ready_first = sorted(caster.spells, key=lambda spell: (spell.state != "ready", spell.uses == 0))
    return pick_named(typed, ready_first, what=f"spell of {caster.label}")


def is_harmful(spell: Gear) -> bool:
    """Whoever it is aimed at. Any other spell is an attack only on a foe."""
    only_lasts = spell.condition or spell.heal
    return not spell.harmless and (bool(spell.damage or (spell.element and not only_lasts)) or spell.mazes is not None)


def is_kindly(spell: Gear) -> bool:
    return spell.heals or (bool(spell.heal) and not is_harmful(spell))


def attacks_foes(spell: Gear) -> bool:
    """False for one that states no effect, since the app never guesses what it does."""
    return states_an_effect(spell) and not (spell.harmless or is_kindly(spell))


def needs_no_aim(rules: Rules, spell: Gear) -> bool:
    return rules.illusions == "direct" and spell.mazes is not None and not spell.damage


def most_healing(caster: Creature, spell: Gear) -> int:
    """From a spell that heals by the point."""
    return caster.sp * _thrift(caster, spell) if price(caster, spell, 1) else limits.NUMBER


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
    resisted_by: str = "",
    as_stated: bool = False,
) -> None:
    """A logged cast that was rolled to hit, and lacks `as_stated`, was played when that was the default for
    an illusion and for a spell with no effect. A replay keeps it an attack.
    """
    questions.require_none(step.campaign)
    attacks.require_able(step[caster])
    gear = find_spell(step[caster], spell)
    weapons.require_ready(step[caster], gear)
    slips.require_none(gear)
    acting.spend_turn(step, (caster,), targets)
    if gear.heals:
        _refuse_unused(f"{gear.name} needs no roll", trait=trait, vs=rona, resisted_by=resisted_by)
        if damage:
            _refuse_unused("for gives the amount already", points=points)
            points = max(1, step.throw(formula(damage), Purpose("healing", "healing")))
        gear = uses.spend(step, caster, "spells", gear, castings(gear, len(targets)))
        _heal(step, caster, gear, targets or (caster,), points)
        return
    was_aimed = not as_stated and any(throw.purpose == "attack" for throw in step.asked.dice)
    if step.is_seen and not was_aimed:
        step.settle(as_stated=True)
    is_unknown = not states_an_effect(gear)
    if (
        is_unknown
        and not damage
        and (foes := tuple(one for one in targets if step[one].fights_for != step[caster].fights_for))
    ):
        if not was_aimed:
            raise _unknown(step[caster], gear)
        targets, damage = foes, str(effects.dice_of(step.campaign.rules, step[caster], USUAL))
    struck, helped = _reached(step, caster, replace(gear, damage=damage) if is_unknown else gear, targets)
    is_direct = needs_no_aim(step.campaign.rules, gear) and not was_aimed
    if damage and gear.mazes is not None and not gear.damage:
        _refuse_unused(f"{gear.name} deals no damage", **{"for": damage})
    if not struck and (trait or resisted_by or damage or rona is not None):
        _refuse_unused(
            f"{gear.name} needs no roll here", trait=trait, vs=rona, resisted_by=resisted_by, **{"for": damage}
        )
    times = castings(gear, len(struck) + len(helped) or len(targets))
    gear = uses.spend(step, caster, "spells", gear, times)
    blow = Blow(gear, spell=True, damage=damage)
    if trait or resisted_by:
        blow = _with_traits(step, caster, blow, struck, trait, resisted_by, is_direct=is_direct)
    cost = price(step[caster], gear) * times
    _pay(step, caster, gear, cost if points is None else points)
    does = effects.grown(step[caster], gear)
    for target in helped:
        effects.inflict(step, target, Effect(heal=does.heal, condition=does.condition, resisted_by=does.resisted_by))
    if targets and not (struck or helped):
        step.tell(Notice("it hurts nobody, and what it does is yours to say"))
    for made, target in enumerate(struck):
        if made and (not step[caster].can_act or gear not in step[caster].spells):
            step.tell(Notice(f"the spell fails before it reaches {counted(len(struck) - made, 'more target')}"))
            break
        if is_direct:
            effects.inflict(step, target, does if rona is None else replace(does, mazes=rona), trait=blow.resisting)
        else:
            attacks.strike(step, caster, target, blow, rona)


def _unknown(caster: Creature, spell: Gear) -> Illegal:
    settle = f"give {caster.handle} spell {in_quotes(spell.name)}"
    return Illegal(
        f"Nothing says what {spell.name} does to a foe. Give it damage usual, or harmless; or cast it once for AMOUNT.",
        instead=f"{settle} damage {USUAL}",
        or_else=f"{settle} harmless",
    )


def _reached(step: Step, caster: int, spell: Gear, targets: tuple[int, ...]) -> tuple[list[int], list[int]]:
    """Those whom it attacks, and those whom it affects with no roll."""
    if not targets and spell.heal and is_kindly(spell):
        targets = (caster,)
    if not targets and (is_harmful(spell) or spell.condition):
        raise Illegal(f"{spell.name} needs a target: cast SPELL on TARGETS.")
    struck, others = list(targets), []
    if not is_harmful(spell):
        struck = [one for one in targets if attacks_foes(spell) and step[one].fights_for != step[caster].fights_for]
        others = [one for one in targets if one not in struck]
    if len(struck) > 1:
        struck = [one for one in struck if one != caster]
    for target in struck:
        attacks.require_target(step[caster], step[target])
    hurts = spell.harmless and spell.condition and conditions.is_affliction(spell.condition)
    helped = others if (spell.heal or spell.condition) and not hurts else []
    if helped:
        step.require_living(*helped)
    return struck, helped


def _with_traits(
    step: Step, caster: int, blow: Blow, struck: list[int], trait: str, resisted_by: str, *, is_direct: bool
) -> Blow:
    """Against an illusion, a trait that the caster has no use for is the victims'."""
    spell = blow.gear
    assert spell
    if spell.mazes is None:
        _refuse_unused(f"{spell.name} allows its victim no check", resisted_by=resisted_by)
    elif (
        trait
        and not resisted_by
        and (is_direct or not any(abbreviates(trait, one.name) for one in traits_of(step[caster])))
    ):
        trait, resisted_by = "", trait
    elif is_direct:
        _refuse_unused(f"{spell.name} needs no roll to aim", trait=trait)
    resisting = next(iter(named_traits([step[one] for one in struck], resisted_by).values()), "")
    return replace(blow, trait=named_traits([step[caster]], trait).get(caster, ""), resisting=resisting)


def _refuse_unused(reason: str, **options: object) -> None:
    if given := [keyword for keyword, value in options.items() if value not in (None, "")]:
        raise Illegal(f"{reason}, so {listed(given)} would do nothing.")


def _heal(step: Step, caster: int, spell: Gear, targets: tuple[int, ...], points: int | None) -> None:
    """A hit point for each point spent, shared out in the order named."""
    health.require_healable(step, targets)
    wounds = {target: step[target].max_hp - step[target].hp for target in targets}
    if points is None:
        if not any(wounds.values()):
            raise Illegal(f"Nobody named is hurt. Say who: cast {spell.name} on TARGETS.")
        points = sum(wounds.values())
        if price(step[caster], spell, points) > step[caster].sp:
            points = max(1, most_healing(step[caster], spell))
    _pay(step, caster, spell, price(step[caster], spell, points))
    for target, wound in wounds.items():
        if (share := min(wound, points)) or len(wounds) == 1:
            health.mend(step, target, share)
            points -= share


def _pay(step: Step, caster: int, spell: Gear, cost: int) -> None:
    before = step[caster].sp
    if cost > before:
        raise Illegal(f"{spell.name} costs {counted(cost, 'spell point')}, and {step[caster].label} has {before}.")
    if cost:
        step.change(caster, sp=before - cost)
    if step.is_seen:
        step.tell(Cast(who(step[caster]), spell.name, cost, before, before - cost))
    uses.tell_what_is_left(step, spell)
