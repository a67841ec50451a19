"""What is bought, and what it costs."""

import re
from dataclasses import replace as replace_slot

from msgspec.structs import replace

from engine.common.errors import Malformed, Refusal
from engine.common.names import pick
from engine.language.grammar import Args, Context, Slot
from engine.language.slots import gear, held, numbers
from engine.language.words import Phrase
from engine.model.state import PURSE, Gear
from engine.rules import counts, shop, trade, uses
from engine.rules.belongings import Held, shelf_for

_ENDS_IN_A_PRICE = re.compile(r"\bfor [-+]?[0-9][0-9,.]*\b")
_THEN_A_NUMBER = re.compile(r"(.+?)(?: at)? ([0-9][0-9,]*)(?: gold| gp)?")


def _bought(phrase: Phrase, context: Context, args: Args) -> tuple[Gear, ...]:
    if _ENDS_IN_A_PRICE.search(phrase.bare) and not phrase.quoted:
        raise Malformed("for PRICE comes last, and is a whole number of gold.")
    typed = gear.TREASURE.read(phrase, context, args)
    if context.implied and not all(map(_is_only_a_name, typed)):  # else WHO could be a word of a new name
        raise Malformed(f'Say who buys "{phrase.text}": buy WHO NAME.')
    goods = tuple(_ware(one, context, may_be_new="price" in args and not context.implied) for one in typed)
    if not goods or not all(one.number for one in goods):
        raise Malformed("That would buy nothing.")
    return goods


def _is_only_a_name(typed: Gear) -> bool:
    return typed == Gear(typed.name, shelf=typed.shelf)


def _ware(typed: Gear, context: Context, *, may_be_new: bool) -> Gear:
    """With a price on the line, any name will do, so it is never taken for the beginning of another."""
    if not _is_only_a_name(typed) or trade.is_gold(typed):
        return typed
    campaign = context.campaign
    known = shop.like(typed, shop.priced(campaign))
    if known is None and may_be_new:
        return typed
    advice = "Anything else needs buy WHO NAME for PRICE."
    ware = known or pick(typed.noun, shop.wares(campaign), name=lambda one: one.noun, what="ware", advice=advice)
    if ware in shop.wares(campaign):
        ware = replace(ware, price=None)
    else:  # a new one, like one that someone has
        shelf = next((shelf for shelf, _ in gear.namesakes(ware.name, campaign)), shelf_for(ware))
        ware = replace(uses.refilled(counts.one_of(ware)), state="ready", shelf=shelf * (shelf != shelf_for(ware)))
    return ware if typed.count is None else counts.recounted(ware, typed.count)


def _before_a_price(slot: Slot) -> Slot:
    """A number after it is no price without its keyword, and the refusal has the line that was wanted."""

    def read(phrase: Phrase, context: Context, args: Args) -> object:
        try:
            return slot.read(phrase, context, args)
        except Refusal:
            if "price" in args or not (found := _THEN_A_NUMBER.fullmatch(phrase.raw)) or found[1].endswith(" for"):
                raise
            raise Malformed("A price follows the word for.", replacements=[" for ".join(found.groups())]) from None

    return replace_slot(slot, label="[N] NAME", read=read)


def _ware_names(context: Context, _: Args) -> list[str]:
    return [one.name for one in shop.wares(context.campaign)]


def _own_ware(phrase: Phrase, context: Context, _: Args) -> str:
    return pick(phrase.text, context.campaign.shop, name=lambda one: one.name, what="ware of this campaign").name


def _shared(phrase: Phrase, context: Context, args: Args) -> tuple[Held, ...]:
    if phrase.bare.replace(",", "").isdigit():
        phrase = Phrase(f"{phrase.bare} {trade.GOLD}")
    if not context.campaign.purse:
        return (("items", Gear(phrase.text).noun, ""),)  # for the rule to refuse
    shared: tuple[Held, ...] = held.TAKEN.read(phrase, context, {"owner": PURSE})
    return shared


def selected_or_the_purse(context: Context, _: Args) -> int:
    selected = context.campaign.creatures.get(context.selected or PURSE)
    return selected.id if selected and selected.side == "party" else PURSE


def gold_in_the_purse(context: Context, _: Args) -> tuple[Held, ...] | None:
    return tuple(("items", one.name, "") for one in context.campaign.purse if trade.is_gold(one))[:1] or None


PRICE = replace_slot(numbers.GOLD, label="PRICE", sorts=("number", "price"))
BOUGHT = _before_a_price(replace_slot(gear.TREASURE, read=_bought, choices=_ware_names, entry=None, read_last=True))
SOLD = _before_a_price(held.TAKEN)
SHARED = replace_slot(
    SOLD, read=_shared, choices=lambda context, _: [one.name for one in context.campaign.purse], entry=None
)
STOCKED = replace_slot(gear.TREASURE, label="NAME price N, …", reach="rest")
OWN_WARE = Slot("NAME", _own_ware, lambda context, _: [one.name for one in context.campaign.shop], sorts=gear.SORTS)
