"""The way to the boss, played room by room with wounds and spell points carried over."""

from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.text import in_quotes
from engine.forecast.fights import Matchup, Style, require_heroes, some_seed, with_table_cleared
from engine.forecast.playthrough import Playthrough
from engine.forecast.tally import Tally
from engine.model.state import Campaign, Encounter
from engine.rules import challenges, fights, finishing, mazes, rooms
from engine.rules.apply import action_for
from engine.rules.mazes import Maze, Placed, plan_of
from engine.rules.traits import has_trait

MOST_TRIES = 10
WORDS = (
    "The party takes the shortest way, secret or not, springs each trap and fights whatever it meets. "
    f"Its best hero tries each lock up to {MOST_TRIES} times, and then it gets through somehow. "
    "It takes what treasure it finds, and never rests. "
    "Played well, its healers keep most of their points for healing, and between rooms mend whoever has lost half."
)


@dataclass(frozen=True)
class Journey(Matchup):
    """Its `encounter` is the name of the maze."""

    route: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return f"{self.encounter}, from {self.route[0]} to the boss"

    def play_out(self, play: Playthrough, tally: Tally) -> str:
        for name, onward in zip(self.route, (*self.route[1:], ""), strict=True):
            dead, play.is_last = _dead(play), not onward
            tally.reached[name] += 1
            outcome = _play_room(play, name, onward)
            tally.died_in[name] += _dead(play) > dead
            if outcome != "won":
                tally.stopped_in[name] += 1
                return outcome
        return "won"


def journey(campaign: Campaign, quest: str, seed: int | None, style: Style = "full") -> Journey:
    """From the party's room, if that is in this maze, and else from its first."""
    require_heroes(campaign)
    plan, here = plan_of(campaign), mazes.here(campaign)
    maze = _maze(campaign, quest)
    if not (here and plan.maze_of(here).name == maze.name):
        here, campaign = maze.rooms[0], replace(with_table_cleared(campaign), room="")
    bosses = [room for room in maze.rooms if room.boss]
    if not bosses:
        advice = f"amend room {in_quotes(maze.rooms[-1].name)} boss yes"
        raise Illegal(f"{maze.name} has no boss's room to reach. Mark one first.", instead=advice)
    bosses = [room for room in bosses if not _is_cleared(campaign, room)] or bosses
    ways = [way for boss in bosses if (way := plan.shortest_way(here, boss)) is not None]
    if not ways:
        raise Illegal(f"No exits lead from {here.name} to {bosses[0].name}. Join them with link ROOM to ROOM.")
    route = (here.name, *(way.to.name for way in min(ways, key=len)))
    if not campaign.fight:  # a fumble's question would bar the way, with no fight in which to answer it
        campaign = replace(campaign, questions=())
    return Journey(campaign, maze.name, some_seed(seed), style, route)


def _is_cleared(campaign: Campaign, room: Encounter) -> bool:
    if room.name == campaign.room:
        return bool(room.monsters) and mazes.is_beaten(campaign, room)
    return room.name in campaign.played and not mazes.memory_of(campaign, room).survivors


def _maze(campaign: Campaign, quest: str) -> Maze:
    plan, here = plan_of(campaign), mazes.here(campaign)
    if quest:
        return rooms.find_maze(campaign, quest)
    if finishing.is_between_quests(campaign) and (waiting := finishing.unfinished(campaign)):
        return waiting[0]
    if here:
        return plan.maze_of(here)
    if not plan.mazes:
        raise Illegal("There is no maze yet. Join rooms with link ROOM to ROOM, or make one with generate NAME.")
    return plan.mazes[0]


def _play_room(play: Playthrough, name: str, onward: str) -> str:
    if play.campaign.room != name:
        play.do(action_for(rooms.go, room=name, anyway=True))
    room = mazes.here(play.campaign)
    assert room
    if not play.campaign.fight:
        tried = mazes.memory_of(play.campaign, room).tried
        for trap in room.challenges:
            if trap.trap and trap.name not in tried and (rollers := _walkers(play)):
                play.do(action_for(challenges.attempt, rollers=rollers, challenge=trap.name))
    outcome = _clear(play)
    lock = _lock(play.campaign, room, onward)
    for _ in range(MOST_TRIES):
        if outcome != "won" or lock is None or mazes.is_passed(play.campaign, lock):
            break
        heroes = [play.campaign.creatures[one] for one in _walkers(play)]
        best = max(heroes, key=lambda hero: (has_trait(hero, lock.challenge.trait), hero.hp))
        play.do(action_for(challenges.attempt, rollers=(best.id,), challenge=lock.challenge.name))
        outcome = _clear(play)
    if outcome == "won" and onward:
        if mazes.treasure_left(play.campaign, room):
            with suppress(Illegal):  # such as a spell that they know already
                play.do(action_for(rooms.loot, owner=_walkers(play)[0]))
        play.recover()
    return outcome


def _clear(play: Playthrough) -> str:
    """Fight whatever is there."""
    if not (play.party and (play.monsters or play.campaign.fight)):
        return "won" if _walkers(play) else "lost"
    if not play.campaign.fight:
        play.do(action_for(fights.start))
    if (outcome := play.fight()) == "won":
        play.campaign = replace(play.campaign, questions=())
        play.do(action_for(fights.end))
    return outcome if play.party else "lost"  # an ally may have won it alone


def _walkers(play: Playthrough) -> tuple[int, ...]:
    """Allies fight for the party, and go no further with it."""
    return tuple([one for one in play.party if not play.campaign.creatures[one].ally])


def _lock(campaign: Campaign, room: Encounter, onward: str) -> Placed | None:
    """One that is worked from another room is taken as open."""
    plan = plan_of(campaign)
    ways = [way for way in plan.ways_from(room) if way.to.name == onward]
    if not ways or any(mazes.is_open(campaign, way) for way in ways):
        return None
    lock = plan.challenge_for(ways[0].written_in, ways[0].exit)
    return lock if lock in mazes.challenges_at(campaign, room) else None


def _dead(play: Playthrough) -> int:
    return sum([one.dead for one in play.campaign.party if one.is_hero])
