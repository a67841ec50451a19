"""An entry of the bestiary, the encounters, the challenges, the tables or the party, to amend or to forget."""

from dataclasses import replace
from functools import partial

from engine.common.errors import Illegal, Malformed
from engine.common.names import exactly, pick_named
from engine.common.text import fold
from engine.language.grammar import Args, Context, Several, Slot
from engine.language.slots import books, creatures, rooms, tables, things
from engine.language.words import Phrase
from engine.model.state import Encounter, Kind
from engine.rules import bestiary
from engine.rules.encounters import find_encounter

_BOOKS = {
    "monster": "monster",
    "encounter": "encounter",
    "room": "encounter",
    "challenge": "challenge",
    "table": "table",
}
_NOT_COPIED = ("hero", "party", "quest", "challenge", "trap")


def _entry(phrase: Phrase, context: Context, args: Args) -> Several:
    campaign, typed, book = context.campaign, phrase.text, args.get("book")
    if book == "hero":
        return Several(hero=creatures.find(phrase, campaign).id)
    if book == "challenge":
        return rooms.any_challenge(phrase, context)
    if book == "table":
        return Several(name=tables.TABLE.read(phrase, context, args))
    if book:
        return Several(name=(bestiary.find_kind if book == "monster" else find_encounter)(campaign, typed).name)
    if any(fold(hero.name) == fold(typed) for hero in campaign.party):
        raise Illegal(
            f"{phrase.text} is in the party. set changes a hero, and forget hero deletes one.",
            replacements=[f"hero {phrase.raw}"],
        )
    own: list[Kind | Encounter] = [*campaign.bestiary, *campaign.encounters]
    found = pick_named(typed, own, bestiary.built_in(), what="kind of monster or encounter")
    if bestiary.exact_kind(campaign, found.name) and exactly(found.name, campaign.encounters):
        raise Malformed(f"{found.name} is a monster and an encounter. Say which.")
    return Several(book="encounter" if isinstance(found, Encounter) else "monster", name=found.name)


def _original(phrase: Phrase, context: Context, args: Args) -> Several:
    is_a_hero = any(fold(hero.name) == fold(phrase.text) for hero in context.campaign.party)
    if "book" not in args and (is_a_hero or phrase.raw in _NOT_COPIED):
        raise Illegal("copy takes a monster or an encounter. A hero is made with hero, and a quest moves by export.")
    return _entry(phrase, context, args)


def _entries(context: Context, args: Args, *, built_in: bool) -> list[str]:
    campaign = context.campaign
    shelves = {
        "monster": list(books.KIND.choices(context, args)) if built_in else [kind.name for kind in campaign.bestiary],
        "encounter": [encounter.name for encounter in campaign.encounters],
        "challenge": rooms.challenge_names(context, args),
        "table": [table.name for table in campaign.tables],
        "hero": [hero.name for hero in campaign.party],
    }
    return shelves[args["book"]] if "book" in args else shelves["monster"] + shelves["encounter"]


BOOK = things.among(_BOOKS, kind="monster", trap="challenge")
BOOK_OR_PARTY = things.among(_BOOKS | {"hero": "hero"}, kind="monster", trap="challenge")
ENTRY = Slot(
    "NAME", _entry, partial(_entries, built_in=True), sorts=("kind", "room", "challenge", "table"), most_words=12
)
OWN_ENTRY = replace(ENTRY, choices=partial(_entries, built_in=False), sorts=(*ENTRY.sorts, "creature"))
ORIGINAL = replace(ENTRY, read=_original)
