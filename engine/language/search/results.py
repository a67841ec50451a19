"""The lines to list for one that does not run, best first. Each has been tried, short of rolling its dice."""

from collections.abc import Callable, Iterable, Iterator

from engine.common.errors import Illegal, MazeError, Refusal, Unknown
from engine.common.text import in_quotes, printable
from engine.language.command import Call
from engine.language.grammar import Context
from engine.language.known import known
from engine.language.matching import SeveralReadings
from engine.language.parser import parse
from engine.language.preview import rehearsed
from engine.language.search.lexicon import CHATTER
from engine.language.search.line import Line
from engine.language.search.scoring import Scored, results
from engine.language.search.tokens import tokens_of
from engine.language.slots.naming import Astray
from engine.language.words import safely

_MOST_LISTED, _MOST_TRIED = 6, 12
_LONGEST_LINE, _MOST_WORDS = 300, 30  # that is searched
_LEAST, _LEAST_FOR_A_PAGE = 0.4, 0.15  # the score that is listed
_BY_ITSELF, _TO_OVERRULE = 1.2, 1.5  # the score that needs no comparing, and that may have "anyway" added
# The best that is listed, the best with its command, and the best that the rules forbid.
_MOST_BEHIND, _MOST_BEHIND_ITS_LIKE, _MOST_BEHIND_FORBIDDEN = 0.9, 0.2, 1.3


class Search:
    def __init__(self, context: Context, try_out: Callable[[Call], object] = lambda _: None) -> None:
        """`try_out` raises the refusal that a command which is no rule would meet."""
        self._context, self._try_out = context, try_out
        self._listed: list[tuple[str, object]] = []  # each with what it would do

    def lines(self, typed: str, last_line: Callable[[], str] = str) -> list[str]:
        """`last_line` gives the command that a correction would be to."""
        typed = printable(typed).strip()
        if (refusal := self._offer(typed)) is None:
            return []
        for reading in refusal.matches[:_MOST_TRIED] if isinstance(refusal, SeveralReadings) else ():
            self._offer(reading)
        if not self._listed and len(typed) <= _LONGEST_LINE:
            line = Line(typed, known(self._context.campaign))
            for mended in _mended(line, refusal):
                self._offer(mended)
            if 0 < len(line.tokens) <= _MOST_WORDS:
                self._offer_the_best(results(line, self._context, last_line))
            if not self._listed and isinstance(refusal, Astray) and refusal.span:
                self._offer(_with(typed, refusal, in_quotes(typed[slice(*refusal.span)])))
        return [one for one, _ in self._listed[:_MOST_LISTED]]

    def _offer_the_best(self, found: Iterable[Scored]) -> None:
        """One that is far behind another, or only says less, is left out, even if the rules forbid that other."""
        kept: list[Scored] = []
        forbidden: list[Scored] = []
        for result in sorted(found, key=lambda one: -one.score)[:_MOST_TRIED]:
            if _is_far_behind(result, kept, forbidden):
                continue
            is_outdone = any(one.score - result.score > _MOST_BEHIND_ITS_LIKE for one in _like(result, kept))
            says_less = any(result.parts <= one.parts for one in _like(result, kept + forbidden))
            if not (is_outdone or says_less):
                refusal = self._offer(result.line)
                if refusal is None or any(self._offer(one) is None for one in _reworded(result, refusal)):
                    kept.append(result)
                elif isinstance(refusal, Illegal):
                    forbidden.append(result)

    def _offer(self, line: str) -> Refusal | None:
        """Lists it if it would be accepted, unless a line that does the same is listed."""
        try:
            does = self._what_it_does(parse(line, self._context))
        except MazeError as error:
            return error if isinstance(error, Refusal) else Refusal(error)
        if all(does != other for _, other in self._listed):
            self._listed.append((line, does))
        return None

    def _what_it_does(self, call: Call) -> object:
        if call.command.is_rule and not call.wants_form:
            return call.command.name, rehearsed(call, self._context.campaign).action.args, call.faces
        self._try_out(call)
        return call.command.name, call.args


def _is_far_behind(result: Scored, kept: list[Scored], forbidden: list[Scored]) -> bool:
    """A good result for one clause is no rival of that for another, as in "loot, then go to the crypt"."""
    if result.score >= _BY_ITSELF:
        kept = [one for one in kept if one.clauses & result.clauses]
    behind_forbidden = _MOST_BEHIND_ITS_LIKE if result.command.is_grave else _MOST_BEHIND_FORBIDDEN
    floors = [one.score - _MOST_BEHIND for one in kept] + [one.score - behind_forbidden for one in forbidden]
    return result.score < max([_LEAST_FOR_A_PAGE if result.command.answers else _LEAST, *floors])


def _like(result: Scored, others: list[Scored]) -> Iterator[Scored]:
    return (one for one in others if one.command is result.command)


def _mended(line: Line, refusal: Refusal) -> Iterator[str]:
    """What the refusal itself says would work."""
    yield from filter(None, (refusal.instead, refusal.or_else))
    if refusal.span and not isinstance(refusal, Unknown):
        yield from (_with(line.text, refusal, words) for words in refusal.replacements)
    elif refusal.span and isinstance(refusal, Unknown) and len(names := refusal.slipped_from) == 1:
        is_a_word = not refusal.span[0] and (
            line.word(0) in CHATTER or any(own.get(0) in (0, 1) for own in line.commands.values())  # "monsters"
        )
        yield from [_with(line.text, refusal, safely(names[0]))] * (not is_a_word)


def _reworded(result: Scored, refusal: Refusal) -> Iterator[str]:
    """The same command, with a word that it lacked, as in "go crypt anyway" or "give Ann item feather"."""
    added = {one.word for one in tokens_of(refusal.instead)} - {one.word for one in tokens_of(result.line)}
    if added and added <= result.command.keywords.keys() and result.score >= _TO_OVERRULE:
        yield refusal.instead
    if refusal.span and not isinstance(refusal, Unknown):
        yield from (_with(result.line, refusal, words) for words in refusal.replacements[:1])


def _with(line: str, refusal: Refusal, words: str) -> str:
    start, end = refusal.span or (0, 0)
    return f"{line[:start]}{words}{line[end:]}"
