"""Dealing entries and names, so that a quest repeats neither itself nor the campaign's other quests."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count
from random import Random
from typing import TypeVar

from engine.common.text import fold
from engine.model.state import Campaign, Encounter
from engine.quests.parts import Part
from engine.rules import bestiary
from engine.rules.encounters import squads_in
from engine.rules.mazes import plan_of

E = TypeVar("E", bound=Part)

_RECENT = 2  # quests, of which nothing comes again while there is a choice
_FORMS = {  # for a name that is taken
    "room": ("Old {}", "Far {}", "Inner {}", "Outer {}", "Lesser {}", "Second {}", "Forgotten {}", "Last {}"),
    "boss": ("{} the Younger", "{} the Elder", "{} Returned", "{} the Last"),
    "gear": ("Greater {}", "True {}", "Ancient {}", "Peerless {}"),
    "quest": ("{} Again", "{} Once More"),
}
_NUMERALS = ((10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"))


class Dealer:
    def __init__(self, campaign: Campaign, chance: Random) -> None:
        self.chance = chance
        mazes = plan_of(campaign).mazes
        self._recent_quests = [maze.rooms for maze in mazes[-_RECENT:]]
        self._earlier = Counter(_names_in(campaign.encounters))
        self._recent = set(_names_in(chain(*self._recent_quests)))
        self._dealt = Counter[str]()
        self._taken = {
            "room": {fold(room.name) for room in campaign.encounters},
            "gear": {fold(one.name) for room in campaign.encounters for one in room.treasure},
            "quest": {fold(maze.name) for maze in mazes},
        }
        # A command that takes a room, a kind or a hero could not tell two of one name apart.
        self._taken["room"].update(fold(one.name) for one in bestiary.all_kinds(campaign))
        self._taken["room"].update(fold(one.name) for one in campaign.party)
        self._taken["boss"] = self._taken["room"]

    def earlier_uses(self, entry: Part) -> int:
        """By the campaign's other quests, in any form."""
        return self._earlier[fold(entry.name)]

    def is_recent(self, entry: Part) -> bool:
        return fold(entry.name) in self._recent

    def fresh(self, entries: Iterable[E]) -> list[E]:
        """Those that are neither in this quest nor in a recent one."""
        return [one for one in entries if not (self._dealt[one.name] or self.is_recent(one))]

    def deal(self, entries: Sequence[E], misfit: Callable[[E], float] = lambda _: 0) -> E:
        """One of the least used. A `misfit` of 1 counts as one earlier use."""
        shuffled = self.chance.sample(entries, len(entries))
        entry = min(
            shuffled, key=lambda one: (self._dealt[one.name], self.is_recent(one), self.earlier_uses(one) + misfit(one))
        )
        self._dealt[entry.name] += 1
        return entry

    def shape(self, shapes: Iterable[str], shape_of: Callable[[list[Encounter]], str]) -> str:
        """One that no recent quest had."""
        had = set(map(shape_of, self._recent_quests))
        return self.chance.choice([one for one in shapes if one not in had])

    def name(self, what: str, plain: str) -> str:
        """Its plain name, or else the first free form of it."""
        forms = (form.format(plain) for form in _FORMS[what] if set(form.split()).isdisjoint(plain.split()))
        numbered = (f"{plain} {_numeral(number)}" for number in count(2))
        name = next(one for one in chain([plain], forms, numbered) if fold(one) not in self._taken[what])
        self._taken[what].add(fold(name))
        return name


def _numeral(number: int) -> str:
    written = ""
    for worth, letters in _NUMERALS:
        times, number = divmod(number, worth)
        written += letters * times
    return written


def _names_in(rooms: Iterable[Encounter]) -> Iterator[str]:
    """Of the rooms and all that they hold, each as it stands and as it may have stood in the tables."""
    for room in rooms:
        yield from (fold(one.name) for one in room.challenges)
        yield from {fold(squad.kind) for squad in squads_in(room)}
        for name in (room.name, *(one.noun for one in room.treasure)):
            words = fold(name).split()
            yield " ".join(words)
            if len(words) > 1 and f"{words[0].title()} {{}}" in _FORMS["room"] + _FORMS["gear"]:
                yield " ".join(words[1:])
            elif len(words) > 1 and not words[-1].strip("ivx"):
                yield " ".join(words[:-1])
