"""Gold and goods changing hands: buying, selling and sharing out."""

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.text import fold, listed, singular
from engine.model.events import Notice
from engine.model.state import PURSE, Campaign, Creature, Gear
from engine.rules import belongings, counts, shop
from engine.rules.apply import rule
from engine.rules.belongings import Held
from engine.rules.step import Step

GOLD = "gold"
_COINS = (GOLD, "gold piece", "gold coin", "gp")


def is_gold(gear: Gear) -> bool:
    return gear.count is not None and singular(fold(gear.noun)) in _COINS


def gold_of(campaign: Campaign, owner: int) -> int:
    """Of a creature, or of the purse."""
    return sum(heap.number for heap in _heaps(campaign, owner))


def sharers(campaign: Campaign) -> list[Creature]:
    return [one for one in campaign.party if one.is_hero and not (one.dead or one.benched)]


@rule("buy")
def buy(step: Step, owner: int, goods: tuple[Gear, ...], price: int | None = None) -> None:
    if owner != PURSE:
        step.require_living(owner)
        if step[owner].side != "party":
            raise Illegal(f"{step[owner].label} is not in the party, whose gold would pay for it.")
    price = _price_of_the_lot(step, goods, price)
    held = _items_of(step.campaign, owner)
    belongings.receive(step, owner, (_to_join(one, held) for one in goods))
    _pay(step, owner, price)


@rule("sell")
def sell(step: Step, owner: int, goods: tuple[Held, ...], price: int | None = None) -> None:
    sold = tuple(belongings.given_up(step, owner, *one) for one in goods)
    if price := _price_of_the_lot(step, sold, price):
        coins = next(iter(_heaps(step.campaign, owner)), Gear(f"1 {GOLD}"))
        belongings.put_away(step, owner, [counts.recounted(Gear(coins.name), price)])


@rule("split")
def split(step: Step, goods: tuple[Held, ...]) -> None:
    if not (heroes := sharers(step.campaign)):
        raise Illegal("No living hero is there to take a share.")
    for place, name, some in goods:
        whole = counts.divided(belongings.find(step, PURSE, place, name), Gear(some))[0]
        each, left = divmod(whole.number, len(heroes))
        if not each:
            raise Illegal(f"{whole.name} will not go round {len(heroes)} heroes. Hand it over with pass.")
        shared = belongings.given_up(step, PURSE, place, name, f"{each * len(heroes)} {whole.noun}")
        for hero in heroes:
            belongings.put_away(step, hero.id, [counts.recounted(shared, each)])
        if left:
            step.tell(Notice(f"{counts.recounted(whole, left).name} left over, in the purse"))


def _items_of(campaign: Campaign, owner: int) -> tuple[Gear, ...]:
    return campaign.purse if owner == PURSE else campaign.creatures[owner].items


def _heaps(campaign: Campaign, owner: int) -> list[Gear]:
    return [one for one in _items_of(campaign, owner) if is_gold(one)]


def _to_join(bought: Gear, held: tuple[Gear, ...]) -> Gear:
    """A second one gets a count, so that the two make one heap."""
    is_another = bought.count is None and any(counts.are_alike(bought, one) for one in held)
    return replace(bought, count=1) if is_another else bought


def _price_of_the_lot(step: Step, goods: tuple[Gear, ...], price: int | None) -> int:
    if any(map(is_gold, goods)):
        raise Illegal("Gold is what pays. To move it, use give, take or pass.")
    if price is None:
        prices = [(one, shop.price_of(step.campaign, one)) for one in goods]
        if unpriced := [one.name for one, each in prices if each is None]:
            raise Illegal(f"There is no price for {listed(unpriced)}. End the line with for PRICE.")
        price = sum(one.number * (each or 0) for one, each in prices)
        step.settle(price=price)
    return price


def _pay(step: Step, owner: int, price: int) -> None:
    """From their own gold, and then from the purse."""
    payers, owed = dict.fromkeys((owner, PURSE)), price
    funds = [f"{belongings.holder(step, one).name} has {gold_of(step.campaign, one):,}" for one in payers]
    for payer in payers:
        while owed and (heap := next((one for one in _heaps(step.campaign, payer) if one.count), None)):
            paid = min(owed, heap.number)
            belongings.given_up(step, payer, "items", heap.name, f"{paid} {heap.noun}")
            owed -= paid
    if owed:
        raise Illegal(f"That costs {price:,} gold, which is {owed:,} too much. {'. '.join(funds)}.")
