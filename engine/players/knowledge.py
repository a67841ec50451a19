"""The one filter between the Maze Controller's secrets and the players.

Everything is built up from what may be known, and nothing is copied and then trimmed. So a new field stays
secret until it is named here or in party.py, and a new event until disclosure.py names it.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from engine.common.text import fold, printable, printable_lines
from engine.history.standing import standing
from engine.maps.chart import Chart, Passage
from engine.model.events import Entry
from engine.model.house_rules import Rules
from engine.model.state import Campaign, Creature, Exit, Gear
from engine.players.log import known_log
from engine.players.party import known_conditions, known_gear, known_member
from engine.players.turns import Turns, known_turns
from engine.rules import bestiary, finishing, mazes
from engine.wording.crowds import MonsterCard

NEAR_DEATH = 0.25


class Knowledge(NamedTuple):
    title: str
    rules: Rules
    party: tuple[Creature, ...]
    party_keys: tuple[str, ...]
    purse: tuple[Gear, ...]
    monsters: tuple[MonsterCard, ...]
    turns: Turns
    room: str
    read_aloud: str
    chart: Chart
    visited: frozenset[str]  # by folded name, with the rooms that have left the chart
    is_a_kind: Callable[[str], bool]  # of a name that they have heard: "a Gorville", but "Grendel"
    log: Iterator[Entry]  # newest first, and read only as far as it is wanted


def knowledge_of(campaign: Campaign, newest_first: Iterable[Entry] = (), newest: int | None = None) -> Knowledge:
    """`newest` is the revision that the log should reach."""
    keys = _keys(campaign)
    turns, ahead = known_turns(campaign, keys)
    return Knowledge(
        title=campaign.name,
        rules=_known_rules(campaign.rules),
        party=tuple(map(known_member, campaign.party)),
        party_keys=tuple(keys[one.id] for one in campaign.party),
        purse=known_gear(campaign.purse),
        monsters=tuple(_monster_card(one, keys[one.id]) for one in campaign.monsters if not one.hidden),
        turns=turns,
        room=printable(campaign.room),
        read_aloud=printable_lines(campaign.last_read),
        chart=_trail(campaign),
        visited=frozenset(fold(one.name) for one in mazes.visited(campaign)),
        is_a_kind=lambda name: bestiary.exact_kind(campaign, name) is not None,
        log=known_log(standing(newest_first, newest), ahead),
    )


def _keys(campaign: Campaign) -> dict[int, str]:
    """What each goes by, whatever they are renamed. An id would not do, since hidden monsters use ids up."""
    party = {one: f"p{place}" for place, one in enumerate(campaign.muster, 1)}
    return party | {one.id: f"m{one.number}" for one in campaign.monsters if not one.hidden}


def _known_rules(rules: Rules) -> Rules:
    """They are no secret, but keys that we do not know may be."""
    maiming, fumbles = (tuple(replace(row, extra="") for row in rows) for rows in (rules.maiming, rules.fumbles))
    return replace(rules, extra="", maiming=maiming, fumbles=fumbles)


def _trail(campaign: Campaign) -> Chart:
    """From what play remembers, in its order. Other exits are only counted, so the shape tells nothing of them."""
    plan, gone = mazes.plan_of(campaign), finishing.left_behind(campaign)
    seen = [one for one in campaign.memories if one.entered and (room := plan.room(one.name)) and room.name not in gone]
    numbers = {fold(one.name): at for at, one in enumerate(seen)}
    walked = ((at, numbers.get(fold(name))) for at, one in enumerate(seen) for name in one.walked)
    pairs = {(min(start, end), max(start, end)) for start, end in walked if end is not None and end != start}

    def untaken(at: int, name: str) -> int:
        room = plan.room(name)
        beyond = {fold(way.to.name) for way in plan.ways_from(room) if _is_plain(way.exit)} if room else set()
        return sum(far not in numbers or (min(at, numbers[far]), max(at, numbers[far])) not in pairs for far in beyond)

    return Chart(
        names=tuple(printable(one.name) for one in seen),
        links=tuple(Passage(*pair) for pair in sorted(pairs)),
        here=numbers.get(fold(campaign.room)),
        visited=frozenset(range(len(seen))),
        untaken=tuple(untaken(at, one.name) for at, one in enumerate(seen)),
    )


def _is_plain(way_out: Exit) -> bool:
    """A key that could not be read may be a misspelt secret."""
    return not (way_out.secret or way_out.needs or way_out.extra)


def _monster_card(monster: Creature, key: str) -> MonsterCard:
    marks = () if monster.dead else (*filter(None, ("ally" * monster.ally, monster.out)), *known_conditions(monster))
    return MonsterCard(monster.label, _health(monster), marks, monster.name, key)


def _health(monster: Creature) -> str:
    if monster.dead:
        return "dead"
    if monster.hp == monster.max_hp:
        return "unhurt"
    return "hurt" if monster.hp > monster.max_hp * NEAR_DEATH else "near death"
