"""The names of new heroes, conditions, encounters and files, each with the slips that are its own."""

import re
from dataclasses import replace
from itertools import pairwise

from engine.commands.grammar import Args, Context, Slot
from engine.commands.slots import naming, strays, things
from engine.commands.words import ARTICLES, Phrase, Word
from engine.common.errors import Malformed, Unknown
from engine.common.names import abbreviates, begun, exactly
from engine.common.text import fold, nearest, one_slip_apart, singulars
from engine.model.lore import CLASSES, COMMON_CONDITIONS, COMMON_ITEMS, TRAITS, WEAPON_KINDS
from engine.model.state import FALLEN, MAZED, Asset
from engine.rules import bestiary
from engine.schema import tables, values

# What "new" is likelier to mean than a file of that name.
_NOT_FILES = {"hero", "character", "player", "pc", "npc", "monster", "enemy", "kind", "encounter", "room", "challenge"}
_NOT_FILES |= {"quest", "trap", "fight", "combat", "round", "turn", "day", "item", "weapon", "spell", "trait"}
_NOT_FILES |= {"condition", "note", "rule", "campaign", "file", "fighter", "frenetic"}


def _class_in(phrase: Phrase) -> str:
    """One of the game's classes among these words, unless it is a title, as in "Bob the Fighter"."""
    found = re.search(r"(?<!\bthe )\b(fighter|holy ?man|frenetic)\b", " ".join(word.bare for word in phrase.words))
    return found[1] if found else ""


def _hero_name(phrase: Phrase, context: Context, _: Args) -> str:
    calling = _class_in(phrase)
    is_a_title = phrase.bare == calling or (phrase.words[0].is_titled and not _class_in(phrase[1:]))  # "Fighter Joe"
    if calling and not is_a_title:
        naming.refuse_unless_known(phrase, context, f"the class {calling}")
    return _renamed(phrase, context, naming.HERO)


def _renamed(phrase: Phrase, context: Context, sort: strays.Sort) -> str:
    first = phrase.words[0].text
    if len(phrase) > 1 and (first in ("to", "named", "called") or first == sort.noun == "encounter"):
        naming.refuse_unless_known(phrase, context, f"a loose {first}")
    return naming.new_name(phrase, context, sort)


def class_meant(found: object) -> str:
    return begun(tables.hero_class(found), CLASSES)


def _class(phrase: Phrase, context: Context, args: Args) -> str:
    phrase = phrase if phrase.words[0].is_titled and not _class_in(phrase[1:]) else phrase.without(ARTICLES)
    if phrase.bare == "man" and fold(args.get("name", "?")).split()[-1] == "holy":
        raise Malformed("hero needs a NAME before the class.")
    spelled = class_meant(naming.new_name(phrase, context, naming.CLASS))
    if phrase.bare and spelled not in CLASSES:
        trait = next((one for one in TRAITS if f" {phrase.bare}".endswith(f" {fold(one)}")), "")
        if trait and all(fold(hero.hero_class) != phrase.bare for hero in context.campaign.party):
            raise naming.Astray(phrase, f"the trait {trait}")
        if calling := _class_in(phrase):
            naming.refuse_unless_known(phrase, context, f"more than the class {calling}")
        elif nearest(phrase.bare, CLASSES, likeness=0.85):
            raise Unknown("class", phrase.text, CLASSES, "A class of your own goes in double quotes.")
    return spelled


def _conditions_in_use(context: Context, _: Args) -> list[str]:
    names = (one.name for bearer in context.campaign.creatures.values() for one in bearer.conditions)
    return [*names, FALLEN, MAZED]


def is_usual_condition(name: str, context: Context) -> bool:
    return fold(name) in COMMON_CONDITIONS or fold(name) in map(fold, _conditions_in_use(context, {}))


def _condition(phrase: Phrase, context: Context, args: Args) -> str:
    """A creature's name, or a slip for one, must not be taken for the condition or for a part of it."""
    everyone = context.campaign.creatures.values()
    if "targets" in context.implied and not phrase.quoted:
        if len(phrase) > 1:
            raise Malformed("A condition of several words needs double quotes, or its target named.")
        known = any(abbreviates(phrase.text, one) for one in _conditions_in_use(context, args))
        labels = [fold(one.label) for one in everyone]
        if phrase.bare in labels or (not known and any(abbreviates(phrase.text, one) for one in labels)):
            raise Malformed(f'"{phrase.text}" names a creature. After it, say which condition.')
    if len(phrase) > 1:
        first, rest = phrase[:1], phrase[1:]
        if first.quoted:
            raise Malformed(f'"{rest.raw}" is not expected after the condition.')
        if is_usual_condition(rest.text, context) and any(abbreviates(first.bare, one.label) for one in everyone):
            naming.refuse_unless_known(phrase, context, "a creature, and a list of them needs commas")
        if first.raw in ("is", "are", "and"):
            naming.refuse_unless_known(phrase, context, f"a loose {first.raw}")
        if all(is_usual_condition(word.text, context) for word in phrase.words if word.bare not in ("and", "&", "+")):
            naming.refuse_unless_known(phrase, context, "two conditions, and each needs a line")
    return naming.new_name(phrase, context, naming.CONDITION)


