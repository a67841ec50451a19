"""Which weapon is in hand, and weapons and spells that are dropped or broken."""

import re
from functools import lru_cache

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.names import abbreviates, pick_named
from engine.common.text import fold, listed, singulars
from engine.model.events import GearChanged, Notice, who
from engine.model.lore import COMMON_ITEMS, COMMON_WEAPONS, KIND_BY_WORD, head_noun
from engine.model.state import Creature, Gear, Shelf
from engine.rules import acting
from engine.rules.apply import rule
from engine.rules.step import Step

HANDS = Gear("hands")
UNARMED = ("hands", "bare hands", "unarmed", "fists")
_REMEDIES = {"dropped": "retrieve", "broken": "repair"}


def kind_of(weapon: Gear) -> str:
    return _kind_in_name(weapon.kind or weapon.name) or weapon.kind


@lru_cache(maxsize=1024)
def _kind_in_name(name: str) -> str:
    """House rule: the last whole word that is a kind, or a common word for one."""
    forms = (form for word in reversed(re.findall(r"[^\W\d_]+", fold(name))) for form in singulars(word))
    return next((KIND_BY_WORD[form] for form in forms if form in KIND_BY_WORD), "")


def is_a_weapon(name: str) -> bool:
    """By its noun. Arrows are a bow to fight with, but among treasure they are an item."""
    noun = head_noun(name)
    return noun.isdisjoint(COMMON_ITEMS) and not noun.isdisjoint((*COMMON_WEAPONS, *KIND_BY_WORD))


def ready_weapons(creature: Creature) -> tuple[Gear, ...]:
    """In order of habit: those named in this fight, latest first, then the rest."""
    return _by_habit(creature.weapons, creature.drawn)


@lru_cache(maxsize=1024)
def _by_habit(weapons: tuple[Gear, ...], drawn: tuple[str, ...]) -> tuple[Gear, ...]:
    ready = [weapon for weapon in weapons if weapon.state == "ready"]
    return tuple(sorted(ready, key=lambda weapon: drawn.index(weapon.name) if weapon.name in drawn else len(drawn)))


def in_hand(creature: Creature) -> Gear | None:
    ready = creature.weapons and _by_habit(creature.weapons, creature.drawn)
    return ready[0] if ready else None


def wielded(creature: Creature, name: str | None) -> Gear | None:
    """With no name, the weapon in hand. An empty one is bare hands."""
    return in_hand(creature) if name is None else named_weapon(creature, name) if name else None


def named_weapon(creature: Creature, typed: str) -> Gear | None:
    """The ready weapon that was typed, by its name or else its kind. None is bare hands."""
    if fold(typed) in UNARMED:
        return None
    for weapon in creature.weapons:
        if weapon.name == typed and weapon.state == "ready":
            return weapon
    weapons = sorted(creature.weapons, key=lambda weapon: weapon.state != "ready")
    by_kind = {Gear(kind_of(weapon)): weapon for weapon in reversed(weapons) if kind_of(weapon)}
    aliases = [kind for kind, weapon in by_kind.items() if not abbreviates(kind.name, weapon.name)]
    found = pick_named(typed, weapons, aliases, [HANDS], what=f"weapon of {creature.label}")
    if found is HANDS:
        return None
    weapon = found if found in weapons else by_kind[found]
    require_ready(creature, weapon)
    return weapon


def draw(step: Step, wielder: int, weapon: Gear) -> None:
    others = tuple(name for name in step[wielder].drawn if name != weapon.name)
    step.change(wielder, drawn=(weapon.name, *others))


def require_ready(creature: Creature, gear: Gear) -> None:
    if gear.state != "ready":
        remedy = _REMEDIES[gear.state]
        cause = f"{creature.label}'s {gear.name} is {gear.state}: {remedy} it first."
        raise Illegal(cause, instead=f"{remedy} {creature.handle}")


def set_state(step: Step, owner: int, shelf: Shelf, gear: Gear, state: str, change: str) -> None:
    held = list(step[owner].shelf(shelf))
    if gear in held:
        held[held.index(gear)] = replace(gear, state=state)
        step.tell(GearChanged(who(step.change(owner, **{shelf: tuple(held)})), gear.name, change))


@rule("wield")
def wield(step: Step, owner: int, weapon: str) -> None:
    """Make it the one in hand, as attacking with it would."""
    if step.campaign.fight is None:
        raise Illegal("Weapons are drawn in a fight. Out of one, the first on the sheet is the one in hand.")
    held = _held(step, owner, weapon)
    draw(step, owner, held)
    step.tell(Notice(f"{step[owner].label} takes up the {held.name}"))


@rule("drop")
def drop(step: Step, owner: int, weapon: str = "") -> None:
    set_state(step, owner, "weapons", _held(step, owner, weapon), "dropped", "dropped")


@rule("break")
def shatter(step: Step, owner: int, weapon: str = "") -> None:
    set_state(step, owner, "weapons", _held(step, owner, weapon), "broken", "broken")


def _held(step: Step, owner: int, typed: str) -> Gear:
    step.require_living(owner)
    if (weapon := wielded(step[owner], typed or None)) is None:
        raise Illegal(f"That needs a weapon, and {step[owner].label} would have bare hands.")
    step.settle(weapon=weapon.name)
    return weapon


@rule("retrieve")
def retrieve(step: Step, owner: int, weapon: str = "") -> None:
    acting.spend_turn(step, (owner,))
    _make_ready(step, owner, weapon, "dropped", "retrieved")


@rule("repair")
def repair(step: Step, owner: int, weapon: str = "") -> None:
    _make_ready(step, owner, weapon, "broken", "repaired")


def arms_in_state(creature: Creature, state: str) -> list[Gear]:
    return [gear for gear in creature.weapons + creature.spells if gear.state == state]


def _make_ready(step: Step, owner: int, typed: str, state: str, change: str) -> None:
    creature = step[owner]
    waiting = arms_in_state(creature, state)
    if typed:
        gear = pick_named(typed, waiting, creature.weapons + creature.spells, what=f"weapon of {creature.label}")
        if gear.state != state:
            others = f" What is {state}: {listed(one.name for one in waiting)}." if waiting else ""
            raise Illegal(f"{creature.label}'s {gear.name} is {gear.state}, not {state}.{others}")
        waiting = [gear]
        step.settle(weapon=gear.name)
    if not waiting:
        raise Illegal(f"{creature.label} has nothing {state}.")
    for gear in waiting:
        set_state(step, owner, "weapons" if gear in creature.weapons else "spells", gear, "ready", change)
