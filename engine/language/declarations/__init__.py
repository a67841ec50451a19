"""Every command, declared once. Parsing, completion, previews, help and the manual all read this."""

from engine.language.command import Command
from engine.language.declarations import (
    combatants,
    exploring,
    fighting,
    forecasting,
    in_and_out,
    log_and_files,
    own_tables,
    preparing,
    taking_sides,
    trading,
)
from engine.language.grammar import Grammar, Vocabulary

TOPICS: dict[str, tuple[Command, ...]] = {
    "Rolls": fighting.ROLLS,
    "Turns": fighting.TURNS,
    "Who is there": combatants.WHO_IS_THERE,
    "Sides and flight": taking_sides.SIDES,
    "Conditions": combatants.CONDITIONS,
    "The maze": exploring.THE_MAZE,
    "Heroes": preparing.HEROES,
    "Goods and gold": trading.GOODS_AND_GOLD,
    "Preparing": preparing.PREPARING,
    "Making a maze": exploring.MAKING_A_MAZE,
    "Your own tables": own_tables.OWN_TABLES,
    "In and out": in_and_out.IN_AND_OUT,
    "Forecasts": forecasting.FORECASTS,
    "The log": log_and_files.THE_LOG,
    "Files and the screen": log_and_files.FILES,
}
COMMANDS = {command.name: command for commands in TOPICS.values() for command in commands}
SHORTS = {command.short: command for command in COMMANDS.values() if command.short}
VERBS = {verb: command for command in COMMANDS.values() for verb in command.verbs}
BEGINNINGS: dict[str, list[Command]] = {}
for _command in COMMANDS.values():
    for _beginning in filter(None, (_command.name, _command.short, *_command.also)):
        BEGINNINGS.setdefault(_beginning, []).append(_command)


def _vocabulary() -> Vocabulary:
    grammars: list[Grammar] = [*COMMANDS.values()]
    for grammar in grammars:
        grammars += (one.slot.entry for one in grammar.params if one.slot and one.slot.entry)
    options = [one for grammar in grammars for one in grammar.options]
    return Vocabulary(
        frozenset(word for one in options for word in one.option_words),
        frozenset(one.option_words[0] for one in options if one.slot and not one.slot.starts),
        frozenset(one.keyword for one in options if not (one.slot or one.in_names)),
        frozenset(word for one in options if one.name in ("hidden", "secret") for word in one.option_words),
        frozenset(verb for verb in VERBS if verb.endswith("s")),
    )


VOCABULARY = _vocabulary()
