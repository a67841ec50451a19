"""Which traits a creature can call on."""

from functools import lru_cache

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.names import exactly, pick_named
from engine.common.text import fold, singulars
from engine.model.state import MAZED, Campaign, Creature, Gear


def traits_of(creature: Creature) -> tuple[Gear, ...]:
    """A hero's own traits and those on loan. Monsters have none, even in the party."""
    if creature.kind:
        return ()
    if not (creature.conditions or creature.lent):
        return creature.traits
    return creature.traits + tuple(
        Gear(loan) for loan in (*(one.trait for one in creature.conditions), *creature.lent) if loan
    )


def has_trait(creature: Creature, name: str) -> bool:
    return fold(name) in _names(traits_of(creature))


def has_trait_for(creature: Creature, name: str, chosen: str) -> bool:
    return _is_among(traits_of(creature), name, chosen)


@lru_cache(maxsize=256)
def _names(traits: tuple[Gear, ...]) -> frozenset[str]:
    return frozenset(fold(trait.name) for trait in traits)


@lru_cache(maxsize=1024)
def _is_among(traits: tuple[Gear, ...], name: str, chosen: str) -> bool:
    return any(trait.name == name and singulars(trait.chosen) & singulars(chosen) for trait in traits)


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


def trait_among(creature: Creature, *names: str) -> str:
    """The first of these that the creature has."""
    for name in filter(None, names):
        if own := exactly(name, traits_of(creature)):
            return own.name
    return ""


def with_loans(campaign: Campaign) -> Campaign:
    """An item lends its trait to the whole party, until its player stops, loses it, cannot act or is Mazed."""
    loans = {}
    for use in campaign.in_use:
        player = campaign.creatures.get(use.id)
        is_playing = player and player.can_act and not player.has(MAZED)
        item = exactly(use.item, [one for one in player.items if one.trait]) if player and is_playing else None
        if item and item.trait:
            loans[use] = item.trait
    lent = tuple(loans.values())
    changed = {one.id: replace(one, lent=lent) for one in campaign.party if one.lent != lent}
    return replace(
        campaign, in_use=tuple(loans), creatures=campaign.creatures | changed if changed else campaign.creatures
    )
