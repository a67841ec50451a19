"""From a typed line to a call."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from engine.commands.command import REAL_DICE, Call, Command
from engine.commands.declarations import COMMANDS, OTHER_BEGINNINGS, SHORTS, VERBS
from engine.commands.fitting import fit
from engine.commands.grammar import Args, Context
from engine.commands.words import Phrase
from engine.common import limits
from engine.common.errors import Malformed, Refusal, Unknown
from engine.common.text import fold, in_quotes, printable

_SHORT_THEN_DIGIT = re.compile(rf"^(\s*[{''.join(SHORTS)}])(?=[0-9])", re.IGNORECASE)
# Plain d7 is 7 damage, but with more after it, or a count before, it is dice.
_DICE_ALONE = re.compile(r"[0-9]+d[0-9%]|d%|d[0-9]+ ?[-+−k]", re.IGNORECASE)
_ENDS_IN_DICE = re.compile(
    r"(.*?),? (?:dice|(?:s?he |they )?rolled(?: an?)?)( (?:[0-9*★☠]|total|star|skull).*)", re.IGNORECASE
)
_MOST_TRIED, _MOST_REWORDINGS = 40, 6
_LONGEST_BEGINNING = 3
_LONGEST_SUBJECT = 12


class Beginning(NamedTuple):
    """One way to tell which command a line is."""

    command: Command
    words: Phrase  # those after it
    subject: Phrase | None = None  # those before it, which are its first argument


def spaced(line: str) -> str:
    return _SHORT_THEN_DIGIT.sub(r"\1 ", line)


def command_named(word: str) -> Command | None:
    return COMMANDS.get(fold(word)) or SHORTS.get(fold(word))


def beginnings(line: str) -> Iterator[Beginning]:
    """The command's own name comes first, so that no other way of saying things can change what a line means."""
    phrase = Phrase(line)
    if _DICE_ALONE.match(line):
        yield Beginning(COMMANDS["roll"], phrase)
        return
    short = Phrase(spaced(line)) if _SHORT_THEN_DIGIT.match(line) else phrase
    if phrase and (command := command_named(short.words[0].text)):
        yield Beginning(command, short[1:])
    for length in range(min(len(phrase), _LONGEST_BEGINNING), 0, -1):
        for command in OTHER_BEGINNINGS.get(phrase[:length].bare.rstrip(":"), ()):
            yield Beginning(command, phrase[length:])
    for at in range(1, min(len(phrase), _LONGEST_SUBJECT)):
        for length in range(min(len(phrase) - at, 2), 0, -1):
            for command in VERBS.get(phrase[at : at + length].bare, ()):
                yield Beginning(command, phrase[at + length :], phrase[:at])


def parse(line: str, context: Context) -> Call:
    if len(line) > limits.LINE_LENGTH:
        raise Malformed(f"The line is too long: the limit is {limits.LINE_LENGTH:,} characters.")
    line = printable(line).strip()
    if not line:
        raise Malformed("Type a command. help lists them all.")
    try:
        return _as_a_command(line, context)
    except Refusal as refusal:
        try:
            return _as_a_saying(line, context, refusal)
        except Refusal:
            if is_a_command(line, context):  # then what is wrong with it as that is the more to the point
                raise refusal from None
            raise


def _as_a_command(line: str, context: Context) -> Call:
    failures: list[tuple[int, Refusal]] = []
    for beginning in beginnings(line):
        given: Args = {}
        try:
            given = subject_of(beginning, context)
            return _call(line, beginning, context, given)
        except Refusal as refusal:
            _place(refusal, line, beginning.words.line)
            failures.append((beginning.words.span[0] if given or not beginning.subject else -1, refusal))
    if not failures:
        first = Phrase(line)[:1]
        unknown = Unknown("command", first.text, COMMANDS, "help lists them all.")
        unknown.span = first.span
        raise unknown
    # The beginning that accounts for the most words is the likeliest, as "new hero" is beside "new".
    raise max(failures, key=lambda failure: failure[0])[1]


def _as_a_saying(line: str, context: Context, refusal: Refusal) -> Call:
    """If it is none, the refusal that it met as a command stands."""
    from engine.commands.rewording import WHOEVER, rewordings  # kept out of the launch

    said, dice = (found[1], f" dice{found[2]}") if (found := _ENDS_IN_DICE.fullmatch(line)) else (line, "")
    for reworded in chain([said] * bool(dice), islice(rewordings(Phrase(said), context), _MOST_REWORDINGS)):
        everyone = list(context.campaign.creatures.values())[:_MOST_TRIED] if WHOEVER in reworded else []
        # In quotes, so that it cannot run on into a list with a name that follows.
        lines = [reworded.replace(WHOEVER, in_quotes(one.label), 1) for one in everyone] or [reworded]
        calls = []
        for one in lines:
            try:
                calls.append(_as_a_command(one + dice, context))
            except Refusal as its_own:
                if not (everyone or refusal.line or reworded is said):
                    refusal, its_own.line = its_own, one + dice
        if len(calls) == 1:
            return calls[0]._replace(line=said)
    raise refusal


def subject_of(beginning: Beginning, context: Context) -> Args:
    if beginning.subject is None:
        return {}
    param = beginning.command.params[0]
    assert param.slot
    try:
        return {param.name: param.slot.read(beginning.subject, context, {})}
    except Refusal as refusal:
        refusal.span = beginning.subject.span
        raise


def is_a_command(line: str, context: Context) -> bool:
    """Whether it begins as one does, whatever follows."""
    for beginning in beginnings(line):
        with suppress(Refusal):
            subject_of(beginning, context)
            return True
    return False


def _call(line: str, beginning: Beginning, context: Context, given: Args) -> Call:
    command, words, _ = beginning
    if command.has_form and not words:
        return Call(command, {}, line=line, wants_form=True)
    fitted = fit(command, words, context, given)
    args = dict(fitted.args)
    faces = args.pop(REAL_DICE.name, ())
    return Call(command, args, faces, _without_dice(line, words, fitted.spans[REAL_DICE]) if faces else line)


def _place(refusal: Refusal, line: str, as_spaced: str) -> None:
    """Its span must be in the line as typed, which lacks the space after a short form."""
    if refusal.span and as_spaced != line:
        refusal.span = refusal.span[0] - 1, refusal.span[1] - 1


def _without_dice(line: str, phrase: Phrase, faces: Phrase) -> str:
    keyword = phrase.words[phrase.words.index(faces.words[0]) - 1]
    inserted = len(phrase.line) - len(line)  # the space after a short form
    return line[: keyword.start - inserted].rstrip() + line[faces.words[-1].end - inserted :]
