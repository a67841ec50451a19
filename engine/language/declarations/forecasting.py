"""The commands that play fights ahead: to see how one will go, or to build one that goes as wanted."""

from dataclasses import replace

from engine.editing import planned  # noqa: F401 (a fix replays their actions, whether or not this run has planned one)
from engine.forecast.verdicts import VERDICTS
from engine.language.command import Command
from engine.language.grammar import Param
from engine.language.slots import books, numbers, quests, rooms, things

_VERDICT = things.among(VERDICTS, "VERDICT", **quests.SYNONYMS)
_LONE_VERDICT = replace(_VERDICT, starts=lambda word: word.bare in _VERDICT.words)
_TACTICS = things.among(("full", "simple"))

FORECASTS = (
    Command(
        "forecast",
        (
            Param("encounter", books.ENCOUNTER, optional=True),
            Param(
                "maze",
                keyword="whole maze",
                also=("maze", "the maze", "the whole maze", "--maze"),
                cues="quest boss dungeon",
            ),
            Param("quest", rooms.MAZE, "quest"),
            Param("tactics", _TACTICS, "tactics", also=("--tactics",), bare=_TACTICS),
        ),
        "front end",
        "Play an encounter, the fight as it stands or the way to a boss, thousands of times.",
        "forecast crypt",
        words="simulate simulation predict win survive dangerous deadly hard tough difficult difficulty chance odds "
        "tpk beat fair balanced handle winning how-long outcome estimate sim nasty lethal risky +lose",
        answers=True,
    ),
    Command(
        "balance",
        (Param("encounter", books.ENCOUNTER), Param("verdict", _VERDICT)),
        "front end",
        f"Change an encounter's counts until it is {', '.join(VERDICTS[:-1])} or {VERDICTS[-1]} (house scale).",
        "balance crypt fair",
        words="rebalance tune scale adjust easier harder nerf buff tone-down beef-up +make",
        shown_by=("room value",),
    ),
    Command(
        "wander",
        (Param("verdict", _VERDICT, optional=True),),
        "front end",
        "Bring on wandering monsters to suit the party: an easy fight, unless you say.",
        "wander fair",
        words="wandering random-encounter random-monster random-fight patrol roaming wandering-monster wanderer +roll "
        "+check +monster +for",
    ),
    Command(
        "generate",
        (
            Param("name", quests.NAME, optional=True),
            Param("rooms", numbers.POSITIVE, "rooms", bare=numbers.only_in_units(numbers.POSITIVE, "rooms")),
            Param("verdict", _VERDICT, "verdict", label="VERDICT", bare=_LONE_VERDICT),
        ),
        "front end",
        "Prepare a whole quest for this party: named for you, with 8 rooms and a fair way to its boss, unless you say.",
        "generate The Salt Mines rooms 6 hard",
        also=("generate quest", "generate maze"),
        words="random-quest random-dungeon random-maze new-quest new-dungeon new-maze new-adventure cook-up whip-up "
        "make-quest make-dungeon make-maze create-quest create-dungeon build-dungeon another-quest another-dungeon "
        "next-quest next-adventure rumor rumour job hook +dungeon +maze +quest +adventure +short +new +boss",
    ),
)
