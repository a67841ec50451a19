"""Every command, declared once. Parsing, completion, previews, help and the manual all read this."""

from collections.abc import Callable

from engine.commands.command import Command
from engine.commands.declarations import combatants, exploring, fighting, forecasting, keeping, preparing, sharing

TOPICS: dict[str, tuple[Command, ...]] = {
    "Rolls": fighting.ROLLS,
    "Turns": fighting.TURNS,
    "Who is there": combatants.WHO_IS_THERE,
    "Conditions": combatants.CONDITIONS,
    "The maze": exploring.THE_MAZE,
    "Heroes": preparing.HEROES,
    "Preparing": preparing.PREPARING,
    "Making a maze": exploring.MAKING_A_MAZE,
    "In and out": sharing.IN_AND_OUT,
    "Forecasts": forecasting.FORECASTS,
    "The log": keeping.THE_LOG,
    "Files and the screen": keeping.FILES,
}
COMMANDS = {command.name: command for commands in TOPICS.values() for command in commands}
SHORTS = {command.short: command for command in COMMANDS.values() if command.short}


def _filed(phrases: Callable[[Command], tuple[str, ...]]) -> dict[str, list[Command]]:
    filed: dict[str, list[Command]] = {}
    for command in COMMANDS.values():
        for phrase in phrases(command):
            filed.setdefault(phrase, []).append(command)
    return filed


OTHER_BEGINNINGS = _filed(lambda command: command.also)
VERBS = _filed(lambda command: command.verbs)
