"""What is taken or handed over: things that a creature or the purse has, or so many of them."""

from contextlib import suppress
from dataclasses import replace

from engine.common.errors import Ambiguous, Malformed, Refusal
from engine.common.names import exactly, pick_named
from engine.common.text import fold, listed, singulars
from engine.language.grammar import Args, Context, Grammar, Param, Several, Slot
from engine.language.slots import gear as gear_slots
from engine.language.slots import owned
from engine.language.slots.gear import SHELF_WORDS, Shelved
from engine.language.words import Phrase
from engine.model.lore import worn_piece
from engine.model.state import PURSE, SHELVES, WORN, Campaign, Gear, Shelf
from engine.rules import counts
from engine.rules.belongings import Held, shelf_for


def _belongings(campaign: Campaign, owner: int, shelf: Shelf | None = None) -> list[Shelved]:
    held: list[Shelved]
    if owner == PURSE:
        held = [(shelf_for(gear), gear) for gear in campaign.purse]
    else:
        creature = campaign.creatures[owner]
        held = [(one, gear) for one in SHELVES for gear in creature.shelf(one)]
        held += [("worn", Gear(piece)) for piece in WORN if getattr(creature, piece)]
    return [(place, gear) for place, gear in held if shelf in (None, "items" if place == "worn" else place)]


def _held(phrase: Phrase, campaign: Campaign, owner: int, shelf: Shelf | None) -> Held:
    held = _belongings(campaign, owner, shelf)
    all_gear = [gear for _, gear in held]
    typed, some = phrase.text, ""
    if not exactly(typed, all_gear):
        typed = phrase.without(owned.POSSESSIVES).text
        if phrase.words[0].bare in ("a", "an", "one") and len(phrase) > 1:
            typed = f"1 {phrase[1:].text}"
        if (counted := Gear(typed)).count is not None:
            some, typed = typed, counted.noun
        if worn_piece(typed) and " " not in typed and not exactly(typed, all_gear) and shelf in (None, "items"):
            typed = worn_piece(typed)
    whose = "the purse" if owner == PURSE else campaign.creatures[owner].label
    alike = next((one for one in all_gear if counts.are_alike(one, Gear(typed))), None)
    name = (
        exactly(typed, all_gear)
        or alike
        or pick_named(typed, all_gear, what=f"{(shelf or 'belongings')[:-1]} of {whose}")
    ).name
    places = list(dict.fromkeys(place for place, gear in held if fold(gear.name) == fold(name)))
    if len(places) > 1 and "worn" not in places:
        raise Ambiguous(typed, (f"{place.removesuffix('s')} {name}" for place in places))
    noun = Gear(name).noun
    if not some and shelf is None and noun != name and fold(typed) in singulars(noun) - {fold(noun)}:
        some = f"1 {typed}"  # "torch", of "3 torches"
    if some:
        counts.divided(Gear(name), Gear(some))  # so that "2 helms" is refused too
    return places[0], name, some


def _all_held(phrase: Phrase, context: Context, owner: int) -> tuple[Held, ...]:
    shelf, held = None, []
    names = [gear for _, gear in _belongings(context.campaign, owner)]
    is_one_name = exactly(phrase.text, names) or exactly(phrase.without(SHELF_WORDS).text, names)
    parts = (
        [phrase]
        if is_one_name
        else [half for part in gear_slots.entries(phrase, context) for half in _halves(part, names)]
    )
    for part in parts:
        if len(part) > 1 and part.words[0].bare in SHELF_WORDS and not exactly(part.text, names):
            shelf, part = SHELF_WORDS[part.words[0].bare], part[1:]
        held.append(_held(part, context.campaign, owner, shelf))
    if not held:
        raise Malformed("That needs the NAME of something.")
    return tuple(held)


def _halves(part: Phrase, names: list[Gear]) -> list[Phrase]:
    return [part] if exactly(part.without(SHELF_WORDS).text, names) else [one for one in part.parts("and") if one]


def _passed(phrase: Phrase, context: Context, args: Args) -> Several:
    """With no owner named, it is the one who has it."""
    if "owner" in args:
        return Several(things=_all_held(phrase, context, args["owner"]))
    found = {}
    for owner in (one for one in (PURSE, *(hero.id for hero in context.campaign.party)) if one != args["receiver"]):
        with suppress(Refusal):
            found[owner] = _all_held(phrase, context, owner)
    if len(found) != 1:
        names = [context.campaign.creatures[one].handle if one else "purse" for one in found]
        who_has = f"{listed(names)} have it, so say from WHO" if found else "Nobody in the party has that"
        raise Malformed(f'"{phrase.text}": {who_has}.', replacements=[f"{phrase.raw} from {name}" for name in names])
    [(owner, gear)] = found.items()
    return Several(owner=owner, things=gear)


def _choices(context: Context, args: Args) -> list[str]:
    owners = [args["owner"]] if "owner" in args else [PURSE, *(hero.id for hero in context.campaign.party)]
    held = (one for owner in owners for one in _belongings(context.campaign, owner, args.get("shelf")))
    return [gear.name for place, gear in held if place != "traits" or "owner" in args]


_SHELF = Param("shelf", replace(gear_slots.SHELF, choices=lambda *_: ()), optional=True)
_ENTRY = Grammar("each entry", (_SHELF, Param("name", Slot("NAME", lambda phrase, *_: phrase.text, _choices))))
TAKEN = Slot(
    gear_slots.GIVEN.label,
    lambda phrase, context, args: _all_held(phrase, context, args["owner"]),
    sorts=("weapon", "spell", "item", "trait"),
    is_list=True,
    reach="keyword",
    read_last=True,
    entry=_ENTRY,
)
PASSED = replace(TAKEN, label="[N] NAME", read=_passed)
