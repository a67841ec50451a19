"""Attacks, and all that follows from them: damage, maiming, slaughter and fumbles."""

from engine.common.errors import Illegal
from engine.common.text import counted, fold, listed
from engine.dice.formulas import Formula, formula
from engine.dice.rona import HITS
from engine.dice.source import Purpose
from engine.model.events import Maimed, Notice, TableRoll, Who, who
from engine.model.house_rules import Row, Rules, is_house_row
from engine.model.lore import SPELLCRAFT, STRENGTH, USUAL_ESCAPE_RONA, WEAPON_SKILL
from engine.model.state import FALLEN, MAZED, Blow, Condition, Creature, Maim, Question
from engine.rules import checks, conditions, effects, health, protection, questions, weapons
from engine.rules.apply import rule
from engine.rules.step import Step
from engine.rules.traits import has_trait, has_trait_for, named_traits

CHARM_PENALTY = -2


@rule("attack")
def attack(
    step: Step,
    target: int,
    attackers: tuple[int, ...] = (),
    weapon: str = "",
    trait: str = "",
    rona: int | None = None,
    damage: str = "",
    wielding: tuple[str, ...] = (),
) -> None:
    """`wielding` is what each attacker used the first time, for a replay."""
    questions.require_none(step.campaign)
    wielded = dict(zip(attackers, wielding, strict=False)) if wielding else {}
    if len(attackers) > 1:
        attackers = tuple(one for one in attackers if one != target and step[one].can_act) or attackers
    attackers = attackers or (default_actor(step, "attack WHO TARGET"),)
    traits = named_traits([step[attacker] for attacker in attackers], trait) if trait else {}
    blows = {}
    for attacker in attackers:
        creature = step[attacker]
        require_able(creature)
        require_target(creature, step[target])
        means = weapons.wielded(creature, wielded.get(attacker, weapon or None))
        if weapon and means:
            weapons.draw(step, attacker, means)
        blows[attacker] = Blow(means, trait=traits.get(attacker, ""), damage=damage)
    step.settle(attackers=attackers, wielding=tuple([blow.means.name if blow.means else "" for blow in blows.values()]))
    for made, (attacker, blow) in enumerate(blows.items()):
        if made and not step[target].hp:
            step.tell(Notice(f"{counted(len(blows) - made, 'attack')} not needed"))
            break
        strike(step, attacker, target, blow, rona)


def default_actor(step: Step, usage: str) -> int:
    if step.campaign.active is None:
        raise Illegal(f"It is nobody's turn, so say who acts: {usage}.")
    return step.campaign.active.id


def require_able(creature: Creature) -> None:
    if not creature.can_act:
        state = "dead" if creature.dead else "benched" if creature.benched else "down"
        remedy = f"{'join' if creature.benched and not creature.dead else 'revive'} {creature.handle}"
        raise Illegal(f"{creature.label} is {state} and cannot act.", instead=remedy)


def require_target(attacker: Creature, target: Creature) -> None:
    if target.id == attacker.id:
        raise Illegal(f"{attacker.label} cannot attack themself. Name another target.")
    if target.dead or target.benched:
        raise Illegal(f"{target.label} is {'dead' if target.dead else 'benched'}. Name another target.")


def strike(step: Step, attacker: int, target: int, blow: Blow, rona: int | None = None) -> None:
    """One attack roll and its consequences. A `rona` overrules the target's P.R."""
    attempt = _aim(step.campaign.rules, step[attacker], step[target], blow, rona)
    outcome = checks.roll(step, attempt)
    if not attempt.wounds:
        if outcome in HITS:
            _land(step, attacker, target, blow)
        checks.suggest(step, outcome)
        return
    match outcome:
        case "double_critical":
            health.kill(step, target, "slaughter", who(step[attacker]))
        case "critical":
            _land(step, attacker, target, blow)
            if step[target].hp:
                _maim(step, who(step[attacker]), target)
        case "success":
            _land(step, attacker, target, blow)
        case "fumble":
            _fumble(step, attacker, target, blow)
        case "double_fumble":
            health.kill(step, attacker, "own weapon")


@rule("choose")
def choose(step: Step, chosen: int | None, wielding: str | None = None) -> None:
    """Answer the open question. What the answer leads to is asked before any that were waiting."""
    if not step.campaign.questions:
        raise Illegal("No fumble is waiting for a choice.")
    question, *waiting = step.campaign.questions
    candidates = questions.candidates(step.campaign, question)
    if chosen is not None and step[chosen] not in candidates:
        names = listed(["nobody", *(one.label for one in candidates)], "or")
        raise Illegal(f"{step[chosen].label} is not a candidate. Choose {names}.")
    step.update(questions=())
    if chosen is None:
        step.tell(Notice("Nobody is chosen"))
    elif question.effect == "ally":
        strike(step, question.fumbler, chosen, question.blow)
    elif question.effect == "opening":
        means = weapons.wielded(step[chosen], wielding)
        step.settle(wielding=means.name if means else "")
        strike(step, chosen, question.fumbler, Blow(means))
    else:
        step.tell(Notice(f"{step[question.fumbler].label}'s stray blow strikes {step[chosen].label}"))
        _land(step, question.fumbler, chosen, question.blow)
    step.update(questions=(*step.campaign.questions, *waiting))


