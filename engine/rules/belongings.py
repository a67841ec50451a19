"""What creatures gain and lose: traits, weapons, spells, items and what they wear."""

from typing import Any, Literal

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.names import exactly, pick_named
from engine.common.text import fold, listed
from engine.model.events import AssetChanged, Notice, who
from engine.model.lore import ATHLETIC, SPELLCRAFT, WEAPON_SKILL, completed, slips_in, usual_spelling, worn_piece
from engine.model.state import Asset, Shelf
from engine.rules import health
from engine.rules.apply import rule
from engine.rules.protection import protection
from engine.rules.step import Step
from engine.schema import values

Place = Shelf | Literal["worn"]

ATHLETIC_HP = 10
# What may be written on a thing, and does nothing there.
_ONLY_NOTED = {
    "traits": ("kind", "damage", "element", "trait", "poisoned", "cost", "mazes", "heals"),
    "items": ("kind", "damage", "element", "trait", "poisoned", "cost", "mazes", "heals"),
    "weapons": ("cost", "heals"),
    "spells": (),
}


def new_asset(shelf: Shelf, name: str, **details: Any) -> Asset:
    if shelf != "traits" and details.get("chosen"):  # only a trait is for something; this is "Salve for Burns"
        name = values.name(f"{name} for {details.pop('chosen')}")
    asset = Asset(usual_spelling(name), **details)
    return completed(asset) if shelf == "spells" else asset


@rule("give")
def give(step: Step, owner: int, gifts: tuple[tuple[Place, Asset], ...]) -> None:
    for place, asset in gifts:
        if place == "worn":
            _wear(step, owner, asset.name, on=True)
        else:
            _shelve(step, owner, place, asset)


@rule("take")
def take(step: Step, owner: int, things: tuple[tuple[Place, str], ...]) -> None:
    for place, name in things:
        if place == "worn":
            _wear(step, owner, name, on=False)
            continue
        assets = list(step[owner].shelf(place))
        if (asset := exactly(name, assets)) is None:
            raise Illegal(f"{step[owner].label} has no {name}.")
        assets.remove(asset)
        restock(step, owner, place, tuple(assets))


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
        health.shift_maximum(step, owner, ATHLETIC_HP * athletic)
        step.tell(Notice(f"maximum HP {creature.max_hp} → {step[owner].max_hp}"))


def _shelve(step: Step, owner: int, shelf: Shelf, asset: Asset) -> None:
    creature = step[owner]
    if shelf == "traits":
        if any(fold(own.name) == fold(asset.name) and own.chosen == asset.chosen for own in creature.traits):
            raise Illegal(f"{creature.label} has {asset.name} already.")
        if asset.name == SPELLCRAFT and asset.chosen and creature.spells:
            spell = pick_named(asset.chosen, creature.spells, what=f"spell of {creature.label}")
            asset = replace(asset, chosen=spell.name)
    restock(step, owner, shelf, (*creature.shelf(shelf), asset))
    step.events += map(Notice, slips_in(shelf, asset))
    if asset.name in (SPELLCRAFT, WEAPON_SKILL) and not asset.chosen:
        step.tell(Notice(f'it has no effect until it is for something: trait "{asset.name}" for NAME'))
    if idle := [key for key in _ONLY_NOTED[shelf] if getattr(asset, key) != getattr(Asset(""), key)]:
        step.tell(Notice(f"{listed(idle)}: only noted, with no effect among {shelf}"))
    if shelf == "items" and (
        others := [one.label for one in step.campaign.party if one.id != owner and exactly(asset.name, one.items)]
    ):
        step.tell(Notice(f"this is a new one, and none is taken from {listed(others)}"))
    if shelf == "items" and creature.is_hero and (piece := worn_piece(asset.name)) and not getattr(creature, piece):
        step.tell(Notice(f"it is carried, and adds no P.R. To wear one: give {creature.handle} {piece}"))


def _wear(step: Step, owner: int, piece: str, *, on: bool) -> None:
    before, rules = step[owner], step.campaign.rules
    if not before.is_hero:
        raise Illegal(f"{before.label} is a monster, with a P.R. of its own and no {piece}. Use set WHO pr.")
    if getattr(before, piece) == on:
        raise Illegal(f"{before.label} has the {piece} on already." if on else f"{before.label} wears no {piece}.")
    after = step.change(owner, **{piece: on})
    step.tell(AssetChanged(who(after), piece, "gained" if on else "lost"))
    fixed = ", which is set by hand" * (after.pr is not None)
    step.tell(Notice(f"P.R. {protection(rules, before)} → {protection(rules, after)}{fixed}"))
