"""Attacks, and all that follows from them: damage, maiming, slaughter and fumbles."""

from engine.common.errors import Illegal
from engine.common.text import counted, fold, listed
from engine.dice.formulas import Formula
from engine.dice.source import Purpose
from engine.model.events import Maimed, Notice, TableRoll, Who, who
from engine.model.house_rules import Rules, TableRow, is_house_row
from engine.model.lore import SPELLCRAFT, STRENGTH, USUAL_ESCAPE_RONA, WEAPON_SKILL
from engine.model.state import FALLEN, MAZED, USUAL, Blow, Condition, Creature, Gear, Maim, Question
from engine.rules import acting, checks, conditions, effects, health, protection, questions, weapons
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
    if len(attackers) > 1:
        wielded = dict(zip(attackers, wielding, strict=False))
        _attack_together(step, target, attackers, weapon, trait, rona, damage, wielded)
        return
    attacker = attackers[0] if attackers else default_actor(step, "attack WHO TARGET")
    trait = trait and named_traits([step[attacker]], trait).get(attacker, "")
    blow = _ready(step, attacker, target, wielding[0] if wielding else weapon or None, trait, damage, draws=weapon)
    if step.is_seen:
        step.settle(attackers=(attacker,), wielding=(blow.gear.name if blow.gear else "",))
    acting.spend_turn(step, (attacker,), (target,))
    strike(step, attacker, target, blow, rona)


def _attack_together(
    step: Step,
    target: int,
    attackers: tuple[int, ...],
    weapon: str,
    trait: str,
    rona: int | None,
    damage: str,
    wielded: dict[int, str],
) -> None:
    attackers = tuple(one for one in attackers if one != target and step[one].can_act) or attackers
    traits = named_traits([step[attacker] for attacker in attackers], trait)
    blows = {
        one: _ready(step, one, target, wielded.get(one, weapon or None), traits.get(one, ""), damage, draws=weapon)
        for one in attackers
    }
    step.settle(attackers=attackers, wielding=tuple(blow.gear.name if blow.gear else "" for blow in blows.values()))
    acting.spend_turn(step, attackers, (target,))
    for made, (attacker, blow) in enumerate(blows.items()):
        if made and not step[target].hp:
            step.tell(Notice(f"{counted(len(blows) - made, 'attack')} not needed"))
            break
        strike(step, attacker, target, blow, rona)


def _ready(step: Step, attacker: int, target: int, weapon: str | None, trait: str, damage: str, *, draws: str) -> Blow:
    """A weapon that the command names is drawn, and stays in hand."""
    creature = step[attacker]
    require_able(creature)
    require_target(creature, step[target])
    gear = weapons.wielded(creature, weapon) if creature.weapons or weapon else None
    if draws and gear:
        weapons.draw(step, attacker, gear)
    return Blow(gear, False, trait, damage)


def default_actor(step: Step, usage: str) -> int:
    fight = step.campaign.fight
    if fight is None or fight.active is None:
        raise Illegal(f"It is nobody's turn, so say who acts: {usage}.")
    return fight.active


def require_able(creature: Creature) -> None:
    if not creature.can_act:
        state = creature.absence
        way_back = "revive" if state in ("dead", "down") else "join" if creature.side == "party" else "foe"
        remedy = f"{way_back} {creature.handle}"
        raise Illegal(f"{creature.label} is {state} and cannot act.", instead=remedy)


def require_target(attacker: Creature, target: Creature) -> None:
    if target.id == attacker.id:
        raise Illegal(f"{attacker.label} cannot attack themself. Name another target.")
    if target.dead or target.benched:
        raise Illegal(f"{target.label} is {'dead' if target.dead else 'benched'}. Name another target.")


def strike(step: Step, attacker: int, target: int, blow: Blow, rona: int | None = None) -> None:
    """One attack roll and its consequences. A `rona` overrules the target's P.R."""
    campaign = step.campaign
    attempt = aim(campaign.rules, campaign.creatures[attacker], campaign.creatures[target], blow, rona)
    outcome = checks.roll(step, attempt)
    match outcome:
        case "critical" | "double_critical" if not attempt.wounds:
            _land(step, attacker, target, blow)
            checks.suggest(step, attempt.roller, outcome)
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
        gear = weapons.wielded(step[chosen], wielding)
        step.settle(wielding=gear.name if gear else "")
        strike(step, chosen, question.fumbler, Blow(gear))
    else:
        step.tell(Notice(f"{step[question.fumbler].label}'s stray blow strikes {step[chosen].label}"))
        _land(step, question.fumbler, chosen, question.blow)
    step.update(questions=(*step.campaign.questions, *waiting))


