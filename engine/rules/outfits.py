"""What a hero of each class sets out with, and the traits that suit them. All of it is a house rule."""

from typing import NamedTuple

from engine.common.errors import Illegal
from engine.common.names import exactly
from engine.model.lore import ATHLETIC, QUICKNESS, SPELLCRAFT, STRENGTH, TRAITS, WEAPON_SKILL, traits_due
from engine.model.state import Creature, Gear
from engine.rules import belongings, weapons
from engine.rules.apply import rule
from engine.rules.step import Step


class Outfit(NamedTuple):
    weapons: tuple[str, ...]
    worn: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()  # the most useful first


OUTFITS = {
    "fighter": Outfit(("sword", "mace"), ("armor", "shield"), (), (STRENGTH, ATHLETIC, "Courage", WEAPON_SKILL)),
    "holy man": Outfit(("mace",), ("armor",), ("Instant Heal", "Bless"), ("Serenity", SPELLCRAFT, ATHLETIC, "Courage")),
    "frenetic": Outfit(("dagger", "bow"), ("helm",), ("Sleep", "Kindle"), (QUICKNESS, ATHLETIC, "Stealth", "Courage")),
}
_ANY_OTHER = Outfit(("sword",), ("armor",))


def outfit_of(hero_class: str) -> Outfit:
    return OUTFITS.get(hero_class, _ANY_OTHER)


def traits_to_choose(hero: Creature) -> list[Gear]:
    """Those that they lack, and could make use of."""
    weapon, spell = weapons.in_hand(hero), next(iter(hero.spells), None)
    chosen = {WEAPON_SKILL: weapons.kind_of(weapon) if weapon else "", SPELLCRAFT: spell.name if spell else ""}
    names = dict.fromkeys((*outfit_of(hero.hero_class).traits, *TRAITS))
    useful = (one for one in names if chosen.get(one, True) and not exactly(one, hero.traits))
    return [Gear(one, chosen=chosen.get(one, "")) for one in useful]


@rule("outfit")
def outfit(step: Step, owner: int) -> None:
    """Only what they lack."""
    hero = step[owner]
    if not hero.is_hero:
        raise Illegal(f"{hero.label} is a monster, and only a hero's class has an outfit.")
    step.require_living(owner)
    usual = outfit_of(hero.hero_class)
    lacking = [one for one in usual.worn if not getattr(hero, one)]
    lacking += [*(() if hero.weapons else usual.weapons), *(() if hero.spells else usual.spells)]
    belongings.receive(step, owner, map(Gear, lacking))
    traits = traits_to_choose(step[owner])[: max(0, traits_due(hero.level) - len(hero.traits))]
    if not (lacking or traits):
        raise Illegal(f"{hero.label} lacks nothing that a {hero.hero_class or 'hero'} sets out with.")
    belongings.give(step, owner, tuple(("traits", one) for one in traits))
