"""The names of what creatures have: weapons, traits, spells, conditions and maims."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from engine.common.errors import BadValue, Illegal, Malformed, Refusal, Unknown
from engine.common.names import begun, exactly, pick_named
from engine.common.text import fold
from engine.dice.rona import NAMED_RONAS
from engine.language.grammar import Args, Context, Slot
from engine.language.slots import creatures, naming, numbers
from engine.language.words import ARTICLES, Phrase
from engine.model.lore import TRAITS
from engine.model.state import PURSE, Condition, Creature, Gear, Maim
from engine.rules import conditions, counts, items, weapons
from engine.rules.traits import named_traits, traits_of
from engine.schema import values

POSSESSIVES = (*ARTICLES, "his", "her", "their", "its")
Find = Callable[[str, list[Creature]], str]  # what the argument is to be, given its words and the owners


def owners(context: Context, args: Args, of: str) -> list[Creature]:
    """The creatures that the parameter `of` names, or else whoever is acting."""
    named = args.get(of, creatures.active_or_selected(context))
    ids = named if isinstance(named, tuple) else () if named is None else (named,)
    return [context.campaign.creatures[one] for one in ids if one != PURSE]


def _owned(label: str, sort: str, of: str, find: Find, offered: Callable[[Creature], Iterable[Any]]) -> Slot:
    def read(phrase: Phrase, context: Context, args: Args) -> str:
        try:
            return find(values.name(phrase.text), owners(context, args, of))
        except Unknown:
            if (shorter := phrase.without(POSSESSIVES)) is phrase:
                raise
        return find(shorter.text, owners(context, args, of))

    def choices(context: Context, args: Args) -> list[str]:
        return [gear.name for owner in owners(context, args, of) for gear in offered(owner)]

    return Slot(label, read, choices, sorts=(sort,))


def unmistakable(slot: Slot) -> Slot:
    """With no keyword, it takes three letters."""

    def read(phrase: Phrase, context: Context, args: Args) -> Any:
        found = slot.read(phrase, context, args)
        if 0 < len(phrase.bare) < 3 and phrase.bare not in map(fold, slot.choices(context, args)):
            raise Malformed(f'"{phrase.raw}" could be several things here. Type more of it.')
        return found

    return replace(slot, read=read, starts=lambda word: not numbers.is_numeric(word))


def _weapon(typed: str, wielders: list[Creature]) -> str:
    """It stays as typed, since each of a group finds their own."""
    refusals = []
    for wielder in wielders:
        try:
            with suppress(Illegal):  # the rule says that it is dropped or broken
                weapons.named_weapon(wielder, typed)
            return typed
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0] if refusals else Illegal("It is nobody's turn, so say whose weapon that is.")


def weapon(of: str) -> Slot:
    return _owned(
        "WEAPON",
        "weapon",
        of,
        _weapon,
        lambda owner: [*(w for w in owner.weapons if w.state == "ready"), weapons.HANDS],
    )


def ready_weapon(of: str) -> Slot:
    return _owned("WEAPON", "weapon", of, _weapon, weapons.ready_weapons)


def lost_weapon(of: str, state: str) -> Slot:
    def find(typed: str, found: list[Creature]) -> str:
        for owner in found:
            waiting = weapons.arms_in_state(owner, state)
            return pick_named(typed, waiting, owner.weapons + owner.spells, what=f"weapon of {owner.label}").name
        return typed

    return _owned("WEAPON", "weapon", of, find, lambda owner: weapons.arms_in_state(owner, state))


def trait_of(typed: str, rollers: list[Creature]) -> str:
    if rollers:
        return next(iter(named_traits(rollers, typed).values()))
    for what, _ in naming.strays(Phrase(typed), naming.by_itself(), "none"):  # a passer-by may claim any
        raise Malformed(f'The trait "{typed}" holds {what}.')
    return typed


def trait(of: str) -> Slot:
    return _owned("NAME", "trait", of, trait_of, traits_of)


def bare_trait(of: str, *, or_a_rona: bool = False) -> Slot:
    slot = unmistakable(trait(of))

    def read(phrase: Phrase, context: Context, args: Args) -> Any:
        if not owners(context, args, of) and begun(phrase.text, TRAITS) not in TRAITS:
            raise Unknown("trait or RONA", phrase.text, [*TRAITS, *NAMED_RONAS], "Any other follows the word trait.")
        try:
            return slot.read(phrase, context, args)
        except Unknown as unknown:
            if not or_a_rona or "rona" in args or begun(phrase.text, TRAITS) in TRAITS:
                raise
            raise Unknown(f"RONA or {unknown.what}", phrase.text, [*NAMED_RONAS, *unknown.known]) from None

    return replace(slot, read=read)


def _escape_from(typed: str, held: list[Creature]) -> str:
    return pick_named(
        typed, [one for who in held for one in conditions.escapable(who)], what="condition to escape"
    ).name


def _item(phrase: Phrase, context: Context, args: Args) -> str:
    """One of their own, or else one from the purse."""
    holders = owners(context, args, "owner")
    held = [one for who in holders for one in who.items], context.campaign.purse
    shelves, what = [*map(items.usable, held), *held], f"item of {holders[0].label}" if holders else "item"
    typed = phrase.text if any(exactly(phrase.text, shelf) for shelf in shelves) else phrase.without(POSSESSIVES).text
    alike = (one.name for shelf in shelves for one in shelf if counts.are_alike(one, Gear(typed)))
    is_one_of_several = Gear(typed).count == 1
    return next(alike, "") * is_one_of_several or pick_named(values.name(typed), *shelves, what=what).name


def _usable(context: Context, args: Args) -> list[str]:
    held = ((*one.items, *items.in_the_purse(context.campaign, one)) for one in owners(context, args, "owner"))
    return [one.name for own in held for one in items.usable(own)]


def _in_use(context: Context, args: Args) -> list[str]:
    return [one.item for one in context.campaign.in_use if one.id == args.get("owner")]


def _marks(bearer: Creature) -> tuple[Condition | Maim, ...]:
    return (*bearer.conditions, *bearer.maims)


def _mark(typed: str, bearers: list[Creature]) -> str:
    owner = bearers[0].label if len(bearers) == 1 else "the group"
    return pick_named(
        typed, [mark for one in bearers for mark in _marks(one)], what=f"condition or maim of {owner}"
    ).name


def _until(phrase: Phrase, context: Context, _: Args) -> tuple[str, int]:
    phrase = phrase.without(("the",))
    if len(phrase) < 2 or phrase.words[0].bare not in ("start", "end"):
        raise BadValue(phrase.raw, "start WHO or end WHO")
    clock = phrase[1:].without(("of",))
    for ending in ("turn", "next"):
        clock = clock[:-1] if len(clock) > 1 and clock[-1:].bare == ending else clock
    return phrase.words[0].bare, creatures.find(clock, context.campaign).id


MARK = replace(_owned("NAME", "condition", "targets", _mark, _marks), sorts=("condition", "lifted"))
ITEM = Slot(
    "ITEM",
    _item,
    _usable,
    sorts=("item",),
)
ITEM_IN_USE = replace(ITEM, choices=_in_use)
ESCAPABLE = _owned("CONDITION", "condition", "target", _escape_from, lambda _: ())
UNTIL = Slot(
    "start|end WHO",
    _until,
    lambda context, args: [
        f"{edge} {who}" for edge in ("start", "end") for who in creatures.WHO.choices(context, args)
    ],
    sorts=("moment", "creature"),
    units=("start", "end", "next", "turn"),
)