def aim(rules: Rules, attacker: Creature, target: Creature, blow: Blow, ruling: int | None = None) -> checks.Attempt:
    gear, is_spell = blow.gear, blow.spell
    rona, basis = protection.against(rules, target, gear, is_spell) if ruling is None else (ruling, "your ruling")
    return checks.Attempt(
        "attack",
        attacker,
        rona,
        blow.trait or ("" if attacker.kind else _trait_that_applies(attacker, target, blow)),
        basis,
        target,
        gear.name if gear else "" if attacker.kind else "hands",
        by_arms=ruling is None and not is_spell,
        modifier=CHARM_PENALTY if is_spell and _is_spoiled(attacker, gear) else 0,
        blow=blow,
        wounds=not is_spell or damage_dice(rules, attacker, blow) is not None,
    )


def _trait_that_applies(attacker: Creature, target: Creature, blow: Blow) -> str:
    gear = blow.gear
    if gear is None:
        is_skilled = any(has_trait_for(attacker, WEAPON_SKILL, name) for name in weapons.UNARMED)
        return WEAPON_SKILL if is_skilled and weapons.in_hand(target) is None else ""
    if gear.trait and has_trait(attacker, gear.trait):
        return gear.trait
    if blow.spell:
        return SPELLCRAFT if has_trait_for(attacker, SPELLCRAFT, gear.name) else ""
    kind = weapons.kind_of(gear)
    if has_trait_for(attacker, WEAPON_SKILL, kind):
        opposed = weapons.in_hand(target)
        if opposed and fold(weapons.kind_of(opposed)) == fold(kind):
            return WEAPON_SKILL
    return ""


def _is_spoiled(caster: Creature, spell: Gear | None) -> bool:
    """A charm is, by a disfigured face."""
    if not (spell and any(maim.disfiguring for maim in caster.maims)):
        return False
    return "charm" in (*map(fold, spell.tags), *fold(spell.name).split())


def damage_dice(rules: Rules, dealer: Creature, blow: Blow) -> Formula | None:
    """None for a spell that does not wound. An element wounds only where nothing that lasts is put on instead."""
    gear = blow.gear
    if dice := blow.damage or (effects.grown(dealer, gear).damage if gear else ""):
        return effects.dice_of(rules, dealer, dice)
    if blow.spell and gear and (not gear.element or gear.mazes is not None or gear.condition):
        return None
    return effects.dice_of(rules, dealer, USUAL)


def has_spare_die(dealer: Creature, blow: Blow) -> bool:
    """Strength helps a melee or unarmed blow, unless its damage is a ruling."""
    if dealer.kind or blow.spell or blow.damage or not has_trait(dealer, STRENGTH):
        return False
    return not (blow.gear and weapons.kind_of(blow.gear) == "bow")


def _land(step: Step, attacker: int, target: int, blow: Blow) -> None:
    gear, dealer = blow.gear, step[attacker]
    if dice := damage_dice(step.campaign.rules, dealer, blow):
        purpose = Purpose("damage", "damage", (attacker, target))
        points = step.throw(dice, purpose, spare_die=has_spare_die(dealer, blow))
        health.hurt(step, target, points, who(dealer))
    if gear and gear.poisoned and target != attacker and not step[target].dead:
        health.kill(step, target, "poison", who(dealer))
    if gear and (gear.heal or gear.condition or gear.mazes is not None):
        effects.after_the_wound(step, target, effects.grown(dealer, gear), blow.resisting)


def _consult(step: Step, table: str, subject: int) -> TableRow:
    words = f"the {'Maiming' if table == 'maiming' else 'Fumble'} table"
    typed_before = step.dice.typed_so_far
    [face] = step.dice.roll(1, 12, Purpose(table, words, (subject,)))
    row = next(row for row in step.campaign.rules.table(table) if face in row.faces)
    if step.is_seen:
        typed = step.dice.typed_so_far - typed_before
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
            conditions.attach(step, target, Condition(MAZED, rona=USUAL_ESCAPE_RONA))


def _fumble(step: Step, attacker: int, target: int, blow: Blow) -> None:
    match effect := _consult(step, "fumbles", attacker).effect:
        case "self":
            _land(step, attacker, attacker, blow)
        case "break" | "drop" if blow.gear:
            state = "broken" if effect == "break" else "dropped"
            weapons.set_state(step, attacker, "spells" if blow.spell else "weapons", blow.gear, state, state)
        case "break" | "drop":
            step.tell(Notice("no weapon to lose"))
        case "fall":
            conditions.attach(step, attacker, Condition(FALLEN))
        case "ally" | "opening" | "stray":
            questions.ask(step, Question(effect, attacker, target, blow))
