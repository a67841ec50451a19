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
_SHOWN_AND_GOES_WITH = 0.4  # "takes", in "Odo takes a potion"
_A_FURTHER_WORD, _SAID_TWICE = 0.7, 0.3  # the second is what "shoot" is to attack, once it has given the bow
_LEFT_OVER = {"creature": -0.7, "number": -0.7, "dice": -0.9}
_COMMAND_LEFT_OVER, _THING_LEFT_OVER, _WORD_LEFT_OVER = -0.6, -0.45, -0.15
_ASIDE = 0.4  # the share of that for a clause which the result does not use, or for a creature where it takes none
_ONLY_THE_CAUSE = -0.35  # the wolf, in "the wolf bites Odo for 6"
_NOTHING_LEFT, _A_FURTHER_CLAUSE = 0.1, -0.3
_AN_ANSWER, _UNASKED, _UNSAID = 0.4, -0.15, -0.4  # for a page


class Scored(NamedTuple):
    command: Command
    score: float
    line: str
    parts: frozenset[str]
    clauses: frozenset[int]  # of the line, that it is about


def results(line: Line, context: Context, last_line: Callable[[], str]) -> Iterator[Scored]:
    named = mentions(line)
    scorer = _Scorer(line, named)
    wanted = [one for one in named if line.word(one.first - 1) != "not" or one.sort == "condition"]
    named = [*wanted, *subjects.subjects(line, named, last_line)]
    sorts = {one.sort for one in named if not one.is_faint} | {"value"}
    is_a_question, may_be_one = subjects.is_a_question(line), subjects.may_be_a_question(line)
    evidence = {
        name: _credit(one, line, line.commands.get(name, {})) + _is_shown(one, line, sorts)
        for name, one in COMMANDS.items()
        if one.answers or (not is_a_question and _may_begin(line, name))
    }
    for name in sorted(filter(evidence.get, evidence), key=lambda name: -evidence[name])[:_MOST_COMMANDS]:
        command = COMMANDS[name]
        filler = Filler(command, line, named, context, _on_offer(known(context.campaign)).get(name, []))
        bias = command.answers * (_AN_ANSWER if may_be_one else _UNASKED if filler.verb.is_said else _UNSAID)
        for filling in filler.fillings():
            given = sorts if command.answers and may_be_one else {one.sort for one in filling.given.values()}
            is_meant = any(line.commands.get(name, {}).values()) or _is_shown(command, line, given)
            if is_meant and scorer.is_faithful(filler, filling):
                parts = frozenset(f"{param.name} {one.text}" for param, one in filling.given.items())
                clauses = frozenset(line.clauses[at] for at in (*filling.used, *filler.verb.words))
                yield Scored(command, scorer.score(filler, filling) + bias, filler.spelled(filling), parts, clauses)
        yield from _as_typed(command, line)


def command_for(typed: str, campaign: Campaign) -> str:
    """The name of the one that these words suggest most, for help."""
    line = Line(typed[:_LONGEST_FOR_HELP], known(campaign))
    credit = {name: _credit(COMMANDS[name], line, own) for name, own in line.commands.items() if name != "help"}
    return max(filter(credit.get, credit), key=credit.__getitem__, default="")


def _may_begin(line: Line, name: str) -> bool:
    """A line that begins as one command does is about another only if that has the word too, or is named."""
    own = line.commands.get(name, {})
    is_prose = own and line.word(1) in lexicon.CHATTER and not COMMANDS[name].is_grave
    is_a_command = line.word(0) in COMMANDS and line.word(0) not in lexicon.IN_MANY_NAMES and not is_prose
    return not is_a_command or 0 in own or any(one.word == name for one in line.tokens)


def _is_shown(command: Command, line: Line, sorts: set[str]) -> bool:
    ways = (one.lstrip("+") for one in command.shown_by if one[0] != "+" or command.name in line.commands)
    return any(sorts.issuperset(together.split()) for together in ways)


def _credit(command: Command, line: Line, own: Weights) -> float:
    """For the tokens that are words for the command. The best of them counts in full."""
    worth = []
    for at, weight in own.items():
        token = line.tokens[at]
        is_its_name = token.word.startswith(command.name) or (weight < 1 and token.word[:2] == command.name[:2])
        worth.append(weight * (_CHATTER if token.is_chatter else _ITS_NAME if is_its_name else 1))
    return max(worth, default=0) * (1 - _A_FURTHER_WORD) + sum(worth) * _A_FURTHER_WORD


def _as_typed(command: Command, line: Line) -> Iterator[Scored]:
    """A line that only begins with other words for its command, as in "define monster Ogre level 3"."""
    own, tokens = line.commands.get(command.name, {}), line.tokens
    start = next((at for at, token in enumerate(tokens) if at not in own and not token.is_chatter), 0)
    keywords = [one.word for one in tokens[start:] if one.word in command.keywords and not one.is_chatter]
    if keywords and any(at < start and own[at] and not tokens[at].is_chatter for at in own):
        rest = re.sub(rf",(?= ({'|'.join(keywords)})\b)", "", line.text[tokens[start].start :])
        score = sum(not one.is_chatter for one in tokens)
        yield Scored(command, score, f"{command.name} {rest}", frozenset([rest]), frozenset(line.clauses))


