"""What creatures gain and lose: traits, weapons, spells, items and what they wear."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, Literal

from msgspec.structs import asdict, replace

from engine.common.errors import Illegal
from engine.common.names import exactly, pick_named
from engine.common.text import fold, listed
from engine.model.events import GearChanged, Notice, Who, who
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
from engine.model.state import PURSE, SHELVES, Campaign, Creature, Gear, Shelf
from engine.rules import counts, health, shop
from engine.rules.apply import rule
from engine.rules.describing import details, what_it_does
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


def new_gear(shelf: Shelf, name: str, **said: Any) -> Gear:
    if shelf != "traits" and said.get("chosen"):  # only a trait is for something; this is "Salve for Burns"
        name = values.name(f"{name} for {said.pop('chosen')}")
    gear = Gear(usual_spelling(name), **said)
    return with_known_effects(gear) if shelf == "spells" else gear


def shelf_for(gear: Gear) -> Shelf:
    """Where a piece of treasure, or something from the purse, belongs."""
    for shelf in SHELVES:
        if gear.shelf == shelf:
            return shelf
    if gear.kind or gear.poisoned or is_a_weapon(gear.name):
        return "weapons"
    is_spell = gear.cost is not None or gear.heals or gear.harmless or exactly(gear.name, (*SPELLS, *spellbook()))
    return "spells" if is_spell else "items"


def holder(step: Step, owner: int) -> Who:
    return THE_PURSE if owner == PURSE else who(step[owner])


@rule("give")
def give(step: Step, owner: int, gifts: tuple[tuple[ShelfOrWorn, Gear], ...]) -> None:
    rolled = ((place, counts.rolled(step, gear) if _is_countable(place, gear) else gear) for place, gear in gifts)
    _gain(step, owner, ((place, gear) for place, gear in rolled if gear), is_new=True)
    for kept in step.campaign.purse if owner != PURSE else ():
        if kept.count is None and any(counts.are_alike(kept, gear) for _, gear in gifts):
            step.tell(Notice(f"That is a new one. The purse keeps its {kept.name}, which pass would hand over"))


def _is_countable(place: ShelfOrWorn, gear: Gear) -> bool:
    """The dice of 1d4 daggers are a count, and those of 2d6 claws are not."""
    return place == "items" or (place == "weapons" and is_a_weapon(gear.name))


@rule("take")
def take(step: Step, owner: int, things: tuple[Held, ...]) -> None:
    for gear in things:
        _unshelve(step, owner, *gear)


@rule("pass")
def hand_over(step: Step, owner: int, receiver: int, things: tuple[Held, ...]) -> None:
    if owner == receiver:
        raise Illegal(f"{holder(step, owner).name} has it already.")

    put_away(step, receiver, (given_up(step, owner, *one) for one in things))


def given_up(step: Step, owner: int, place: ShelfOrWorn, name: str, wanted: str) -> Gear:
    """For another to have, so it remembers where it belongs."""
    if place == "traits":
        raise Illegal(f"A trait such as {name} cannot be handed over.")
    gear = _unshelve(step, owner, place, name, wanted)
    if owner == PURSE:
        slips.require_none(gear)
    return gear if owner == PURSE or place == "worn" else replace(gear, shelf=place)


def receive(step: Step, owner: int, found: Iterable[Gear]) -> None:
    """Treasure, whose counts may be dice."""
    put_away(step, owner, filter(None, (counts.rolled(step, one) for one in found)))


def put_away(step: Step, owner: int, coming: Iterable[Gear]) -> None:
    """Gear that was not made for them: each goes where it belongs, and is worn if it can be."""
    _gain(step, owner, (one for gear in coming for one in _places_for(step, owner, gear)), is_new=False)


def _places_for(step: Step, owner: int, gear: Gear) -> Iterator[tuple[ShelfOrWorn, Gear]]:
    shelf, piece = shelf_for(gear), worn_piece(gear.name) * (gear.count is None)
    is_wanted = (
        piece and shelf == "items" and owner != PURSE and step[owner].is_hero and not getattr(step[owner], piece)
    )
    if is_wanted:
        yield "worn", Gear(piece)
    if not (is_wanted and replace(gear, shelf="") == Gear(gear.name) and " " not in gear.name):
        gear = replace(gear, shelf="", state="ready" if gear.state == "dropped" else gear.state)
        yield shelf, with_known_effects(gear) if shelf == "spells" else gear


def find(step: Step, owner: int, place: ShelfOrWorn, name: str) -> Gear:
    """In a replay there may be more or fewer of it than there were."""
    assert place != "worn"
    held, named = step.campaign.purse if owner == PURSE else step[owner].shelf(place), Gear(name)
    alike = (one for one in held if named.count is not None and counts.are_alike(one, named))
    if (gear := exactly(name, held) or next(alike, None)) is None:
        raise Illegal(f"{holder(step, owner).name} has no {name}.")
    return gear


def _unshelve(step: Step, owner: int, place: ShelfOrWorn, name: str, wanted: str = "") -> Gear:
    if place == "worn":
        _wear(step, owner, name, on=False)
        return Gear(name)
    held = list(step.campaign.purse if owner == PURSE else step[owner].shelf(place))
    gear = find(step, owner, place, name)
    taken, rest = counts.divided(gear, Gear(wanted))
    at = held.index(gear)
    held[at : at + 1] = [rest] if rest else []
    step.tell(GearChanged(holder(step, owner), taken.name, "lost"))
    _store(step, owner, place, tuple(held))
    if owner != PURSE and (piece := worn_piece(name)) and getattr(step[owner], piece) and " " in name:
        step.tell(Notice(f"P.R. is unchanged. To take the {piece} off: take {step[owner].handle} {piece}"))
    return taken


def _store(step: Step, owner: int, shelf: Shelf, gear: tuple[Gear, ...]) -> None:
    """With the effects of a trait that is gained or lost."""
    if owner == PURSE:
        step.update(purse=gear)
        return
    before = step[owner]
    step.change(owner, **{shelf: gear})
    if shelf != "traits":
        return
    if gear and not before.is_hero:
        raise Illegal(f"Monsters always roll one die, so {before.label} cannot have traits.")
    if athletic := bool(exactly(ATHLETIC, gear)) - bool(exactly(ATHLETIC, before.traits)):
        health.shift_maximum(step, owner, ATHLETIC_HP * athletic)
        step.tell(Notice(f"maximum HP {before.max_hp} → {step[owner].max_hp}"))


def _gain(step: Step, owner: int, given: Iterable[tuple[ShelfOrWorn, Gear]], *, is_new: bool) -> None:
    """Each shelf is stored once, however much comes to it."""
    given = ((place, _working(step, owner, gear) if place == "items" else gear) for place, gear in given)
    if owner == PURSE:
        _store(step, owner, "items", counts.added(step.campaign.purse, *(_for_the_purse(step, *one) for one in given)))
        return
    coming: dict[Shelf, list[Gear]] = {shelf: [] for shelf in SHELVES}
    traits = {(fold(own.name), own.chosen) for own in step[owner].traits}
    for place, gear in given:
        creature = step[owner]
        if place == "worn":
            _wear(step, owner, gear.name, on=True)
            continue
        if place == "spells" and is_new and _settles(step, creature, gear):
            continue
        if place == "traits":
            if gear.name == SPELLCRAFT and gear.chosen and (spells := (*creature.spells, *coming["spells"])):
                gear = replace(gear, chosen=pick_named(gear.chosen, spells, what=f"spell of {creature.label}").name)
            if (trait := (fold(gear.name), gear.chosen)) in traits:
                if is_new:
                    raise Illegal(f"{creature.label} has {gear.name} already.")
                continue
            traits.add(trait)
        coming[place].append(gear)
        step.tell(GearChanged(who(creature), gear.name, "gained"))
        if is_new:
            step.events += map(Notice, _remarks(step.campaign, creature, place, gear))
    for shelf, new in coming.items():
        if new:
            held = step[owner].shelf(shelf)
            _store(step, owner, shelf, counts.added(held, *new) if shelf in ("items", "weapons") else (*held, *new))


def _working(step: Step, owner: int, item: Gear) -> Gear:
    """One that is only a name is more of what they have a heap of, or else what the shop sells by that name."""
    held = step.campaign.purse if owner == PURSE else step[owner].items
    if (sold := shop.as_sold(step.campaign, item)) == item:
        return item
    own = next((one for one in held if counts.are_alike(one, item) and states_an_effect(one) and one.count), None)
    return item if own and item == Gear(item.name) else sold


def _for_the_purse(step: Step, place: ShelfOrWorn, gear: Gear) -> Gear:
    if place == "traits":
        raise Illegal("A trait belongs to a hero, and cannot be kept in the purse.")
    step.tell(GearChanged(THE_PURSE, gear.name, "gained"))
    shelf = "items" if place == "worn" else place
    return gear if shelf_for(gear) == shelf else replace(gear, shelf=shelf)


def _settles(step: Step, owner: Creature, gear: Gear) -> bool:
    """A spell that states no effect takes that of a namesake that is given, and keeps whatever that leaves unsaid."""
    unknown = [one for one in owner.spells if fold(one.name) == fold(gear.name) and not states_an_effect(one)]
    if not (unknown and states_an_effect(gear)):
        return False
    blank = asdict(Gear(gear.name))
    said = {key: value for key, value in asdict(gear).items() if value != blank[key]}
    step.change(owner.id, spells=tuple(replace(one, **said) if one in unknown else one for one in owner.spells))
    step.tell(Notice(f"{owner.label}'s {unknown[0].name} {what_it_does(step.campaign.rules, owner, gear)}"))
    return True


def _remarks(campaign: Campaign, owner: Creature, shelf: Shelf, gear: Gear) -> Iterator[str]:
    """Wherever new gear may not do what was expected of it."""
    rules = campaign.rules
    yield from slips_in(shelf, gear)
    if gear.name in (SPELLCRAFT, WEAPON_SKILL) and not gear.chosen:
        yield f'it has no effect until it is for something: trait "{gear.name}" for NAME'
    elsewhere = (one for one in properties.OF_GEAR if shelf[:-1] not in one.on.split() and one.key not in _LABELS)
    if shelf != "spells" and (idle := [one.key for one in elsewhere if one.is_set(gear)]):
        yield f"{listed(idle)}: only noted, with no effect among {shelf}"
    if shelf == "items" and owner.is_hero and (piece := worn_piece(gear.name)) and not getattr(owner, piece):
        yield f"it is carried, and adds no P.R. To wear one: give {owner.handle} {piece}"
    has_effects = any(one.is_set(gear) for one in properties.of("outcome"))
    if shelf == "items" and has_effects and gear == shop.as_sold(campaign, Gear(gear.name)):
        yield f"as in the shop: {details(gear, shelf)}"
    if shelf == "items" and gear.trait and has_effects:
        yield f"using it lends {gear.trait}, and its other effects are only noted"
    if shelf == "spells" and (
        (gear.heals and has_effects) or (gear.harmless and (gear.damage or gear.mazes is not None))
    ):
        yield f"it {what_it_does(rules, owner, gear)}, and its other effects are only noted"
    if shelf == "spells" and not states_an_effect(gear):
        yield "it states no effect, so it is refused on a foe. Give it damage, mazes, condition, heals or harmless"
    elif shelf == "spells" and exactly(gear.name, (*SPELLS, *spellbook())):
        yield f"it {what_it_does(rules, owner, gear)}"


def restock(step: Step, owner: int, shelf: Shelf, held: tuple[Gear, ...]) -> None:
    """Replace one shelf, and tell of whatever is gained or lost."""
    if shelf == "items":
        held = tuple(one if exactly(one.name, step[owner].items) else shop.as_sold(step.campaign, one) for one in held)
    before, after = Counter(step[owner].shelf(shelf)), Counter(held)
    for change, these in (("lost", before - after), ("gained", after - before)):
        step.events += (GearChanged(who(step[owner]), gear.name, change) for gear in these.elements())
    _store(step, owner, shelf, held)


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
