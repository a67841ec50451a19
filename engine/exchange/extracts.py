"""The part of a campaign that an export holds, as a campaign of its own. None has any play in it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.text import brief, counted, fold, listed
from engine.model.house_rules import Rules
from engine.model.state import Campaign, Creature, Encounter, Gear, Squad, Table
from engine.players.knowledge import Knowledge
from engine.rules import bestiary, rooms, tables
from engine.rules.encounters import results_in, squads_in, with_squads
from engine.rules.mazes import Plan, plan_of
from engine.schema.gear import unclocked


class Extract(NamedTuple):
    campaign: Campaign
    holds: str  # in a phrase
    remarks: tuple[str, ...] = ()


def of_quest(campaign: Campaign, quest: str) -> Extract:
    maze, whole = rooms.find_maze(campaign, quest), plan_of(campaign)
    own = Plan(tuple(maze.rooms))
    cut, opened, prepared = [], [], []
    for room in maze.rooms:
        exits = []
        for one in room.exits:
            if own.room(one.to) is None:
                cut.append(f"{room.name} to {one.to}")
            elif one.needs and whole.challenge_for(room, one) and not own.challenge_for(room, one):
                opened.append(f"{room.name} to {one.to}")
                exits.append(replace(one, needs=""))
            else:
                exits.append(one)
        prepared.append(with_squads(replace(room, exits=tuple(exits)), partial(_as_first_met, campaign)))
    wanted = [one.name for one in campaign.tables if fold(one.quest) == fold(maze.name)]
    rolled_on = tables.reached_from(campaign, wanted + [one.roll_on for room in prepared for one in results_in(room)])
    holders: list[Encounter | Table] = [*prepared, *rolled_on]
    # The built-in kinds go too, since another campaign may have kinds of its own by those names.
    used = dict.fromkeys(fold(squad.kind) for one in holders for squad in squads_in(one))
    kinds = tuple(filter(None, (bestiary.exact_kind(campaign, name) for name in used)))
    remarks = [f"Left out, as it leads out of the quest: {listed(cut)}."] * bool(cut)
    remarks += [f"Open, as its challenge is outside the quest: {listed(opened)}."] * bool(opened)
    holds = [counted(len(prepared), "room"), counted(len(kinds), "monster")]
    holds += [counted(len(rolled_on), "table")] * bool(rolled_on)
    return Extract(
        Campaign(
            maze.name,
            rules=_portable(campaign.rules),
            bestiary=kinds,
            encounters=tuple(prepared),
            tables=tuple(rolled_on),
        ),
        f"{brief(maze.name)} ({', '.join(holds)})",
        tuple(remarks),
    )


def of_bestiary(campaign: Campaign, *, with_built_in: bool) -> Extract:
    kinds = tuple(bestiary.all_kinds(campaign)) if with_built_in else campaign.bestiary
    return Extract(
        Campaign(campaign.name, rules=_portable(campaign.rules), bestiary=kinds),
        counted(len(kinds), "monster"),
        ("This campaign has none of its own. With all, the built-in ones go too.",) * (not kinds),
    )


def of_party(known: Knowledge) -> Extract:
    return _party(known.title, known.rules, known.party, known.purse, "no secrets")


def of_party_with_secrets(campaign: Campaign) -> Extract:
    party = [replace(one, conditions=unclocked(one.conditions), drawn=(), lent=(), out="") for one in campaign.party]
    return _party(campaign.name, campaign.rules, party, campaign.purse, "with secrets")


def _party(title: str, rules: Rules, party: Sequence[Creature], purse: tuple[Gear, ...], copy: str) -> Extract:
    if not party:
        raise Illegal("The party has nobody in it yet. Make a hero with hero NAME CLASS.")
    creatures = {at: replace(one, id=at) for at, one in enumerate(party, 1)}
    return Extract(
        Campaign(title, rules=_portable(rules), creatures=creatures, purse=purse),
        f"{listed((brief(one.name, 24) for one in party), most=5)} ({copy})",
    )


def _portable(rules: Rules) -> Rules:
    """Its numbers were made for these rules. Whose dice are rolled is the table's own affair."""
    return replace(rules, real_dice=False, extra="")


def _as_first_met(campaign: Campaign, squad: Squad) -> Squad:
    """A survivor loses its wounds, its conditions and whatever else play gave it."""
    if (one := squad.survivor) is None:
        return squad
    kind = bestiary.exact_kind(campaign, one.kind)
    return replace(
        squad,
        kind=one.kind,
        survivor=None,
        name=one.name if one.name != one.kind else "",
        level=None if kind and kind.level == one.level else one.level,
        pr=None if one.pr == (kind.pr if kind else 6) else one.pr,
        hp=str(one.max_hp),
    )
