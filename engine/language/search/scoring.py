"""Each line that a search could list, scored by how much of what was typed it accounts for."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from engine.common.errors import Refusal
from engine.language.command import Command
from engine.language.declarations import COMMANDS
from engine.language.grammar import Args, Context
from engine.language.known import Known, known
from engine.language.parser import parse
from engine.language.search import lexicon, subjects
from engine.language.search.filling import BEINGS, Filler, Filling
from engine.language.search.line import PART_OF_A_NAME, Line, Mention, Weights
from engine.language.search.mentions import mentions
from engine.model.state import Campaign
from engine.tactics.offers import offers

_MOST_COMMANDS, _MOST_OFFERS, _LONGEST_FOR_HELP = 8, 12, 200

# What counts for or against a result, beside a word that it accounts for, which is 1.
_ITS_NAME, _CHATTER, _GOES_WITH, _NO_WORD_FOR_IT = 1.1, 0.45, 0.3, -0.35
_A_FURTHER_WORD, _SAID_TWICE = 0.7, 0.3  # the second is what "shoot" is to attack, once it has given the bow
_LEFT_OVER = {"creature": -0.7, "number": -0.7, "dice": -0.9}
_COMMAND_LEFT_OVER, _THING_LEFT_OVER, _WORD_LEFT_OVER = -0.6, -0.45, -0.15
_ASIDE = 0.4  # the share of that for a clause which the result does not use, or for a creature where it takes none
_THE_CAUSE = 0.4  # the wolf, in "the wolf bites Odo for 6"
_AN_ANSWER, _UNASKED = 0.4, -0.15


class Result(NamedTuple):
    command: Command
    score: float
    line: str
    parts: frozenset[str]


def results(line: Line, context: Context, last_line: Callable[[], str]) -> Iterator[Result]:
    named = mentions(line)
    scorer = _Scorer(line, named)
    wanted = [one for one in named if line.word(one.first - 1) != "not" or one.sort == "condition"]
    named = [*wanted, *subjects.subjects(line, named, last_line)]
    sorts = {one.sort for one in named if not one.is_faint} | {"value"}
    is_a_question, may_be_one = subjects.is_a_question(line), subjects.may_be_a_question(line)
    evidence = {
        name: _credit(one, line, line.commands.get(name, {})) + _is_shown(one, sorts)
        for name, one in COMMANDS.items()
        if one.answers or (not is_a_question and _may_begin(line, name))
    }
    for name in sorted(filter(evidence.get, evidence), key=lambda name: -evidence[name])[:_MOST_COMMANDS]:
        command = COMMANDS[name]
        filler = Filler(command, line, named, context, _on_offer(known(context.campaign)).get(name, []))
        bias = (_AN_ANSWER if may_be_one else _UNASKED) * command.answers
        for filling in filler.fillings():
            given = sorts if command.answers and may_be_one else {one.sort for one in filling.given.values()}
            is_meant = any(line.commands.get(name, {}).values()) or _is_shown(command, given)
            if is_meant and scorer.is_faithful(command, filling):
                parts = frozenset(f"{param.name} {one.text}" for param, one in filling.given.items())
                yield Result(command, scorer.score(filler, filling) + bias, filler.spelled(filling), parts)
        yield from _as_typed(command, line)


def command_for(typed: str, campaign: Campaign) -> str:
    """The name of the one that these words suggest most, for help."""
    line = Line(typed[:_LONGEST_FOR_HELP], known(campaign))
    credit = {name: _credit(COMMANDS[name], line, own) for name, own in line.commands.items() if name != "help"}
    return max(filter(credit.get, credit), key=credit.__getitem__, default="")


def _may_begin(line: Line, name: str) -> bool:
    """A line that begins with one command is about another only if that has the word too, or is named."""
    begins_with_one = line.word(0) in line.commands and line.word(0) not in lexicon.IN_MANY_NAMES
    return not begins_with_one or 0 in line.commands.get(name, ()) or any(one.word == name for one in line.tokens)


def _is_shown(command: Command, sorts: set[str]) -> bool:
    return any(sorts.issuperset(together.split()) for together in command.shown_by)


def _credit(command: Command, line: Line, own: Weights) -> float:
    """For the tokens that are words for the command. The best of them counts in full."""
    worth = []
    for at, weight in own.items():
        token = line.tokens[at]
        is_its_name = token.word.startswith(command.name) or (weight < 1 and token.word[:2] == command.name[:2])
        worth.append(weight * (_CHATTER if token.is_chatter else _ITS_NAME if is_its_name else 1))
    return max(worth, default=0) * (1 - _A_FURTHER_WORD) + sum(worth) * _A_FURTHER_WORD


def _as_typed(command: Command, line: Line) -> Iterator[Result]:
    """A line that only begins with other words for its command, as in "define monster Ogre level 3"."""
    own, tokens = line.commands.get(command.name, {}), line.tokens
    start = next((at for at, token in enumerate(tokens) if at not in own and not token.is_chatter), 0)
    keywords = [one.word for one in tokens[start:] if one.word in command.keywords and not one.is_chatter]
    if keywords and any(at < start and own[at] and not tokens[at].is_chatter for at in own):
        rest = re.sub(rf",(?= ({'|'.join(keywords)})\b)", "", line.text[tokens[start].start :])
        yield Result(command, sum(not one.is_chatter for one in tokens), f"{command.name} {rest}", frozenset([rest]))


class _Scorer:
    def __init__(self, line: Line, named: list[Mention]) -> None:
        self._line, self._named = line, named
        self._numbers = {one.first for one in named if one.sort in ("number", "dice")}
        self._beings = [one for one in named if one.sort == "creature"]
        # What each token counts against a result that does not account for it.
        self._costs = {at: _WORD_LEFT_OVER for at, token in enumerate(line.tokens) if not token.is_chatter}
        for mention in (one for one in named if not one.is_faint):
            for at in mention.weights.keys() & self._costs.keys():
                cost = _LEFT_OVER.get(mention.sort, _THING_LEFT_OVER) * mention.weights[at]
                self._costs[at] = min(self._costs[at], cost)
        if line.word(0) in COMMANDS:
            self._costs[0] = _COMMAND_LEFT_OVER

    def is_faithful(self, command: Command, filling: Filling) -> bool:
        """Nobody stands in for someone who was named, and a command as typed loses no number, creature or condition."""
        named = {one.first for one in self._beings} - self._numbers
        is_implied = any(param.slot and param.slot.spell and not one.weights for param, one in filling.given.items())
        if self._line.word(0) == command.name and command.params:
            states = {one.first for one in self._named if one.sort in ("condition", "lifted")} - {0}
            return named | states | self._numbers <= filling.used.keys()
        return not is_implied or named <= filling.used.keys()

    def score(self, filler: Filler, filling: Filling) -> float:
        command, used = filler.command, filling.used
        own = self._line.commands.get(command.name, {})
        as_a_cue = {at for at in own if used.get(at, 1) < PART_OF_A_NAME - 0.1}
        shares = {at: weight * (_SAID_TWICE if at in used and at not in as_a_cue else 1) for at, weight in own.items()}
        credit = _credit(command, self._line, shares) if any(own.values()) else _NO_WORD_FOR_IT
        credit += _GOES_WITH * sum(not weight and at not in used for at, weight in own.items())
        credit -= sum(used[at] for at in as_a_cue if own[at])
        costs = {at: cost for at, cost in self._costs.items() if at not in own and at not in used}
        costs |= {at: worth for at, worth in self._in_the_background(filler, filling, costs) if at in costs}
        clauses = {self._line.clauses[at] for at in (*used, *own)}
        left_over = sum(cost * (1 if self._line.clauses[at] in clauses else _ASIDE) for at, cost in costs.items())
        return filling.worth + credit + left_over

    def _in_the_background(self, filler: Filler, filling: Filling, costs: Weights) -> Iterator[tuple[int, float]]:
        """Whoever is acting or is the cause, and the thing by which a page was found, need be no argument."""
        command, active = filler.command, self._line.campaign.active
        beings = [one for one in filling.given.values() if one.sort in BEINGS]
        takes_none = not any(one.slot and one.slot.spell for one in command.params)
        for one in self._beings:
            if not command.verbs and one.last < filler.verb and any(other.first > filler.verb for other in beings):
                yield from ((at, _THE_CAUSE / len(one.weights)) for at in one.weights)
            elif active and one.holders == (active.id,) and not beings:
                yield from ((at, 0) for at in one.weights)
            elif takes_none or command.answers:
                yield from ((at, costs.get(at, 0) * _ASIDE) for at in one.weights)
        shown = [one for one in filling.args.values() if isinstance(one, int) and command.answers]
        for thing in (one for one in self._named if one.sort != "creature" and shown and shown[0] in one.holders):
            yield from ((at, PART_OF_A_NAME / len(thing.weights)) for at in thing.weights)


@lru_cache(maxsize=1)
def _on_offer(known: Known) -> dict[str, list[Args]]:
    """By command, the arguments of what is on offer."""
    found: dict[str, list[Args]] = {}
    for offer in offers(known.campaign)[:_MOST_OFFERS]:
        with suppress(Refusal):
            call = parse(offer.line, Context(known.campaign))
            found.setdefault(call.command.name, []).append(call.args)
    return found
