"""Dealing entries and names, so that a quest repeats neither itself nor the campaign's other quests."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, product
from random import Random
from typing import TypeVar

from engine.common.text import fold
from engine.model.state import Campaign
from engine.quests.parts import Part
from engine.rules import bestiary

E = TypeVar("E", bound=Part)

_ROOM_PREFIXES = ("Old", "Far", "Inner", "Outer", "Lesser", "Second", "Forgotten", "Last")
_BOSS_SUFFIXES = ("the Younger", "the Elder", "Returned", "the Last")


class Dealer:
    def __init__(self, campaign: Campaign, chance: Random) -> None:
        self.chance = chance
        rooms = [room.name for room in campaign.encounters]
        challenges = [one.name for room in campaign.encounters for one in room.challenges]
        kinds = [kind.name for kind in bestiary.all_kinds(campaign)]
        self._earlier = "".join(f" {fold(name)}\n" for name in rooms + challenges)
        self._dealt: list[Part] = []
        self._names = set(map(fold, rooms + kinds + [one.name for one in campaign.party]))

    def earlier_uses(self, entry: Part) -> int:
        """By the campaign's other quests, with or without a prefix."""
        return self._earlier.count(f" {fold(entry.name)}\n")

    def unused(self, entries: Iterable[E]) -> list[E]:
        """In this quest."""
        dealt = set(map(id, self._dealt))
        return [one for one in entries if id(one) not in dealt]

    def deal(self, entries: Sequence[E]) -> E:
        """One of the least used."""
        shuffled = self.chance.sample(entries, len(entries))
        entry = min(shuffled, key=lambda one: (self._uses(one), self.earlier_uses(one)))
        self._dealt.append(entry)
        return entry

    def _uses(self, entry: Part) -> int:
        return sum(one is entry for one in self._dealt)

    def room_name(self, name: str) -> str:
        prefixes = tuple(one for one in _ROOM_PREFIXES if one not in name.split())
        return self._first_free(" ".join((*words, name)) for words in _ever_more(prefixes))

    def boss_name(self, name: str) -> str:
        return self._first_free(" ".join((name, *words)) for words in _ever_more(_BOSS_SUFFIXES))

    def _first_free(self, names: Iterator[str]) -> str:
        name = next(one for one in names if fold(one) not in self._names)
        self._names.add(fold(name))
        return name


def _ever_more(words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """None of the words, then each one, then each two, without end."""
    return (some for length in count() for some in product(words, repeat=length) if length < 2 or some[0] != some[1])
