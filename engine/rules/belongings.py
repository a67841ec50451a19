"""What creatures gain and lose: traits, weapons, spells, items and what they wear."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, Literal

from msgspec.structs import asdict, replace

from engine.common.errors import Illegal
from engine.common.names import exactly, pick_named
from engine.common.text import fold, listed
from engine.model.events import GearChanged, Notice, Who, who
from engine.model.house_rules import Rules
from engine.model.lore import (
    ATHLETIC,
    SPELLCRAFT,
    SPELLS,
    WEAPON_SKILL,
    slips_in,
    states_an_effect,
    usual_spelling,
    worn_piece,
)
from engine.model.state import PURSE, SHELVES, Creature, Gear, Shelf
from engine.rules import counts, health, shop
from engine.rules.apply import rule
from engine.rules.describing import what_it_does
from engine.rules.protection import protection
from engine.rules.step import Step
from engine.rules.weapons import is_a_weapon
from engine.schema import properties, slips, values
from engine.schema.gear import spellbook, with_known_effects

ShelfOrWorn = Shelf | Literal["worn"]

Held = tuple[ShelfOrWorn, str, str]  # where it is, its name, and how many of it as typed

ATHLETIC_HP = 10

_LABELS = ("for", "level", "tags", "price")  # that may be written on anything, without seeming to do something
THE_PURSE = Who("The purse")


def new_asset(shelf: Shelf, name: str, **details: Any) -> Gear:
    if shelf != "traits" and details.get("chosen"):  # only a trait is for something; this is "Salve for Burns"
        name = values.name(f"{name} for {details.pop('chosen')}")
    asset = Gear(usual_spelling(name), **details)
    return with_known_effects(asset) if shelf == "spells" else asset


def shelf_for(asset: Gear) -> Shelf:
    """Where a piece of treasure, or something from the purse, belongs."""
    for shelf in SHELVES:
        if asset.shelf == shelf:
            return shelf
    if asset.kind or asset.poisoned or is_a_weapon(asset.name):
        return "weapons"
    is_spell = asset.cost is not None or asset.heals or asset.harmless or exactly(asset.name, (*SPELLS, *spellbook()))
    return "spells" if is_spell else "items"


def holder(step: Step, owner: int) -> Who:
    return THE_PURSE if owner == PURSE else who(step[owner])


@rule("give")
def give(step: Step, owner: int, gifts: tuple[tuple[ShelfOrWorn, Gear], ...]) -> None:
    rolled = ((place, counts.rolled(step, asset) if _is_countable(place, asset) else asset) for place, asset in gifts)
    _gain(step, owner, ((place, asset) for place, asset in rolled if asset), is_new=True)


def _is_countable(place: ShelfOrWorn, gear: Gear) -> bool:
    """The dice of 1d4 daggers are a count, and those of 2d6 claws are not."""
    return place == "items" or (place == "weapons" and is_a_weapon(gear.name))


@rule("take")
def take(step: Step, owner: int, things: tuple[Held, ...]) -> None:
    for thing in things:
        _unshelve(step, owner, *thing)


@rule("pass")
def hand_over(step: Step, owner: int, receiver: int, things: tuple[Held, ...]) -> None:
    if owner == receiver:
        raise Illegal(f"{holder(step, owner).name} has it already.")

    put_away(step, receiver, (given_up(step, owner, *one) for one in things))


def given_up(step: Step, owner: int, place: ShelfOrWorn, name: str, wanted: str) -> Gear:
    """For another to have, so it remembers where it belongs."""
    if place == "traits":
        raise Illegal(f"A trait such as {name} cannot be handed over.")
    asset = _unshelve(step, owner, place, name, wanted)
    if owner == PURSE:
        slips.require_none(asset)
    return asset if owner == PURSE or place == "worn" else replace(asset, shelf=place)


def receive(step: Step, owner: int, found: Iterable[Gear]) -> None:
    """Treasure, whose counts may be dice."""
    put_away(step, owner, filter(None, (counts.rolled(step, one) for one in found)))


def put_away(step: Step, owner: int, assets: Iterable[Gear]) -> None:
    """Things that were not made for them: each goes where it belongs, and is worn if it can be."""
    _gain(step, owner, (gift for asset in assets for gift in _places_for(step, owner, asset)), is_new=False)


def _places_for(step: Step, owner: int, asset: Gear) -> Iterator[tuple[ShelfOrWorn, Gear]]:
    shelf, piece = shelf_for(asset), worn_piece(asset.name) * (asset.count is None)
    is_wanted = (
        piece and shelf == "items" and owner != PURSE and step[owner].is_hero and not getattr(step[owner], piece)
    )
    if is_wanted:
        yield "worn", Gear(piece)
    if not (is_wanted and replace(asset, shelf="") == Gear(asset.name) and " " not in asset.name):
        asset = replace(asset, shelf="", state="ready" if asset.state == "dropped" else asset.state)
        yield shelf, with_known_effects(asset) if shelf == "spells" else asset


def find(step: Step, owner: int, place: ShelfOrWorn, name: str) -> Gear:
    """In a replay there may be more or fewer of it than there were."""
    assert place != "worn"
    held, named = step.campaign.purse if owner == PURSE else step[owner].shelf(place), Gear(name)
    alike = (one for one in held if named.count is not None and counts.are_alike(one, named))
    if (asset := exactly(name, held) or next(alike, None)) is None:
        raise Illegal(f"{holder(step, owner).name} has no {name}.")
    return asset


def _unshelve(step: Step, owner: int, place: ShelfOrWorn, name: str, wanted: str = "") -> Gear:
    if place == "worn":
        _wear(step, owner, name, on=False)
        return Gear(name)
    held = list(step.campaign.purse if owner == PURSE else step[owner].shelf(place))
    asset = find(step, owner, place, name)
    taken, rest = counts.divided(asset, Gear(wanted))
    at = held.index(asset)
    held[at : at + 1] = [rest] if rest else []
    step.tell(GearChanged(holder(step, owner), taken.name, "lost"))
    _store(step, owner, place, tuple(held))
    if owner != PURSE and (piece := worn_piece(name)) and getattr(step[owner], piece) and " " in name:
        step.tell(Notice(f"P.R. is unchanged. To take the {piece} off: take {step[owner].handle} {piece}"))
    return taken


def _store(step: Step, owner: int, shelf: Shelf, assets: tuple[Gear, ...]) -> None:
    """With the effects of a trait that is gained or lost."""
    if owner == PURSE:
        step.update(purse=assets)
        return
    before = step[owner]
    step.change(owner, **{shelf: assets})
    if shelf != "traits":
        return
    if assets and not before.is_hero:
        raise Illegal(f"Monsters always roll one die, so {before.label} cannot have traits.")
    if athletic := bool(exactly(ATHLETIC, assets)) - bool(exactly(ATHLETIC, before.traits)):
        health.shift_maximum(step, owner, ATHLETIC_HP * athletic)
        step.tell(Notice(f"maximum HP {before.max_hp} → {step[owner].max_hp}"))


def _gain(step: Step, owner: int, gifts: Iterable[tuple[ShelfOrWorn, Gear]], *, is_new: bool) -> None:
    """Each shelf is stored once, however much comes to it."""
    gifts = ((place, _working(step, owner, asset) if place == "items" else asset) for place, asset in gifts)
    if owner == PURSE:
        _store(step, owner, "items", counts.added(step.campaign.purse, *(_for_the_purse(step, *one) for one in gifts)))
        return
    coming: dict[Shelf, list[Gear]] = {shelf: [] for shelf in SHELVES}
    traits = {(fold(own.name), own.chosen) for own in step[owner].traits}
    for place, asset in gifts:
        creature = step[owner]
        if place == "worn":
            _wear(step, owner, asset.name, on=True)
            continue
        if place == "spells" and is_new and _settles(step, creature, asset):
            continue
        if place == "traits":
            if asset.name == SPELLCRAFT and asset.chosen and (spells := (*creature.spells, *coming["spells"])):
                asset = replace(asset, chosen=pick_named(asset.chosen, spells, what=f"spell of {creature.label}").name)
            if (trait := (fold(asset.name), asset.chosen)) in traits:
                if is_new:
                    raise Illegal(f"{creature.label} has {asset.name} already.")
                continue
            traits.add(trait)
        coming[place].append(asset)
        step.tell(GearChanged(who(creature), asset.name, "gained"))
        if is_new:
            step.events += map(Notice, _remarks(step.campaign.rules, creature, place, asset))
    for shelf, assets in coming.items():
        if assets:
            held = step[owner].shelf(shelf)
            _store(
                step, owner, shelf, counts.added(held, *assets) if shelf in ("items", "weapons") else (*held, *assets)
            )


def _working(step: Step, owner: int, item: Gear) -> Gear:
    """One that is only a name is more of what they have a heap of, or else what the shop sells by that name."""
    held = step.campaign.purse if owner == PURSE else step[owner].items
    if (sold := shop.as_sold(step.campaign, item)) == item:
        return item
    own = next((one for one in held if counts.are_alike(one, item) and states_an_effect(one) and one.count), None)
    return item if own and item == Gear(item.name) else sold


def _for_the_purse(step: Step, place: ShelfOrWorn, asset: Gear) -> Gear:
    if place == "traits":
        raise Illegal("A trait belongs to a hero, and cannot be kept in the purse.")
    step.tell(GearChanged(THE_PURSE, asset.name, "gained"))
    shelf = "items" if place == "worn" else place
    return asset if shelf_for(asset) == shelf else replace(asset, shelf=shelf)


def _settles(step: Step, owner: Creature, gift: Gear) -> bool:
    """A spell that states no effect takes that of a gift of its name, and keeps whatever the gift leaves unsaid."""
    unknown = [one for one in owner.spells if fold(one.name) == fold(gift.name) and not states_an_effect(one)]
    if not (unknown and states_an_effect(gift)):
        return False
    blank = asdict(Gear(gift.name))
    said = {key: value for key, value in asdict(gift).items() if value != blank[key]}
    step.change(owner.id, spells=tuple(replace(one, **said) if one in unknown else one for one in owner.spells))
    step.tell(Notice(f"{owner.label}'s {unknown[0].name} {what_it_does(step.campaign.rules, owner, gift)}"))
    return True


def _remarks(rules: Rules, owner: Creature, shelf: Shelf, asset: Gear) -> Iterator[str]:
    """Wherever a gift may not do what was expected of it."""
    yield from slips_in(shelf, asset)
    if asset.name in (SPELLCRAFT, WEAPON_SKILL) and not asset.chosen:
        yield f'it has no effect until it is for something: trait "{asset.name}" for NAME'
    elsewhere = (one for one in properties.OF_GEAR if shelf[:-1] not in one.on.split() and one.key not in _LABELS)
    if shelf != "spells" and (idle := [one.key for one in elsewhere if one.is_set(asset)]):
        yield f"{listed(idle)}: only noted, with no effect among {shelf}"
    if shelf == "items" and owner.is_hero and (piece := worn_piece(asset.name)) and not getattr(owner, piece):
        yield f"it is carried, and adds no P.R. To wear one: give {owner.handle} {piece}"
    has_effects = any(one.is_set(asset) for one in properties.of("outcome"))
    if shelf == "items" and asset.trait and has_effects:
        yield f"using it lends {asset.trait}, and its other effects are only noted"
    if shelf == "spells" and (
        (asset.heals and has_effects) or (asset.harmless and (asset.damage or asset.mazes is not None))
    ):
        yield f"it {what_it_does(rules, owner, asset)}, and its other effects are only noted"
    if shelf == "spells" and not states_an_effect(asset):
        yield "it states no effect, so it is refused on a foe. Give it damage, mazes, condition, heals or harmless"
    elif shelf == "spells" and exactly(asset.name, (*SPELLS, *spellbook())):
        yield f"it {what_it_does(rules, owner, asset)}"


def restock(step: Step, owner: int, shelf: Shelf, assets: tuple[Gear, ...]) -> None:
    """Replace one shelf, and tell of whatever is gained or lost."""
    if shelf == "items":
        assets = tuple(
            one if exactly(one.name, step[owner].items) else shop.as_sold(step.campaign, one) for one in assets
        )
    before, after = Counter(step[owner].shelf(shelf)), Counter(assets)
    for change, these in (("lost", before - after), ("gained", after - before)):
        step.events += (GearChanged(who(step[owner]), asset.name, change) for asset in these.elements())
    _store(step, owner, shelf, assets)


def _wear(step: Step, owner: int, piece: str, *, on: bool) -> None:
    before, rules = step[owner], step.campaign.rules
    if not before.is_hero:
        raise Illegal(f"{before.label} is a monster, with a P.R. of its own and no {piece}. Use set WHO pr.")
    if getattr(before, piece) == on:
        raise Illegal(f"{before.label} has the {piece} on already." if on else f"{before.label} wears no {piece}.")
    after = step.change(owner, **{piece: on})
    step.tell(GearChanged(who(after), piece, "gained" if on else "lost"))
    fixed = ", which is set by hand" * (after.pr is not None)
    step.tell(Notice(f"P.R. {protection(rules, before)} → {protection(rules, after)}{fixed}"))
