"""From a typed line to a call. It runs only if all its readings come to one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.common import limits
from engine.common.errors import Malformed, Refusal, Unknown
from engine.common.text import brief, printable
from engine.language.command import REAL_DICE, Call, Command
from engine.language.complaints import Complaints, Fault
from engine.language.declarations import BEGINNINGS, COMMANDS, SHORTS, VERBS, VOCABULARY
from engine.language.grammar import Args, Context
from engine.language.known import known
from engine.language.matching import Matcher, Reading, SeveralReadings
from engine.language.words import Phrase

_SHORT_THEN_DIGIT = re.compile(rf"\s*([{''.join(SHORTS)}])[0-9]", re.IGNORECASE)
_DAMAGE_OR_DICE = re.compile(r"d(4|6|8|10|12|20|100|[0-9]+ ?[-+−] ?[0-9]+)", re.IGNORECASE)
_LONGEST_BEGINNING, _LONGEST_SUBJECT = 2, 12
_VERB_STARTS = {verb.split()[0] for verb in VERBS}


class Beginning(NamedTuple):
    """One way to tell which command a line is."""

    command: Command
    words: Phrase  # those after it
    subject: Phrase | None = None  # those before it, which are its first argument

    def given(self, context: Context) -> Args:
        param = self.command.params[0] if self.subject else None
        return {param.name: param.slot.read(self.subject, context, {})} if self.subject and param and param.slot else {}


class Candidate(NamedTuple):
    call: Call
    matcher: Matcher
    reading: Reading

    @property
    def spelled(self) -> str:
        return f"{self.call.command.name} {self.matcher.spelled(self.reading)}".strip()


def parse(line: str, context: Context) -> Call:
    if len(line) > limits.LINE_LENGTH:
        raise Malformed(f"The line is too long: the limit is {limits.LINE_LENGTH:,} characters.")
    if not (line := printable(line).strip()):
        raise Malformed("Type a command. help lists them all.")
    found, complaints = readings(line, context)
    if _DAMAGE_OR_DICE.fullmatch(line):  # with a row selected or without, so that its meaning never depends on that
        raise SeveralReadings(line, [f"roll {line}", *(one.spelled for one in found)], f"{line} may be dice or damage.")
    if not found:
        raise complaints.likeliest() if complaints else _NoCommand(Phrase(line)[:1])
    doubt = next(filter(None, (one.reading.doubt for one in found)), None)
    if doubt or len(found) > 1:
        raise SeveralReadings(line, (one.spelled for one in found), doubt.cause if doubt else "")
    return found[0].call


def readings(line: str, context: Context) -> tuple[list[Candidate], Complaints]:
    """Those that differ in what they would do, and how each other way to read it failed."""
    context = context._replace(vocabulary=VOCABULARY)
    found: list[Candidate] = []
    complaints = Complaints()
    for beginning in beginnings(line, context):
        for one in _candidates(line, beginning, context, complaints):
            found += [one] * all(one.call[:3] != other.call[:3] for other in found)
    return found, complaints


def beginnings(line: str, context: Context) -> Iterator[Beginning]:
    phrase = Phrase(line)
    if short := _SHORT_THEN_DIGIT.match(line):
        yield Beginning(SHORTS[short[1].lower()], Phrase(line, start=short.end(1)))
    for length in range(1, min(len(phrase), _LONGEST_BEGINNING) + 1):
        for command in BEGINNINGS.get(phrase[:length].bare, ()):
            yield Beginning(command, phrase[length:])
    for at in (at for at, word in enumerate(phrase.words[:_LONGEST_SUBJECT]) if at and word.bare in _VERB_STARTS):
        for end in range(at + 1, min(at + _LONGEST_BEGINNING, len(phrase)) + 1):
            if (doing := VERBS.get(phrase[at:end].bare)) and _may_be_a_subject(phrase[:at], context):
                yield Beginning(doing, phrase[end:], phrase[:at])


def _may_be_a_subject(words: Phrase, context: Context) -> bool:
    """The name of a command abbreviates no creature."""
    return words[:1].bare not in BEGINNINGS or known(context.campaign).has(words.text, "creature", "word")


def _candidates(line: str, beginning: Beginning, context: Context, complaints: Complaints) -> Iterator[Candidate]:
    command, words, subject = beginning
    try:
        matcher = Matcher(command, words, context, beginning.given(context))
    except Refusal as refusal:
        complaints.note(0, Fault.WRONG_WORDS, refusal, subject or words)
        return
    if command.has_form and not words:
        yield Candidate(Call(command, {}, line=line, wants_form=True), matcher, Reading(0, (), {}, {}))
    for reading in matcher.readings():
        yield Candidate(_call(line, command, words, reading), matcher, reading)
    complaints.take_in(matcher.complaints, words_before=len(Phrase(line[: words.span[0]])))


def _call(line: str, command: Command, words: Phrase, reading: Reading) -> Call:
    args = dict(reading.args)
    if faces := args.pop(REAL_DICE.name, ()):
        start, end = reading.spans[REAL_DICE].span
        keyword = max(word.start for word in words.words if word.start < start)
        line = line[:keyword].rstrip() + line[end:]
    naming = (param.name for param in reading.spans if param.slot and param.slot.given(args).is_new)
    return Call(command, args, faces, line, naming=tuple(naming))


class _NoCommand(Unknown):
    def __init__(self, first: Phrase) -> None:
        super().__init__("command", first.text, COMMANDS)
        self.span = first.span

    @property
    def cause(self) -> str:
        """It suggests none, since the search does that better."""
        return f'"{brief(self.typed)}" is no command. help lists them all.'
