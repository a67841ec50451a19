"""The names of what creatures have: weapons, traits, spells, conditions and maims."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any

from engine.commands.grammar import Args, Context, Several, Slot
from engine.commands.slots import creatures, naming, numbers
from engine.commands.words import ARTICLES, Phrase
from engine.common.errors import Ambiguous, BadValue, Illegal, Malformed, Refusal, Unknown
from engine.common.names import abbreviates, begun, pick_named
from engine.common.text import brief, fold, singulars
from engine.dice.rona import NAMED_RONAS
from engine.model.lore import TRAITS, WEAPON_KINDS
from engine.model.state import PURSE, Asset, Condition, Creature, Maim
from engine.rules import conditions, items, magic, weapons
from engine.rules.traits import named_traits, traits_of
from engine.schema import values

POSSESSIVES = (*ARTICLES, "his", "her", "their", "its")
_THE_CASTER = ("self", "himself", "herself", "themself", "itself")
Find = Callable[[str, list[Creature]], str]  # what the argument is to be, given its words and the owners


def owners(context: Context, args: Args, of: str) -> list[Creature]:
    """The creatures that the parameter `of` names, or else whoever is acting."""
    named = args.get(of, creatures.active_or_selected(context))
    ids = named if isinstance(named, tuple) else () if named is None else (named,)
    return [context.campaign.creatures[one] for one in ids if one != PURSE]


def _owned(label: str, of: str, find: Find, offered: Callable[[Creature], Iterable[Any]]) -> Slot:
    def read(phrase: Phrase, context: Context, args: Args) -> str:
        try:
            return find(values.name(phrase.text), owners(context, args, of))
        except Unknown:
            if (shorter := phrase.without(POSSESSIVES)) is phrase:
                raise
        return find(shorter.text, owners(context, args, of))

    def choices(context: Context, args: Args) -> list[str]:
        return [thing.name for owner in owners(context, args, of) for thing in offered(owner)]

    return Slot(label, read, choices, read_last=True)


def unmistakable(slot: Slot) -> Slot:
    """With no keyword, it takes three letters, and must not be a way to name a creature."""

    def read(phrase: Phrase, context: Context, args: Args) -> Any:
        found = slot.read(phrase, context, args)
        if phrase.bare and phrase.bare not in map(fold, slot.choices(context, args)):
            labels = (one.label for one in context.campaign.creatures.values())
            if len(phrase.bare) < 3 or any(abbreviates(phrase.bare, label) for label in labels):
                raise Malformed(f'"{phrase.raw}" could be several things here. Type more of it.')
        return found

    def first_look(phrase: Phrase, context: Context) -> None:
        """One word may be a slip, which is worth a refusal of its own."""
        typed = phrase.without(POSSESSIVES).text
        everything = (thing for one in context.campaign.creatures.values() for thing in (*one.weapons, *traits_of(one)))
        names = chain((thing.name for thing in everything), TRAITS, WEAPON_KINDS, ["bare hands", "unarmed"])
        if len(phrase) > 1 and not (any(abbreviates(form, name) for name in names for form in singulars(typed))):
            raise Malformed(f'"{brief(phrase.raw)}" is not expected here.')

    return replace(
        slot, read=read, first_look=first_look, starts=lambda word: not numbers.is_numeric(word), most_words=5
    )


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
    if refusals:
        raise refusals[0]
    return typed


def weapon(of: str) -> Slot:
    return _owned(
        "WEAPON", of, _weapon, lambda owner: [*(w for w in owner.weapons if w.state == "ready"), weapons.HANDS]
    )


def ready_weapon(of: str) -> Slot:
    return _owned("WEAPON", of, _weapon, weapons.ready_weapons)


def lost_weapon(of: str, state: str) -> Slot:
    def find(typed: str, found: list[Creature]) -> str:
        for owner in found:
            waiting = weapons.arms_in_state(owner, state)
            return pick_named(typed, waiting, owner.weapons + owner.spells, what=f"weapon of {owner.label}").name
        return typed

    return _owned("WEAPON", of, find, lambda owner: weapons.arms_in_state(owner, state))


def _trait(typed: str, rollers: list[Creature]) -> str:
    if rollers:
        return next(iter(named_traits(rollers, typed).values()))
    if what := naming.stray_in(Phrase(typed), naming.ON_SHELF["traits"]):  # a passer-by may claim any
        raise Malformed(f'The trait "{typed}" holds {what}.')
    return typed


def trait(of: str) -> Slot:
    return _owned("NAME", of, _trait, traits_of)


def bare_trait(of: str) -> Slot:
    slot = unmistakable(trait(of))

    def read(phrase: Phrase, context: Context, args: Args) -> Any:
        if not owners(context, args, of) and begun(phrase.text, TRAITS) not in TRAITS:
            raise Unknown("trait or RONA", phrase.text, [*TRAITS, *NAMED_RONAS], "Any other follows the word trait.")
        try:
            return slot.read(phrase, context, args)
        except Unknown as unknown:
            if of != "rollers" or "rona" in args or begun(phrase.text, TRAITS) in TRAITS:
                raise
            raise Unknown(f"RONA or {unknown.what}", phrase.text, [*NAMED_RONAS, *unknown.known]) from None

    return replace(slot, read=read)


def _casting_trait(phrase: Phrase, context: Context, args: Args) -> Any:
    """Against an illusion it may be the victims', which the rule tells apart."""
    if _being_cast(context, args).mazes is None:
        return trait("caster").read(phrase, context, args)
    return _trait(phrase.text, owners(context, args, "caster") + owners(context, args, "targets") * ("targets" in args))


def _escape_from(typed: str, held: list[Creature]) -> str:
    return pick_named(
        typed, [one for who in held for one in conditions.escapable(who)], what="condition to escape"
    ).name


