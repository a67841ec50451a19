"""Playing a maze: going from room to room, and what each remembers."""

from typing import Any

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.names import exactly, pick
from engine.common.text import fold, in_quotes, listed
from engine.model.events import Entered, Left, Notice, Shared
from engine.model.state import Campaign, Encounter, Squad
from engine.rules import belongings, finishing, mazes, offered, questions, resting, roster
from engine.rules.apply import rule
from engine.rules.encounters import encounter_named
from engine.rules.mazes import Maze, memory_of, plan_of
from engine.rules.step import Step
from engine.schema import slips


def remember(step: Step, room: Encounter, **fields: Any) -> None:
    memories = step.campaign.memories
    old = exactly(room.name, memories)
    new = replace(old or memory_of(step.campaign, room), **fields)
    step.update(memories=tuple([new if one is old else one for one in memories]) if old else (*memories, new))


def current(step: Step, expected: str = "") -> Encounter:
    """In a replay, it must be the room that it was."""
    room = mazes.here(step.campaign)
    if room is None:
        raise Illegal("The party is in no room yet. Enter one with go ROOM.")
    if expected and expected != room.name and plan_of(step.campaign).room(expected):
        raise Illegal(f"The party is not in {expected}.")
    return room


@rule("go")
def go(step: Step, room: str, anyway: bool = False) -> None:
    if step.campaign.fight:
        raise Illegal("Nobody moves on during a fight. Finish it with end.", instead="end")
    questions.require_none(step.campaign)
    there, here = encounter_named(step.campaign, room), mazes.here(step.campaign)
    if here:
        _require_a_way(step.campaign, here, there, anyway=anyway)
        _set_out(step, here, there)
    step.update(room=there.name, came_from=step.campaign.room, offered=(), last_read=there.read_aloud, escapes=())
    resting.pass_a_turn(step)
    step.tell(Entered(there.name))
    if there.read_aloud:
        step.tell(Shared(there.read_aloud))
    is_new = not memory_of(step.campaign, there).entered
    remember(step, there, entered=True)
    if there.monsters and there.name not in step.campaign.played:
        step.update(played=(*step.campaign.played, there.name))
        roster.bring(step, there.monsters)
    bring_survivors(step)
    if there.notes and is_new:
        step.tell(Notice(there.notes))
    for placed in mazes.challenges_at(step.campaign, there):
        if not mazes.is_passed(step.campaign, placed):
            one = placed.challenge
            terms = slips.slip_in(one) or f"RONA {one.rona}" + f", {one.trait} helps" * bool(one.trait)
            step.tell(Notice(f"A trap ({terms}): try party {one.name}" if one.trap else f"{one.name}: {terms}"))
    offer_spoils(step)


@rule("leave")
def leave(step: Step) -> None:
    """From anywhere in it: finding the way back is not played."""
    if (room := mazes.here(step.campaign)) is None:
        raise Illegal("The party is in no maze, so it has none to leave.")
    if step.campaign.fight:
        raise Illegal("Nobody leaves during a fight. Run from it with flee, or finish it with end.")
    questions.require_none(step.campaign)
    _set_out(step, room, None)
    step.update(room="", came_from="", offered=(), last_read="", escapes=())
    step.tell(Left(plan_of(step.campaign).maze_of(room).name))


@rule("read")
def read(step: Step) -> None:
    room = current(step)
    if not room.read_aloud:
        raise Illegal(f"{room.name} has nothing to read aloud. Write it with amend room NAME read_aloud TEXT.")
    step.update(last_read=room.read_aloud)
    step.tell(Shared(room.read_aloud))


@rule("loot")
def loot(step: Step, owner: int, piece: str = "", in_room: str = "") -> None:
    if not in_room and (gear := offered.take_gear(step, piece)):
        belongings.receive(step, owner, [gear])
        return
    room = current(step, in_room)
    step.settle(in_room=room.name)
    left = mazes.treasure_left(step.campaign, room)
    treasure = [one for one in left if fold(one.name) == fold(piece)][:1] if piece else left
    if not treasure:
        raise Illegal(f"{room.name} has no {piece or 'treasure'}{' left' * bool(room.treasure)}.")
    sound = [one for one in treasure if not slips.slip_in(one)]
    if not sound:
        slips.require_none(treasure[0])
    if len(sound) < len(treasure):
        slipped = (one.name for one in treasure if slips.slip_in(one))
        step.tell(Notice(f"Left here, for a slip in the file: {listed(slipped)}"))
    belongings.receive(step, owner, sound)
    remember(step, room, taken=(*memory_of(step.campaign, room).taken, *(one.name for one in sound)))


