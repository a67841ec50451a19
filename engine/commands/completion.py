"""What the words being typed might be the start of."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.commands.command import Command
from engine.commands.declarations import COMMANDS
from engine.commands.grammar import Args, Context, Param
from engine.commands.parser import command_named, spaced
from engine.commands.slots.lists import safely
from engine.commands.words import Phrase
from engine.common.errors import Refusal
from engine.common.names import abbreviates
from engine.common.text import fold

_LONGEST_NAME_IN_WORDS = 5
_LONGEST_LINE = 300


class Completion(NamedTuple):
    line: str  # the whole line, completed
    choice: str


def completions(line: str, context: Context) -> list[Completion]:
    line = spaced(line)
    phrase = Phrase(line)
    if not phrase or len(line) > _LONGEST_LINE:
        return []
    if len(phrase) == 1 and not line.endswith(" "):
        return [Completion(f"{name} ", name) for name in COMMANDS if name.startswith(phrase.bare or " ")]
    try:
        command = command_named(phrase.words[0].text)
    except Refusal:
        return []
    words = phrase[1:]
    finished = line.endswith((" ", ",")) and not phrase.words[-1].unclosed
    keywords = [param.keyword for param in command.params]
    # The longest run of words that could be the start of one name is the one being typed.
    for start in range(max(0, len(words) - _LONGEST_NAME_IN_WORDS), len(words) + finished):
        typed = words[start:]
        if any(word.bare == "," for word in typed.words) or (finished and len(typed) == 1 and typed.bare.isdigit()):
            continue
        before = line[: typed.words[0].start] if typed else line
        matches = [
            one for one in dict.fromkeys(_choices(command, words[:start], context)) if _continues(typed, one, finished)
        ]
        matches.sort(key=lambda choice: not fold(choice).startswith(fold(typed.text)))
        if matches:
            return [Completion(f"{before}{one if one in keywords else safely(one, keywords)} ", one) for one in matches]
    return []


def _continues(typed: Phrase, choice: str, finished: bool) -> bool:
    if not typed:
        return True
    return fold(choice).startswith(fold(typed.text) + " ") if finished else abbreviates(typed.text, choice)


def _choices(command: Command, before: Phrase, context: Context) -> Iterator[str]:
    head, options = command.cut(before)
    given = {param.name for param, _ in options}
    whole = _fitted(command, command.positionals, head, context)
    if options:
        param, value = options[-1]
        if param.slot and (not value or value.words[-1].bare == ","):
            yield from param.slot.choices(context, whole or {})
            return
    else:
        in_a_list = bool(head) and head.words[-1].bare == ","
        for at, param in list(enumerate(command.positionals))[:: -1 if in_a_list and command.verbatim else 1]:
            starts = range(len(head)) if in_a_list else [len(head)]
            fits = (_fitted(command, command.positionals[:at], head[:start], context) for start in starts)
            if param.slot and (args := next((args for args in fits if args is not None), None)) is not None:
                yield from param.slot.choices(context, args)
                if in_a_list:
                    return
    if whole is not None and not (command.verbatim and options):
        yield from (param.keyword for param in command.params if param.keyword and param.name not in given)


def _fitted(command: Command, params: list[Param], words: Phrase, context: Context) -> Args | None:
    return next(command.fits(params, words, context, {}, []), None)
