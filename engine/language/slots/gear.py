"""What is given: lists of weapons, spells, items and traits, and of what is worn."""

import re
from collections.abc import Iterator
from dataclasses import replace as replace_slot

from msgspec.structs import replace

from engine.common import limits
from engine.common.errors import Malformed, Refusal
from engine.common.names import abbreviates, begun, exactly
from engine.common.text import fold
from engine.language.grammar import Args, Context, Grammar, Param, Several, Slot
from engine.language.known import known
from engine.language.matching import SeveralReadings, only_reading
from engine.language.slots import effects, naming, new_things, things
from engine.language.words import ARTICLES, IN_WORDS, Phrase, Word
from engine.model.lore import (
    COMMON_ITEMS,
    COMMON_WEAPONS,
    SPELLCRAFT,
    SPELLS,
    TRAITS,
    WEAPON_KINDS,
    WEAPON_SKILL,
    head_noun,
    worn_piece,
)
from engine.model.state import SHELVES, WORN, Campaign, Gear, Shelf
from engine.rules import counts, shop, uses, weapons
from engine.rules.belongings import ShelfOrWorn, new_gear, shelf_for
from engine.schema import values
from engine.schema.gear import spellbook

Shelved = tuple[ShelfOrWorn, Gear]

SHELF_WORDS: dict[str, Shelf] = {"weapon": "weapons", "spell": "spells", "item": "items", "trait": "traits"}
NUMBERS_ON: dict[str, naming.Numbers] = {"weapons": "gear", "items": "item", "spells": "none", "traits": "none"}
SORTS = tuple(SHELF_WORDS)
STOCK = {"weapons": WEAPON_KINDS, "spells": [spell.name for spell in SPELLS], "traits": TRAITS, "items": ()}


def stock_name(phrase: Phrase, shelf: str) -> str:
    """In quotes, a name is never completed to one of the game's."""
    name = values.name(phrase.text)
    return name if phrase.quoted or shelf == "weapons" else begun(name, STOCK[shelf])


def known_names(shelf: str) -> list[str]:
    ours = [spell.name for spell in spellbook()] if shelf == "spells" else []
    return [*STOCK.get(shelf, (*WEAPON_KINDS, *WORN)), *ours]


def _name(phrase: Phrase, context: Context, args: Args) -> Several:
    """With no word for its shelf, it must be a name that says for itself what it is."""
    found = Several()
    if (shelf := args.get("shelf")) is None:
        if phrase.bare in SHELF_WORDS:
            raise Malformed(f"That needs the NAME of the {phrase.bare}.")
        phrase = phrase.without((*ARTICLES, "some", "another"))
        shelf = "weapons" if "kind" in args else "spells" if args.keys() & {"cost", "heals", "harmless"} else None
        shelf = shelf or _shelf_of(phrase, context)
        found["shelf"] = shelf
    elif _is_stock(phrase.without(ARTICLES)):
        phrase = phrase.without(ARTICLES)
    if shelf == "traits" and (chosen := _trait_and_its_choice(phrase)):
        return Several(found, **chosen)
    if shelf == "items" and "poisoned" in args and _follows(phrase, "poisoned"):  # "poisoned apple" is all its name
        return Several(found, name=f"poisoned {naming.new_name(phrase, context, 'item')}", poisoned=False)
    dice, noun = counts.dice_in(Gear(phrase.text))
    if dice and counts.is_many(noun) and not phrase.quoted and (shelf == "items" or "shelf" in found):
        values.amount(dice)
        naming.new_name(phrase[len(dice.split()) :], context)
        return Several(found, name=values.name(phrase.text))
    naming.new_name(phrase, context, NUMBERS_ON[shelf])
    others = {"and", "purse", "the purse", *(fold(one.name) for one in context.campaign.party)}
    first = phrase[:1] if "shelf" in found and len(phrase) > 1 else phrase[:0]
    if first.bare in others or any(part.raw in others for part in phrase.parts("to", "from")[1:]):
        naming.refuse_unless_known(phrase, context, "a second owner")
    return Several(found, name=_in_figures(phrase) if shelf == "items" else stock_name(phrase, shelf))


def _follows(phrase: Phrase, word: str) -> bool:
    return phrase.line[: phrase.span[0]].rstrip().endswith(word)


def _trait_and_its_choice(phrase: Phrase) -> Args:
    """For "Weapon skill axe", with no "for"."""
    for name in (WEAPON_SKILL, SPELLCRAFT):
        length = len(name.split())
        if phrase[:length].bare == fold(name) and len(phrase) == length + 1:
            return {"name": name, "chosen": values.keyword(phrase[length:].text.strip("()"))}
    return {}


