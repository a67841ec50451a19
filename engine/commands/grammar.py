"""How a command is declared, and how typed words are fitted to the declaration.

Names may run to several words without quotes, so the parser tries each way of sharing the words
among the parameters. If none fits, it reports the attempt that got furthest.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any, NamedTuple

from engine.commands.words import Phrase
from engine.common.errors import Ambiguous, Malformed, Refusal
from engine.common.text import brief
from engine.model.state import Campaign

Args = dict[str, Any]


class Context(NamedTuple):
    campaign: Campaign
    selected: int | None = None  # the creature whose row is selected on screen


@dataclass(frozen=True)
class Slot:
    """One sort of thing that can be typed. It sees the options and the arguments to its left."""

    label: str
    read: Callable[[Phrase, Context, Args], Any]
    choices: Callable[[Context, Args], Iterable[str]] = lambda *_: ()
    most_words: int = 24
    takes_anything: bool = False
    verbatim: bool = False  # takes the rest of the line, keywords and stray quotes included
    claims: Callable[[Phrase], bool] | None = None  # settles at a glance whether an optional one is there


@dataclass(frozen=True)
class Param:
    name: str
    slot: Slot | None = None  # none for a keyword that stands alone
    keyword: str = ""
    label: str = ""
    optional: bool = False
    implied: Callable[[Context], Any] | None = None  # what it is if left out; None if nothing
    reluctant: bool = False  # takes words only if the rest cannot do without
    shy: bool = False  # its complaint matters less than a later parameter's

    @property
    def shown(self) -> str:
        return f"{self.keyword} {self.label or (self.slot.label if self.slot else '')}".strip()


@dataclass(frozen=True)
class Grammar:
    name: str
    params: tuple[Param, ...] = ()

    @property
    def usage(self) -> str:
        shown = (f"[{one.shown}]" if one.optional or one.keyword else one.shown for one in self.params)
        return " ".join([self.name, *shown])

    @property
    def positionals(self) -> list[Param]:
        return [one for one in self.params if not one.keyword]

    @property
    def verbatim(self) -> bool:
        return any(one.slot and one.slot.verbatim for one in self.params)

    def parse(self, phrase: Phrase, context: Context, given: Args | None = None) -> Args:
        if not self.verbatim and any(word.unclosed for word in phrase.words):
            raise Malformed('A double quote is never closed. Inside quotes, "" stands for one.')
        head, options = self.cut(phrase)
        args = dict(given or {})
        for param, value in options:
            if param.name in args:
                raise Malformed(f"{param.keyword} is given twice. A name that holds it needs double quotes.")
            if param.slot and not value:
                raise self.missing(param)
            args[param.name] = param.slot.read(value, context, args) if param.slot else True
        failures: list[_Failure] = []
        for fitted in self.fits(self.positionals, head, context, args, failures):
            return fitted
        raise min(failures, key=lambda failure: failure[:3]).refusal

    def cut(self, phrase: Phrase) -> tuple[Phrase, list[tuple[Param, Phrase]]]:
        """The words before the first keyword, then each keyword with the words after it."""
        keywords = {one.keyword: one for one in self.params if one.keyword}
        # In "give Ann trait Courage" the first "trait" is the shelf, though there is also an option "trait".
        own_words = {word for one in self.positionals for word in one.shown.split("|") if word.islower()}
        words, marks = phrase.words, []
        for at, word in enumerate(words):
            param = keywords.get(word.bare)
            if word.bare in own_words:
                own_words = set()
            elif param and (param.slot or at + 1 == len(words) or words[at + 1].bare in keywords):
                marks.append((at, param))
                if param.slot and param.slot.verbatim:
                    break
        ends = [*(at for at, _ in marks), len(words)]
        return phrase[: ends[0]], [(one, phrase[at + 1 : end]) for (at, one), end in zip(marks, ends[1:], strict=True)]

    def fits(
        self, params: list[Param], words: Phrase, context: Context, args: Args, failures: list["_Failure"]
    ) -> Iterator[Args]:
        """Each way that these parameters can use up exactly these words, the likeliest first."""
        if not params:
            if words:
                spare = Malformed(f'"{brief(words.raw)}" is not expected here. Usage: {self.usage}')
                failures.append(_Failure(len(words), _Blame.SPARE_WORDS, 0, spare))
            else:
                yield args
            return
        param, later = params[0], params[1:]
        assert param.slot
        needed = sum(not (one.optional or one.implied) for one in later)
        for length in _lengths(param, words, last=not later):
            try:
                value = param.slot.read(words[:length], context, args) if length else self._absent(param, context)
            except Refusal as refusal:
                blame = _blame(param, refusal, length, starves_the_rest=len(words) - length < needed)
                failures.append(_Failure(len(words), blame, length, refusal))
                continue
            given = args if value is _LEFT_OUT else args | {param.name: value}
            yield from self.fits(later, words[length:], context, given, failures)

    def missing(self, param: Param) -> Malformed:
        return Malformed(f"{self.name} needs {param.shown}. Usage: {self.usage}")

    def _absent(self, param: Param, context: Context) -> Any:
        if param.implied and (value := param.implied(context)) is not None:
            return value
        if param.optional and not param.implied:
            return _LEFT_OUT
        raise self.missing(param)


class _Blame(IntEnum):
    """Of attempts that got equally far, the first of these is likeliest to be what was meant."""

    AMBIGUOUS = auto()
    BAD_WORDS = auto()
    SPARE_WORDS = auto()
    LEFT_OUT = auto()
    LONG_SHOT = auto()


class _Failure(NamedTuple):
    words_left: int
    blame: _Blame
    words_tried: int
    refusal: Refusal


def _blame(param: Param, refusal: Refusal, length: int, *, starves_the_rest: bool) -> _Blame:
    if isinstance(refusal, Ambiguous) and not starves_the_rest:
        return _Blame.AMBIGUOUS
    if param.shy or starves_the_rest:
        return _Blame.LONG_SHOT
    return _Blame.BAD_WORDS if length else _Blame.LEFT_OUT


_LEFT_OUT = object()


def _lengths(param: Param, words: Phrase, *, last: bool) -> list[int]:
    assert param.slot
    if param.slot.claims:
        return [int(bool(words) and param.slot.claims(words[:1]))]
    if last or not words:
        return [len(words)]
    commas = {at for at, word in enumerate(words.words) if word.bare == ","}
    # A name is a few words long, and a list runs on to a name after one of its commas.
    ends = {end for start in (0, *sorted(commas)[-3:]) for end in range(start + 1, start + param.slot.most_words + 1)}
    taking = sorted((end for end in ends if end <= len(words) and not commas & {end - 1, end}), reverse=True)
    taking = taking or [len(words)]
    if param.slot.takes_anything:  # so it must not be allowed to take everything
        taking = taking[1:] or taking
    if not (param.optional or param.implied):
        return taking
    return [0, *taking] if param.reluctant else [*taking, 0]
