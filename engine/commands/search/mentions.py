"""What a line's words name: commands, creatures, gear, places, numbers and dice."""

import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from engine.commands.declarations import COMMANDS
from engine.commands.known import Known
from engine.commands.search import lexicon
from engine.commands.search.tokens import DICE, Found, Index, stem, tokens_of
from engine.commands.slots import creatures, settable
from engine.commands.slots.numbers import IN_WORDS
from engine.commands.words import ARTICLES, safely
from engine.common.names import FILLERS
from engine.common.text import fold, singulars
from engine.model import lore
from engine.model.state import Creature
from engine.rules import counts, mazes

_MOST_NAMESAKES = 6
_BY_NUMBER_ALONE, _BY_ANOTHER_WORD, _NOT_IN_THE_CAMPAIGN = 0.9, 0.9, 0.9
_PART_OF_A_NAME = 0.8  # the least that a word counts for, however long the name
_LISTED = ("creature", "squad", "weapon", "item", "spell", "trait")
_FIELDS = {*settable.CREATURE, *settable.KIND, *settable.ROOM, *settable.CHALLENGE, *settable.RULES}


class Mention(NamedTuple):
    sort: str
    text: str  # as a command would have it
    weights: dict[int, float]  # by place, how surely each token means it
    holders: tuple[int, ...] = ()  # the creatures that have it
    is_list: bool = False

    @property
    def first(self) -> int:
        return min(self.weights, default=0)

    @property
    def last(self) -> int:
        return max(self.weights, default=0)

    def and_words(self, sort: str, text: str, *places: int) -> "Mention":
        return Mention(sort, text, self.weights | dict.fromkeys(places, 1.0), self.holders)


@cache
def command_words() -> Index[tuple[str, bool]]:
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
def _names(known: Known) -> Index[tuple[str, str]]:
    """A creature is filed by its name alone, and a counted thing by its noun."""
    named = [
        (sort, name)
        for sort, names in known.by_sort.items()
        if sort not in ("word", "creature", "group", "treasure")
        for name in names
    ]
    if room := mazes.here(known.campaign):
        named += [("treasure", one.name) for one in mazes.treasure_left(known.campaign, room)]
    named += [("creature", name) for name in {one.name: None for one in known.campaign.creatures.values()}]
    states = {stem(one): one.title() for one in sorted(lore.COMMON_CONDITIONS, key=len)}  # "Slowed", and not "Slow"
    usual = {"condition": states.values(), "weapon": lore.COMMON_WEAPONS}
    named += [(sort, name) for sort, names in usual.items() for name in names if not known.has(name, sort)]
    named += [("element", name) for name in lore.COMMON_ELEMENTS]
    return Index((counts.split(name)[1], (sort, name)) for sort, name in named)