def _aim(rules: Rules, attacker: Creature, target: Creature, blow: Blow, rona: int | None) -> checks.Attempt:
    by_arms = rona is None and not blow.spell
    if rona is None:
        parts = protection.parts_against(rules, target, blow.means, spell=blow.spell)
        rona, basis = protection.total(parts), protection.working(parts)
    else:
        basis = "your ruling"
    return checks.Attempt(
        "attack",
        attacker,
        rona,
        trait=blow.trait or _trait_that_applies(attacker, target, blow),
        basis=basis,
        target=target,
        using=blow.means.name if blow.means else "hands" if attacker.is_hero else "",
        by_arms=by_arms,
        blow=blow,
        wounds=not blow.spell or damage_dice(rules, attacker, blow) is not None,
        modifier=CHARM_PENALTY if _is_charm(blow) and any(maim.disfiguring for maim in attacker.maims) else 0,
    )


def _trait_that_applies(attacker: Creature, target: Creature, blow: Blow) -> str:
    means = blow.means
    if not attacker.is_hero:
        return ""
    if means is None:
        is_skilled = any(has_trait_for(attacker, WEAPON_SKILL, name) for name in weapons.UNARMED)
        return WEAPON_SKILL if is_skilled and weapons.in_hand(target) is None else ""
    if means.trait and has_trait(attacker, means.trait):
        return means.trait
    if blow.spell:
        return SPELLCRAFT if has_trait_for(attacker, SPELLCRAFT, means.name) else ""
    kind = weapons.kind_of(means)
    if has_trait_for(attacker, WEAPON_SKILL, kind):
        opposed = weapons.in_hand(target)
        if opposed and fold(weapons.kind_of(opposed)) == fold(kind):
            return WEAPON_SKILL
    return ""


def _is_charm(blow: Blow) -> bool:
    if not (blow.spell and blow.means):
        return False
    return "charm" in (*map(fold, blow.means.tags), *fold(blow.means.name).split())


def damage_dice(rules: Rules, dealer: Creature, blow: Blow) -> Formula | None:
    """None for an illusion, and for a spell that only puts on a condition."""
    means = blow.means
    if dice := blow.damage or (means.damage if means else ""):
        return formula(dice)
    if blow.spell and means and (means.mazes is not None or means.condition):
        return None
    return formula(dealer.damage) if dealer.damage else formula(rules.damage_per_level).times(dealer.level)


def _land(step: Step, attacker: int, target: int, blow: Blow) -> None:
    means, dealer = blow.means, step[attacker]
    if dice := damage_dice(step.campaign.rules, dealer, blow):
        melee = not (blow.spell or blow.damage) and not (means and weapons.kind_of(means) == "bow")
        spare_die = melee and has_trait(dealer, STRENGTH)
        points = step.throw(dice, Purpose("damage", "damage", (attacker, target)), spare_die=spare_die)
        health.hurt(step, target, points, who(dealer))
    if means and means.poisoned and target != attacker and not step[target].dead:
        health.kill(step, target, "poison", who(dealer))
    if means and (means.heal or means.condition or means.mazes is not None):
        effects.after_the_wound(step, target, means, blow.resisting)


def _consult(step: Step, table: str, subject: int) -> Row:
    words = f"the {'Maiming' if table == 'maiming' else 'Fumble'} table"
    [face] = step.dice.roll(1, 12, Purpose(table, words, (subject,)))
    typed = step.dice.throws[-1].typed
    row = next(row for row in step.campaign.rules.table(table) if face in row.faces)
    step.tell(TableRoll(table, who(step[subject]), face, row.text, row.effect, is_house_row(table, row), typed))
    return row


@rule("maim")
def maim(step: Step, target: int) -> None:
    step.require_living(target)
    _maim(step, None, target)


def _maim(step: Step, by: Who | None, target: int) -> None:
    row = _consult(step, "maiming", target)
    match row.effect:
        case "kill":
            health.kill(step, target, "maiming", by)
        case "maim" | "disfigure":
            maims = (*step[target].maims, Maim(row.text, disfiguring=row.effect == "disfigure"))
            step.tell(Maimed(who(step.change(target, maims=maims)), row.text))
        case "maze":
            rona = max(conditions.escape_rona(step[target]) or 0, USUAL_ESCAPE_RONA)
            conditions.attach(step, target, Condition(MAZED, rona=rona))


def _fumble(step: Step, attacker: int, target: int, blow: Blow) -> None:
    match effect := _consult(step, "fumbles", attacker).effect:
        case "self":
            _land(step, attacker, attacker, blow)
        case "break" | "drop" if blow.means:
            state = "broken" if effect == "break" else "dropped"
            weapons.set_state(step, attacker, "spells" if blow.spell else "weapons", blow.means, state, state)
        case "break" | "drop":
            step.tell(Notice("no weapon to lose"))
        case "fall":
            conditions.attach(step, attacker, Condition(FALLEN))
        case "ally" | "opening" | "stray":
            questions.ask(step, Question(effect, attacker, target, blow))
