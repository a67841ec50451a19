"""What the pickers offer. They only save typing: any other words will do wherever a command takes them."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from engine.common.names import Named
from engine.common.text import counted, fold
from engine.model import lore
from engine.model.state import FALLEN, MAZED, Campaign, Condition, Exit, Gear, Shelf, Squad
from engine.rules import bestiary, shop
from engine.rules.belongings import new_gear, shelf_for
from engine.rules.encounters import roll_call
from engine.rules.finishing import rooms_in_play, unfinished
from engine.schema.gear import spellbook
from engine.wording import sheets
from tui.widgets.picker import Choice

N = TypeVar("N", bound=Named)
_GOLD = (10, 50, 100, 500)


def words(*names: str) -> Callable[[Campaign], list[Choice]]:
    return lambda _: [Choice(name, "", name) for name in names]


def classes(campaign: Campaign) -> list[Choice]:
    names = dict.fromkeys([*lore.CLASSES, *(one.hero_class for one in campaign.party if one.hero_class)])
    return [Choice(name, class_terms(campaign, name), name) for name in names]


def class_terms(campaign: Campaign, name: str) -> str:
    points = campaign.rules.spell_points(name, 1)
    return f"{campaign.rules.hp_per_level(name)} HP{f', {points} SP' * bool(points)} a level (house rule)"


def trait_names(campaign: Campaign) -> list[Choice]:
    """Those that the heroes have come first."""
    holders: dict[str, list[str]] = {}
    for hero in campaign.party:
        for name in {one.name: None for one in hero.traits}:
            holders.setdefault(name, []).append(hero.name)
    return [Choice(name, ", ".join(holders.get(name, ())), name) for name in {**holders, **lore.TRAITS}]


def heroes(campaign: Campaign) -> list[Choice]:
    return [Choice(one.name, f"level {one.level} {one.hero_class}", one.id) for one in campaign.party]


def kind_names(campaign: Campaign) -> list[Choice]:
    return [Choice(one.kind, sheets.squad_terms(campaign, one), one.kind) for one in squads(campaign)]


def table_names(campaign: Campaign) -> list[Choice]:
    return [Choice(one.name, one.quest, one.name) for one in campaign.tables]


def room_names(campaign: Campaign) -> list[Choice]:
    return [Choice(one.name, roll_call(one), one.name) for one in rooms_in_play(campaign)]


def challenge_names(campaign: Campaign) -> list[Choice]:
    rooms = rooms_in_play(campaign)
    return [Choice(one.name, f"in {room.name}", one.name) for room in rooms for one in room.challenges]


def quests(campaign: Campaign) -> list[Choice]:
    mazes = (maze for maze in unfinished(campaign) if maze.rooms[0].quest)
    return [Choice(maze.name, counted(len(maze.rooms), "room"), maze.name) for maze in mazes]


def what_a_trait_is_for(campaign: Campaign) -> list[Choice]:
    return words(*lore.WEAPON_KINDS, "unarmed", *(one.name for one in spells(campaign)))(campaign)


def traits(campaign: Campaign) -> list[Gear]:
    own = _each_once([*map(Gear, lore.TRAITS), *_held(campaign, "traits")])
    return [*own, *(Gear(lore.WEAPON_SKILL, chosen=kind) for kind in lore.WEAPON_KINDS)]


def weapons(_: Campaign) -> list[Gear]:
    return [*map(Gear, lore.WEAPON_KINDS), *map(Gear, lore.COMMON_WEAPONS)]


def spells(campaign: Campaign) -> list[Gear]:
    known = (new_gear("spells", one.name) for one in (*lore.SPELLS, *spellbook()))
    return _each_once([*known, *_held(campaign, "spells")])


def tricks(campaign: Campaign) -> list[Gear]:
    return _each_once([*(one for kind in bestiary.all_kinds(campaign) for one in kind.spells), *spells(campaign)])


def items(campaign: Campaign) -> list[Gear]:
    sold = (replace(one, price=None) for one in shop.wares(campaign) if lore.states_an_effect(one))
    return [*map(Gear, lore.COMMON_ITEMS), *(one for one in sold if shelf_for(one) == "items")]


def treasure(campaign: Campaign) -> list[Gear]:
    return [*(Gear(f"{count} gold") for count in _GOLD), *weapons(campaign), *items(campaign)]


def soft_spots(_: Campaign) -> list[str]:
    return [*lore.WEAPON_KINDS, *(one for one in lore.COMMON_ELEMENTS if one != "falling")]


def conditions(campaign: Campaign) -> list[Condition]:
    borne = (one for kind in bestiary.all_kinds(campaign) for one in kind.conditions)
    cast = (one.condition for one in tricks(campaign) if one.condition)
    return _each_once([*borne, *cast, Condition(FALLEN), Condition(MAZED, lore.USUAL_ESCAPE_RONA)])


def squads(campaign: Campaign) -> list[Squad]:
    """The campaign's own kinds first, then by level."""
    kinds = sorted(bestiary.all_kinds(campaign), key=lambda kind: (kind not in campaign.bestiary, kind.level))
    return [Squad(kind.name) for kind in kinds]


def exits(campaign: Campaign) -> list[Exit]:
    """The newest room first, as the likeliest."""
    return [Exit(one.name) for one in reversed(rooms_in_play(campaign))]


def _held(campaign: Campaign, shelf: Shelf) -> list[Gear]:
    return [replace(one, state="ready", notes="", extra="") for hero in campaign.party for one in hero.shelf(shelf)]


def _each_once(things: Iterable[N]) -> list[N]:
    first: dict[str, N] = {}
    for one in things:
        first.setdefault(fold(one.name), one)
    return list(first.values())
