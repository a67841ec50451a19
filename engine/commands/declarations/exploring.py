"""The commands for playing a maze, and for making one."""

from dataclasses import replace

from engine.commands.command import Command
from engine.commands.declarations.shared import targets, trait, who
from engine.commands.grammar import Param
from engine.commands.slots import creatures, gear, lists, new_things, numbers
from engine.commands.slots import rooms as slots
from engine.dice.rona import OUTCOMES
from engine.rules import building, challenges, rooms

_ROOM = Param("room", slots.ROOM)

THE_MAZE = (
    Command(
        "go",
        (Param("room", slots.DESTINATION), Param("anyway", keyword="anyway")),
        rooms.go,
        "Move the party, and share the room's text. Its monsters arrive. anyway overrules the exits.",
        "go obsidian door",
        "g",
        also=("enter",),
    ),
    Command(
        "try",
        (
            targets(creatures.FRIENDS, name="rollers"),
            Param("challenge", slots.CHALLENGE_HERE),
            trait("rollers", "with", "using"),
        ),
        challenges.attempt,
        "Roll for a challenge or a trap, and carry out its outcome on whoever rolled.",
        "try igl wheel",
        "t",
        verbs=("tries", "try"),
        actors="rollers",
    ),
    Command(
        "loot",
        (who("owner", creatures.HOLDER), Param("piece", slots.PIECE, optional=True)),
        rooms.loot,
        "Take the room's treasure, or one piece.",
        "loot purse",
        verbs=("loots",),
    ),
    Command("read", (), rooms.read, "Share the room's text again.", "read"),
    Command(
        "map",
        (Param("quest", slots.MAZE, optional=True),),
        "session",
        "Draw a maze: the party's, or else the first.",
        "map",
    ),
    Command(
        "reset",
        (Param("quest", slots.MAZE),),
        rooms.reset,
        "Forget what was done in a maze, so that another party can play it.",
        "reset obsidian door",
    ),
)

MAKING_A_MAZE = (
    Command(
        "room",
        (
            Param("name", slots.NEW_ROOM, also=("named", "called")),
            Param("quest", slots.QUEST, "quest", in_names=True),
            Param("monsters", lists.SQUADS_AHEAD, "with", bare=lists.COUNTED_SQUADS),
            Param("treasure", gear.TREASURE, "treasure", in_names=True),
            Param("boss", keyword="boss", in_names=True),
            Param("xp", numbers.POINTS, "xp", bare=numbers.only_in_units(numbers.POINTS, "xp")),
            Param("read_aloud", slots.PROSE, "read_aloud", also=("read aloud", "text")),
        ),
        building.make_room,
        "Prepare a room.",
        'room Cellar with 3 rat treasure 20 gold read_aloud "It smells of wet straw."',
        has_form=True,
        also=("new room",),
    ),
    Command(
        "challenge",
        (
            Param("name", slots.NEW_CHALLENGE),
            Param("room", slots.ROOM, "in", in_names=True),
            Param("rona", numbers.RONA, "rona", also=("vs",), bare=numbers.LONE_RONA),
            Param("trait", new_things.TRAIT, "trait", bare=new_things.KNOWN_TRAIT),
            Param("trap", keyword="trap", in_names=True),
            *(Param(outcome, slots.RESULT, outcome, in_names=True) for outcome in OUTCOMES),
        ),
        building.make_challenge,
        "Prepare a challenge: in the party's room or else the newest, unless you say.",
        'challenge Pit in crypt trap rona 6 trait Quickness failure "The floor drops." damage 2d12',
        has_form=True,
        also=("new challenge",),
    ),
    Command(
        "link",
        (
            _ROOM,
            Param("to", slots.ROOM, label="to ROOM", also=("to", "and")),
            Param("needs", slots.NEEDED, "needs"),
            Param("secret", keyword="secret", also=("hidden",), in_names=True),
            Param("one_way", keyword="one_way", also=("one way", "one-way")),
        ),
        building.link,
        "Join two rooms by an exit, in place of any that they had. It may need a challenge to be passed.",
        "link crypt to gatehouse secret",
    ),
    Command(
        "unlink",
        (_ROOM, replace(_ROOM, name="to", label="from ROOM", also=("from", "to", "and"))),
        building.unlink,
        "Take an exit away.",
        "unlink crypt from gatehouse",
    ),
)
