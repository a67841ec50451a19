"""Every command, declared once. Parsing, completion, previews, help and the manual all read this."""

from engine.commands.command import Command
from engine.commands.declarations import fighting, keeping, preparing

TOPICS: dict[str, tuple[Command, ...]] = {
    "Rolls": fighting.ROLLS,
    "Turns": fighting.TURNS,
    "Who is there": fighting.WHO_IS_THERE,
    "Conditions": fighting.CONDITIONS,
    "Heroes": preparing.HEROES,
    "Preparing": preparing.PREPARING,
    "The log": keeping.THE_LOG,
    "Files and the screen": keeping.FILES,
}
COMMANDS = {command.name: command for commands in TOPICS.values() for command in commands}
SHORTS = {command.short: command for command in COMMANDS.values() if command.short}