def place(sort: strays.Sort) -> Slot:
    """The name of an encounter, a room or a quest. It may hold numbers, but not so many monsters or so much gold."""

    def read(phrase: Phrase, context: Context, _: Args) -> str:
        for number, following in pairwise(phrase.words):
            if number.bare.rstrip("x").isdigit() and _is_counted(following, context):
                naming.refuse_unless_known(
                    phrase, context, f"{number.text} {following.text}, which needs a word before it"
                )
        return _renamed(phrase, context, sort).removesuffix("" if phrase.quoted else ":") or phrase.text

    return Slot("NAME", read, is_new_name=True)


def _is_counted(word: Word, context: Context) -> bool:
    forms = singulars(word.bare)
    kinds = [fold(kind.name) for kind in bestiary.all_kinds(context.campaign)]
    if word.is_titled:
        return any(kind.split()[-1] in forms for kind in kinds)
    return bool(forms.intersection(COMMON_ITEMS)) or any(abbreviates(form, kind) for form in forms for kind in kinds)


def _own_name(phrase: Phrase, context: Context, args: Args) -> str:
    if str(args.get("count", 1)) != "1" and len(phrase.parts("and")) > 1:
        raise naming.Astray(phrase, "a list, and each monster with a name of its own needs a line")
    return _renamed(phrase, context, naming.KIND)


def _known_trait(phrase: Phrase, context: Context, _: Args) -> str:
    """With no keyword, it must be one that the game or a hero has."""
    known = [*map(Asset, TRAITS), *(trait for hero in context.campaign.party for trait in hero.traits)]
    if trait := exactly(phrase.text, known):
        return trait.name
    raise Malformed(f'"{phrase.raw}" is not expected here. A trait of your own follows the word trait.')


def _file(phrase: Phrase, context: Context, _: Args) -> str:
    if phrase.quoted or re.search(r"[/\\]|\.toml$", phrase.bare):
        return phrase.raw
    first = phrase.words[0].bare
    if any(first == fold(one.name) for one in context.campaign.creatures.values()) or first in ("vs", "as"):
        raise naming.Astray(phrase, f"{phrase.words[0].text}, which is an odd start for a file")
    if what := strays.stray_in(phrase, naming.FILE):
        raise naming.Astray(phrase, what)
    return phrase.raw


def _new_campaign(phrase: Phrase, context: Context, args: Args) -> str:
    first = "" if re.search(r"[/\\]|\.toml$", phrase.bare) else phrase.words[0].bare.rstrip(":")
    forms = singulars(first) if len(phrase) > 1 else {first}
    is_a_thing = any(
        noun in forms or (len(phrase) > 1 and len(noun) > 3 and one_slip_apart(first, noun)) for noun in _NOT_FILES
    )
    is_a_kind = phrase.raw.islower() and bestiary.exact_kind(context.campaign, phrase.raw)
    if first and (is_a_thing or is_a_kind or _class_in(phrase)):
        raise Malformed(
            f"new starts another campaign, and {phrase.raw} does not look like one. "
            "In this one, things are made by hero, monster, prepare and add. "
            "For a file of that name, use double quotes.",
            instead=f"add {phrase.raw}" if is_a_kind else f"room {phrase[1:].raw}" * (first in ("room", "quest")),
        )
    return _file(phrase, context, args)


def _keyword(phrase: Phrase, context: Context, _: Args) -> str:
    return values.keyword(naming.new_name(phrase, context, naming.KEYWORD))


def _trait(phrase: Phrase, context: Context, _: Args) -> str:
    name = naming.new_name(phrase, context, naming.ON_SHELF["traits"])
    return name if phrase.quoted else begun(name, TRAITS)


HERO = Slot("NAME", _hero_name, is_new_name=True)
CLASS = Slot("CLASS", _class, lambda *_: CLASSES)
KIND = Slot("NAME", lambda phrase, context, _: _renamed(phrase, context, naming.KIND), is_new_name=True)
OWN_NAME = Slot("NAME", _own_name, is_new_name=True)
ENCOUNTER = place(naming.ENCOUNTER)
PREPARED = place(naming.ENCOUNTER._replace(everyday_options=("with",)))
KNOWN_TRAIT = Slot("NAME", _known_trait, most_words=4, starts=lambda word: word.text[:1].isalpha())
CONDITION = Slot("NAME", _condition, _conditions_in_use, read_last=True)
TRAIT = Slot("NAME", _trait, lambda *_: TRAITS)
KEYWORD = Slot("NAME", _keyword, lambda *_: WEAPON_KINDS)
ELEMENT = naming.slot(naming.KEYWORD)
COPY = replace(things.FILE, read=_file)
CAMPAIGN = replace(things.FILE, read=_new_campaign)
