"""What is for sale, and at what price. All of it is a house rule."""

from collections.abc import Iterable
from itertools import chain

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.text import fold, singular
from engine.model.events import Notice
from engine.model.state import Campaign, Gear
from engine.rules.apply import rule
from engine.rules.step import Step
from engine.schema.gear import usual_wares

_SYNONYMS = {"potion": "draught", "draft": "draught", "elixir": "draught", "armour": "armor", "helmet": "helm"}


def wares(campaign: Campaign) -> list[Gear]:
    """The campaign's own come first, and take the place of ours."""
    return [*campaign.shop, *(one for one in usual_wares() if not like(one, campaign.shop))]


def like(gear: Gear, others: Iterable[Gear]) -> Gear | None:
    """The first that a shopkeeper would take it for: "2 potions of healing" are healing draughts."""
    wanted = _words_of(gear)
    return next((one for one in others if _words_of(one) == wanted), None)


def _words_of(gear: Gear) -> set[str]:
    return {_SYNONYMS.get(word, word) for word in map(singular, fold(gear.noun).split()) if word != "of"}


def priced(campaign: Campaign) -> list[Gear]:
    """The wares, and then whatever else in the campaign has a price."""
    held = (one.weapons + one.spells + one.items for one in campaign.creatures.values())
    others = chain(campaign.purse, *held, *(room.treasure for room in campaign.encounters))
    return [*wares(campaign), *(one for one in others if one.price is not None)]


def price_of(campaign: Campaign, gear: Gear) -> int | None:
    """For one of it."""
    known = gear if gear.price is not None else like(gear, priced(campaign))
    return known.price if known else None


def as_sold(campaign: Campaign, gear: Gear) -> Gear:
    """What is only a name does what the ware of that name does. It stays the shop's to price."""
    is_only_a_name = gear == Gear(gear.name, price=gear.price, shelf=gear.shelf)
    if not is_only_a_name or (ware := like(gear, wares(campaign))) is None:
        return gear
    return replace(ware.called(gear.name), price=gear.price, shelf=gear.shelf or ware.shelf)


@rule("stock")
def stock(step: Step, goods: tuple[Gear, ...]) -> None:
    for ware in goods:
        if ware.price is None:
            raise Illegal(f"{ware.name} needs a price: stock NAME price N.")
        new, shop = as_sold(step.campaign, ware), step.campaign.shop
        old = like(ware, shop)
        step.update(shop=tuple(new if one is old else one for one in shop) if old else (*shop, new))
        step.tell(Notice(f"The shop sells {ware.name} for {ware.price:,} gold"))


@rule("unstock")
def unstock(step: Step, ware: str) -> None:
    if (old := like(Gear(ware), step.campaign.shop)) is None:
        raise Illegal(f"{ware} is not one of this campaign's own wares.")
    step.update(shop=tuple(one for one in step.campaign.shop if one is not old))
    usual = like(old, usual_wares())
    step.tell(Notice(f"The shop sells {usual.name} as usual" if usual else f"The shop no longer sells {old.name}"))
