"""From a typed line to a call."""

import re

from engine.commands.command import REAL_DICE, Call, Command
from engine.commands.declarations import COMMANDS, SHORTS
from engine.commands.fitting import fit
from engine.commands.grammar import Context
from engine.commands.words import Phrase
from engine.common import limits
from engine.common.errors import Malformed, Unknown
from engine.common.text import fold, printable

_SHORT_THEN_DIGIT = re.compile(rf"^(\s*[{''.join(SHORTS)}])(?=[0-9])", re.IGNORECASE)


def spaced(line: str) -> str:
    return _SHORT_THEN_DIGIT.sub(r"\1 ", line)


def command_named(word: str) -> Command:
    command = COMMANDS.get(fold(word)) or SHORTS.get(fold(word))
    if command is None:
        raise Unknown("command", word, COMMANDS, "help lists them all.")
    return command


def command_of(line: str) -> Command:
    return command_named(next(iter(spaced(line).split()), ""))


def parse(line: str, context: Context) -> Call:
    if len(line) > limits.LINE_LENGTH:
        raise Malformed(f"The line is too long: the limit is {limits.LINE_LENGTH:,} characters.")
    line = printable(line).strip()
    phrase = Phrase(spaced(line))
    if not phrase:
        raise Malformed("Type a command. help lists them all.")
    command, words = command_named(phrase.words[0].text), phrase[1:]
    if command.has_form and not words:
        return Call(command, {}, line=line, wants_form=True)
    fitted = fit(command, words, context)
    args = dict(fitted.args)
    faces = args.pop(REAL_DICE.name, ())
    return Call(command, args, faces, _without_dice(line, phrase, fitted.spans[REAL_DICE]) if faces else line)


def _without_dice(line: str, phrase: Phrase, faces: Phrase) -> str:
    keyword = phrase.words[phrase.words.index(faces.words[0]) - 1]
    inserted = len(phrase.line) - len(line)  # the space after a short form
    return line[: keyword.start - inserted].rstrip() + line[faces.words[-1].end - inserted :]
