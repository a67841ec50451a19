"""What the players know, arranged for their screen and their phones."""

from itertools import islice
from typing import NamedTuple

from engine.maps.chart import Chart
from engine.model.state import WORN, Creature, Gear
from engine.players.knowledge import Knowledge
from engine.players.sightings import Scene, sightings_in
from engine.rules import magic
from engine.wording.crowds import MonsterCard, MonsterRow, Place, monster_rows, places
from engine.wording.sheets import calling

SCENES = 20


class Belonging(NamedTuple):
    name: str
    detail: str = ""


class HeroCard(NamedTuple):
    name: str
    calling: str  # such as "Holy Man 3"
    hp: int
    max_hp: int
    sp: int
    max_sp: int
    xp: int
    dead: bool
    gear: tuple[str, ...]  # all of it, in short
    maims: tuple[str, ...]
    conditions: tuple[str, ...]
    traits: tuple[str, ...]
    worn: tuple[str, ...]
    weapons: tuple[Belonging, ...]
    spells: tuple[Belonging, ...]
    items: tuple[Belonging, ...]


class PlayersView(NamedTuple):
    title: str
    round: int | None
    turn: str | None
    next: str | None
    order: tuple[str, ...]
    heroes: tuple[HeroCard, ...]
    monsters: tuple[MonsterCard, ...]
    scenes: tuple[Scene, ...]  # newest first
    room: str
    read_aloud: str
    chart: Chart
    places: tuple[Place, ...]  # the order, with crowds folded
    monster_rows: tuple[MonsterRow, ...]  # the monsters, with crowds folded
    purse: tuple[str, ...]


def view_of(known: Knowledge) -> PlayersView:
    turns = known.turns
    scenes = (Scene(entry.time, entry.round, tuple(sightings_in(entry))) for entry in known.log)
    return PlayersView(
        title=known.title,
        round=turns.round,
        turn=turns.turn,
        next=turns.next,
        order=tuple(one.name for one in turns.order),
        heroes=tuple(_hero_card(one) for one in known.party if not one.benched),
        monsters=known.monsters,
        scenes=tuple(islice((one for one in scenes if any(seen.text for seen in one.sightings)), SCENES)),
        room=known.room,
        read_aloud=known.read_aloud,
        chart=known.chart,
        places=places(turns.order, known.monsters),
        monster_rows=monster_rows(known.monsters, turns.turn),
        purse=tuple(thing.name for thing in known.purse),
    )


def _hero_card(hero: Creature) -> HeroCard:
    def named(asset: Gear) -> str:
        return asset.name if asset.state == "ready" else f"{asset.name} ({asset.state})"

    def cost(spell: Gear) -> str:
        points = magic.price(hero, spell) if hero.is_hero else 0
        return f"{points} SP" if points else ""

    worn = tuple(piece for piece in WORN if getattr(hero, piece))
    return HeroCard(
        hero.name,
        calling(hero) if hero.is_hero else hero.kind,
        hero.hp,
        hero.max_hp,
        hero.sp,
        hero.max_sp,
        hero.xp,
        hero.dead,
        gear=(*map(named, hero.weapons), *worn, *map(named, hero.spells + hero.items)),
        maims=tuple(maim.name for maim in hero.maims),
        conditions=tuple(condition.name for condition in hero.conditions),
        traits=tuple(trait.name for trait in hero.traits),
        worn=worn,
        weapons=tuple(map(_belonging, hero.weapons)),
        spells=tuple(_belonging(spell, cost(spell)) for spell in hero.spells),
        items=tuple(map(_belonging, hero.items)),
    )


def _belonging(asset: Gear, when_ready: str = "") -> Belonging:
    return Belonging(asset.name, when_ready if asset.state == "ready" else asset.state)
