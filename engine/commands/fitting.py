"""Fitting typed words to a grammar.

Names may run to several words without quotes, so there are many ways to share a line among the
parameters. They are tried from left to right, and the first that uses every word wins. A reading
that takes a liberty, such as a keyword left out, waits until all the stricter ones have failed.
"""

from collections.abc import Iterator
from contextlib import suppress
from heapq import heappop, heappush
from itertools import chain, count
from math import inf
from typing import NamedTuple

from engine.commands.complaints import DeadEnd, Fault, fault_of, likeliest
from engine.commands.grammar import Args, Context, Grammar, Param, Several, Slot
from engine.commands.keywords import Keyword, Keywords
from engine.commands.words import Phrase
from engine.common.errors import Malformed, Refusal
from engine.common.text import brief

# What each liberty counts for.
_BARE_VALUE = _WORD_PASSED_OVER = 1
_EXPECTED_VALUE_LEFT_OUT = 2
_KEYWORD_IN_A_NAME = 3

_JOINING_WORDS = (",", "and", "with")
_MOST_GUESSES = 300  # a long line of nonsense has more readings than there is time for


class Attempt(NamedTuple):
    """One way to read the first so many words."""

    at: int
    waiting: tuple[Param, ...]  # the positional parameters that may still come in their places
    args: Args
    spans: dict[Param, Phrase]  # the words that each parameter was given
    unread: tuple[tuple[Param, Slot], ...] = ()  # those that are read last
    liberties: int = 0

    def has(self, param: Param) -> bool:
        return param in self.spans or param.name in self.args


def fit(grammar: Grammar, words: Phrase, context: Context, given: Args | None = None) -> Attempt:
    search = Search(grammar, words, context)
    for attempt in search.attempts(given):
        if finished := search.finish(attempt):
            return finished
    raise search.complaint()


