"""The spell that is cast, and what else can only be read once that is known."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from engine.commands.grammar import Args, Context, Several, Slot
from engine.commands.slots import creatures, numbers
from engine.commands.slots.owned import owners, trait, trait_of
from engine.commands.words import Phrase
from engine.common.errors import Ambiguous, Malformed, Unknown
from engine.common.names import abbreviates, pick_named
from engine.model.state import Asset
from engine.rules import magic
from engine.rules.traits import traits_of
from engine.schema import values

_THE_CASTER = ("self", "himself", "herself", "themself", "itself")


def _casting_trait(phrase: Phrase, context: Context, args: Args) -> Any:
    """Against an illusion it may be the victims', which the rule tells apart."""
    if _being_cast(context, args).mazes is None:
        return trait("caster").read(phrase, context, args)
    return trait_of(
        phrase.text, owners(context, args, "caster") + owners(context, args, "targets") * ("targets" in args)
    )


def _anyones_spell(phrase: Phrase, context: Context) -> None:
    spells = {spell.name: spell for one in context.campaign.creatures.values() for spell in one.spells}
    with suppress(Ambiguous):
        pick_named(phrase.text, list(spells.values()), what="spell", advice="" if spells else "Nobody has any.")


def _anyone(phrase: Phrase, context: Context) -> None:
    if phrase.bare not in _THE_CASTER:
        creatures.FRIENDS.read(phrase, context, {})


def _anyone_after_the_spell(phrase: Phrase, context: Context) -> None:
    """In "cast pip flame", Pip is the caster, and no target for whoever has the spell."""
    _anyone(phrase, context)
    following = phrase.following[:1].text
    if following and any(
        abbreviates(following, one.name) for who in context.campaign.creatures.values() for one in who.spells
    ):
        raise Malformed("A target comes after the spell.")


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


CASTING_TRAIT = replace(
    trait("caster"),
    read=_casting_trait,
    choices=lambda context, args: [
        one.name for of in ("caster", "targets") for who in owners(context, args, of) for one in traits_of(who)
    ],
)
SPELL = Slot("SPELL", _spell, _castable, read_last=True, first_look=_anyones_spell)
SPELL_TARGETS = replace(creatures.TARGETS, read=_spell_targets, read_last=True, first_look=_anyone)
BARE_SPELL_TARGETS = replace(SPELL_TARGETS, read=_bare_targets, first_look=_anyone_after_the_spell)
SPELL_POINTS = numbers.in_units(numbers.POINTS, *numbers.HP_UNITS, "sp")
POINTS_TO_HEAL = Slot("N", _points_to_heal, most_words=3, read_last=True, starts=numbers.is_numeric)
