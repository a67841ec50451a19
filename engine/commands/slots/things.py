"""The plainer things that can be typed: numbers, dice, keywords and the names of things."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from engine.commands.grammar import Args, Context, Several, Slot
from engine.commands.slots import creatures
from engine.commands.words import Phrase
from engine.common.errors import BadValue, Malformed, Unknown
from engine.common.names import abbreviates, exactly, pick_named
from engine.common.text import fold, nearest
from engine.dice.rona import NAMED_RONAS
from engine.model.lore import CLASSES, SPELLS, TRAITS, WEAPON_KINDS
from engine.model.state import FALLEN, MAZED, Creature, Encounter, Kind
from engine.rules import bestiary, magic, preparation
from engine.rules.traits import traits_of
from engine.schema import tables, values


def plain(label: str, read: Callable[[object], Any], choices: Iterable[str] = (), **more: Any) -> Slot:
    return Slot(label, lambda phrase, *_: read(phrase.text), lambda *_: choices, **more)


def among(meanings: dict[str, str] | Iterable[str], label: str = "", **synonyms: str) -> Slot:
    """One word of a few. It must be whole, so that adding another never breaks a script."""
    meant = meanings if isinstance(meanings, dict) else {word: word for word in meanings}

    def read(phrase: Phrase, *_: object) -> str:
        word = synonyms.get(fold(phrase.text), fold(phrase.text))
        if word not in meant:
            raise Unknown(label.lower() or "choice", phrase.text, meant)
        return meant[word]

    return Slot(label or "|".join(meant), read, lambda *_: meant, most_words=1, own_words=frozenset(meant))


def owners(context: Context, args: Args, of: str) -> list[Creature]:
    """The creatures that the parameter `of` names, or else whoever is acting."""
    named = args.get(of, creatures.active_or_selected(context))
    ids = named if isinstance(named, tuple) else () if named is None else (named,)
    return [context.campaign.creatures[one] for one in ids]


def owned(label: str, of: str, things: Callable[[Creature], Iterable[Any]], also: Iterable[str] = ()) -> Slot:
    """The name of something that a creature has. The rule that uses it finds it."""

    def choices(context: Context, args: Args) -> list[str]:
        return [*(thing.name for owner in owners(context, args, of) for thing in things(owner)), *also]

    return Slot(label, lambda phrase, *_: values.name(phrase.text), choices)


def weapon(of: str) -> Slot:
    return owned("WEAPON", of, lambda owner: [one for one in owner.weapons if one.state == "ready"], ["hands"])


def lost_weapon(of: str) -> Slot:
    return owned("WEAPON", of, lambda owner: [one for one in owner.weapons + owner.spells if one.state != "ready"])


def own_trait(of: str) -> Slot:
    return owned("NAME", of, traits_of)


def _begun(typed: str, known: Iterable[str]) -> str:
    """Three letters are enough for one of the game's own words."""
    return next((name for name in known if len(typed) > 2 and fold(name).startswith(fold(typed))), typed)


def stock_name(phrase: Phrase, shelf: str) -> str:
    """The name of a new trait, weapon, spell or item. In quotes, it is never completed."""
    name = values.name(phrase.text)
    return name if phrase.quoted or shelf == "weapons" else _begun(name, _STOCK[shelf])


NAME = plain("NAME", values.name, is_new_name=True)
TEXT = Slot("TEXT", lambda phrase, *_: values.text(phrase.raw), reach="end")
FILE = Slot("FILE", lambda phrase, *_: phrase.raw, reach="end")
RONA = plain("RONA", values.rona, NAMED_RONAS, most_words=1)
AMOUNT = plain("AMOUNT", values.amount)
HIT_POINTS = plain("AMOUNT", values.hit_points)
COUNT = plain(
    "COUNT", values.head_count, most_words=1, starts=lambda word: bool(re.fullmatch(r"[+-]?[0-9.]+", word.bare))
)
LEVEL = plain("N", values.level)
POINTS = plain("N", values.points)
POSITIVE = plain("N", values.positive)
SHIFT = plain("N", values.shift)
SIDE = among(("party", "monsters"))
SHELF = among({"weapon": "weapons", "spell": "spells", "item": "items", "trait": "traits"})

TRAIT = Slot("NAME", lambda phrase, *_: stock_name(phrase, "traits"), lambda *_: TRAITS)
KEYWORD = plain("NAME", tables.keyword, WEAPON_KINDS)
SPELL = Slot(
    "SPELL",
    lambda phrase, context, args: magic.find_spell(context.campaign.creatures[args["caster"]], phrase.text).name,
    owned("", "caster", lambda owner: owner.spells).choices,
    read_last=True,
)
OWN_ASSET = Slot(
    "NAME",
    NAME.read,
    lambda context, args: [one.name for one in owners(context, args, "owner")[0].shelf(args["shelf"])],
)
_STOCK = {"weapons": WEAPON_KINDS, "spells": [spell.name for spell in SPELLS], "traits": TRAITS, "items": ()}
NEW_ASSET = Slot(
    "NAME", lambda phrase, _, args: stock_name(phrase, args["shelf"]), lambda _, args: _STOCK[args["shelf"]]
)


