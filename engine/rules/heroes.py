"""Making heroes, their levels, and what they gain and lose."""

from typing import Any

from msgspec.structs import replace

from engine.common import limits
from engine.common.errors import Illegal
from engine.common.names import exactly, pick_named
from engine.common.text import counted, fold
from engine.dice.formulas import formula
from engine.dice.source import Purpose
from engine.model.events import AssetChanged, LevelGained, Notice, Status, who
from engine.model.lore import ATHLETIC, SPELLCRAFT, WEAPON_SKILL, completed, slips_in, traits_due, usual_spelling
from engine.model.state import Asset, Creature, Shelf
from engine.rules import order, roster
from engine.rules.apply import rule
from engine.rules.step import Step
from engine.schema import values

ATHLETIC_HP = 10


@rule("hero")
def create(step: Step, name: str, hero_class: str, level: int = 1, hp: str = "") -> None:
    require_free_name(step, name)
    roster.require_room(step.campaign, 1)
    rules = step.campaign.rules
    dice = formula(hp) if hp else rules.hp_per_level(hero_class).times(level)
    points = max(1, step.throw(dice, Purpose("hit points", f"{name}'s hit points")))
    sp = rules.spell_points(hero_class, level)
    hero = Creature(name, hero_class=hero_class, level=level, hp=points, max_hp=points, sp=sp, max_sp=sp)
    hero = roster.enrol(step, hero)
    step.tell(Status(who(hero), "joined", f"level {level} {hero_class}, {points} HP"))
    order.seat(step, [hero.id])


def require_free_name(step: Step, name: str, but: int | None = None) -> None:
    if not roster.is_name_free(step.campaign, name, but):
        raise Illegal(f'The name "{name}" is taken already. Choose another.')


@rule("levelup")
def level_up(step: Step, targets: tuple[int, ...], trait: str = "", chosen: str = "") -> None:
    if trait and len(targets) > 1:
        raise Illegal("Each hero chooses their own trait. Level them up first, then: give WHO trait NAME.")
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
    _shift_hp(step, hero_id, gain)
    step.tell(LevelGained(who(hero), level, hero.max_hp, hero.max_hp + gain))
    if trait:
        give(step, hero_id, "traits", trait, chosen=chosen)
    elif hero.is_hero and level % 2:
        owed = max(1, traits_due(level) - len(hero.traits))
        step.tell(Notice(f"{counted(owed, 'trait')} to choose: give WHO trait NAME"))


def new_asset(shelf: Shelf, name: str, **details: Any) -> Asset:
    if shelf != "traits" and details.get("chosen"):  # only a trait is for something; this is "Salve for Burns"
        name = values.name(f"{name} for {details.pop('chosen')}")
    asset = Asset(usual_spelling(name), **details)
    return completed(asset) if shelf == "spells" else asset


@rule("give")
def give(step: Step, owner: int, shelf: Shelf, name: str, **details: Any) -> None:
    creature, asset = step[owner], new_asset(shelf, name, **details)
    if shelf == "traits":
        if any(fold(own.name) == fold(name) and own.chosen == asset.chosen for own in creature.traits):
            raise Illegal(f"{creature.label} has {asset.name} already.")
        if asset.name == SPELLCRAFT and asset.chosen and creature.spells:
            spell = pick_named(asset.chosen, creature.spells, what=f"spell of {creature.label}")
            asset = replace(asset, chosen=spell.name)
    restock(step, owner, shelf, (*creature.shelf(shelf), asset))
    step.events += map(Notice, slips_in(shelf, asset))
    if asset.name in (SPELLCRAFT, WEAPON_SKILL) and not asset.chosen:
        step.tell(Notice(f'it has no effect until it is for something: trait "{asset.name}" for NAME'))


@rule("take")
def take(step: Step, owner: int, shelf: Shelf, name: str) -> None:
    assets = list(step[owner].shelf(shelf))
    taken = pick_named(name, assets, what=f"{shelf.removesuffix('s')} of {step[owner].label}")
    assets.remove(taken)
    step.settle(name=taken.name)
    restock(step, owner, shelf, tuple(assets))


def restock(step: Step, owner: int, shelf: Shelf, assets: tuple[Asset, ...]) -> None:
    """Replace one shelf, with the effects of whatever is gained or lost."""
    before = step[owner].shelf(shelf)
    if shelf == "traits" and assets and not step[owner].is_hero:
        raise Illegal(f"Monsters always roll one die, so {step[owner].label} cannot have traits.")
    creature = step.change(owner, **{shelf: assets})
    for change, these, those in (("lost", before, assets), ("gained", assets, before)):
        unmatched = list(those)
        for asset in these:
            if asset in unmatched:
                unmatched.remove(asset)
            else:
                step.tell(AssetChanged(who(creature), asset.name, change))
    athletic = bool(exactly(ATHLETIC, assets)) - bool(exactly(ATHLETIC, before))
    if shelf == "traits" and athletic:
        _shift_hp(step, owner, ATHLETIC_HP * athletic)
        step.tell(Notice(f"maximum HP {creature.max_hp} → {step[owner].max_hp}"))


def _shift_hp(step: Step, hero_id: int, gain: int) -> None:
    """Move the maximum. Current HP rises with it, for anyone on their feet."""
    hero = step[hero_id]
    max_hp = max(1, hero.max_hp + gain)
    step.change(hero_id, max_hp=max_hp, hp=min(max_hp, hero.hp + max(0, gain)) if hero.hp else 0)
