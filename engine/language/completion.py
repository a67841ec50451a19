"""What the words being typed might be the start of."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from engine.common.errors import Refusal
from engine.common.names import abbreviates
from engine.common.text import fold
from engine.language.command import REAL_DICE
from engine.language.declarations import COMMANDS
from engine.language.grammar import Args, Context, Grammar, Slot
from engine.language.matching import Matcher
from engine.language.parser import beginnings
from engine.language.words import Phrase, safely

_LONGEST_NAME_IN_WORDS = 5
_LONGEST_LINE = 300
_BETWEEN = (",", "and")  # the entries of a list


class Completion(NamedTuple):
    line: str  # the whole line, completed
    choice: str


class _Choice(NamedTuple):
    typed: Phrase  # the words that it would take the place of
    name: str
    spelled: str


def completions(line: str, context: Context) -> list[Completion]:
    if not line.strip() or len(line) > _LONGEST_LINE:
        return []
    if len(Phrase(line)) == 1 and not line.endswith(" ") and not any(map(str.isdigit, line)):
        return [Completion(f"{name} ", name) for name in COMMANDS if name.startswith(Phrase(line).bare or " ")]
    found: list[_Choice] = []
    for beginning in beginnings(line, context):
        with suppress(Refusal):
            found += _choices(beginning.command, beginning.words, context, beginning.given(context))
    # The longest run of words that could be the start of one name is the one being typed.
    longest = max((len(one.typed) for one in found), default=0)
    found = [one for one in found if len(one.typed) == longest]
    found.sort(key=lambda one: not fold(one.name).startswith(fold(one.typed.text)))
    lines = (Completion(f"{line[: one.typed.span[0]]}{one.spelled} ", one.name) for one in found)
    return list(dict.fromkeys(lines))


def _choices(grammar: Grammar, words: Phrase, context: Context, given: Args) -> Iterator[_Choice]:
    matcher = Matcher(grammar, words, context, given)
    entries: set[tuple[int, tuple[int, int]]] = set()  # the last of a list is the same wherever the list starts
    for so_far in matcher.walk():
        for start, param, slot in matcher.openings(so_far):
            is_missing_one = not all(map(start.has, start.left_out)) or (param.keyword and start.is_unsupported())
            if slot and not is_missing_one and (slot is not param.bare or param.label or start.at > so_far.at):
                typed = words[start.at :].parts(*_BETWEEN)[-1] if slot.is_list or slot.entry else words[start.at :]
                if not slot.entry:
                    yield from _values(slot, typed, matcher, start.args)
                elif (entry := (id(slot.entry), typed.span)) not in entries:
                    entries.add(entry)
                    yield from _choices(slot.entry, typed, matcher.context, start.args)
    before = words if words.line.endswith(" ") else words[:-1]
    yield from _keywords(Matcher(grammar, before, context, given), words[len(before) :])


def _keywords(matcher: Matcher, typed: Phrase) -> Iterator[_Choice]:
    """Those that could follow the matcher's words. One that is needed comes before the line is whole."""
    options = [one for one in matcher.grammar.options if one is not REAL_DICE and _continues(typed, one.keyword)]
    for so_far in (one for one in matcher.walk() if one.at == len(matcher.words) and options):
        last = next(reversed(so_far.spans), None)
        runs_on = last and last.slot and last.slot.given(so_far.args).reach in ("rest", "text")
        if not (runs_on or any(one.is_needed and not one.implied for one in so_far.places)):
            is_whole = bool(matcher.finished(so_far))
            wanted = (one for one in options if not so_far.has(one) and (is_whole or one.required))
            yield from (_Choice(typed, one.keyword, one.keyword) for one in wanted)


def _values(slot: Slot, typed: Phrase, matcher: Matcher, args: Args) -> Iterator[_Choice]:
    if len(typed) <= _LONGEST_NAME_IN_WORDS:
        for name in slot.choices(matcher.context, args):
            if _continues(typed, name):
                is_a_word = name in slot.words or (name.islower() and "creature" in slot.sorts)
                yield _Choice(typed, name, name if is_a_word else safely(name, matcher.grammar.keywords))


def _continues(typed: Phrase, choice: str) -> bool:
    is_finished = typed.line.endswith((" ", ",")) and not (typed and typed.words[-1].unclosed)
    if not typed:
        return is_finished
    if is_finished:
        return not typed.bare.isdigit() and fold(choice).startswith(fold(typed.text) + " ")
    return fold(choice).startswith(fold(typed.text)) or abbreviates(typed.text, choice)
