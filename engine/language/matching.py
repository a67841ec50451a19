"""Every way to share a line's words among a grammar's parameters.

Places are filled in order, and options come anywhere. A value with its keyword left out comes after the places.
`bounds.py` says where a value may start and stop, and its slot says whether it can be read. No way is preferred.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from engine.common.errors import Ambiguous, Malformed, Refusal
from engine.common.text import brief, in_quotes
from engine.language.bounds import Bounds
from engine.language.complaints import Complaints, Fault
from engine.language.grammar import DICE, Args, Context, Grammar, Param, Several, Slot
from engine.language.known import known
from engine.language.words import Phrase, safely

_MOST_NAMESAKES = 9  # that are written out
_MOST_REMEMBERED = 1_000


class Reading(NamedTuple):
    """Of all the words or, on the way there, of the first so many."""

    at: int
    places: tuple[Param, ...]  # those still to come
    args: Args
    spans: dict[Param, Phrase]  # the words that each parameter was given
    unread: tuple[tuple[Param, Slot], ...] = ()  # those that wait for the arguments to their right
    left_out: tuple[Param, ...] = ()  # places that are needed, and that the moment has to fill
    doubt: Ambiguous | None = None  # if it is one of the things that a name could be

    def has(self, param: Param) -> bool:
        return param in self.spans or param.name in self.args

    def is_unsupported(self) -> bool:
        """Whether a parameter is there without another that it needs."""
        return any(one.needs and all(other.name != one.needs for other in self.spans) for one in self.spans)


class SeveralReadings(Ambiguous):
    """Its matches are the readings, each written out so that it has no other."""

    def __init__(self, typed: str, matches: Iterable[str], cause: str = "") -> None:
        super().__init__(typed, matches)
        self.args = (cause or f'"{brief(typed)}" has more than one reading.',)


def only_reading(grammar: Grammar, words: Phrase, context: Context, given: Args | None = None) -> Reading:
    """For an entry of a list. It is remembered, since each key of a long line would read all its entries again."""
    remembered, text = known(context.campaign).entries, words.line[: words.following.span[1]]
    key = id(grammar), text, words.span, len(words), context[1:], tuple((given or {}).items())
    if key not in remembered:
        if len(remembered) > _MOST_REMEMBERED:
            remembered.clear()
        remembered[key] = Matcher(grammar, words, context, given).verdict()
    if isinstance(found := remembered[key], Refusal):
        raise found.with_traceback(None)
    assert isinstance(found, Reading)
    return found


class Matcher:
    def __init__(self, grammar: Grammar, words: Phrase, context: Context, given: Args | None = None) -> None:
        self.grammar, self.words, self._given = grammar, words, given or {}
        self.context = context._replace(option_words=context.option_words | grammar.option_words)
        self.complaints = Complaints()
        self._known = known(context.campaign)
        self._bounds = Bounds(grammar, words, self._known)

    def readings(self) -> list[Reading]:
        """Those that come to the same arguments are one."""
        found: list[Reading] = []
        for so_far in self.walk():
            for reading in self.finished(so_far) if so_far.at == len(self.words) else ():
                if all(reading.args != other.args for other in found):
                    found.append(reading)
        return found

    def verdict(self) -> Reading | Refusal:
        match self.readings():
            case []:
                return self.complaints.likeliest()
            case [reading] if not reading.doubt:
                return reading
            case readings:
                cause = readings[0].doubt.cause if readings[0].doubt else ""
                return SeveralReadings(self.words.as_typed, map(self.spelled, readings), cause)

    def walk(self, so_far: Reading | None = None) -> Iterator[Reading]:
        """Each way to read the first so many words."""
        if so_far is None:
            places = tuple(one for one in self.grammar.places if one.name not in self._given)
            so_far = Reading(0, places, self._given, {})
        yield so_far
        if so_far.at == len(self.words):
            return
        self._note_spare_words(so_far)
        for start, param, slot in self.openings(so_far):
            for further in self._values(start, param, slot):
                yield from self.walk(further)

    def openings(self, so_far: Reading) -> Iterator[tuple[Reading, Param, Slot | None]]:
        """Each parameter whose value could come next, with the reading as it would then stand."""
        closed, last = self._without_places(so_far), next(reversed(so_far.spans), None)
        for param, length in self._bounds.keywords.get(so_far.at, ()):
            if so_far.has(param):
                twice = Malformed(f"That gives {param.shown} twice. A name that holds it needs double quotes.")
                self.complaints.note(so_far.at, Fault.WRONG_WORDS, twice, self.words[so_far.at :])
            else:
                start = closed if self.grammar.places_first else so_far
                yield start._replace(at=so_far.at + length), param, param.slot
        if last and last.keyword and not self._shows_its_end(last, so_far.spans[last]):
            return
        for param in so_far.places:
            yield so_far._replace(places=so_far.places[1:]), param, param.slot and param.slot.given(so_far.args)
            if not (param.optional or param.implied):
                return
            so_far = self._without_next_place(so_far)
        if not (last and self._goes_on_with_capitals(last, closed)):
            yield from ((closed, one, one.bare) for one in self.grammar.options if one.bare and not closed.has(one))

    def finished(self, so_far: Reading) -> list[Reading]:
        """With what was left out filled in, and with the values that waited read. None if one is missing."""
        so_far = self._without_places(so_far)
        if so_far.is_unsupported():
            return []
        if missing := [one for one in self.grammar.params if one.is_needed and not so_far.has(one)]:
            self._note_missing(so_far, missing[0])
            return []
        for option in (one for one in self.grammar.options if one.implied and not so_far.has(one)):
            so_far = self._with_implied(so_far, option)
        readings = [so_far]
        for param, slot in sorted(so_far.unread, key=lambda unread: self.grammar.in_order.index(unread[0])):
            readings = [further for one in readings for further in self._read(one, param, slot)]
        return readings

    def spelled(self, reading: Reading) -> str:
        """With every keyword, with creatures in full, and with new names in quotes."""
        parts = []
        for param in self.grammar.in_order:
            slot, words = param.slot and param.slot.given(reading.args), reading.spans.get(param)
            if slot and slot.spell and param.name in reading.args:
                parts += [param.keyword, slot.spell(reading.args[param.name], self.context.campaign)]
            elif words is not None:
                is_new = slot and slot.is_new and slot.reach == "any" and len(words) > 1
                parts += [param.keyword, in_quotes(words.text) if is_new else words.as_typed]
        return " ".join(filter(None, parts))

    # Giving words to one parameter

    def _values(self, so_far: Reading, param: Param, slot: Slot | None) -> Iterator[Reading]:
        if slot is None:
            yield so_far._replace(args=so_far.args | {param.name: True}, spans=so_far.spans | {param: self.words[:0]})
            return
        ends = self._bounds.ends(so_far.at, slot)
        if not ends and param.keyword and slot is param.slot and slot is not param.bare:
            self.complaints.note(self._understood(so_far), Fault.LEFT_OUT, self.grammar.missing(param), self.words[:0])
        for end in ends:
            further = so_far._replace(
                at=end,
                spans=so_far.spans | {param: self.words[so_far.at : end]},
                unread=(*so_far.unread, (param, slot)),
            )
            yield from [further] if _must_wait(so_far, param, slot) else self._read(further, param, slot)

    def _read(self, so_far: Reading, param: Param, slot: Slot) -> Iterator[Reading]:
        """One reading, or none, or one for each thing that a name in it could be."""
        words, context = so_far.spans[param], self.context
        if so_far.left_out or param.keyword:
            others = context.option_words.difference(param.keywords if slot.reach == "any" else ())
            context = context._replace(implied=context.implied or bool(so_far.left_out), option_words=others)

        def reading(words: Phrase, doubt: Ambiguous | None) -> Reading:
            if slot.reach == "any" and words.words[-1].unclosed:
                raise Malformed('A double quote is never closed. Inside quotes, "" stands for one.')
            value = slot.read(words, context, so_far.args)
            return so_far._replace(
                args=so_far.args | (value if isinstance(value, Several) else {param.name: value}),
                spans=so_far.spans | {param: words},
                unread=tuple(one for one in so_far.unread if one[0] is not param),
                doubt=doubt,
            )

        try:
            yield reading(words, so_far.doubt)
        except Refusal as refusal:
            self._note_refused(so_far, param, slot, refusal)
            if isinstance(refusal, Ambiguous) and not so_far.doubt:
                for each in _each_way(words, refusal):
                    with suppress(Refusal):
                        yield reading(each, refusal)

    def _shows_its_end(self, param: Param, words: Phrase) -> bool:
        """After a label, a list or a new name, only a keyword shows that something else begins."""
        if param.slot is None or words.quoted:
            return True
        return param.slot.reach == "any" and (not param.slot.is_new or self._known.has(words.text))

    def _goes_on_with_capitals(self, param: Param, so_far: Reading) -> bool:
        """In "Brute Strength", the second word is more of the new name, and no trait."""
        pair = self.words.words[so_far.at - 1 : so_far.at + 1]
        is_titled = len(pair) == 2 and all(word.is_titled and not word.quoted for word in pair)
        return is_titled and not self._shows_its_end(param, so_far.spans[param])

    def _without_places(self, so_far: Reading) -> Reading:
        while so_far.places:
            so_far = self._without_next_place(so_far)
        return so_far

    def _without_next_place(self, so_far: Reading) -> Reading:
        param, so_far = so_far.places[0], so_far._replace(places=so_far.places[1:])
        left_out = so_far.left_out + (param,) * bool(param.implied)
        return self._with_implied(so_far, param)._replace(left_out=left_out)

    def _with_implied(self, so_far: Reading, param: Param) -> Reading:
        value = param.implied(self.context, so_far.args) if param.implied else None
        return so_far if value is None else so_far._replace(args=so_far.args | {param.name: value})

    # For the refusal, should there be no reading

    def _understood(self, so_far: Reading) -> int:
        return so_far.at - sum(len(so_far.spans[param]) for param, _ in so_far.unread)

    def _note_spare_words(self, so_far: Reading) -> None:
        """The value before them does not count as understood, since it may have been cut short."""
        last, rest = next(reversed(so_far.spans.values()), ()), self.words[so_far.at :]
        spare = Malformed(f'"{brief(rest.raw)}" is not expected here. Usage: {self.grammar.usage}')
        self.complaints.note(min(self._understood(so_far), so_far.at - len(last)), Fault.SPARE_WORDS, spare, rest)

    def _note_missing(self, so_far: Reading, param: Param) -> None:
        """Words count for little if the one who comes before them is missing, or if they could be any name."""
        names = sum(len(words) for one, words in so_far.spans.items() if one.slot and one.slot.is_new)
        understood = min(1, so_far.at) if param in so_far.left_out else min(self._understood(so_far), so_far.at - names)
        self.complaints.note(understood, Fault.LEFT_OUT, self.grammar.missing(param), self.words[:0])

    def _note_refused(self, so_far: Reading, param: Param, slot: Slot, refusal: Refusal) -> None:
        words, is_a_guess = so_far.spans[param], (param.optional and so_far.places) or slot is param.bare
        is_far_fetched = (is_a_guess and not slot.starts) or (so_far.left_out and len(so_far.spans) == 1)
        understood = min(self._understood(so_far), self.words.words.index(words.words[0]))
        if is_a_guess and words[:1].bare == DICE and DICE in self.grammar.keywords:  # with no face after it
            refusal = self.grammar.missing(self.grammar.keywords[DICE][0][1])
        self.complaints.note(understood, Fault.FAR_FETCHED if is_far_fetched else Fault.WRONG_WORDS, refusal, words)


def _must_wait(so_far: Reading, param: Param, slot: Slot) -> bool:
    """For arguments that it depends on or, if it is slow to read, for any that could rule it out."""
    if slot.read_last or (so_far.places and (param.keyword or slot.is_new)):
        return True
    return bool(so_far.unread and (slot.entry or slot.is_new or slot is param.bare))


def _each_way(words: Phrase, doubt: Ambiguous) -> Iterator[Phrase]:
    """The words, with each thing that the doubtful ones could be in their place."""
    found = re.search(rf"(?<!\w)\"?{re.escape(doubt.typed)}\"?(?!\w)", words.as_typed, re.IGNORECASE)
    before, after = (found.string[: found.start()], found.string[found.end() :]) if found else ("", "")
    for match in doubt.matches[:_MOST_NAMESAKES]:
        yield Phrase(before + (match if isinstance(doubt, SeveralReadings) else safely(match)) + after)
