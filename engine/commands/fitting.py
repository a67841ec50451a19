"""Fitting typed words to a grammar.

Names may run to several words without quotes, so there are many ways to share a line among the
parameters. They are tried from left to right, the likeliest first, and the first that uses every
word wins. If none does, the complaint comes from the attempt that understood the most.
"""

from collections.abc import Iterator
from contextlib import suppress
from enum import IntEnum, auto
from itertools import chain
from typing import NamedTuple

from engine.commands.grammar import Args, Context, Grammar, Param, Several, Slot
from engine.commands.words import Phrase
from engine.common.errors import Ambiguous, Malformed, Refusal
from engine.common.text import brief

DICE = "dice"


class Attempt(NamedTuple):
    """One way to read the first so many words."""

    at: int
    waiting: tuple[Param, ...]  # the positional parameters that may still come
    args: Args
    spans: dict[Param, Phrase]  # the words that each parameter was given


class Fault(IntEnum):
    """Of two attempts that understood as much, the one with the earlier fault is likelier to be what was meant."""

    AMBIGUOUS_NAME = auto()
    WRONG_WORDS = auto()
    SPARE_WORDS = auto()
    LEFT_OUT = auto()
    FAR_FETCHED = auto()


class _DeadEnd(NamedTuple):
    understood: int
    fault: Fault
    length: int
    refusal: Refusal


def fit(grammar: Grammar, words: Phrase, context: Context, given: Args | None = None) -> Attempt:
    search = Search(grammar, words, context)
    for attempt in search.attempts(given):
        if finished := search.finish(attempt):
            return finished
    raise search.complaint()


