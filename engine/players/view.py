"""What the players know, arranged for their screen and their phones."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from engine.history.logged import verb_of
from engine.maps.chart import Chart
from engine.model import events as ev
from engine.model.house_rules import Rules
from engine.model.state import WORN, Creature, Gear
from engine.players.knowledge import Knowledge
from engine.players.party import known_details
from engine.players.sightings import Scene, gist_of
from engine.rules import describing, magic
from engine.wording.crowds import MonsterCard, MonsterRow, Place, monster_rows, places
from engine.wording.sheet_contents import gear_on
from engine.wording.sheets import calling

SCENES = 20


class Belonging(NamedTuple):
    name: str
    detail: str = ""


class HeroCard(NamedTuple):
    key: str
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
    traits: tuple[Belonging, ...]
    worn: tuple[str, ...]
    weapons: tuple[Belonging, ...]
    spells: tuple[Belonging, ...]
    items: tuple[Belonging, ...]


class PlayersView(NamedTuple):
    title: str
    round: int | None
    turn: str | None
    next: str | None
    turn_key: str | None
    next_key: str | None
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
    scenes = (Scene(entry.time, entry.round, tuple(gist_of(entry))) for entry in _without_old_readings(known.log))
    members = zip(known.party, known.party_keys, strict=True)
    acting = next((one.name for one in known.monsters if one.key == turns.turn_key), None)
    return PlayersView(
        title=known.title,
        round=turns.round,
        turn=turns.turn,
        next=turns.next,
        turn_key=turns.turn_key,
        next_key=turns.next_key,
        order=tuple(one.name for one in turns.order),
        heroes=tuple(_hero_card(known.rules, one, key) for one, key in members if not one.benched),
        monsters=known.monsters,
        scenes=tuple(islice((one for one in scenes if any(seen.text for seen in one.sightings)), SCENES)),
        room=known.room,
        read_aloud=known.read_aloud,
        chart=known.chart,
        places=places(turns.order, known.monsters),
        monster_rows=monster_rows(known.monsters, acting),
        purse=tuple(gear.name for gear in known.purse),
    )


def _without_old_readings(newest_first: Iterable[ev.Entry]) -> Iterator[ev.Entry]:
    """A room's text that was amended and read again is no longer news."""
    later: tuple[ev.Event, ...] = ()  # the last reading in this room
    for entry in newest_first:
        verb = verb_of(entry)
        if later and verb in ("go", "read"):
            kept = (one for one in entry.events if not isinstance(one, ev.Shared) or one in later)
            yield replace(entry, events=tuple(kept))
        else:
            yield entry
        later = () if verb == "go" else later or entry.events * (verb == "read")


def _hero_card(rules: Rules, hero: Creature, key: str) -> HeroCard:
    def named(gear: Gear) -> str:
        return f"{gear.name} ({note})" if (note := _belonging(gear).detail) else gear.name

    def cost(spell: Gear) -> str:
        points = magic.price(hero, spell) if hero.is_hero else 0
        return f"{points} SP" if points else ""

    worn = tuple(piece for piece in WORN if getattr(hero, piece))
    return HeroCard(
        key,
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
        conditions=(*filter(None, [hero.out]), *(condition.name for condition in hero.conditions)),
        traits=tuple(Belonging(trait.name, gear_on(rules, hero, "traits", trait).detail) for trait in hero.traits),
        worn=worn,
        weapons=tuple(map(_belonging, hero.weapons)),
        spells=tuple(_belonging(spell, cost(spell)) for spell in hero.spells),
        items=tuple(map(_belonging, hero.items)),
    )


def _belonging(gear: Gear, when_ready: str = "") -> Belonging:
    return Belonging(gear.name, describing.joined(when_ready * (gear.state == "ready"), known_details(gear)))
