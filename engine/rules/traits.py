"""Which traits a creature can call on."""

from engine.common.errors import Illegal
from engine.common.names import exactly, pick_named
from engine.common.text import singulars
from engine.model.state import Asset, Creature


def traits_of(creature: Creature) -> tuple[Asset, ...]:
    """A hero's own traits and those on loan. Monsters have none, even in the party."""
    if not creature.is_hero:
        return ()
    if not creature.conditions:
        return creature.traits
    return creature.traits + tuple(Asset(loan.trait) for loan in creature.conditions if loan.trait)


def has_trait(creature: Creature, name: str) -> bool:
    return exactly(name, traits_of(creature)) is not None


def has_trait_for(creature: Creature, name: str, chosen: str) -> bool:
    return any(trait.name == name and singulars(trait.chosen) & singulars(chosen) for trait in traits_of(creature))


def named_traits(creatures: list[Creature], typed: str) -> dict[int, str]:
    """The trait that was typed, for each of these creatures that has it. At least one must."""
    if not typed:
        return {}
    owner = creatures[0].label if len(creatures) == 1 else "the group"
    if not any(creature.is_hero for creature in creatures):
        raise Illegal(f"Monsters always roll one die, so {owner} cannot use a trait.")
    known = [trait for creature in creatures for trait in traits_of(creature)]
    name = pick_named(typed, known, what=f"trait of {owner}").name
    return {creature.id: name for creature in creatures if has_trait(creature, name)}
