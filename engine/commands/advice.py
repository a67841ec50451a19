"""For a line that was refused, one like it that would work."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from engine.commands.completion import completions
from engine.commands.declarations import COMMANDS
from engine.commands.grammar import Context
from engine.commands.parser import beginnings, parse
from engine.commands.slots.lists import safely
from engine.commands.words import Phrase
from engine.common.errors import Ambiguous, Illegal, Refusal, Unknown
from engine.common.names import abbreviates
from engine.common.text import in_quotes, printable
from engine.dice.source import Dice, FaceNeeded
from engine.rules.apply import apply

_MOST_WORDS = 14  # a longer line is slow to try, and no help to read
_MOST_TRIED = 50
_MOST_REPAIRS, _MOST_WORDS_ADDED = 3, 4
_SECRET = re.compile(r"secret|hidden", re.IGNORECASE)
_SAMPLE_NUMBER = "6"


def advise(refusal: Refusal, line: str, context: Context) -> None:
    """Fill in its `instead`. Nothing is offered that has not been tried, short of rolling its dice."""
    line = refusal.line or printable(line).strip()
    # A line that loses its target must not fall on the selected row.
    unselected = context._replace(selected=None)
    mended = ((one, context) for one in _repaired(refusal, line, context, _MOST_REPAIRS))
    others = ((one, unselected) for one in _like(refusal, line, unselected) if _is_as_secret(one, line))
    tried = (
        (one, scene)
        for one, scene in islice(chain(mended, others), _MOST_TRIED)
        if one != line and 0 < len(Phrase(one)) <= _MOST_WORDS
    )
    refusal.instead = next((one for one, scene in tried if _refusal_of(one, scene) is None), "")


def _is_as_secret(offered: str, typed: str) -> bool:
    return bool(_SECRET.search(offered)) or not _SECRET.search(typed) or offered.startswith("help")


def _refusal_of(line: str, context: Context) -> Refusal | None:
    try:
        call = parse(line, context)
        if call.command.is_rule and not call.wants_form:
            with suppress(FaceNeeded):
                apply(context.campaign, call.action, Dice(None, call.faces))
    except Refusal as refusal:
        return refusal
    return None


def _like(refusal: Refusal, line: str, context: Context) -> Iterator[str]:
    """The nearer to what was typed, the sooner."""
    words, (start, end) = Phrase(line), refusal.span or (0, 0)
    is_plain_words = refusal.line or any(one.subject for one in beginnings(line))
    if isinstance(refusal, Illegal) or type(refusal) is Refusal or is_plain_words:
        # Cut short, these would only be another command, as "Ann takes 30 gold" would be 30 damage.
        yield from (f"help {beginning.command.name}" for beginning in beginnings(line))
        return
    yield from _with_commas(words)
    if start == len(line):
        yield from _finished(line, context, _MOST_WORDS_ADDED)
    elif start and any(Phrase(line[end:])[:1].bare in ("", *one.command.introducers) for one in beginnings(line)):
        yield f"{line[:start].rstrip(' ,')} {line[end:].strip()}".strip()
    yield from (words[:length].raw for length in range(min(len(words) - 1, _MOST_WORDS), 1, -1))
    if start and "double quotes" in refusal.cause:
        yield f"{line[:start]}{in_quotes(line[start:end])}{line[end:]}"
    commands = [beginning.command for beginning in beginnings(line)]
    if not commands and not any(abbreviates(words[:1].text, one.label) for one in context.campaign.creatures.values()):
        commands = [COMMANDS[name] for name in refusal.replacements[:1] if refusal.is_a_slip]
    for command in commands:
        yield command.example
        yield from islice(_finished(command.name, context, _MOST_WORDS_ADDED), 25)
        yield f"help {command.name}"
    yield f"note {line}"


def _finished(line: str, context: Context, words: int) -> Iterator[str]:
    """The line, and then the line with more of what there is at this table."""
    yield line
    if words:
        longer = [one.line.rstrip() for one in completions(f"{line} ", context)[:3]] or [f"{line} {_SAMPLE_NUMBER}"]
        for one in longer:
            yield from _finished(one, context, words - 1)


def _repaired(refusal: Refusal, line: str, context: Context, repairs: int) -> Iterator[str]:
    """With what the refusal suggests in place of the words at fault, and so on for any further refusal."""
    yield refusal.instead
    if refusal.span is None or not repairs or len(Phrase(line)) > _MOST_WORDS:
        return
    start, end = refusal.span
    if isinstance(refusal, Unknown) and not (start or refusal.is_a_slip):
        return  # a command that is only a little like it would mislead
    is_name = isinstance(refusal, Unknown | Ambiguous) and start
    following = Phrase(line[end:])[:1]
    if with_its_number := [one for one in refusal.replacements if following and one.endswith(f" {following.raw}")]:
        yield f"{line[:start]}{with_its_number[0]}{line[end + following.span[1] :]}"
    for replacement in refusal.replacements:
        spelled = safely(replacement, ()) if is_name and replacement != "party,monsters" else replacement
        yield (mended := f"{line[:start]}{spelled}{line[end:]}")
        if further := _refusal_of(mended, context):
            mended = further.line or mended
            yield from _repaired(further, mended, context, repairs - 1)


def _with_commas(words: Phrase) -> Iterator[str]:
    """For "damage 1 2 5"."""
    for last in range(min(len(words) - 1, _MOST_WORDS), 1, -1):
        if all(word.bare.isdigit() for word in words.words[1 : last + 1]):
            numbers = ",".join(word.text for word in words.words[1 : last + 1])
            yield f"{words[:1].raw} {numbers} {words[last + 1 :].raw}".strip()
