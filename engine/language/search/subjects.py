"""What a line may be about beside the things at the table: a question's subject, or the last thing that was done."""

from collections.abc import Callable, Iterator
from functools import cache

from engine.language.declarations import COMMANDS
from engine.language.known import GROUP_WORDS, known
from engine.language.search import lexicon
from engine.language.search.line import MORE_SURELY, Line, Mention
from engine.language.search.mentions import mentions
from engine.language.search.tokens import stem, tokens_of
from engine.language.words import safely
from engine.model.house_rules import Rules
from engine.wording import rulebook
from engine.wording.spans import plain

_IN_PASSING = 0.7
_REPLACEABLE = (("number", "dice"), ("creature",), ("weapon",), ("spell",), ("condition",))


def is_a_question(line: Line) -> bool:
    """One that asks for nothing to be done."""
    at = next((at for at, token in enumerate(line.tokens) if token.word not in lexicon.OPENINGS), 0)
    if line.word(at) in lexicon.MAY_ASK:
        return line.word(at + 1) in ("they", "anyone", "anybody") or line.word(at).startswith("any")
    return line.word(at) in lexicon.ASKING and line.word(at + 1) not in ("about", "you")


def may_be_a_question(line: Line) -> bool:
    return is_a_question(line) or (line.word(1) != "you" and (line.word(0) in lexicon.MAY_ASK or "?" in line.text))


def subjects(line: Line, named: list[Mention], last_line: Callable[[], str]) -> Iterator[Mention]:
    yield from _commands(line)
    yield from _real_dice(line)
    if may_be_a_question(line) or "rules" in line.commands:
        yield from _topics_in(line)
    if may_be_a_question(line):
        yield from _rooms(line, named)
    if "fix" in line.commands and (last := last_line()):
        corrections = [*_corrections(line, named, Line(last, known(line.campaign)))]
        yield from [Mention("step", "1", {}), *corrections] if corrections else ()


def _commands(line: Line) -> Iterator[Mention]:
    """Those that it asks for help with."""
    asking = {at for at, weight in line.commands.get("help", {}).items() if weight}
    for name, weights in line.commands.items() if any(line.word(at) in lexicon.HOW for at in asking) else ():
        own = {at: weight for at, weight in weights.items() if weight and at not in asking}
        if name != "help" and not all(line.tokens[at].is_chatter for at in own):
            surely = MORE_SURELY if any(line.word(at).startswith(name) for at in own) else 1
            yield Mention("command", name, {at: weight * surely for at, weight in own.items()})


def _topics_in(line: Line) -> Iterator[Mention]:
    """A word that the rules only use in passing is one only if the line asks about the rules, or about it alone."""
    asking = line.commands.get("rules", {})
    words = [at for at, token in enumerate(line.tokens) if not (token.is_chatter or at in asking)]
    for at, word in (
        (one.first, stem(one.text)) for one in line.values if one.first in words and one.text not in GROUP_WORDS
    ):
        topic, weight = _topics().get(word, ("", 0))
        if topic and (weight == 1 or any(asking.values()) or (len(words) == 1 and _is_a_term(line, at))):
            yield Mention("topic", topic, {at: weight})


def _is_a_term(line: Line, at: int) -> bool:
    return line.word(at - 1) in ("a", "an") or not line.is_a_commands(at)


@cache
def _topics() -> dict[str, tuple[str, float]]:
    """The words of the rules by their stems, each in its shortest form. One in a title counts for more."""
    items, found = rulebook.items(Rules()), dict[str, tuple[str, float]]()
    bodies = " ".join(plain(line) for item in items for line in item.detail)
    for text, weight in ((bodies, _IN_PASSING), (" ".join(item.title for item in items), 1.0)):
        words = sorted(tokens_of(text), key=lambda token: -len(token.word))
        found |= {one.stem: (one.word, weight) for one in words if one.word.isalpha()}
    return found


def _rooms(line: Line, named: list[Mention]) -> Iterator[Mention]:
    """A question about what is in a room is answered by that room's page."""
    campaign = line.campaign
    for one in (one for one in named if one.sort == "challenge" and not one.is_faint):
        holding = (room for room in campaign.encounters if one.text in (safely(its.name) for its in room.challenges))
        yield from (Mention("room", safely(room.name), one.weights) for room in holding)
    here = {at: 1.0 for at, one in enumerate(line.tokens) if one.word in lexicon.OF_THE_ROOM}
    here |= {at: weight for one in named if one.sort == "treasure" for at, weight in one.weights.items()}
    if campaign.room and here:
        yield Mention("room", safely(campaign.room), here)


def _corrections(line: Line, named: list[Mention], last: Line) -> Iterator[Mention]:
    """The last command, with something that this line names in place of another of its sort, or with an option."""
    named_before, is_said = mentions(last), any(line.commands["fix"].values())
    for sorts in _REPLACEABLE:
        now, earlier = (
            [one for one in found if one.sort in sorts and not one.is_list] for found in (named, named_before)
        )
        denied = [one for one in now if {line.word(one.first - 1), line.word(one.first - 2)} & lexicon.IN_PLACE_OF]
        wrong = [one for one in denied or now[:-1] * is_said if any(one.text == old.text for old in earlier)]
        replaced = [old for old in earlier if (old.text == wrong[0].text if wrong else is_said and not denied)][-1:]
        for old, new in ((old, new) for old in replaced for new in now if new.text != old.text):
            start, end = last.tokens[old.first].start, last.tokens[old.last].end
            weights = {at: weight for one in (new, *wrong[:1]) for at, weight in one.weights.items()}
            yield Mention("correction", f"{last.text[:start]}{new.text}{last.text[end:]}", weights)
    flags = {one.keyword for one in COMMANDS[last.word(0)].options if not one.slot} if last.word(0) in COMMANDS else ()
    for flag in (one for one in line.values if one.text in flags):
        again = (one for one in named if any(one.text == old.text for old in named_before))
        weights = {at: weight for one in (flag, *again) for at, weight in one.weights.items()}
        yield Mention("correction", f"{last.text} {flag.text}", weights)


def _real_dice(line: Line) -> Iterator[Mention]:
    for at in (
        at
        for at, token in enumerate(line.tokens)
        if token.word in lexicon.ROLLED or (token.stem, line.word(at + 1)) == ("get", "a")
    ):
        faces = []
        for place in range(at + 1, len(line.tokens)):
            if line.word(place).isdigit():
                faces.append(place)
            elif line.word(place) not in ("a", "an", "and"):
                break
        if faces and (line.word(at) in lexicon.ROLLED or not line.word(faces[-1] + 1)):
            yield Mention("faces", " ".join(map(line.word, faces)), {at: 1.0} | dict.fromkeys(faces, MORE_SURELY))
