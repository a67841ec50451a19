"""A line's words, with the commands that they suggest and the names that they spell."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from engine.common.names import FILLERS
from engine.language.declarations import COMMANDS
from engine.language.known import Known
from engine.language.search import lexicon
from engine.language.search.tokens import Found, Index, stem, tokens_of
from engine.language.words import IN_WORDS, safely
from engine.model import lore
from engine.model.state import Gear
from engine.rules import mazes, shop

Weights = dict[int, float]  # by place, how surely each token means something
Name = tuple[str, str]  # its sort, and how it is spelled

# What a word counts for, beside one of a whole name.
BY_ANOTHER_WORD = _NOT_IN_THE_CAMPAIGN = 0.9
MORE_SURELY, PART_OF_A_NAME, _NICKNAME = 1.3, 0.8, 0.7
_NOT_FILED = ("word", "group", "number", "creature", "treasure")
_NEW_CLAUSE = re.compile(r"[,;:(.!]\s|\s\(")


@dataclass(frozen=True, eq=False)
class Mention:
    sort: str
    text: str  # as a command would have it
    weights: Weights
    holders: tuple[int, ...] = ()  # the creatures that it is, or that have it
    is_list: bool = False
    is_faint: bool = False  # one word of a longer name, which may well be there by chance
    is_a_pile: bool = False  # its name has a count that the line did not give

    @cached_property
    def first(self) -> int:
        return min(self.weights, default=0)

    @cached_property
    def last(self) -> int:
        return max(self.weights, default=0)

    def and_words(self, sort: str, text: str, *places: int) -> "Mention":
        return Mention(sort, text, self.weights | dict.fromkeys(places, 1.0), self.holders, is_faint=self.is_faint)


@cache
def _command_words() -> Index[tuple[str, bool]]:
    """Each with its command, and whether it suggests that by itself."""
    return Index(
        (words.lstrip("+").replace("-", " "), (command.name, words[0] != "+"))
        for command in COMMANDS.values()
        for words in dict.fromkeys((command.name, *command.also, *command.words.split()))
    )


@cache
def _other_words() -> Index[str]:
    pairs = lexicon.OTHER_WORDS.items()
    return Index((words.replace("-", " "), word) for word, others in pairs for words in others.split())


@lru_cache(maxsize=1)
def _names(known: Known) -> Index[Name]:
    """A creature is filed by its name and its initials, and a counted thing by its noun."""
    campaign = known.campaign
    named = [(sort, name) for sort, names in known.by_sort.items() if sort not in _NOT_FILED for name in names]
    if room := mazes.here(campaign):
        named += [("treasure", one.name) for one in mazes.treasure_left(campaign, room)]
    beings = dict.fromkeys(one.name for one in campaign.creatures.values())
    states = {stem(one): one.title() for one in sorted(lore.COMMON_CONDITIONS, key=len)}  # "Slowed", and not "Slow"
    usual = {"condition": states.values(), "weapon": lore.COMMON_WEAPONS, "element": lore.COMMON_ELEMENTS}
    named += [(sort, name) for sort, names in usual.items() for name in names if not known.has(name, sort)]
    for ware in shop.wares(campaign):
        named += [("ware", ware.name)] + [("item", ware.name)] * (not known.has(ware.name, "item", "weapon"))
    initials = [("".join(word[0] for word in name.split()), ("creature", name)) for name in beings if " " in name]
    return Index(
        [
            *((Gear(name).noun, (sort, name)) for sort, name in named),
            *((name, ("creature", name)) for name in beings),
            *(one for one in initials if one[0].lower() not in lexicon.CHATTER),
        ]
    )


class Line:
    def __init__(self, text: str, known: Known) -> None:
        self.text, self.tokens, self.campaign = text, tokens_of(text), known.campaign
        self._known, self._index = known, _names(known)
        indexes = (self._index, _command_words(), _other_words())
        self._is_unknown = [not (one.is_chatter or any(one in index for index in indexes)) for one in self.tokens]

    def word(self, at: int) -> str:
        return self.tokens[at].word if 0 <= at < len(self.tokens) else ""

    def typed(self, first: int, last: int) -> str:
        return self.text[self.tokens[first].start : self.tokens[last].end]

    def between(self, first: int, last: int) -> str:
        return self.text[self.tokens[first].end : self.tokens[last].start]

    def is_stranger(self, at: int) -> bool:
        """Whether nothing here knows the word, nor any like it."""
        is_a_word = self.word(at).isalpha() and self.word(at) not in IN_WORDS
        return is_a_word and self._is_unknown[at] and not any(at in one.weights for one in self.names)

    def is_a_commands(self, at: int) -> bool:
        return any(own.get(at) for own in self.commands.values())

    @cached_property
    def clauses(self) -> list[int]:
        """The number of the clause that each token is in."""
        numbers = [0]
        for at in range(1, len(self.tokens)):
            is_new = self.word(at) in lexicon.NEW_CLAUSE or (self.word(at - 1) == "and" and self.is_a_commands(at))
            numbers.append(numbers[-1] + bool(is_new or _NEW_CLAUSE.search(self.between(at - 1, at))))
        return numbers

    @cached_property
    def values(self) -> list[Mention]:
        """Each word as it is, for the values that are the same in any campaign."""
        return [Mention("value", token.word, {at: 1.0}) for at, token in enumerate(self.tokens)] + self._reworded

    @cached_property
    def commands(self) -> dict[str, Weights]:
        """For each, the tokens that are words for it. One that only goes with it has no weight."""
        in_a_name = {at for one in self._found if one.share == 1 and len(one.weights) > 1 for at in one.weights}
        stems: list[dict[str, float]] = []
        for at, token in enumerate(self.tokens):
            is_refused = self.word(at - 1) in lexicon.REFUSING and token.word not in ("mean", "make")
            like = _command_words().like(token) if self._is_unknown[at] else {}
            like |= {"un": 1.0} if self._is_unknown[at] and self._undone(at) else {}
            stems.append({} if is_refused or at in in_a_name else {token.stem: 1.0} | like)
        found: dict[str, Weights] = {}
        for (name, suggests), weights, share in _command_words().find(self.tokens, stems, apart=True):
            if share == 1:
                own = found.setdefault(name, {})
                own.update({at: max(weight * suggests, own.get(at, 0)) for at, weight in weights.items()})
        return found

    @cached_property
    def names(self) -> list[Mention]:
        """A creature's has the name that its kind share."""
        runs: dict[Name, list[Mention]] = {}
        for found in self._found:
            if found.share == 1 or not (self._is_too_common(found) or _is_anothers(found, self._found)):
                runs.setdefault(found.thing, []).extend(self._mention(found))
        return [one for alike in runs.values() for one in longest(alike)]

    def _mention(self, found: Found[Name]) -> Iterator[Mention]:
        (sort, name), share = found.thing, found.share
        holders = self._known.by_sort.get(sort, {}).get(name)
        worth = PART_OF_A_NAME + (1 - PART_OF_A_NAME) * share
        worth *= _NOT_IN_THE_CAMPAIGN if holders is None and sort != "creature" else 1
        if weights := {at: weight * worth for at, weight in found.weights.items() if self.word(at) not in FILLERS}:
            if sort == "condition" and self._is_lifted(weights):
                sort = "lifted"
            last, nouns = max(weights), map(stem, lore.head_noun(name))
            is_its_noun = sort != "trait" and not self._stems[last].keys().isdisjoint(nouns)
            is_faint = share < 1 and len(weights) == 1 and not is_its_noun and sort not in ("creature", "spell")
            text = name if sort == "creature" else safely(name)
            is_the_games = sort == "condition" and self.word(last) in lexicon.IN_MANY_NAMES  # "the maze"
            is_far_fetched = holders is None and sort in ("item", "ware") and (is_faint or share < 1 / 2)
            if not (is_the_games or is_far_fetched or (is_faint and sort == "trait" and self.is_a_commands(last))):
                is_a_pile = sort == "item" and Gear(name).count is not None
                yield Mention(sort, text, weights, tuple(holders or ()), is_faint=is_faint, is_a_pile=is_a_pile)

    @cached_property
    def _reworded(self) -> list[Mention]:
        found = _other_words().find(self.tokens, [{token.stem: 1.0} for token in self.tokens], apart=True)
        return [Mention("value", word, dict.fromkeys(at, BY_ANOTHER_WORD)) for word, at, share in found if share == 1]

    @cached_property
    def _found(self) -> list[Found[Name]]:
        return list(self._index.find(self.tokens, self._stems))

    @cached_property
    def _stems(self) -> list[dict[str, float]]:
        """Those of the words of names that each token may stand for."""
        stems = [{token.stem: 1.0} for token in self.tokens]
        for at, token in enumerate(self.tokens):
            if self._is_unknown[at]:
                stems[at] |= self._index.like(token, 2) or self._nicknamed(at) or {self._undone(at): 1.0}
        for value in self._reworded:
            at = value.last if self.tokens[value.first].is_chatter else value.first
            stems[at].setdefault(stem(value.text), BY_ANOTHER_WORD)
        return stems

    def _is_lifted(self, condition: Weights) -> bool:
        """As by "wake", "unstun" or "no longer"."""
        return any(self.commands.get("clear", {}).get(at) for at in (min(condition) - 1, *condition))

    def _nicknamed(self, at: int) -> dict[str, float]:
        """The stem of a hero's name, from such as "iggy"."""
        short = re.fullmatch(r"(\w{2,}?)\w?(?:y|ie)", self.word(at))
        names = (token for one in self.campaign.party for token in tokens_of(one.name)[:1] if short)
        return {token.stem: _NICKNAME for token in names if short and token.word.startswith(short[1])}

    def _undone(self, at: int) -> str:
        """The stem of a word such as "unstun", less its "un"."""
        return stem(self.word(at)[2:]) if self.word(at).startswith("un") else ""

    def _is_too_common(self, part: Found[Name]) -> bool:
        """To name something, when they are only a part of its name."""
        words, common = [self.tokens[at] for at in part.weights], {*map(stem, lexicon.IN_MANY_NAMES)}
        is_a_noun = self.word(min(part.weights) - 1) == "the" and part.thing[0] == "room"  # "the well"
        return all((one.is_chatter and not is_a_noun) or one.word.isdigit() or one.stem in common for one in words)


def longest(mentions: list[Mention]) -> list[Mention]:
    """Less those whose words are only some of another's."""
    return [one for one in mentions if not any(one.weights.keys() < other.weights.keys() for other in mentions)]


def _is_anothers(part: Found[Name], found: list[Found[Name]]) -> bool:
    """Whether words that are a part of one name are more of another, as "wolf" is no room while there is a Wolf."""
    sort, name = part.thing
    for other in (one for one in found if part.weights.keys() <= one.weights.keys() and one.thing[1] != name):
        is_a_monster = other.thing[0] in ("creature", "kind") and other.share == 1 and sort in ("kind", "room")
        is_at_the_table = (other.thing[0], sort) == ("creature", "kind")
        if is_a_monster or is_at_the_table or len(other.weights) > len(part.weights):
            return True
    return False
