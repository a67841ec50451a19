"""What the words being typed might be the start of."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.commands.command import REAL_DICE, Command
from engine.commands.declarations import COMMANDS
from engine.commands.fitting import Search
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
    in_a_list = bool(before) and before.words[-1].bare == ","
    for start in reversed(range(len(before))) if in_a_list else [len(before)]:
        for param, args in _expected(command, before[:start], context):
            slot = param.slot and param.slot.given(args)
            if slot and (slot.is_list or not in_a_list):
                yield from slot.choices(context, args)
    search = Search(command, before, context)
    if whole := next(filter(None, map(search.finish, search.attempts())), None):
        last = next(reversed(whole.spans), None)
        if not (last and last.slot and last.slot.given(whole.args).reach != "keyword"):
            yield from (one.keyword for one in command.options if one not in whole.spans and one is not REAL_DICE)


def _expected(command: Command, before: Phrase, context: Context) -> Iterator[tuple[Param, Args]]:
    """Each parameter whose value could start after these words, with the arguments so far."""
    option = next((one for one in command.options if one.slot and one.keyword == before[-1:].bare), None)
    if option:
        search = Search(command, before[:-1], context)
        for attempt in search.attempts():
            if search.finish(attempt):
                yield option, search.known_so_far(attempt)
                return
    search, seen = Search(command, before, context), set()
    for attempt in search.attempts():
        args = search.known_so_far(attempt)
        for param in command.positionals:
            if param in attempt.waiting and param not in seen:
                seen.add(param)
                yield param, args
            if param.name not in args and (param.implied or not param.optional):
                break  # nothing can follow what is missing