def _in_figures(phrase: Phrase) -> str:
    """A count may also be a word, or come last, as in "torch x2"."""
    first, last = phrase.words[0], phrase.words[-1]
    if len(phrase) > 1 and first.text in IN_WORDS and phrase.words[1].bare.endswith("s"):
        return values.name(f"{IN_WORDS[first.text]} {phrase[1:].text}")
    if len(phrase) > 1 and re.fullmatch(r"[x×][0-9]{1,6}", last.bare):
        return values.name(f"{last.bare[1:]} {phrase[:-1].text}")
    return values.name(phrase.text)


def _is_a_shelf(word: Word) -> bool:
    return word.bare.removesuffix("s") in SHELF_WORDS


def _is_stock(phrase: Phrase) -> bool:
    return phrase.bare in WEAPON_KINDS or (len(phrase) == 1 and bool(worn_piece(phrase.bare)))


def namesakes(name: str, campaign: Campaign) -> Iterator[tuple[Shelf, Gear]]:
    for creature in campaign.creatures.values():
        yield from ((shelf, found) for shelf in SHELVES if (found := exactly(name, creature.shelf(shelf))))


def _shelves_for(name: str, campaign: Campaign) -> list[Shelf]:
    """Where a thing of this name would go: with its namesakes, else as the game has it, else by its noun."""
    if held := sorted({shelf for shelf, _ in namesakes(name, campaign)}):
        return held
    if exactly(name, spellbook()):
        return ["spells"]
    if ware := shop.like(Gear(name), shop.wares(campaign)):
        return [shelf_for(ware)]
    noun = head_noun(" ".join(word for word in name.split() if not word.lstrip("+-x").isdigit()))
    if worn_piece(name) or noun.intersection(COMMON_ITEMS):
        return ["items"]
    if noun.intersection(COMMON_WEAPONS) or any(weapons.kind_of(Gear(form)) for form in noun):
        return ["weapons"]
    stocked: list[Shelf] = [shelf for shelf in ("traits", "spells") if begun(name, STOCK[shelf]) in STOCK[shelf]]
    return stocked or ["items"] * (Gear(name).count is not None or bool(counts.dice_in(Gear(name))[0]))


def _shelf_of(phrase: Phrase, context: Context) -> Shelf:
    shelves = _shelves_for(values.name(phrase.text), context.campaign)
    if len(shelves) != 1:
        raise Malformed(
            f'Say what "{phrase.text}" is: a weapon, a spell, an item or a trait.',
            replacements=[f"{(shelves or ['items'])[0].removesuffix('s')} {phrase.raw}"],
        )
    return shelves[0]


DETAILS = effects.OF_GEAR
SHELF = things.among(dict(SHELF_WORDS), **{shelf: word for word, shelf in SHELF_WORDS.items()})
_NAME = Param(
    "name",
    replace_slot(
        new_things.NAME,
        read=_name,
        choices=lambda _, args: known_names(args.get("shelf", "")),
        sorts=SORTS,
        read_last=True,
    ),
)
ENTRY = Grammar("each entry", (_NAME, *DETAILS))
_GIVE = Grammar("give WHO", (Param("shelf", replace_slot(SHELF, starts=_is_a_shelf), optional=True), _NAME, *DETAILS))


def entries(phrase: Phrase, context: Context) -> list[Phrase]:
    """What lies between the commas, and either side of an "and" that joins two known things."""
    cuts = [
        at for at, word in enumerate(phrase.words) if word.bare == "," and not naming.is_thousands_comma(phrase, at)
    ]
    found = []
    for at, part in enumerate(few_enough(phrase.cut_at(cuts))):
        if spaced := _spaced_list(part):
            found += spaced
            continue
        halves = (part.without(("and",)) if at else part).parts("and", "&")
        are_known = len(halves) > 1 and all(_is_known_gear(half, context) for half in halves)
        found += halves if are_known or len(halves) == 1 else [part]
    return found


def few_enough(parts: list[Phrase]) -> list[Phrase]:
    if len(parts) > limits.WORDS:
        raise Malformed(f"A typed list has at most {limits.WORDS} entries.")
    return [part for part in parts if part]


def _spaced_list(part: Phrase) -> list[Phrase]:
    """Such as "bow dagger", in which every word is one of the game's own."""
    start = int(_is_a_shelf(part.words[0]))
    words = [word.bare for word in part.words[start:]]
    is_list = len(words) > 1 and any({*map(fold, own)}.issuperset(words) for own in ((*WEAPON_KINDS, *WORN), TRAITS))
    return [part[: start + 1], *(part[at : at + 1] for at in range(start + 1, len(part)))] * is_list