class _Scorer:
    def __init__(self, line: Line, named: list[Mention]) -> None:
        self._line, self._named = line, named
        self._numbers = {one.first for one in named if one.sort in ("number", "dice")}
        self._beings = [one for one in named if one.sort == "creature"]
        self._subjects = {one.last for one in self._beings} - self._numbers
        self._kinds = {one.first for one in named if one.sort == "kind" and not one.is_faint}
        # What each token counts against a result that does not account for it.
        self._costs = {at: _WORD_LEFT_OVER for at, token in enumerate(line.tokens) if not token.is_chatter}
        for mention in (one for one in named if not one.is_faint):
            for at in mention.weights.keys() & self._costs.keys():
                cost = _LEFT_OVER.get(mention.sort, _THING_LEFT_OVER) * mention.weights[at]
                self._costs[at] = min(self._costs[at], cost)
        if line.word(0) in COMMANDS:
            self._costs[0] = _COMMAND_LEFT_OVER

    def is_faithful(self, filler: Filler, filling: Filling) -> bool:
        """Whether it is true to what was named, however well it scores."""
        command, used = filler.command, filling.used.keys()
        named = {one.first for one in self._beings} - self._numbers
        if set(filling.args.get(command.actors, ())) & {filling.args.get(command.aims_at)}:
            return False
        if self._line.word(0) == command.name and command.params:  # as typed, it loses no number, creature or condition
            states = {one.first for one in self._named if one.sort in ("condition", "lifted")} - {0}
            return named | states | self._numbers <= used
        if not (self._has_its_subject(filler, filling) and self._is_enough_of_a_hint(filler, filling)):
            return False
        beings = [one for param, one in filling.given.items() if param.slot and param.slot.spell]
        if any(not one.weights for one in beings):  # nobody stands in for another, but their gold may be in the purse
            is_gold = any(one.text.endswith(" gold") for one in filling.given.values())
            return named | self._kinds <= used or (is_gold and not filler.verb.is_named)
        return bool(
            beings or not named or filler.verb.is_said or (filler.verb.words and named <= used) or command.answers
        )

    def _has_its_subject(self, filler: Filler, filling: Filling) -> bool:
        """In "Odo casts sleep", Odo is no target."""
        command, before = filler.command, filler.verb.at - 1
        if not command.verbs or before not in self._subjects or filler.verb.is_passive:
            return True
        return command.params[0] in filling.given and filling.given[command.params[0]].last == before

    def _is_enough_of_a_hint(self, filler: Filler, filling: Filling) -> bool:
        """With no plain word for it, what does harm or has only a creature to go on must explain the whole line."""
        left = self._costs.keys() - filling.used.keys() - filler.verb.words.keys()
        if filler.verb.is_said or filler.command.answers:
            return True
        if filler.command.is_grave:
            verbs = {at for at in left if self._line.is_a_commands(at) and self._costs[at] == _WORD_LEFT_OVER}
            return left == verbs if filler.verb.words else not left
        return not (left and "+creature" in filler.command.shown_by)

    def score(self, filler: Filler, filling: Filling) -> float:
        command, used = filler.command, filling.used
        own = self._line.commands.get(command.name, {})
        as_a_cue = {at for at in own if used.get(at, 1) < PART_OF_A_NAME - 0.1}
        shares = {at: weight * (_SAID_TWICE if at in used and at not in as_a_cue else 1) for at, weight in own.items()}
        credit = _credit(command, self._line, shares) if any(own.values()) else _NO_WORD_FOR_IT
        credit += _SHOWN_AND_GOES_WITH * (bool(own) and not (any(own.values()) or command.answers))
        credit += _GOES_WITH * sum(not weight and at not in used for at, weight in own.items())
        credit -= sum(used[at] for at in as_a_cue if own[at])
        costs = {at: cost for at, cost in self._costs.items() if at not in own and at not in used}
        costs |= {at: worth for at, worth in self._in_the_background(filler, filling, costs) if at in costs}
        clauses = {self._line.clauses[at] for at in (*used, *own)}
        left_over = sum(cost * (1 if self._line.clauses[at] in clauses else _ASIDE) for at, cost in costs.items())
        spread = len({self._line.clauses[at] for at in used}) - 1
        return (
            filling.worth + credit + left_over + _NOTHING_LEFT * (left_over >= 0) + _A_FURTHER_CLAUSE * max(0, spread)
        )

    def _in_the_background(self, filler: Filler, filling: Filling, costs: Weights) -> Iterator[tuple[int, float]]:
        """Whoever is acting or is the cause, and the thing by which a page was found, need be no argument."""
        command, active, clauses = filler.command, self._line.campaign.active, self._line.clauses
        beings = [one for one in filling.given.values() if one.sort in BEINGS]
        last_word = max([filler.verb.at, *(other.first for other in beings if other.first in filler.verb.words)])
        takes_none = not any(one.slot and one.slot.spell for one in command.params)
        for one in self._beings:
            victims = (
                other for other in beings if other.first > last_word and clauses[other.first] == clauses[one.last]
            )
            if not command.verbs and one.last < filler.verb.at and any(victims):
                yield from ((at, 1 + _ONLY_THE_CAUSE / len(one.weights)) for at in one.weights)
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
