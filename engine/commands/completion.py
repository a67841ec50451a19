"""What the words being typed might be the start of."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from engine.commands.command import REAL_DICE
from engine.commands.declarations import COMMANDS
from engine.commands.fitting import Search
from engine.commands.grammar import Args, Context, Grammar, Param, Slot
from engine.commands.parser import Beginning, beginnings, subject_of
from engine.commands.slots.lists import safely
from engine.commands.words import Phrase
from engine.common.errors import Refusal
from engine.common.names import abbreviates
from engine.common.text import fold

_LONGEST_NAME_IN_WORDS = 5
_LONGEST_LINE = 300
_MOST_LIBERTIES = 2
_MOST_WORDS_BEFORE = 14  # in one entry of a list, or in a line with no list
_LATEST_LIST = 7  # the place of the word at which one may start


class Completion(NamedTuple):
    line: str  # the whole line, completed
    choice: str


class _Keyword(str):
    """A choice that is never put in quotes."""


def completions(line: str, context: Context) -> list[Completion]:
    if not line.strip() or len(line) > _LONGEST_LINE:
        return []
    if re.search(r" dice [0-9]", line):
        return []
    if len(Phrase(line)) == 1 and not line.endswith(" ") and not any(map(str.isdigit, line)):
        return [Completion(f"{name} ", name) for name in COMMANDS if name.startswith(Phrase(line).bare or " ")]
    for beginning in beginnings(line):
        with suppress(Refusal):
            if found := _after(beginning, context, subject_of(beginning, context)):
                return found
    return []


def _after(beginning: Beginning, context: Context, given: Args) -> list[Completion]:
    command, words, line = beginning.command, beginning.words, beginning.words.line
    finished = line.endswith((" ", ",")) and not (words and words.words[-1].unclosed)
    keywords = [param.keyword for param in command.params]
    # The longest run of words that could be the start of one name is the one being typed.
    for start in range(max(0, len(words) - _LONGEST_NAME_IN_WORDS), len(words) + finished):
        typed = words[start:]
        if any(word.bare == "," for word in typed.words) or (finished and len(typed) == 1 and typed.bare.isdigit()):
            continue
        before = line[: typed.words[0].start] if typed else line
        choices = dict.fromkeys(_choices(command, words[:start], context, given))
        matches = [one for one in choices if _continues(typed, one, finished)]
        matches.sort(key=lambda choice: not fold(choice).startswith(fold(typed.text)))
        if matches:
            spelled = (
                one if isinstance(one, _Keyword) or one in keywords else safely(one, keywords) for one in matches
            )
            return [Completion(f"{before}{text} ", one) for text, one in zip(spelled, matches, strict=True)]
    return []


def _continues(typed: Phrase, choice: str, finished: bool) -> bool:
    if not typed:
        return True
    return fold(choice).startswith(fold(typed.text) + " ") if finished else abbreviates(typed.text, choice)


def _choices(grammar: Grammar, before: Phrase, context: Context, given: Args) -> Iterator[str]:
    if len(before.parts()[-1]) > _MOST_WORDS_BEFORE:
        return
    in_a_list = bool(before) and before.words[-1].bare == ","
    if in_a_list or any(one.slot and (one.slot.entry or one.slot.depends) for one in grammar.params):
        for start in range(min(len(before), _LATEST_LIST)):
            for slot, args in _slots(grammar, before[:start], context, given):
                if slot.entry:
                    yield from _choices(slot.entry, before[start:].parts()[-1], context, args)
                elif slot.is_list and in_a_list:
                    yield from slot.choices(context, args)
                if slot.reach != "any" and (start or not context.selected):
                    return  # all the rest is its own
    if in_a_list:
        return
    for slot, args in _slots(grammar, before, context, given):
        yield from _choices(slot.entry, before[:0], context, args) if slot.entry else slot.choices(context, args)
    search = Search(grammar, before, context)
    if whole := next(filter(None, map(search.finish, search.attempts(given, _MOST_LIBERTIES))), None):
        last = next(reversed(whole.spans), None)
        if not (last and last.slot and last.slot.given(whole.args).reach != "any"):
            yield from (_Keyword(one.keyword) for one in grammar.options if not whole.has(one) and one is not REAL_DICE)


def _slots(grammar: Grammar, before: Phrase, context: Context, given: Args) -> Iterator[tuple[Slot, Args]]:
    return ((param.slot.given(args), args) for param, args in _expected(grammar, before, context, given) if param.slot)


def _expected(grammar: Grammar, before: Phrase, context: Context, given: Args) -> Iterator[tuple[Param, Args]]:
    """Each parameter whose value could start after these words, with the arguments so far."""
    for length in range(1, min(2, len(before)) + 1):
        words = [word.bare for word in before[-length:].words]
        for param in (one for keyword, one in grammar.introducers.get(words[0], ()) if keyword == words and one.slot):
            if (args := _arguments_before(param, Search(grammar, before[:-length], context), given)) is not None:
                yield param, args
                return
    search, seen = Search(grammar, before, context), set()
    for attempt in search.attempts(given, _MOST_LIBERTIES):
        args = search.known_so_far(attempt)
        if attempt.liberties and any(param.name not in args for param in attempt.spans):
            continue  # a guess that does not hold
        for param in grammar.positionals:
            if param in attempt.waiting and param not in seen:
                seen.add(param)
                yield param, args
            if param.name not in args and not param.optional:
                break  # nothing can follow what is missing


def _arguments_before(param: Param, search: Search, given: Args) -> Args | None:
    """From a reading that is whole, if there is one, since an option usually comes last."""
    attempts = [attempt for attempt in search.attempts(given, _MOST_LIBERTIES) if not attempt.has(param)]
    if whole := next(filter(None, map(search.finish, attempts)), None):
        return whole.args
    return search.known_so_far(attempts[0]) if attempts and not attempts[0].unread else None
