"""From a typed line to a call, and from a call to a new state."""

import re
from typing import NamedTuple

from engine.commands.command import Command
from engine.commands.declarations import COMMANDS, SHORTS
from engine.commands.grammar import Args, Context
from engine.commands.words import Phrase
from engine.common import limits
from engine.common.errors import BadValue, Malformed, Unknown
from engine.common.text import fold, printable
from engine.dice.rona import SKULL, STAR
from engine.dice.source import Dice
from engine.model.state import Campaign
from engine.rules import questions
from engine.rules.step import Step

_SHORT_THEN_DIGIT = re.compile(rf"^(\s*[{''.join(SHORTS)}])(?=[0-9])", re.IGNORECASE)
_FACE_NAMES = {"star": STAR, "*": STAR, "★": STAR, "skull": SKULL, "x": SKULL, "☠": SKULL}


class Call(NamedTuple):
    command: Command
    args: Args
    faces: tuple[int, ...] = ()
    line: str = ""  # as typed, less its dice
    wants_form: bool = False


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
    at = _dice_clause(command, words)
    faces = read_faces(words[at + 1 :])
    if at < len(words):
        if not faces:
            raise Malformed("dice needs the faces that were rolled, such as dice 12 7.")
        line = line[: words.words[at].start - (len(phrase.line) - len(line))].rstrip()
    return Call(command, command.parse(words[:at], context), faces, line)


def read_faces(words: Phrase) -> tuple[int, ...]:
    faces = []
    for word in (word for word in words.words if word.bare != ","):
        if not _is_face(word.bare):
            raise BadValue(word.text, "the face of a die: a number, star or skull")
        faces.append(_FACE_NAMES.get(word.bare) or int(word.bare))
    return tuple(faces)


def perform(campaign: Campaign, call: Call, dice: Dice) -> Step:
    """rules(state, action, dice) -> (state, events), for a command that is a rule."""
    step = Step(campaign, dice)
    apply(step, call)
    dice.refuse_leftovers()
    return step


def apply(step: Step, call: Call) -> None:
    if call.wants_form:
        raise call.command.missing(call.command.params[0])
    assert callable(call.command.action)
    waiting = step.campaign.questions[:1]
    call.command.action(step, **call.args)
    questions.drop_lapsed(step)
    if step.campaign.questions and not (waiting and waiting[0] is step.campaign.questions[0]):
        questions.announce(step)


def _is_face(word: str) -> bool:
    return word in _FACE_NAMES or bool(re.fullmatch(r"[0-9]{1,9}", word))


def _dice_clause(command: Command, words: Phrase) -> int:
    """Where `dice FACE…` starts, or the end. In prose and in names, "dice" is only a word."""
    at = max((at for at, word in enumerate(words.words) if word.bare == "dice"), default=None)
    if at is None or not callable(command.action) or command.name in ("note", "campaign"):
        return len(words)
    if command.verbatim or command.name in ("give", "take"):
        rest = words.words[at + 1 :]
        prose = any(word.bare == "notes" for word in words.words[:at])
        return at if rest and not prose and all(_is_face(word.bare) for word in rest) else len(words)
    return at