class Search:
    def __init__(self, grammar: Grammar, words: Phrase, context: Context) -> None:
        self._grammar, self._words, self._context = grammar, words, context
        keywords = {option.keyword: option for option in grammar.options}
        self._options = {at: keywords[word.bare] for at, word in enumerate(words.words) if word.bare in keywords}
        self._stops = [at for at in self._options if self._is_plainly_an_option(at)]
        self._commas = [at for at, word in enumerate(words.words) if word.bare == ","]
        self._dead_ends: list[_DeadEnd] = []

    def attempts(self, given: Args | None = None) -> Iterator[Attempt]:
        """Each way to use up all the words. Some parameters may still be missing or unread."""
        return self._go_on(Attempt(0, self._grammar.positionals, given or {}, {}))

    def finish(self, attempt: Attempt) -> Attempt | None:
        """Fill in what was left out, and read the slots that waited for the rest."""
        args = self._with_implied(attempt)
        for param in self._grammar.positionals:
            if param not in attempt.spans and param.name not in args and (param.implied or not param.optional):
                self._give_up(attempt.at, Fault.LEFT_OUT, self._grammar.missing(param))
                return None
        unread = self._unread(attempt)
        for at, (param, slot, words) in enumerate(unread):
            try:
                args = _with_value(args, param, slot.read(words, self._context, args))
            except Refusal as refusal:
                understood = attempt.at - sum(len(words) for *_, words in unread[at:])
                self._give_up(understood, _fault_of(param, refusal), refusal, len(words))
                return None
        return attempt._replace(args=args)

    def known_so_far(self, attempt: Attempt) -> Args:
        """As many arguments as can be had from a line that is not finished."""
        args = self._with_implied(attempt)
        for param, slot, words in self._unread(attempt):
            with suppress(Refusal, KeyError):
                args = _with_value(args, param, slot.read(words, self._context, args))
        return args

    def complaint(self) -> Refusal:
        return min(self._dead_ends, key=lambda end: (-end.understood, end.fault, end.length)).refusal

    def _go_on(self, attempt: Attempt) -> Iterator[Attempt]:
        if attempt.at == len(self._words):
            yield attempt
            return
        if attempt.waiting:
            yield from self._try_positional(attempt)
        if attempt.at in self._options:
            yield from self._try_option(attempt, self._options[attempt.at])
        else:
            self._give_up_on_the_rest(attempt)

    def _try_positional(self, attempt: Attempt) -> Iterator[Attempt]:
        param, later = attempt.waiting[0], attempt.waiting[1:]
        assert param.slot
        attempt = attempt._replace(waiting=later)
        present = self._try_value(attempt, param)
        absent = self._try_positional(attempt) if later and param.may_be_left_out else iter(())
        if param.optional and param.slot.starts:
            return present if param.slot.starts(self._words.words[attempt.at]) else absent
        return chain(absent, present) if param.only_if_needed else chain(present, absent)

    def _try_option(self, attempt: Attempt, option: Param) -> Iterator[Attempt]:
        if option in attempt.spans:
            twice = Malformed(f"{option.keyword} is given twice. A name that holds it needs double quotes.")
            self._give_up(attempt.at, Fault.WRONG_WORDS, twice)
            return
        # After "attack 1 with axe", a stray 2 must not turn the 1 into the attacker.
        closed = len(attempt.waiting) < len(self._grammar.positionals) and not _needed(attempt.waiting)
        attempt = attempt._replace(at=attempt.at + 1, waiting=() if closed else attempt.waiting)
        if option.slot is None:
            nothing = self._words[attempt.at : attempt.at]
            yield from self._go_on(
                attempt._replace(args=attempt.args | {option.name: True}, spans=attempt.spans | {option: nothing})
            )
        elif self._room(attempt.at, option.slot):
            yield from self._try_value(attempt, option)
        else:
            self._give_up(attempt.at, Fault.LEFT_OUT, self._grammar.missing(option))

    def _try_value(self, attempt: Attempt, param: Param) -> Iterator[Attempt]:
        """Give the parameter each run of words that it could have, the longest first."""
        assert param.slot
        slot = param.slot.given(attempt.args)
        room = self._room(attempt.at, slot)
        spare = room - (0 if param.keyword else _needed(attempt.waiting))
        for length in self._lengths(attempt.at, slot, max(1, spare) if slot.is_new_name and room else room):
            words, args = self._words[attempt.at : attempt.at + length], attempt.args
            try:
                if slot.reach == "keyword" and words.words[-1].unclosed:
                    raise Malformed('A double quote is never closed. Inside quotes, "" stands for one.')
                if not slot.read_last:
                    args = _with_value(args, param, slot.read(words, self._context, args))
            except Refusal as refusal:
                fault = Fault.FAR_FETCHED if length > spare else _fault_of(param, refusal)
                self._give_up(attempt.at, fault, refusal, length)
            else:
                yield from self._go_on(
                    Attempt(attempt.at + length, attempt.waiting, args, attempt.spans | {param: words})
                )

    def _room(self, at: int, slot: Slot) -> int:
        """How many words there are from here before this slot must stop."""
        if at < len(self._words) and self._words.words[at].bare in slot.own_words:
            return 1
        stops = (stop for stop in self._stops if stop >= at and slot.reach != "end")
        stops = (stop for stop in stops if slot.reach == "keyword" or self._words.words[stop].bare == DICE)
        return next(stops, len(self._words)) - at

    def _lengths(self, at: int, slot: Slot, room: int) -> list[int]:
        if slot.reach != "keyword" or not room:
            return [room] if room else []
        # A name is a few words long, and a list runs on to a name after one of its commas.
        commas = [comma - at for comma in self._commas if at <= comma < at + room]
        lengths = {start + more for start in (0, *commas[-3:]) for more in range(1, min(room, slot.most_words) + 1)}
        lengths |= {room} if slot.most_words > 1 else set()
        whole = [length for length in lengths if length <= room and length not in commas and length - 1 not in commas]
        return sorted(whole, reverse=True) or [room]

    def _is_plainly_an_option(self, at: int) -> bool:
        """Otherwise its keyword may be a word of a name, as in "The Hidden One" or "loaded dice"."""
        slot, following = self._options[at].slot, self._words.words[at + 1 : at + 2]
        if slot is None:
            return not following or at + 1 in self._options
        return slot.starts is None or any(map(slot.starts, following))

    def _with_implied(self, attempt: Attempt) -> Args:
        absent = (one for one in self._grammar.positionals if one not in attempt.spans)
        implied = {one.name: one.implied(self._context) for one in absent if one.implied}
        return attempt.args | {name: value for name, value in implied.items() if value is not None}

    def _unread(self, attempt: Attempt) -> list[tuple[Param, Slot, Phrase]]:
        slots = (
            (one, one.slot.given(attempt.args)) for one in self._grammar.params if one.slot and one in attempt.spans
        )
        return [(param, slot, attempt.spans[param]) for param, slot in slots if slot.read_last]

    def _give_up(self, understood: int, fault: Fault, refusal: Refusal, length: int = 0) -> None:
        self._dead_ends.append(_DeadEnd(understood, fault, length, refusal))

    def _give_up_on_the_rest(self, attempt: Attempt) -> None:
        """The value before them does not count as understood, since it may have been cut short."""
        if not attempt.waiting:
            last = next(reversed(attempt.spans.values()), ())
            rest = brief(self._words[attempt.at :].raw)
            spare = Malformed(f'"{rest}" is not expected here. Usage: {self._grammar.usage}')
            self._give_up(attempt.at - len(last), Fault.SPARE_WORDS, spare, len(self._words) - attempt.at)


def _needed(params: tuple[Param, ...]) -> int:
    return sum(not param.may_be_left_out for param in params)


def _with_value(args: Args, param: Param, value: object) -> Args:
    return args | (value if isinstance(value, Several) else {param.name: value})


def _fault_of(param: Param, refusal: Refusal) -> Fault:
    if isinstance(refusal, Ambiguous):
        return Fault.AMBIGUOUS_NAME
    # In "cast flam thrower" the slip is likelier to be in the spell than in an optional caster.
    return Fault.FAR_FETCHED if param.optional and not (param.slot and param.slot.starts) else Fault.WRONG_WORDS
