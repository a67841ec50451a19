"""The lines to list for one that does not run, best first. Each has been tried, short of rolling its dice."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from engine.commands.command import Call, Command
from engine.commands.declarations import COMMANDS
from engine.commands.grammar import Args, Context
from engine.commands.known import Known, known
from engine.commands.matching import SeveralReadings
from engine.commands.parser import parse
from engine.commands.preview import rehearsed
from engine.commands.search import subjects
from engine.commands.search.filling import Filler, Filling
from engine.commands.search.mentions import Mention, Words
from engine.commands.words import safely
from engine.common.errors import Illegal, MazeError, Refusal, Unknown
from engine.common.text import in_quotes, printable
from engine.model.state import Creature
from engine.tactics.offers import offers

MOST_LISTED = 6
_LONGEST_LINE, _MOST_WORDS = 300, 40
_MOST_COMMANDS, _MOST_TRIED = 10, 24

# What counts for or against a result, beside a word that it accounts for, which is 1.
_ITS_NAME, _A_FURTHER_WORD, _CHATTER, _GOES_WITH, _NO_WORD_FOR_IT = 1.1, 0.7, 0.45, 0.3, -0.35
_LEFT_OVER = {"creature": -0.7, "number": -0.7, "dice": -0.9}
_COMMAND_LEFT_OVER, _THING_LEFT_OVER, _WORD_LEFT_OVER = -0.6, -0.45, -0.2
_AN_ANSWER, _UNASKED = 0.4, -0.15  # for a page
_SAID_TWICE = 0.3  # the share that "shoot" has as a word for attack, beside that for the bow
_LEAST = 0.4  # that is listed
_MOST_BEHIND, _MOST_BEHIND_ITS_LIKE = 0.9, 0.2  # the best, and the best with its command


class _Result(NamedTuple):
    command: Command
    score: float
    line: str
    parts: frozenset[str]


class Search:
    def __init__(self, context: Context, try_out: Callable[[Call], object] = lambda _: None) -> None:
        """`try_out` raises the refusal that a command which is no rule would meet."""
        self._context, self._try_out = context, try_out
        self._listed: list[tuple[str, object]] = []  # each with what it would do

    def lines(self, line: str, last_line: Callable[[], str] = str) -> list[str]:
        """`last_line` gives the command that a correction would be to."""
        line = printable(line).strip()
        if (refusal := self._offer(line)) is None:
            return []
        if isinstance(refusal, SeveralReadings):
            for reading in refusal.matches[:_MOST_TRIED]:
                self._offer(reading)
        if not self._listed and len(line) <= _LONGEST_LINE:
            words = Words(line, known(self._context.campaign))
            for mended in _mended(line, refusal, words):
                self._offer(mended)
            if len(words.tokens) <= _MOST_WORDS:
                self._offer_the_best(_results(words, self._context, last_line))
            if not self._listed and refusal.span and "double quotes" in refusal.cause:
                self._offer(_with(line, refusal, in_quotes(line[slice(*refusal.span)])))
        return [line for line, _ in self._listed[:MOST_LISTED]]

    def _offer_the_best(self, results: Iterator[_Result]) -> None:
        """One that only says less than another is left out, even if the rules forbid that other."""
        kept: list[_Result] = []
        forbidden: list[_Result] = []
        for result in sorted(results, key=lambda one: -one.score)[:_MOST_TRIED]:
            if result.score < max([_LEAST, *(one.score - _MOST_BEHIND for one in kept + forbidden)]):
                break
            best_alike = next((one.score for one in kept if one.command is result.command), result.score)
            says_less = any(result.parts <= one.parts for one in kept + forbidden if one.command is result.command)
            if not says_less and result.score >= best_alike - _MOST_BEHIND_ITS_LIKE:
                refusal = self._offer(result.line)
                if refusal is None or any(self._offer(one) is None for one in _reworded(result, refusal)):
                    kept.append(result)
                elif isinstance(refusal, Illegal):
                    forbidden.append(result)

    def _offer(self, line: str) -> Refusal | None:
        """Lists it if it would be accepted, unless a line that does the same is listed."""
        try:
            does = self._what_it_does(line)
        except MazeError as error:
            return error if isinstance(error, Refusal) else Refusal(error)
        if all(does != other for _, other in self._listed):
            self._listed.append((line, does))
        return None

    def _what_it_does(self, line: str) -> object:
        call = parse(line, self._context)
        if call.command.is_rule and not call.wants_form:
            return call.command.name, rehearsed(call, self._context.campaign).action.args, call.faces
        self._try_out(call)
        return call.command.name, call.args


def _mended(line: str, refusal: Refusal, words: Words) -> Iterator[str]:
    """What the refusal itself says would work."""
    yield from filter(None, (refusal.instead, refusal.or_else))
    if refusal.span and isinstance(refusal, Unknown):
        names = refusal.slipped_from if refusal.span[0] or (words.tokens and words.is_unknown(0)) else []
        yield from (_with(line, refusal, safely(name)) for name in names if len(names) == 1)
    elif refusal.span:
        yield from (_with(line, refusal, one) for one in refusal.replacements)


def _reworded(result: _Result, refusal: Refusal) -> Iterator[str]:
    """The same command, with a word that it lacked, as in "go crypt anyway" or "give Ann item feather"."""
    if result.command.is_rule and refusal.instead.startswith(f"{result.command.name} "):
        yield refusal.instead
    if refusal.span and not isinstance(refusal, Unknown):
        yield from (_with(result.line, refusal, one) for one in refusal.replacements[:1])


def _with(line: str, refusal: Refusal, words: str) -> str:
    start, end = refusal.span or (0, 0)
    return f"{line[:start]}{words}{line[end:]}"


def _results(words: Words, context: Context, last_line: Callable[[], str]) -> Iterator[_Result]:
    words.mentions.extend(subjects.mentions(words, context, last_line))
    sorts, costs = {one.sort for one in words.mentions}, _costs(words)
    numbers = {one.first for one in words.mentions if one.sort in ("number", "dice")}
    is_question, may_be_one = subjects.is_a_question(words), subjects.may_be_a_question(words)

    def evidence(command: Command) -> float:
        own = words.commands.get(command.name, {})
        return _credit(command, words, own) + 0.8 * _is_shown(command, sorts)

    likely = (one for one in COMMANDS.values() if evidence(one) and (one.answers or not is_question))
    for command in islice(sorted(likely, key=lambda one: -evidence(one)), _MOST_COMMANDS):
        on_offer = _on_offer(known(context.campaign)).get(command.name, [])
        filler = Filler(command, words, context, on_offer)
        bias = (_AN_ANSWER if may_be_one else _UNASKED) * command.answers
        for filling in filler.fillings():
            if words.word(0) == command.name and not numbers <= filling.used.keys():
                continue  # it would be the line as typed, less a number that does not suit
            if (score := _score(command, words, filling, costs, filler.verb)) is not None:
                parts = (f"{param.name} {one.text}" for param, one in filling.given.items())
                yield _Result(command, score + bias, filler.line(filling), frozenset(parts))
        yield from _as_typed(command, words)


def _as_typed(command: Command, words: Words) -> Iterator[_Result]:
    """A line that only begins with other words for its command, as in "define monster Ogre level 3"."""
    own, tokens = words.commands.get(command.name, {}), words.tokens
    start = next((at for at, token in enumerate(tokens) if at not in own and not token.is_chatter), 0)
    keywords = [one for one in tokens[start:] if one.word in command.keywords and not one.is_chatter]
    if start and keywords and any(at < start and own[at] and not tokens[at].is_chatter for at in own):
        rest = re.sub(rf",(?= ({'|'.join(one.word for one in keywords)})\b)", "", words.line[tokens[start].start :])
        line = f"{command.name} {rest}"
        yield _Result(command, sum(not one.is_chatter for one in tokens), line, frozenset([line]))


def _score(command: Command, words: Words, filling: Filling, costs: dict[int, float], verb: int) -> float | None:
    """None if nothing in the line points to the command."""
    own = words.commands.get(command.name, {})
    is_shown = _is_shown(command, {one.sort for one in filling.given.values()})
    if not (is_shown or any(own.values())):
        return None
    excused = {
        at
        for one in words.mentions
        if _is_background(one, filling, verb, command, words.campaign.active)
        for at in one.weights
    }
    left_over = sum(
        cost for at, cost in costs.items() if at not in own and at not in filling.used and at not in excused
    )
    shares = {at: weight * (1 if filling.used.get(at, 0) < 0.7 else _SAID_TWICE) for at, weight in own.items()}
    cues = sum(worth for at, worth in filling.used.items() if own.get(at) and worth < 0.7)
    credit = _credit(command, words, shares) if any(own.values()) else _NO_WORD_FOR_IT
    going_with = _GOES_WITH * sum(not weight and at not in filling.used for at, weight in own.items())
    return filling.worth - cues + credit + going_with + left_over


def _is_shown(command: Command, sorts: set[str]) -> bool:
    return any(sorts.issuperset(together.split()) for together in command.shown_by)


def _is_background(mention: Mention, filling: Filling, verb: int, command: Command, active: Creature | None) -> bool:
    """Whoever is acting, or did it, as in "the wolf bites Odo for 6"; or the thing by which a page was found."""
    beings = [one for one in filling.given.values() if one.sort in ("creature", "group")]
    if mention.sort == "creature":
        is_acting = active is not None and mention.holders == (active.id,) and not beings
        is_acting |= command.answers and mention.is_list
        return is_acting or (mention.last < verb and any(one.first > verb for one in beings) and not command.verbs)
    return command.answers and any(one in mention.holders for one in filling.args.values() if isinstance(one, int))


def _credit(command: Command, words: Words, own: dict[int, float]) -> float:
    """For the tokens that are words for the command. The best of them counts in full."""
    worth = []
    for at, weight in own.items():
        token = words.tokens[at]
        is_its_name = token.word.startswith(command.name) or (weight < 1 and token.word[:2] == command.name[:2])
        worth.append(weight * (_CHATTER if token.is_chatter else _ITS_NAME if is_its_name else 1))
    return max(worth, default=0) * (1 - _A_FURTHER_WORD) + sum(worth) * _A_FURTHER_WORD


def _costs(words: Words) -> dict[int, float]:
    """For each token, what it counts against a result that does not account for it."""
    costs = {at: _WORD_LEFT_OVER for at, token in enumerate(words.tokens) if not token.is_chatter}
    for mention in (one for one in words.mentions if one.sort not in subjects.SORTS):
        for at in mention.weights.keys() & costs.keys():
            costs[at] = min(costs[at], _LEFT_OVER.get(mention.sort, _THING_LEFT_OVER) * mention.weights[at])
    return costs | ({0: _COMMAND_LEFT_OVER} if words.word(0) in COMMANDS else {})


@lru_cache(maxsize=1)
def _on_offer(known: Known) -> dict[str, list[Args]]:
    """By command, the arguments of what is on offer."""
    found: dict[str, list[Args]] = {}
    for offer in offers(known.campaign)[:_MOST_TRIED]:
        with suppress(Refusal):
            call = parse(offer.line, Context(known.campaign))
            found.setdefault(call.command.name, []).append(call.args)
    return found