def _is_known_gear(phrase: Phrase, context: Context) -> bool:
    name = phrase.without(SHELF_WORDS).without(ARTICLES).text
    return bool(name) and fold(name) != "arrows" and bool(_shelves_for(name, context.campaign))


def _all_given(phrase: Phrase, context: Context, _: Args) -> tuple[Shelved, ...]:
    """A word for the shelf holds for the entries after it too."""
    gear: list[Shelved] = []
    said: Args = {}
    for part in _with_their_tags(entries(phrase, context)):
        its_own, part = _shelf_apart(part, context)
        is_worn = len(part.without(ARTICLES)) == 1 and worn_piece(part.text)
        said = its_own or said
        fitted = only_reading(ENTRY, part, context, its_own if is_worn else said)
        if context.implied and not (said or _is_plainly_gear(fitted.spans[_NAME], context)):
            raise Malformed(f'Say who gets "{part.text}": give WHO NAME.')  # else a slip in WHO joins the name
        lacks_its_count = not said and part.bare.endswith("s") and Gear(part.text).count is None
        if lacks_its_count and re.fullmatch(r"\S+ [0-9]+ ", part.line[: part.span[0]]):
            raise Malformed(f"Say who gets them: give WHO {part.text}.")  # in "give 3 torches", 3 is no monster
        gear += _given(fitted.args, context.campaign, shelf_is_said=bool(said))
    if not gear:
        raise Malformed("give needs the NAME of what is given.")
    return tuple(gear)


def _shelf_apart(entry: Phrase, context: Context) -> tuple[Args, Phrase]:
    """A first word such as "weapon" says where it goes, unless it begins a known name, such as Weapon skill."""
    if len(entry) > 1 and _is_a_shelf(entry.words[0]) and 1 not in known(context.campaign).whole_names(entry, SORTS):
        return {"shelf": SHELF.read(entry[:1], context, {})}, entry[1:]
    return {}, entry


def _is_plainly_gear(name: Phrase, context: Context) -> bool:
    noun = Gear(name.without(ARTICLES).text).noun
    return name.quoted or " " not in noun or known(context.campaign).has(noun, *SORTS)


def _with_their_tags(parts: list[Phrase]) -> list[Phrase]:
    """Commas may also come between tags, which run on until a word for a shelf."""
    joined: list[Phrase] = []
    for part in parts:
        if joined and any(word.bare == "tags" for word in joined[-1].words) and part.words[0].bare not in SHELF_WORDS:
            joined[-1] = Phrase(part.line, joined[-1].words + part.words)
        else:
            joined.append(part)
    return joined


def gear_of(args: Args) -> Gear:
    return new_gear(**effects.with_its_condition(args))


def _given(args: Args, campaign: Campaign, *, shelf_is_said: bool) -> list[Shelved]:
    shelf, name, is_plain = args["shelf"], args["name"], len(args) == 2
    gear = gear_of(args)
    if is_plain and not shelf_is_said:  # one like another's, with its damage or its cost
        gear = next((replace(uses.refilled(one), state="ready") for _, one in namesakes(name, campaign)), gear)
    piece = worn_piece(name) if shelf == "items" and Gear(name).count is None else ""
    if piece and is_plain and len(name.split()) == 1:
        return [("worn", Gear(piece))]
    return [("worn", Gear(piece)), (shelf, gear)] if piece and not shelf_is_said else [(shelf, gear)]


def _treasure(phrase: Phrase, context: Context, _: Args) -> tuple[Gear, ...]:
    """Whatever the game does not know is an item. A piece says where it belongs only if that could not be guessed."""
    owners = [*known(context.campaign).names(["creature"]), "purse"] * (context.implied and len(phrase) > 1)
    if not phrase[:1].bare.isdigit() and any(abbreviates(phrase[:1].bare, one) for one in owners):
        naming.refuse_unless_known(phrase, context, "an owner")  # in "buy pip rope", the selected row buys nothing
    pieces = []
    for part in () if phrase.bare == "none" or not phrase.text else _with_their_tags(entries(phrase, context)):
        shelf, part = _shelf_apart(part, context)
        try:
            args = only_reading(ENTRY, part, context, shelf).args
        except SeveralReadings:
            raise
        except Refusal:
            args = only_reading(ENTRY, part, context, shelf or {"shelf": "items"}).args
        gear = gear_of(args)
        pieces.append(gear if shelf_for(gear) == args["shelf"] else replace(gear, shelf=args["shelf"]))
    return tuple(pieces)


GIVEN = Slot(
    "[weapon|spell|item|trait] NAME, …",
    _all_given,
    sorts=(*SORTS, "text"),
    is_list=True,
    is_new=True,
    reach="rest",
    entry=_GIVE,
)
TREASURE = replace_slot(GIVEN, label="LIST", read=_treasure, reach="keyword")
