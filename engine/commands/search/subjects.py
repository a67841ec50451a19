"""What a line may be about beside the things at the table: a command, a rule, or the last thing that was done."""

from collections.abc import Callable, Iterator
from functools import cache

from engine.commands.grammar import Context
from engine.commands.known import known
from engine.commands.search import lexicon
from engine.commands.search.mentions import Mention, Words
from engine.commands.search.tokens import tokens_of
from engine.commands.words import safely
from engine.model.house_rules import Rules
from engine.reports import rulebook
from engine.reports.prose import plain

SORTS = ("command", "topic", "correction", "step", "faces")
_ROLLED = ("rolled", "rolling", "dice", "nat", "natural")
_HOW = ("how", "help", "usage", "syntax")
_OF_THE_ROOM = ("here", "room", "treasure", "loot", "trap", "traps")
_MORE_SURELY = 1.3


def is_a_question(words: Words) -> bool:
    """One that only a page can answer."""
    opening = next((at for at, token in enumerate(words.tokens) if token.word not in lexicon.OPENINGS), 0)
    return words.word(opening) in lexicon.ASKING and words.word(opening + 1) not in ("about", "you")


def may_be_a_question(words: Words) -> bool:
    is_a_request = words.word(1) == "you"
    return is_a_question(words) or (not is_a_request and (words.word(0) in lexicon.MAY_ASK or "?" in words.line))


def mentions(words: Words, context: Context, last_line: Callable[[], str]) -> Iterator[Mention]:
    asks_for_help = {at for at, weight in words.commands.get("help", {}).items() if weight and words.word(at) != "?"}
    for name, weights in words.commands.items() if any(words.word(at) in _HOW for at in asks_for_help) else ():
        own = {at: weight for at, weight in weights.items() if weight and at not in asks_for_help}
        if name != "help" and not all(words.tokens[at].is_chatter for at in own):
            surely = _MORE_SURELY if any(words.word(at).startswith(name) for at in own) else 1
            yield Mention("command", name, {at: weight * surely for at, weight in own.items()})
    if may_be_a_question(words) or "rules" in words.commands:
        for at, token in enumerate(words.tokens):
            if token.stem in _topics() and not token.is_chatter and at not in words.commands.get("rules", ()):
                topic, weight = _topics()[token.stem]
                yield from [Mention("topic", topic, {at: weight})] * (len(token.stem) > 2 or weight == 1)
    if may_be_a_question(words):
        yield from _rooms(words)
    if any(words.commands.get("fix", {}).values()) and (last := last_line()):
        yield Mention("step", "1", {})
        yield from _corrections(words, Words(last, known(context.campaign)))
    yield from _real_dice(words)


def _rooms(words: Words) -> Iterator[Mention]:
    """A question about what is in a room is answered by that room's page."""
    campaign = words.campaign
    for mention in [one for one in words.mentions if one.sort == "challenge"]:
        holding = (
            room for room in campaign.encounters if any(safely(one.name) == mention.text for one in room.challenges)
        )
        yield from (Mention("room", safely(room.name), mention.weights) for room in holding)
    if campaign.room and (weights := {at: 1.0 for at, one in enumerate(words.tokens) if one.word in _OF_THE_ROOM}):
        yield Mention("room", safely(campaign.room), weights)


@cache
def _topics() -> dict[str, tuple[str, float]]:
    """The words of the rules, by their stems. One that is in a title counts for more."""
    items = rulebook.items(Rules())
    texts = [(" ".join(map(plain, item.detail)), 0.7) for item in items] + [(item.title, 1.0) for item in items]
    return {one.stem: (one.word, weight) for text, weight in texts for one in tokens_of(text) if one.word.isalpha()}


def _corrections(words: Words, last: Words) -> Iterator[Mention]:
    """The last command, with something that this line names in place of another of its sort."""
    for sorts in (("number", "dice"), ("creature",), ("weapon",), ("spell",), ("condition",)):
        named, earlier = ([one for one in line.mentions if one.sort in sorts] for line in (words, last))
        wrong = [one for one in named if {words.word(one.first - 1), words.word(one.first - 2)} & lexicon.IN_PLACE_OF]
        wrong = [one for one in wrong or named[:-1] if any(one.text == old.text for old in earlier)]
        replaced = [old for old in earlier if not wrong or old.text == wrong[0].text][-1:]
        for old, new in ((old, new) for old in replaced for new in named if new.text != old.text):
            start, end = last.tokens[old.first].start, last.tokens[old.last].end
            weights = {at: weight for one in (new, *wrong[:1]) for at, weight in one.weights.items()}
            yield Mention("correction", f"{last.line[:start]}{new.text}{last.line[end:]}", weights)


def _real_dice(words: Words) -> Iterator[Mention]:
    for at in (at for at, token in enumerate(words.tokens) if token.word in _ROLLED):
        faces = []
        for place in range(at + 1, len(words.tokens)):
            if words.word(place).isdigit():
                faces.append(place)
            elif words.word(place) not in ("a", "an", "and"):
                break
        if faces:
            yield Mention("faces", " ".join(map(words.word, faces)), {at: 1.0} | dict.fromkeys(faces, _MORE_SURELY))
