"""Pages to print. Each is one file that loads nothing, and the templates escape all that they are given."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from engine.common.text import counted, fold
from engine.dice.rona import OUTCOMES
from engine.exchange import paper_map, wording
from engine.maps import charting
from engine.model.house_rules import span_of
from engine.model.lore import states_an_effect, traits_due
from engine.model.state import Campaign
from engine.rules import bestiary, protection
from engine.rules.mazes import plan_of
from engine.schema.slips import slip_in
from engine.wording import sheets

_TEMPLATES = Environment(
    loader=PackageLoader("engine.exchange"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.globals.update(say=wording, counted=counted, fold=fold, slip_in=slip_in, HOUSE=wording.HOUSE)


def page(what: str, part: Campaign) -> str:
    """`part` is an extract: a quest, a bestiary or a party."""
    own = _of_quest(part) if what == "quest" else _of_party(part) if what == "party" else {}
    kinds = sorted(part.bestiary, key=lambda kind: fold(kind.name))
    return _TEMPLATES.get_template(f"{what}.html").render(
        campaign=part,
        rules=part.rules,
        kinds=kinds,
        kind_numbers={fold(kind.name): at for at, kind in enumerate(kinds, 1)},
        built_in=bestiary.built_in(),
        **own,
    )


def _of_quest(part: Campaign) -> dict[str, Any]:
    plan = plan_of(part)
    maze = plan.maze_of(part.encounters[0])
    return {
        "plan": plan,
        "numbers": {room.name: at for at, room in enumerate(maze.rooms, 1)},
        "rooms": maze.rooms,
        "chart": (chart := charting.chart_of(part, maze)),
        "map_parts": paper_map.parts_of(chart) if len(maze.rooms) > 1 else [],
        "room_size": (paper_map.ROOM_WIDTH, paper_map.ROOM_HEIGHT),
        "outcomes": OUTCOMES,
        "span_of": span_of,
    }


def _of_party(part: Campaign) -> dict[str, Any]:
    return {
        "heroes": part.party,
        "protection": protection,
        "sheets": sheets,
        "states_an_effect": states_an_effect,
        "traits_due": traits_due,
    }
