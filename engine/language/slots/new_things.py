"""The names of new heroes, conditions, places and files. What the game or the campaign knows is no part of one."""

import re
from dataclasses import replace
from itertools import pairwise

from engine.common.errors import Malformed, Unknown
from engine.common.names import FILLERS, abbreviates, begun
from engine.common.text import fold, one_letter_wrong, one_slip_apart, singulars
from engine.language.grammar import Args, Context, Slot
from engine.language.known import known
from engine.language.slots import naming, things
from engine.language.words import ARTICLES, Phrase, Word
from engine.model.lore import CLASSES, COMMON_CONDITIONS, COMMON_ITEMS, GAME_NOUNS, TRAITS, WEAPON_KINDS
from engine.schema import entries, values

_A_QUEST = ("adventure", "dungeon", "maze")
_A_PATH = re.compile(r"[/\\]|\.toml$")


def _proper_name(phrase: Phrase, context: Context, numbers: naming.Numbers = "none") -> str:
    """What comes straight after hero, monster or room may be the rest of a sentence, as in "monster attacks Ann"."""
    first, heroes = phrase.words[0].text, {fold(one.name) for one in context.campaign.party}
    if first in context.vocabulary.verbs or first in FILLERS.difference(ARTICLES):
        naming.refuse_unless_known(phrase, context, f"a loose {first}")
    if hero := next((word for word in phrase.words[1:] if first.islower() and word.bare in heroes), None):
        naming.refuse_unless_known(phrase, context, f"the hero {hero.text}")
    return naming.new_name(phrase, context, numbers)


def _class_in(phrase: Phrase) -> str:
    """One of the game's classes among these words, unless it is a title, as in "Bob the Fighter"."""
    found = re.search(r"(?<!\bthe )\b(fighter|holy ?man|frenetic)\b", " ".join(word.bare for word in phrase.words))
    return found[1] if found else ""


def _hero_name(phrase: Phrase, context: Context, _: Args) -> str:
    calling = _class_in(phrase)
    is_a_title = phrase.bare == calling or (phrase.words[0].is_titled and not _class_in(phrase[1:]))  # "Fighter Joe"
    if calling and not is_a_title:
        naming.refuse_unless_known(phrase, context, f"the class {calling}")
    return _proper_name(phrase, context)


def class_meant(found: object) -> str:
    return begun(entries.hero_class(found), CLASSES)


def _class(phrase: Phrase, context: Context, _: Args) -> str:
    spelled, names = class_meant(naming.new_name(phrase, context)), known(context.campaign)
    if phrase.bare and not names.has(spelled, "class"):
        if names.has(spelled, "trait", "creature") or phrase.bare in context.option_words:
            raise naming.Astray(phrase, "no class")
        if any(one_slip_apart(phrase.bare, one) or one_letter_wrong(phrase.bare, one) for one in CLASSES):
            raise Unknown("class", phrase.text, CLASSES, "A class of your own goes in double quotes.")
    return spelled


def _class_after_a_name(phrase: Phrase, context: Context, args: Args) -> str:
    """The name is what is left, so a class of several words is one that is known."""
    phrase = phrase.without(ARTICLES) if _class_in(phrase[1:]) else phrase
    if len(phrase) > 1 and not known(context.campaign).has(class_meant(phrase.text), "class"):
        raise Malformed("A class of your own that has several words needs double quotes.")
    return _class(phrase, context, args)


def _condition(phrase: Phrase, context: Context, _: Args) -> str:
    """A creature's name, or a slip for one, must not be taken for the condition or for a part of it."""
    names = known(context.campaign)
    is_usual = [word.bare in COMMON_CONDITIONS or names.has(word.bare, "condition") for word in phrase.words]
    is_a_creature = any(abbreviates(phrase.words[0].bare, one) for one in names.names(["creature"]))
    if context.implied and not (phrase.quoted or names.has(phrase.text, "condition")):
        if len(phrase) > 1:
            raise Malformed("A condition of several words needs double quotes, or its target named.")
        if is_a_creature and not is_usual[0]:
            raise Malformed(f'"{phrase.text}" names a creature. After it, say which condition.')
    if len(phrase) > 1:
        if is_a_creature and is_usual[-1]:
            naming.refuse_unless_known(phrase, context, "a creature, and a list of them needs commas")
        if phrase.words[0].text in ("is", "are", "and"):
            naming.refuse_unless_known(phrase, context, f"a loose {phrase.words[0].text}")
        if is_usual[0] and (is_usual[-1] or phrase.words[-1].bare in context.option_words):
            naming.refuse_unless_known(phrase, context, f"more than the condition {phrase.words[0].text}")
        if "for" in (word.text for word in phrase.words) and not phrase.words[-1].is_titled:
            naming.refuse_unless_known(phrase, context, "a length of time that is not in rounds")
    return naming.new_name(phrase, context)


