"""How a line speaks of one command."""

from typing import NamedTuple

from engine.language.command import Command
from engine.language.search import lexicon
from engine.language.search.line import Line, Mention, Weights


class Verb(NamedTuple):
    words: Weights  # those for the command. One that only goes with it has no weight
    at: int  # the place of the first, or else of a thing that suggests the command, or else -1
    is_said: bool  # by a word that is no chatter
    is_named: bool  # by the command's own name
    is_passive: bool  # as in "Odo is hit"


def verb_for(command: Command, line: Line, named: list[Mention]) -> Verb:
    words = line.commands.get(command.name, {})
    said = [at for at, weight in words.items() if weight and not line.tokens[at].is_chatter]
    at = min(said or (one.first for one in named if one.sort in command.shown_by), default=-1)
    is_named = any(line.word(one).startswith((command.name, *command.also)) for one in said)
    is_suffered = bool(command.aims_at) and line.word(at - 1) in lexicon.BECOMING and not line.word(at).endswith("ing")
    return Verb(words, at, bool(said), is_named, is_suffered or line.word(at + 1) == "by")
