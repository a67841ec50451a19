"""The spell that is cast, and what else can only be read once that is known."""

from dataclasses import replace
from typing import Any

from engine.common.errors import Malformed, Unknown
from engine.common.names import abbreviates
from engine.language.grammar import Args, Context, Several, Slot
from engine.language.slots import creatures, numbers
from engine.language.slots.owned import owners, trait, trait_of
from engine.language.words import Phrase
from engine.model.state import Gear
from engine.rules import magic
from engine.rules.traits import traits_of
from engine.schema import values
from engine.tactics.moves import implied_target

_THE_CASTER = ("self", "himself", "herself", "themself", "itself")


def _casting_trait(phrase: Phrase, context: Context, args: Args) -> Any:
    """Against an illusion it may be the victims', which the rule tells apart."""
    if _being_cast(context, args).mazes is None:
        return trait("caster").read(phrase, context, args)
    return trait_of(
        phrase.text, owners(context, args, "caster") + owners(context, args, "targets") * ("targets" in args)
    )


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
            raise Malformed(f"Say who casts {typed}.")
    raise refusal or Malformed("It is nobody's turn, so say who casts: cast WHO SPELL.")


def _castable(context: Context, args: Args) -> list[str]:
    return [
        spell.name
        for caster in owners(context, args, "caster")
        if caster.can_act
        for spell in caster.spells
        if spell.state == "ready" and magic.price(caster, spell, 1) <= caster.sp
    ]


def _being_cast(context: Context, args: Args) -> Gear:
    return magic.find_spell(context.campaign.creatures[args["caster"]], args["spell"])


def _spell_targets(phrase: Phrase, context: Context, args: Args) -> Any:
    if phrase.bare in _THE_CASTER:
        return (args["caster"],)
    slot = creatures.FRIENDS if magic.is_kindly(_being_cast(context, args)) else creatures.TARGETS
    return slot.read(phrase, context, args)


def _points_to_heal(phrase: Phrase, context: Context, args: Args) -> Any:
    if not _being_cast(context, args).heals:
        raise Malformed(f"Say what {phrase.raw} is: on {phrase.raw}, points {phrase.raw} or for {phrase.raw}.")
    return SPELL_POINTS.read(phrase, context, args)


def likely_targets(context: Context, args: Args) -> tuple[int] | None:
    """A foe for a spell that harms, and a friend for one that helps."""
    caster = context.campaign.creatures[args["caster"]]
    target = implied_target(context.campaign, caster, _being_cast(context, args), context.selected)
    return None if target is None else (target,)


CASTING_TRAIT = replace(
    trait("caster"),
    read=_casting_trait,
    read_last=True,
    choices=lambda context, args: [
        one.name for of in ("caster", "targets") for who in owners(context, args, of) for one in traits_of(who)
    ],
)
SPELL = Slot("SPELL", _spell, _castable, sorts=("spell",))
SPELL_TARGETS = replace(creatures.TARGETS, read=_spell_targets, words=_THE_CASTER)
SPELL_POINTS = numbers.in_units(numbers.POINTS, *numbers.HP_UNITS, "sp")
POINTS_TO_HEAL = replace(SPELL_POINTS, read=_points_to_heal, starts=numbers.is_numeric, units=())