class Words:
    """A line, and all that it may name."""

    def __init__(self, line: str, known: Known) -> None:
        self.line, self.tokens, self._known = line, tokens_of(line), known
        self._plain = [{token.stem: 1.0} for token in self.tokens]
        self._names, self.campaign = _names(known), known.campaign

    def is_unknown(self, at: int) -> bool:
        token = self.tokens[at]
        return not (token.is_chatter or token in self._names or token in command_words() or token in _other_words())

    def is_a_commands(self, at: int) -> bool:
        return any(own.get(at) for own in self.commands.values())

    def is_stranger(self, at: int) -> bool:
        return self.is_unknown(at) and not any(at in one.weights for one in self.mentions)

    def typed(self, first: int, last: int) -> str:
        return self.line[self.tokens[first].start : self.tokens[last].end]

    def word(self, at: int) -> str:
        return self.tokens[at].word if 0 <= at < len(self.tokens) else ""

    @cached_property
    def commands(self) -> dict[str, dict[int, float]]:
        """For each, the tokens that are words for it. One that only goes with it has no weight."""
        stems = [
            own | (command_words().like(token) if self.is_unknown(at) else {})
            for at, (token, own) in enumerate(zip(self.tokens, self._plain, strict=True))
        ]
        for at, token in enumerate(self.tokens):
            if self._undone(at):
                stems[at] = stems[at] | {"un": 1.0}
            if self.word(at - 1) in lexicon.REFUSING and token.stem != "mean":
                stems[at] = {}
        found: dict[str, dict[int, float]] = {}
        for (name, suggests), weights, share in command_words().find(self.tokens, stems, apart=True):
            if share == 1:
                own = found.setdefault(name, {})
                own.update({at: max(weight * suggests, own.get(at, 0)) for at, weight in weights.items()})
        return found

    @cached_property
    def values(self) -> list[Mention]:
        """The words that are the same in any campaign, as typed or under another word."""
        found = [Mention("value", token.word, {at: 1.0}) for at, token in enumerate(self.tokens)]
        for word, weights, share in _other_words().find(self.tokens, self._plain):
            found += [Mention("value", word, dict.fromkeys(weights, _BY_ANOTHER_WORD))] * (share == 1)
        return found

    @cached_property
    def mentions(self) -> list[Mention]:
        named = list(self._named())
        beings = _longest([one for name in named if name.sort == "creature" for one in self._creatures(name)])
        in_a_label = {at for one in beings if len(one.weights) > 1 for at in one.weights}
        numbers = [one for one in self._numbers() if one.first not in in_a_label]
        beings += self._other_creatures(beings, numbers)
        things = [one for one in named if one.sort != "creature" and in_a_label.isdisjoint(one.weights)]
        things += self._common_items()
        found = [*beings, *numbers, *things, *self._counted(things, numbers), *self._signed(numbers), *self._fields()]
        return [*found, *self._lists(found), *self._moments(beings)]

    # Names

    def _undone(self, at: int) -> str:
        """The stem of a word such as "unstun", less its "un"."""
        word = self.word(at)
        return stem(word[2:]) if word.startswith("un") and self.is_unknown(at) and word[2:] else ""

    def _is_too_common(self, at: int) -> bool:
        """To name something by itself."""
        return self.tokens[at].is_chatter or self.word(at).isdigit() or self.word(at) in (*lore.GAME_NOUNS, "maze")

    def _named(self) -> Iterator[Mention]:
        stems = [dict(own) for own in self._plain]
        for at, token in enumerate(self.tokens):
            if self.is_unknown(at):
                stems[at] |= self._names.like(token, 2) | {self._undone(at): 1.0}
        for value in self.values[len(self.tokens) :]:
            stems[value.first].setdefault(stem(value.text), _BY_ANOTHER_WORD)
        runs: dict[tuple[str, str], list[Mention]] = {}
        found = list(self._names.find(self.tokens, stems))
        for one in found:
            (sort, name), weights, share = one
            is_only_chatter = all(self._is_too_common(at) for at in weights)
            if share == 1 or not (is_only_chatter or _is_anothers(one, found)):
                holders = self._known.by_sort.get(sort, {}).get(name)
                worth = _PART_OF_A_NAME + (1 - _PART_OF_A_NAME) * share
                worth *= _NOT_IN_THE_CAMPAIGN if holders is None and sort != "creature" else 1
                weights = {at: weight * worth for at, weight in weights.items() if self.word(at) not in FILLERS}
                if sort == "condition" and any(self.commands.get("clear", {}).get(at) for at in weights):
                    sort = "lifted"  # as by "wake" or "unstun"
                text = name if sort == "creature" else safely(name)
                runs.setdefault((sort, name), []).append(Mention(sort, text, weights, tuple(holders or ())))
        for alike in runs.values():
            yield from _longest([one for one in alike if one.weights])

    def _creatures(self, name: Mention) -> Iterator[Mention]:
        """Those of one name: the ones whose numbers go with it, or else each of them, or all for a plural."""
        alike = [one for one in self.campaign.creatures.values() if one.name == name.text]
        after = name.last + 1 + (self.word(name.last + 1) in ("number", "no"))
        number, before = str(IN_WORDS.get(self.word(after), self.word(after))), self.word(name.first - 1)
        if numbered := [one for one in alike if number and one.number == number]:
            yield self._being(numbered, name.weights | dict.fromkeys(range(name.last + 1, after + 1), 1.0))
        elif before in lexicon.ORDINALS and (nth := alike[lexicon.ORDINALS.index(before) :][:1]):
            yield self._being(nth, name.weights | {name.first - 1: 1.0})
        else:
            is_plural = len(singulars(self.word(name.last))) > 1 and not fold(name.text).endswith(self.word(name.last))
            living = [one for one in alike if not one.dead]
            if len(living) > 1 and (
                is_plural or not {before, self.word(name.first - 2)}.isdisjoint(("all", "every", "each"))
            ):
                yield self._being(living, name.weights)
            else:
                yield from (self._being([one], name.weights) for one in (living or alike)[:_MOST_NAMESAKES])

    def _other_creatures(self, named: list[Mention], numbers: list[Mention]) -> Iterator[Mention]:
        """By number, class or side, or as "himself"."""
        campaign = self.campaign
        by_number = {one.number: one for one in campaign.monsters}
        taken = {at for one in named for at in one.weights}
        counts_at = {one.first: one.text for one in numbers}
        for at, token in enumerate(self.tokens):
            nth = str(lexicon.ORDINALS.index(token.word) + 1) if token.word in lexicon.ORDINALS else ""
            number = nth if self.word(at + 1) in ("one", "guy") else counts_at.get(at, token.word)
            if number in by_number and at not in taken:
                yield self._being([by_number[number]], {at: _BY_NUMBER_ALONE})
            elif token.word in lexicon.ONESELF:
                yield from (one._replace(weights={at: 1.0}) for one in named[:1])
            elif token.word in ("dead", "corpses", "bodies") and any(one.dead for one in campaign.monsters):
                yield Mention("group", "dead", {at: _BY_ANOTHER_WORD})
            elif self.word(at - 1) in ("the", "our"):
                called = (one for one in campaign.party if fold(one.hero_class).split()[:1] == [token.word])
                yield from (self._being([one], {at: _BY_ANOTHER_WORD}) for one in called)
        for value in self.values:
            if value.text in ("party", "monsters", "failed", "passed"):
                yield value._replace(sort="group")

    def _being(self, them: list[Creature], weights: dict[int, float]) -> Mention:
        ids = tuple(one.id for one in them)
        return Mention("creature", creatures.spelled(ids, self.campaign), weights, ids, len(ids) > 1)

    def _common_items(self) -> Iterator[Mention]:
        """Such as "rope" and, with the words that describe it, "silver key" or "ring of fire"."""
        for at, token in enumerate(self.tokens):
            if not singulars(token.word).isdisjoint(lore.COMMON_ITEMS):
                before, last = self.word(at - 1), at + 2 * (self.word(at + 1) == "of" and bool(self.word(at + 2)))
                describes = before.isalpha() and (
                    (self.is_unknown(at - 1) and not self._names.like(self.tokens[at - 1]))
                    or before in lore.COMMON_ITEMS
                    or before in lore.COMMON_ELEMENTS
                    or before.endswith("ing")
                )
                for first in {at, at - describes}:
                    weights = dict.fromkeys(range(first, last + 1), _PART_OF_A_NAME)
                    yield Mention("item", self.typed(first, last), weights)

    def _fields(self) -> Iterator[Mention]:
        for value in self.values:
            if (field := settable.SYNONYMS.get(value.text, value.text)) in _FIELDS:
                yield value._replace(sort="field", text=field)
        for field in (one for one in _FIELDS if "_" in one):
            words = field.split("_")
            for at in (at for at in range(len(self.tokens)) if [*map(self.word, range(at, at + len(words)))] == words):
                yield Mention("field", field, dict.fromkeys(range(at, at + len(words)), 1.0))

    # Numbers, and what is made of several mentions

    def _numbers(self) -> Iterator[Mention]:
        for at, token in enumerate(self.tokens):
            is_a_pronoun = token.word == "one" and self.word(at - 1) in ("the", "that", "this", "no", *lexicon.ORDINALS)
            if re.fullmatch("[0-9,]+", token.word) or (token.word in IN_WORDS and not is_a_pronoun):
                yield Mention("number", str(IN_WORDS.get(token.word, token.word.replace(",", ""))), {at: 1.0})
            elif re.fullmatch(DICE, token.word):
                yield Mention("dice", token.word.replace(" ", ""), {at: 1.0})
            elif "." in token.word:
                yield Mention("file", self.typed(at, at), {at: 1.0})

    def _signed(self, numbers: list[Mention]) -> Iterator[Mention]:
        """A number that a word before it adds or takes away."""
        for number in (one for one in numbers if one.sort == "number"):
            for at in range(number.first if self.word(number.first - 1) != "to" else 0):
                for sign, words in (("+", lexicon.MORE), ("-", lexicon.LESS)):
                    if self.tokens[at].stem in map(stem, words):
                        yield number.and_words("signed", sign + number.text, at)

    def _counted(self, things: list[Mention], numbers: list[Mention]) -> Iterator[Mention]:
        """Such as "10 gold", and "2 more rats" or "rat x2"."""
        counts_at = {one.first: one.text for one in numbers if one.sort == "number"}
        for thing in things:
            at = thing.first - 1 - (self.word(thing.first - 1) in ("more", "extra", "hidden", "new"))
            places = [thing.last + 2, thing.last + 1] if self.word(thing.last + 1) == "x" else [at]
            count = counts_at.get(places[0])
            if thing.sort == "kind":
                yield (
                    thing.and_words("squad", f"{count} {thing.text}", *places)
                    if count
                    else thing._replace(sort="squad")
                )
            elif thing.sort == "item" and (count or self.word(at) in (*ARTICLES[:2], "one")):
                noun = counts.split(thing.text.strip('"'))[1]
                yield thing.and_words("item", f"{count or 1} {noun}", *places) if count or noun != thing.text else thing

    def _lists(self, found: list[Mention]) -> Iterator[Mention]:
        """Things of one sort, with only "and" or a comma between them."""
        for sort in _LISTED:
            alike = sorted((one for one in found if one.sort == sort), key=lambda one: (one.first, -one.last))
            run = None
            for one in alike:
                if run and one.first <= run.last:
                    continue
                between = self.line[self.tokens[run.last].end : self.tokens[one.first].start] if run else ""
                if run and re.fullmatch(r"\s*(,|,? ?and|&|\+)\s*((an?|the|his|her|some) )?", between, re.IGNORECASE):
                    text = f"{run.text}{',' if sort == 'creature' else ', '}{one.text}"
                    yield (run := Mention(sort, text, run.weights | one.weights, run.holders, is_list=True))
                else:
                    run = one

    def _moments(self, beings: list[Mention]) -> Iterator[Mention]:
        """Such as "the end of Odo's next turn"."""
        for one in beings:
            for at in (at for at in (one.first - 1, one.first - 2) if self.word(at) in ("start", "end")):
                after = (at for at in (one.last + 1, one.last + 2) if self.word(at) in ("next", "turn"))
                yield one.and_words("moment", f"{self.word(at)} {one.text}", at, *after)


def _is_anothers(part: Found[tuple[str, str]], found: list[Found[tuple[str, str]]]) -> bool:
    """Whether words that are a part of one name are more of another, as "wolf" is no room while there is a Wolf."""
    sort, name = part.thing
    for other in (one for one in found if part.weights.keys() <= one.weights.keys() and one.thing[1] != name):
        is_a_monster = other.thing[0] in ("creature", "kind") and other.share == 1 and sort in ("kind", "room")
        is_at_the_table = (other.thing[0], sort) == ("creature", "kind")
        if is_a_monster or is_at_the_table or (other.thing[0] == sort and len(other.weights) > len(part.weights)):
            return True
    return False


def _longest(mentions: list[Mention]) -> list[Mention]:
    """Less those whose words are only some of another's."""
    return [one for one in mentions if not any(one.weights.keys() < other.weights.keys() for other in mentions)]


@cache
def stems_of(words: str) -> frozenset[str]:
    return frozenset(token.stem for token in tokens_of(words))