def _place(phrase: Phrase, context: Context, _: Args) -> str:
    """An encounter, a room or a quest. Its name may hold numbers, but not so many monsters or so much gold."""
    for number, following in pairwise(phrase.words):
        if number.bare.rstrip("x").isdigit() and _is_counted(following, context):
            what = f"{number.text} {following.text}, which needs a word before it"
            naming.refuse_unless_known(phrase, context, what)
    return _proper_name(phrase, context, "place").removesuffix("" if phrase.quoted else ":") or phrase.text


def _is_counted(word: Word, context: Context) -> bool:
    forms, kinds = singulars(word.bare), known(context.campaign).names(["kind"])
    if word.is_titled:
        return any(fold(kind).split()[-1] in forms for kind in kinds)
    return bool(forms.intersection(COMMON_ITEMS)) or any(abbreviates(form, kind) for form in forms for kind in kinds)


def _known_trait(phrase: Phrase, context: Context, _: Args) -> str:
    """With no keyword, it must be one that the game or a hero has."""
    if trait := next((one for one in known(context.campaign).names(["trait"]) if fold(one) == fold(phrase.text)), ""):
        return trait
    raise Malformed(f'"{phrase.raw}" is not expected here. A trait of your own follows the word trait.')


def _trait(phrase: Phrase, context: Context, _: Args) -> str:
    name = naming.new_name(phrase, context)
    return name if phrase.quoted else begun(name, TRAITS)


def _file(phrase: Phrase, context: Context, _: Args) -> str:
    if not (phrase.quoted or _A_PATH.search(phrase.bare)):
        first = phrase.words[0].bare
        if known(context.campaign).has(first, "creature") or phrase.words[0].text in (*FILLERS, "vs", "as"):
            raise naming.Astray(phrase, f"{phrase.words[0].text}, which is an odd start for a file")
        naming.new_name(phrase, context, "place")
    return phrase.raw


def _copy(phrase: Phrase, context: Context, args: Args) -> str:
    if phrase.without(ARTICLES).bare in ("game", "progress"):
        raise Malformed("Everything is saved as it happens. For a copy of that name, use double quotes.")
    return _file(phrase, context, args)


def _new_campaign(phrase: Phrase, context: Context, args: Args) -> str:
    """In "new round" or "new goblin", the word is the game's and no file."""
    first, names = phrase.words[0].bare.rstrip(":"), known(context.campaign)
    is_a_noun = not GAME_NOUNS.isdisjoint(singulars(first) if len(phrase) > 1 else [first]) or phrase.raw in _A_QUEST
    is_of_the_game = is_a_noun or (phrase.raw.islower() and names.has(phrase.raw, "kind"))
    if (is_of_the_game or _class_in(phrase)) and not _A_PATH.search(phrase.bare):
        raise Malformed(
            f"new starts another campaign, and {phrase.raw} does not look like one. "
            "In this one, things are made by hero, monster, prepare and add. "
            "For a file of that name, use double quotes."
        )
    return _file(phrase, context, args)


NAME = replace(naming.slot(), read=lambda phrase, context, _: _proper_name(phrase, context))
HERO = replace(NAME, read=_hero_name)
CLASS = replace(NAME, label="CLASS", read=_class, choices=lambda *_: CLASSES, sorts=("class",), most_words=6)
CLASS_AFTER_A_NAME = replace(CLASS, read=_class_after_a_name, most_words=2)
PLACE = replace(NAME, read=_place)
CONDITION = replace(
    NAME,
    read=_condition,
    choices=lambda context, _: known(context.campaign).names(["condition"]),
    sorts=("condition", "text"),
)
TRAIT = replace(NAME, read=_trait, choices=lambda *_: TRAITS, sorts=("trait",))
KNOWN_TRAIT = Slot("NAME", _known_trait, sorts=("trait",), starts=lambda word: word.text[:1].isalpha(), most_words=1)
KEYWORD = Slot(
    "NAME", lambda phrase, context, _: values.keyword(naming.new_name(phrase, context)), lambda *_: WEAPON_KINDS
)
COPY = replace(things.FILE, read=_copy)
CAMPAIGN = replace(things.FILE, read=_new_campaign)
