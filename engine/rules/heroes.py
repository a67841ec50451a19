"""Making heroes, and their levels."""

from engine.common import limits
from engine.common.errors import Illegal
from engine.common.text import counted
from engine.dice.formulas import formula
from engine.dice.source import Purpose
from engine.model.events import Awarded, LevelGained, Notice, Status, who
from engine.model.house_rules import Rules
from engine.model.lore import traits_due
from engine.model.state import Creature
from engine.rules import belongings, health, order, outfits, rooms, roster
from engine.rules.apply import rule
from engine.rules.step import Step

XP_STEP = 550


@rule("hero")
def create(
    step: Step,
    name: str,
    hero_class: str,
    level: int = 1,
    hp: str = "",
    trait: str = "",
    outfitted: bool = False,
    replacing: int = 0,
) -> None:
    if replacing and not (step[replacing].is_hero and step[replacing].dead and not step[replacing].benched):
        raise Illegal(f"{step[replacing].label} is no dead hero whose place is still empty.")
    require_free_name(step, name)
    roster.require_room(step.campaign, 1)
    rules = step.campaign.rules
    dice = formula(hp) if hp else rules.hp_per_level(hero_class).times(level)
    points = max(1, step.throw(dice, Purpose("hit points", f"{name}'s hit points")))
    sp = rules.spell_points(hero_class, level)
    hero = Creature(name, hero_class=hero_class, level=level, hp=points, max_hp=points, sp=sp, max_sp=sp)
    hero = roster.enrol(step, hero)
    step.tell(Status(who(hero), "joined", f"level {level} {hero_class}, {points} HP"))
    if trait:
        belongings.give(step, hero.id, (("traits", belongings.new_gear("traits", trait)),))
    if outfitted:
        outfits.outfit(step, hero.id)
    if replacing:
        _take_the_place(step, hero, step[replacing])
    if owed := traits_due(level) - len(step[hero.id].traits):
        step.tell(Notice(f"{counted(owed, 'trait')} to choose: give {hero.handle} trait NAME"))
    order.seat(step, [hero.id])


def _take_the_place(step: Step, heir: Creature, dead: Creature) -> None:
    """House rule: one of the same level takes over their experience too, so that the party keeps its pace."""
    if heir.level == dead.level:
        step.change(heir.id, xp=dead.xp, xp_since=dead.xp_since)
    step.change(dead.id, benched=True)
    step.tell(Notice(f"{heir.label} takes the place of {dead.label}, who is benched"))


def require_free_name(step: Step, name: str, but: int | None = None) -> None:
    if not roster.is_name_free(step.campaign, name, but):
        raise Illegal(f'The name "{name}" is taken already. Choose another.')


@rule("levelup")
def level_up(step: Step, targets: tuple[int, ...], trait: str = "", chosen: str = "") -> None:
    if trait and len(targets) > 1:
        raise Illegal("Each hero chooses their own trait. Level them up first, then: give WHO trait NAME.")
    if chosen and not trait:
        raise Illegal("for says what a trait is for, so it needs the trait: levelup WHO trait NAME for NAME.")
    for hero_id in targets:
        _level_up(step, hero_id, trait, chosen)


def _level_up(step: Step, hero_id: int, trait: str, chosen: str) -> None:
    hero, rules = step[hero_id], step.campaign.rules
    level = hero.level + 1
    if hero.side != "party" or hero.dead:
        raise Illegal(f"{hero.label} is {'dead' if hero.dead else 'not in the party'} and gains no levels.")
    if level > limits.LEVEL:
        raise Illegal(f"{hero.label} is level {limits.LEVEL}, the highest.")
    if trait and level % 2 == 0:
        raise Illegal(f"Level {level} brings no trait: only odd levels do. To add one anyway: give WHO trait NAME.")
    dice = rules.hp_per_level(hero.hero_class if hero.is_hero else "monster")
    gain = max(0, step.throw(dice, Purpose("hit points", f"{hero.label}'s hit points", (hero_id,))))
    sp = rules.spell_points(hero.hero_class, 1)
    step.change(hero_id, level=level, sp=hero.sp + sp, max_sp=hero.max_sp + sp)
    health.shift_maximum(step, hero_id, gain)
    step.tell(LevelGained(who(hero), level, hero.max_hp, hero.max_hp + gain, secret=not hero.is_hero))
    if trait:
        belongings.give(step, hero_id, (("traits", belongings.new_gear("traits", trait, chosen=chosen)),))
    elif hero.is_hero and level % 2:
        owed = max(1, traits_due(level) - len(hero.traits))
        step.tell(Notice(f"{counted(owed, 'trait')} to choose: give WHO trait NAME"))


@rule("award")
def award(step: Step, targets: tuple[int, ...], amount: int) -> None:
    for hero in map(step.__getitem__, targets):
        if hero.side != "party":
            raise Illegal(f"{hero.label} is not in the party, and gains no experience.")
        if hero.xp + amount > limits.NUMBER:
            raise Illegal(f"That would give {hero.label} more than {limits.NUMBER:,} experience, the limit.")
        step.tell(Awarded(who(hero), amount, hero.xp, hero.xp + amount))
        hero = step.change(hero.id, xp=hero.xp + amount, xp_since=hero.xp_since if hero.xp else hero.level)
        if is_due_a_level(step.campaign.rules, hero):
            step.tell(Notice(f"{hero.label} is due a level: levelup {hero.handle}"))
    rooms.note_award(step)


def is_due_a_level(rules: Rules, hero: Creature) -> bool:
    return hero.level < limits.LEVEL and hero.xp >= xp_to_rise(rules, hero)


def xp_to_rise(rules: Rules, hero: Creature) -> int:
    """House rule: leaving level L takes about 2L generated quests, which makes some 70 from level 1 to level 9."""
    if rules.xp_per_level:
        return rules.xp_per_level * hero.level
    return sum(XP_STEP * level**2 for level in range(min(hero.xp_since, hero.level), hero.level + 1))
