"""The commands for playing a maze, and for making one."""

from engine.dice.rona import OUTCOMES
from engine.editing import building
from engine.language.command import Command
from engine.language.declarations.shared import holder, targets, trait
from engine.language.grammar import Param
from engine.language.slots import creatures, gear, lists, new_things, numbers
from engine.language.slots import rooms as slots
from engine.rules import challenges, rooms

_ROOM = Param("room", slots.ROOM)

THE_MAZE = (
    Command(
        "go",
        (Param("room", slots.DESTINATION, cues="to into"), Param("anyway", keyword="anyway")),
        rooms.go,
        "Move the party, and share the room's text. Its monsters arrive. anyway overrules the exits.",
        "go obsidian door",
        "g",
        words="enter walk head move travel proceed continue advance return visit explore onward through inside deeper "
        "ahead forward next-room move-on go-on press-on open-door step descend downstairs start-quest begin-quest "
        "start-adventure begin-adventure start-game start-maze start-playing get-started quest adventure begin play "
        "stairs next-quest next-one next-adventure go-in head-in back-in into-maze into-dungeon go-down climb-down "
        "set-off set-out embark venture approach sneak-into take-exit goto get-going lets-go here-we-go arrive-at "
        "reach +way +room +maze +dungeon +start +door +load +take +down +next +exit +back +left +right +do +try",
        shown_by=("room",),
    ),
    Command(
        "leave",
        (),
        rooms.leave,
        "Take the party out of the maze. From there, or from a finished quest, go may name any quest's entrance.",
        "leave",
        words="way-out get-out go-home go-out leave-maze leave-dungeon exit-maze exit-dungeon town village outside "
        "abandon finish-quest end-quest quest-over back-to-town to-town head-home head-out walk-out climb-out bail "
        "chicken-out +home +maze +dungeon +quest +back +go +head +out",
    ),
    Command(
        "try",
        (
            targets(creatures.FRIENDS, name="rollers"),
            Param("challenge", slots.CHALLENGE_HERE),
            trait("rollers"),
        ),
        challenges.attempt,
        "Roll for a challenge or a trap, and carry out its outcome on whoever rolled.",
        "try igl wheel",
        "t",
        actors="rollers",
        verbs=("tries", "try"),
        words="attempt challenge trap puzzle roll turn open force push pull solve disarm dodge spin crank unlock "
        "have-a-go shot tackle trigger spring door lock heave haul shove yank wrench twist lift bash pry lever pick "
        "work give-it-a-go retry crack stab-at want-go back-into +check +help +again +roll",
        shown_by=("challenge", "faces"),
    ),
    Command(
        "loot",
        (holder("to for in into"), Param("piece", slots.LOOT, optional=True)),
        rooms.loot,
        "Take the room's treasure, or one piece.",
        "loot purse",
        verbs=("loots",),
        shown_by=("treasure",),
        words="treasure grab collect pick-up pocket search plunder spoils claim gather scoop bag body stuff goodies "
        "everything take-it take-them take-all take-lot rifle ransack stash haul nab snag +get +give +take +put +all",
    ),
    Command(
        "read",
        (),
        rooms.read,
        "Share the room's text again.",
        "read",
        answers=True,
        words="aloud describe description repeat narrate text look look-around what-see intro flavor flavour "
        "boxed-text they-see we-see look-like +again +see +room",
    ),
    Command(
        "map",
        (Param("quest", slots.MAZE, optional=True),),
        "session",
        "Draw a maze: the party's, or else the next quest's.",
        "map",
        words="where layout exit way location chart lost rooms-are list-rooms which-door which-room next-room "
        "where-next goal objective +go +room +door +dungeon +show +quest +list +ls",
        answers=True,
    ),
    Command(
        "reset",
        (Param("quest", slots.MAZE),),
        rooms.reset,
        "Forget what was done in a maze, so that another party can play it.",
        "reset obsidian door",
        words="restart replay start-over start-again from-scratch",
        is_grave=True,
    ),
)

MAKING_A_MAZE = (
    Command(
        "room",
        (
            Param("name", new_things.PLACE),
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
        words="chamber +create +make +new +add +build",
    ),
    Command(
        "challenge",
        (
            Param("name", new_things.NAME),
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
        words="trap puzzle obstacle +create +make +new +add",
    ),
    Command(
        "link",
        (
            _ROOM,
            Param("to", slots.ROOM, "to", required=True, also=("and",), bare=slots.ROOM),
            Param("needs", slots.NEEDED, "needs"),
            Param("secret", keyword="secret", also=("hidden",), in_names=True),
            Param("one_way", keyword="one_way", also=("one way", "one-way")),
        ),
        building.link,
        "Join two rooms by an exit, in place of any that they had. It may need a challenge to be passed.",
        "link crypt to gatehouse secret",
        words="connect join exit passage door corridor lead",
    ),
    Command(
        "unlink",
        (_ROOM, Param("to", slots.ROOM, "from", required=True, also=("to", "and"), bare=slots.ROOM)),
        building.unlink,
        "Take an exit away.",
        "unlink crypt from gatehouse",
        words="disconnect block seal collapse wall-off",
    ),
)