def _item(typed: str, holders: list[Creature]) -> str:
    what = f"item of {holders[0].label}" if holders else "item"
    return pick_named(
        typed, *([one for who in holders for one in held(who)] for held in (items.usable, _items)), what=what
    ).name


def _items(owner: Creature) -> tuple[Asset, ...]:
    return owner.items


def _in_use(context: Context, args: Args) -> list[str]:
    return [one.item for one in context.campaign.in_use if one.id == args.get("owner")]


def _marks(bearer: Creature) -> tuple[Condition | Maim, ...]:
    return (*bearer.conditions, *bearer.maims)


def _mark(typed: str, bearers: list[Creature]) -> str:
    owner = bearers[0].label if len(bearers) == 1 else "the group"
    return pick_named(
        typed, [mark for one in bearers for mark in _marks(one)], what=f"condition or maim of {owner}"
    ).name


def _anyones_spell(phrase: Phrase, context: Context) -> None:
    spells = {spell.name: spell for one in context.campaign.creatures.values() for spell in one.spells}
    with suppress(Ambiguous):
        pick_named(phrase.text, list(spells.values()), what="spell", advice="" if spells else "Nobody has any.")


def _anyone(phrase: Phrase, context: Context) -> None:
    if phrase.bare not in _THE_CASTER:
        creatures.FRIENDS.read(phrase, context, {})


def _spell(phrase: Phrase, context: Context, args: Args) -> Several:
    """With no caster named it is whoever is acting or, if they lack the spell, the one hero who has it."""
    typed, refusal = values.name(phrase.text), None
    for caster in owners(context, args, "caster"):
        try:
            return Several(caster=caster.id, spell=magic.find_spell(caster, typed).name)
        except Unknown as unknown:
            refusal = unknown
    if "caster" not in args and len(typed) > 2:
        able = (one for one in context.campaign.party if one.can_act)
        knowing = [one for one in able if any(abbreviates(typed, spell.name) for spell in one.spells)]
        if len(knowing) == 1:
            return Several(caster=knowing[0].id, spell=magic.find_spell(knowing[0], typed).name)
        if knowing:
            raise Malformed(f"Say who casts {typed}.", replacements=[f"{knowing[0].handle} {phrase.raw}"])
    raise refusal or Malformed("It is nobody's turn, so say who casts: cast WHO SPELL.")


def _castable(context: Context, args: Args) -> list[str]:
    return [
        spell.name
        for caster in owners(context, args, "caster")
        if caster.can_act
        for spell in caster.spells
        if spell.state == "ready" and magic.price(caster, spell, 1) <= caster.sp
    ]


def _being_cast(context: Context, args: Args) -> Asset:
    return magic.find_spell(context.campaign.creatures[args["caster"]], args["spell"])


def _bare_targets(phrase: Phrase, context: Context, args: Args) -> Any:
    if phrase.bare.isdigit() and _being_cast(context, args).heals:
        raise Malformed(
            f"Say whether {phrase.raw} is the target or the amount: on {phrase.raw}, or for {phrase.raw}.",
            replacements=[f"for {phrase.raw}", f"on {phrase.raw}"],
        )
    return SPELL_TARGETS.read(phrase, context, args)


def _spell_targets(phrase: Phrase, context: Context, args: Args) -> Any:
    if phrase.bare in _THE_CASTER:
        return (args["caster"],)
    slot = creatures.FRIENDS if magic.is_kindly(_being_cast(context, args)) else creatures.TARGETS
    return slot.read(phrase, context, args)


def _points_to_heal(phrase: Phrase, context: Context, args: Args) -> Any:
    if "targets" not in args or not _being_cast(context, args).heals:
        raise Malformed(f"Say what {phrase.raw} is: on {phrase.raw}, points {phrase.raw} or for {phrase.raw}.")
    return SPELL_POINTS.read(phrase, context, args)


def _until(phrase: Phrase, context: Context, _: Args) -> tuple[str, int]:
    phrase = phrase.without(("the",))
    if len(phrase) < 2 or phrase.words[0].bare not in ("start", "end"):
        raise BadValue(phrase.raw, "start WHO or end WHO")
    clock = phrase[1:].without(("of",))
    for ending in ("turn", "next"):
        clock = clock[:-1] if len(clock) > 1 and clock[-1:].bare == ending else clock
    return phrase.words[0].bare, creatures.find(clock, context.campaign).id


MARK = _owned("NAME", "targets", _mark, _marks)
ITEM = _owned("ITEM", "owner", _item, items.usable)
ITEM_IN_USE = replace(ITEM, choices=_in_use)
ESCAPABLE = _owned("CONDITION", "target", _escape_from, lambda _: ())
CASTING_TRAIT = replace(
    trait("caster"),
    read=_casting_trait,
    choices=lambda context, args: [
        one.name for of in ("caster", "targets") for who in owners(context, args, of) for one in traits_of(who)
    ],
)
SPELL = Slot("SPELL", _spell, _castable, read_last=True, first_look=_anyones_spell)
SPELL_TARGETS = replace(creatures.TARGETS, read=_spell_targets, read_last=True, first_look=_anyone)
BARE_SPELL_TARGETS = replace(SPELL_TARGETS, read=_bare_targets)
SPELL_POINTS = numbers.in_units(numbers.POINTS, *numbers.HP_UNITS, "sp")
POINTS_TO_HEAL = Slot("N", _points_to_heal, most_words=3, read_last=True, starts=numbers.is_numeric)
UNTIL = Slot(
    "start|end WHO",
    _until,
    lambda context, args: [
        f"{edge} {who}" for edge in ("start", "end") for who in creatures.WHO.choices(context, args)
    ],
)