class Search:
    def __init__(self, grammar: Grammar, words: Phrase, context: Context) -> None:
        self._grammar, self._words, self._context = grammar, words, context
        self._keywords = Keywords(grammar, words)
        self._put_off: list[tuple[int, int, Iterator[Attempt]]] = []
        self._order, self._guesses = count(), 0
        self._dead_ends: list[tuple[DeadEnd, Attempt]] = []

    def attempts(self, given: Args | None = None, most_liberties: float = inf) -> Iterator[Attempt]:
        """Each way to use up all the words, the strictest first. Some parameters may still be missing or unread."""
        args = given or {}
        yield from self._go_on(Attempt(0, tuple(p for p in self._grammar.positionals if p.name not in args), args, {}))
        while self._put_off and self._put_off[0][0] <= most_liberties and self._guesses < _MOST_GUESSES:
            yield from heappop(self._put_off)[-1]

    def finish(self, attempt: Attempt) -> Attempt | None:
        """Fill in what was left out, and read the slots that waited for the rest."""
        args, context = self._with_implied(attempt)
        if self._is_needless(attempt):
            return None
        for param in self._grammar.positionals:
            if not (attempt.has(param) or param.optional or param.name in args):
                self._give_up(attempt, Fault.LEFT_OUT, self._grammar.missing(param))
                return None
        if isinstance(outcome := self._read_the_rest(attempt, args, context), DeadEnd):
            self._dead_ends.append((outcome, attempt._replace(unread=())))
            return None
        return attempt._replace(args=outcome)

    def complaint(self) -> Refusal:
        """A dead end counts as far as it got only if the words that it left unread would have done."""
        ends: list[DeadEnd] = []
        furthest = -1
        for end, attempt in sorted(self._dead_ends, key=lambda pair: -pair[0].understood):
            if end.understood < furthest:
                break
            if attempt.unread and self._is_needless(attempt):
                continue
            try:
                earlier = self._read_the_rest(attempt, *self._with_implied(attempt)) if attempt.unread else None
                end = earlier if isinstance(earlier, DeadEnd) else end
            except KeyError:  # a slot needs an argument that is missing
                end = end._replace(understood=min(self._place_of(attempt.spans[one]) for one, _ in attempt.unread))
            ends.append(end)
            furthest = max(furthest, end.understood)
        if not ends:  # no parameter would so much as try the words, as when they end in a comma
            return Malformed(f'"{brief(self._words.raw)}" is not complete. Usage: {self._grammar.usage}')
        return likeliest(ends)

    def known_so_far(self, attempt: Attempt) -> Args:
        """As many arguments as can be had from a line that is not finished."""
        args, context = self._with_implied(attempt)
        for param, slot in self._in_reading_order(attempt):
            with suppress(Refusal, KeyError):
                args = _with_value(args, param, slot.read(attempt.spans[param], context, args))
        return args

    def _read_the_rest(self, attempt: Attempt, args: Args, context: Context) -> Args | DeadEnd:
        unread = self._in_reading_order(attempt)
        for at, (param, slot) in enumerate(unread):
            words = attempt.spans[param]
            try:
                args = _with_value(args, param, slot.read(words, context, args))
            except Refusal as refusal:
                understood = attempt.at - sum(len(attempt.spans[later]) for later, _ in unread[at:])
                if attempt.liberties:  # what follows a wrong guess is no credit to it
                    understood = min(understood, self._place_of(words))
                return DeadEnd(understood, fault_of(param, refusal), attempt.liberties, words, refusal)
        return args

    def _go_on(self, attempt: Attempt) -> Iterator[Attempt]:
        if attempt.at == len(self._words):
            if any(param.expected and not attempt.has(param) for param in self._grammar.positionals):
                self._later(attempt.liberties + _EXPECTED_VALUE_LEFT_OUT, iter([attempt]))
            else:
                yield attempt
            return
        if attempt.waiting:
            yield from self._try_place(attempt)
        for keyword in self._keywords.at(attempt.at):
            yield from self._try_keyword(attempt, keyword)
        if not self._keywords.at(attempt.at) and not attempt.waiting:
            self._give_up_on_the_rest(attempt)
        looser = attempt._replace(liberties=attempt.liberties + _BARE_VALUE)
        self._later(looser.liberties, self._try_loosely(looser))

    def _try_place(self, attempt: Attempt) -> Iterator[Attempt]:
        param, later = attempt.waiting[0], attempt.waiting[1:]
        assert param.slot
        attempt = attempt._replace(waiting=later)
        present = self._try_value(attempt, param, param.slot)
        may_wait = param.may_be_left_out or self._keywords.introduce(param)
        absent = self._try_place(attempt) if later and may_wait else iter(())
        if param.optional and param.slot.starts:
            return present if param.slot.starts(self._words.words[attempt.at]) else absent
        return chain(absent, present) if param.only_if_needed else chain(present, absent)

    def _try_keyword(self, attempt: Attempt, keyword: Keyword) -> Iterator[Attempt]:
        param, typed = keyword.param, self._words[attempt.at : attempt.at + keyword.length]
        if attempt.has(param):
            twice = Malformed(f"{typed.bare} would give {param.shown} twice. A name that holds it needs double quotes.")
            fault = Fault.WRONG_WORDS if param.keyword else Fault.FAR_FETCHED
            self._give_up(attempt, fault, twice, len(self._words) - attempt.at)
            return
        attempt = self._out_of_turn(attempt, param)._replace(at=attempt.at + keyword.length)
        if param.slot is None:
            yield from self._go_on(
                attempt._replace(args=attempt.args | {param.name: True}, spans=attempt.spans | {param: typed[:0]})
            )
            return
        if not self._keywords.room(attempt.at, param.slot):
            self._give_up(attempt, Fault.LEFT_OUT, self._grammar.missing(param))
        yield from self._try_value(attempt, param, param.slot)

    def _try_loosely(self, attempt: Attempt) -> Iterator[Attempt]:
        """A value with no keyword, or a word that only joins one option to the next."""
        last = next(reversed(attempt.spans), None)
        ahead = [word.bare for word in self._words.words[attempt.at : attempt.at + 2]]
        if last and len(ahead) == 2 and ahead[0] in _JOINING_WORDS:
            past = attempt._replace(at=attempt.at + 1)
            for keyword in self._keywords.at(past.at):
                yield from self._try_keyword(past, keyword)
            yield from self._try_bare(past, self._grammar.options)
        if last and last.slot and last.slot.reach != "any":
            return  # nothing shows where a label would end and the value begin
        # In "check 7 3" with no monster 7, the 3 must not become the one who rolls.
        if last or len(ahead) == 1 or not all(map(str.isdigit, ahead)):
            yield from self._try_bare(attempt, self._grammar.params)

    def _try_bare(self, attempt: Attempt, params: tuple[Param, ...]) -> Iterator[Attempt]:
        word, room = self._words.words[attempt.at], self._keywords.before_real_dice(attempt.at)
        for param in params:
            if param.bare and not attempt.has(param) and (param.bare.starts is None or param.bare.starts(word)):
                for length in self._keywords.lengths(attempt.at, param.bare, room):
                    yield from self._take(self._out_of_turn(attempt, param), param, param.bare, length)

    def _try_value(self, attempt: Attempt, param: Param, slot: Slot) -> Iterator[Attempt]:
        """Give the parameter each run of words that it could have, the longest first."""
        slot = slot.given(attempt.args)
        room = self._keywords.room(attempt.at, slot)
        spare = room - (0 if param.keyword else _needed(attempt.waiting))
        for length in self._keywords.lengths(attempt.at, slot, room):
            greedy = length > max(1, spare)
            if not (greedy and slot.is_new_name):
                yield from self._take(attempt, param, slot, length, far_fetched=length > spare)
            elif room < len(self._words) - attempt.at:  # the places after it may be filled after an option
                self._put_off_taking(attempt, _BARE_VALUE, param, slot, length)
        for length, keywords in self._keywords.longer(attempt.at, slot, room):
            self._put_off_taking(attempt, keywords * _KEYWORD_IN_A_NAME, param, slot, length)

    def _put_off_taking(self, attempt: Attempt, liberties: int, param: Param, slot: Slot, length: int) -> None:
        attempt = attempt._replace(liberties=attempt.liberties + liberties)
        self._later(attempt.liberties, self._take(attempt, param, slot, length, far_fetched=True))

    def _take(
        self, attempt: Attempt, param: Param, slot: Slot, length: int, *, far_fetched: bool = False
    ) -> Iterator[Attempt]:
        words, args, unread = self._words[attempt.at : attempt.at + length], attempt.args, attempt.unread
        self._guesses += bool(attempt.liberties)
        if attempt.liberties and self._guesses > _MOST_GUESSES:
            return
        if words.words[0].bare == "," and slot.reach != "end" and attempt.spans:
            return  # "give ann, bob rope" has two owners, and no gift called ", bob rope"
        try:
            if slot.reach == "any" and words.words[-1].unclosed:
                raise Malformed('A double quote is never closed. Inside quotes, "" stands for one.')
            if slot.first_look:
                slot.first_look(words, self._context)
            if slot.read_last:
                unread += ((param, slot),)
            else:
                args = _with_value(args, param, slot.read(words, self._context, args))
        except Refusal as refusal:
            self._give_up(attempt, Fault.FAR_FETCHED if far_fetched else fault_of(param, refusal), refusal, length)
        else:
            spans = attempt.spans | {param: words}
            yield from self._go_on(
                Attempt(attempt.at + length, attempt.waiting, args, spans, unread, attempt.liberties)
            )

    def _out_of_turn(self, attempt: Attempt, param: Param) -> Attempt:
        """After "attack 1 with axe", a stray 2 must not turn the 1 into the attacker."""
        waiting = tuple(one for one in attempt.waiting if one is not param)
        begun = len(attempt.waiting) < len(self._grammar.positionals) or (
            any(one.only_if_needed for one in waiting) and not param.keyword
        )
        closed = begun and not _needed(waiting)
        return attempt._replace(waiting=() if closed else waiting)

    def _is_needless(self, attempt: Attempt) -> bool:
        """In "attack 1 with spear" the 1 is the target, whoever has a spear."""
        return any(one.only_if_needed for one in attempt.spans) and not all(map(attempt.has, self._grammar.positionals))

    def _place_of(self, words: Phrase) -> int:
        return self._words.words.index(words.words[0])

    def _later(self, liberties: int, attempts: Iterator[Attempt]) -> None:
        heappush(self._put_off, (liberties, next(self._order), attempts))

    def _with_implied(self, attempt: Attempt) -> tuple[Args, Context]:
        absent = (one for one in self._grammar.positionals if not attempt.has(one))
        implied = {one.name: one.implied(self._context) for one in absent if one.implied}
        args = attempt.args | {name: value for name, value in implied.items() if value is not None}
        return args, self._context._replace(implied=self._context.implied.union(implied)) if implied else self._context

    def _in_reading_order(self, attempt: Attempt) -> list[tuple[Param, Slot]]:
        return sorted(attempt.unread, key=lambda unread: self._grammar.params.index(unread[0]))

    def _give_up(self, attempt: Attempt, fault: Fault, refusal: Refusal, length: int = 0) -> None:
        words = self._words[attempt.at : attempt.at + length]
        self._dead_ends.append((DeadEnd(attempt.at, fault, attempt.liberties, words, refusal), attempt))

    def _give_up_on_the_rest(self, attempt: Attempt) -> None:
        """The value before them does not count as understood, since it may have been cut short."""
        last, rest = next(reversed(attempt.spans.values()), ()), self._words[attempt.at :]
        spare = Malformed(f'"{brief(rest.raw)}" is not expected here. Usage: {self._grammar.usage}')
        self._dead_ends.append(
            (DeadEnd(attempt.at - len(last), Fault.SPARE_WORDS, attempt.liberties, rest, spare), attempt)
        )


def _needed(params: tuple[Param, ...]) -> int:
    return sum(not param.may_be_left_out for param in params)


def _with_value(args: Args, param: Param, value: object) -> Args:
    return args | (value if isinstance(value, Several) else {param.name: value})