def class_meant(found: object) -> str:
    return _begun(tables.hero_class(found), CLASSES)


def _hero_class(phrase: Phrase, _: Context, args: Args) -> str:
    typed = phrase.bare
    if typed == "man" and fold(args["name"]).split()[-1] == "holy":
        raise Malformed("hero needs a NAME before the class.")
    spelled = class_meant(values.name(phrase.text))
    if typed and spelled not in CLASSES and nearest(typed, CLASSES, likeness=0.85):
        raise Unknown("class", phrase.text, CLASSES, "A class of your own goes in double quotes.")
    return spelled


def _after_a_target(slot: Slot, *, one_word: bool = False) -> Slot:
    """With the target left out, a creature's name, or a slip for one, must not be taken for this."""

    def read(phrase: Phrase, context: Context, args: Args) -> Any:
        target_left_out = phrase.words[0].start == Phrase(phrase.line).words[1].start
        if target_left_out and not phrase.quoted:
            if one_word and len(phrase) > 1:
                raise Malformed("A condition of several words needs double quotes, or its target named.")
            known = any(abbreviates(phrase.text, one) for one in slot.choices(context, args))
            labels = [fold(one.label) for one in context.campaign.creatures.values()]
            if phrase.bare in labels or (not known and any(abbreviates(phrase.text, one) for one in labels)):
                raise Malformed(f'"{phrase.text}" names a creature. After it, say which condition.')
        return slot.read(phrase, context, args)

    return Slot(slot.label, read, slot.choices)


def _until(phrase: Phrase, context: Context, _: Args) -> tuple[str, int]:
    if len(phrase) < 2 or phrase.words[0].bare not in ("start", "end"):
        raise BadValue(phrase.raw, "start WHO or end WHO")
    clock = phrase[2:] if phrase.words[1].bare == "of" and len(phrase) > 2 else phrase[1:]
    return phrase.words[0].bare, creatures.find(clock, context.campaign).id


def _in_use(context: Context, _: Args) -> list[str]:
    names = (one.name for bearer in context.campaign.creatures.values() for one in bearer.conditions)
    return [*names, FALLEN, MAZED]


CLASS = Slot("CLASS", _hero_class, lambda *_: CLASSES)
CONDITION = _after_a_target(Slot("NAME", NAME.read, _in_use), one_word=True)
MARK = _after_a_target(owned("NAME", "targets", lambda owner: (*owner.conditions, *owner.maims)))
UNTIL = Slot(
    "start|end WHO",
    _until,
    lambda context, args: [
        f"{edge} {who}" for edge in ("start", "end") for who in creatures.WHO.choices(context, args)
    ],
)


def _kind(phrase: Phrase, context: Context, args: Args) -> str:
    """With a level, anything but an exact match is improvised."""
    if "level" in args:
        known = bestiary.exact_kind(context.campaign, phrase.text)
        return known.name if known else values.name(phrase.text)
    return bestiary.find_kind(context.campaign, phrase.text, "With level N, it is improvised.").name


def _kind_or_encounter(phrase: Phrase, context: Context, args: Args) -> Several | str:
    campaign, typed = context.campaign, phrase.text
    if "level" in args or "count" in args or exactly(typed, campaign.bestiary):
        return _kind(phrase, context, args)
    if exact := exactly(typed, campaign.encounters) or exactly(typed, bestiary.built_in()):
        return Several(encounter=exact.name) if isinstance(exact, Encounter) else exact.name
    own: list[Kind | Encounter] = [*campaign.bestiary, *campaign.encounters]
    found = pick_named(
        typed, own, bestiary.built_in(), what="kind of monster or encounter", advice="With level N, it is improvised."
    )
    return Several(encounter=found.name) if isinstance(found, Encounter) else found.name


def _kinds(context: Context, _: Args) -> list[str]:
    return [kind.name for kind in bestiary.all_kinds(context.campaign)]


def _encounters(context: Context, _: Args) -> list[str]:
    return [encounter.name for encounter in context.campaign.encounters]


KIND = Slot("KIND", _kind, _kinds, read_last=True)
ENCOUNTER = Slot(
    "ENCOUNTER", lambda phrase, context, _: preparation.find_encounter(context.campaign, phrase.text).name, _encounters
)
KIND_OR_ENCOUNTER = Slot(
    "KIND|ENCOUNTER",
    _kind_or_encounter,
    lambda context, args: _kinds(context, args) + ([] if "count" in args else _encounters(context, args)),
    read_last=True,
)
BOOK = among(("monster", "encounter"))
BOOK_ENTRY = Slot(
    "NAME",
    lambda phrase, context, args: (
        (bestiary.find_kind if args["book"] == "monster" else preparation.find_encounter)(
            context.campaign, phrase.text
        ).name
    ),
    lambda context, args: (_kinds if args["book"] == "monster" else _encounters)(context, args),
)