@rule("reset")
def reset(step: Step, quest: str) -> None:
    names = {fold(room.name) for room in find_maze(step.campaign, quest).rooms}
    if fold(step.campaign.room) in names:
        if step.campaign.fight:
            raise Illegal("A fight is on there. Finish it with end.", instead="end")
        roster.clear_the_table(step)
        step.update(room="", last_read="")
    step.update(
        memories=tuple(one for one in step.campaign.memories if fold(one.name) not in names),
        played=tuple(one for one in step.campaign.played if fold(one) not in names),
    )
    step.tell(Notice(f"{quest} is as it was prepared. The heroes keep what they have"))


def find_maze(campaign: Campaign, typed: str) -> Maze:
    """By its quest's name, or else by one of its rooms."""
    plan = plan_of(campaign)
    by_room = [plan.maze_of(room)._replace(name=room.name) for room in campaign.encounters]
    found = pick(typed, plan.mazes, by_room, name=lambda maze: maze.name, what="quest")
    return plan.maze_of(found.rooms[0])


def remember_survivors(step: Step) -> None:
    if room := mazes.here(step.campaign):
        leave_in(step, room, roster.survivors(step.campaign.monsters, with_ids=True))


def leave_in(step: Step, room: Encounter, squads: tuple[Squad, ...]) -> None:
    """They wait there. Allies are kept apart, since they guard nothing."""
    if squads:
        memory = memory_of(step.campaign, room)
        foes, allies = (tuple(one for one in squads if one.ally == is_ally) for is_ally in (False, True))
        remember(step, room, survivors=memory.survivors + foes, allies=memory.allies + allies)


def bring_survivors(step: Step) -> None:
    room = current(step)
    memory = memory_of(step.campaign, room)
    if waiting := memory.survivors + memory.allies:
        remember(step, room, survivors=(), allies=())
        roster.bring(step, waiting)


def offer_spoils(step: Step) -> None:
    room = mazes.here(step.campaign)
    if room and not step.campaign.foes:
        if left := mazes.treasure_left(step.campaign, room):
            how = "still guarded" if memory_of(step.campaign, room).survivors else "for loot WHO"
            step.tell(Notice(f"Treasure, {how}: {listed(one.name for one in left)}"))
        if is_owed_experience(step.campaign, room):
            step.tell(Notice(f"Experience: award party {room.xp}"))


def is_owed_experience(campaign: Campaign, room: Encounter) -> bool:
    """With no monsters to beat, it is earned by passing the challenges."""
    memory = memory_of(campaign, room)
    is_earned = room.monsters or all(one.trap or fold(one.name) in map(fold, memory.passed) for one in room.challenges)
    return bool(room.xp and is_earned) and not memory.awarded and mazes.is_beaten(campaign, room)


def note_award(step: Step) -> None:
    """Whatever is awarded while a room's experience is on offer is taken for that."""
    if (room := mazes.here(step.campaign)) and is_owed_experience(step.campaign, room):
        remember(step, room, awarded=True)


def _require_a_way(campaign: Campaign, here: Encounter, there: Encounter, *, anyway: bool) -> None:
    if there is here:
        raise Illegal(f"The party is in {here.name} already.", instead="read")
    plan = plan_of(campaign)
    ways, is_an_entrance = plan.ways_from(here), any(maze.rooms[0] is there for maze in plan.mazes)
    anyway = anyway or (is_an_entrance and finishing.is_between_quests(campaign))
    leading = [way for way in ways if way.to is there]
    slips.require_none(*(way.exit for way in leading if not anyway))
    if not (anyway or any(mazes.is_open(campaign, way) for way in leading)):
        overruled = f"go {in_quotes(there.name)} anyway"
        if leading:
            raise Illegal(
                f"The way to {there.name} needs {leading[0].exit.needs} to be passed first.", instead=overruled
            )
        known = f"Its exits lead to {listed(way.to.name for way in ways)}." if ways else "It has no exits."
        is_one_way = any(way.to is here for way in plan.ways_from(there))
        cause = (
            f"The way from {there.name} is one way only." if is_one_way else f"{here.name} has no exit to {there.name}."
        )
        if is_an_entrance and plan.maze_of(there) is not plan.maze_of(here):
            known = f"{plan.maze_of(here).name} is not finished. To give it up for now, leave."
        raise Illegal(f"{cause} {known}", instead=overruled)


def _set_out(step: Step, here: Encounter, there: Encounter | None) -> None:
    walked = memory_of(step.campaign, here).walked
    if there and there.name not in walked and any(way.to is there for way in plan_of(step.campaign).ways_from(here)):
        remember(step, here, walked=(*walked, there.name))
    remember_survivors(step)
    roster.clear_the_table(step)
