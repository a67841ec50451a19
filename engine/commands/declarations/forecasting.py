"""The commands that play fights ahead: to see how one will go, or to build one that goes as wanted."""

from dataclasses import replace

from engine.commands.command import Command
from engine.commands.grammar import Param
from engine.commands.slots import books, numbers, quests, rooms, things
from engine.forecast.verdicts import VERDICTS
from engine.rules import planned  # noqa: F401 (a fix replays their actions, whether or not this run has planned one)

_VERDICT = things.among(VERDICTS, "VERDICT", **quests.VERDICT_SYNONYMS)
_LONE_VERDICT = replace(_VERDICT, starts=lambda word: word.bare in (*VERDICTS, *quests.VERDICT_SYNONYMS))
_TACTICS = things.among(("full", "simple"))

FORECASTS = (
    Command(
        "forecast",
        (
            Param("encounter", books.ENCOUNTER, optional=True),
            Param("maze", keyword="whole maze", also=("the whole maze", "to the boss", "to boss", "--maze")),
            Param("quest", rooms.MAZE, "quest"),
            Param("tactics", _TACTICS, "tactics", also=("--tactics",), bare=_TACTICS),
        ),
        "front end",
        "Play an encounter, the fight as it stands or the way to a boss, thousands of times.",
        "forecast crypt",
    ),
    Command(
        "balance",
        (Param("encounter", books.ENCOUNTER), Param("verdict", _VERDICT, also=("to be", "to", "as", "for"))),
        "front end",
        f"Change an encounter's counts until it is {', '.join(VERDICTS[:-1])} or {VERDICTS[-1]} (house scale).",
        "balance crypt fair",
    ),
    Command(
        "wander",
        (Param("verdict", _VERDICT, optional=True),),
        "front end",
        "Bring on wandering monsters to suit the party: an easy fight, unless you say.",
        "wander fair",
        also=("wandering monsters", "wandering monster", "random encounter"),
    ),
    Command(
        "generate",
        (
            Param("name", quests.NAME, also=("named", "called")),
            Param("rooms", numbers.POSITIVE, "rooms", bare=numbers.only_in_units(numbers.POSITIVE, "rooms")),
            Param("verdict", _VERDICT, "verdict", label="VERDICT", bare=_LONE_VERDICT),
        ),
        "front end",
        "Prepare a whole quest for this party: 8 rooms and a fair boss, unless you say.",
        "generate The Salt Mines rooms 6 hard",
        also=("generate quest", "generate maze", "generate a quest", "generate a maze"),
    ),
)
