"""The players' view as JSON. It is given a PlayersView and nothing else.

Times and revisions are left out even so, and the rounds of past scenes: each could tell of a secret command.
"""

from collections.abc import Iterable

from engine.maps.chart import Chart
from engine.maps.map_layout import LINES, Point, layout_of
from engine.players.view import HeroCard, PlayersView
from engine.schema.fields import Data
from engine.wording.crowds import MonsterCard, MonsterRow


def as_json(view: PlayersView) -> Data:
    return {
        "name": view.title,
        "round": view.round,
        "turn": view.turn,
        "next": view.next,
        "turn_key": view.turn_key,
        "next_key": view.next_key,
        "order": list(view.order),
        "places": [place._asdict() for place in view.places],
        "party": [_hero(one) for one in view.heroes],
        "purse": _named(view.purse),
        "monsters": [_monster(one) for one in view.monsters],
        "monster_rows": [_row(one) for one in view.monster_rows],
        "room": view.room or None,
        "read_aloud": view.read_aloud,
        "map": _map(view.chart) if view.chart.names else None,
        "news": [
            [{"kind": seen.kind, "text": seen.text} for seen in scene.sightings if seen.text] for scene in view.scenes
        ],
    }


def _named(names: Iterable[str]) -> list[Data]:
    """As `mazectl show --json` has them."""
    return [{"name": name} for name in names]


def _hero(hero: HeroCard) -> Data:
    return {
        "key": hero.key,
        "name": hero.name,
        "calling": hero.calling,
        "hp": hero.hp,
        "max_hp": hero.max_hp,
        "sp": hero.sp,
        "max_sp": hero.max_sp,
        "xp": hero.xp,
        "dead": hero.dead,
        "down": not (hero.hp or hero.dead),
        "conditions": _named(hero.conditions),
        "maims": _named(hero.maims),
        "traits": [one._asdict() for one in hero.traits],
        "worn": _named(hero.worn),
        "weapons": [one._asdict() for one in hero.weapons],
        "spells": [one._asdict() for one in hero.spells],
        "items": [one._asdict() for one in hero.items],
    }


def _monster(monster: MonsterCard) -> Data:
    return {
        "key": monster.key,
        "name": monster.name,
        "health": monster.health,
        "dead": monster.health == "dead",
        "conditions": _named(monster.conditions),
    }


def _row(row: MonsterRow) -> Data:
    return {
        "keys": [one.key for one in row.members],
        "name": row.name,
        "health": list(row.health),
        "conditions": _named(row.conditions),
        "dead": row.dead,
        "acting": row.acting and _monster(row.acting),
        "count": len(row.members),
    }


def _map(chart: Chart) -> Data:
    """Points count from the top left. Rooms are two apart, and corridors run between them."""
    layout = layout_of(len(chart.names), chart.links)

    def at(point: Point, step: Point = (0, 0)) -> list[int]:
        return [point[0] + step[0] - layout.xs.start, point[1] + step[1] - layout.ys.start]

    return {
        "rooms": [
            {"name": name, "at": at(point), "here": number == chart.here, "untaken": untaken}
            for number, (name, point, untaken) in enumerate(zip(chart.names, layout.points, chart.untaken, strict=True))
        ],
        "ways": [[link.start, link.end] for link in chart.links],
        "corridors": [
            [at(point, start), at(point), at(point, end)]
            for point, piece in layout.pieces.items()
            for start, end in LINES[piece.shape]
        ],
        "jumps": [[at(layout.points[link.start]), at(layout.points[link.end])] for link in layout.jumps],
    }
