"""The names that a campaign and the game know, by sort."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from engine.common.names import FILLERS, abbreviates
from engine.common.text import fold, singulars
from engine.language.words import IN_WORDS, Phrase
from engine.model import lore
from engine.model.state import FALLEN, MAZED, PURSE, WORN, Campaign
from engine.rules import bestiary, finishing, mazes, offered
from engine.rules.belongings import shelf_for
from engine.rules.traits import traits_of
from engine.schema.gear import spellbook

SIDES = {"heroes": "party", "players": "party", "pcs": "party", "enemies": "monsters", "foes": "monsters"}
EVERYONE, EACH = ("all", "everyone", "everybody"), ("all", "both", "whole", "each", "every")
GROUP_WORDS = ("party", "monsters", "group", "failed", "passed", "dead", "allies", *SIDES, *EVERYONE, *EACH)

Names = dict[str, list[int]]  # each with the creatures that are it, or that have it


class _Lookup(NamedTuple):
    """Of the names of some sorts."""

    folded: frozenset[str]
    longer: dict[str, list[list[str]]]  # those of several words, under the first
    words: str  # all of theirs, each after a space


class Known:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.entries: dict[object, object] = {}  # of typed lists, as they were read in this campaign
        self._lookups: dict[tuple[str, ...], _Lookup] = {}

    @cached_property
    def by_sort(self) -> dict[str, Names]:
        filed: dict[str, Names] = {}
        for sort, names, holder in self._all():
            shelf = filed.setdefault(sort, {})
            for name in filter(None, names):
                shelf.setdefault(name, []).extend([] if holder is None else [holder])
        return filed

    def has(self, name: str, *sorts: str) -> bool:
        """Of any sort, unless some are given."""
        return fold(name) in self._of(sorts).folded

    def names(self, sorts: Iterable[str]) -> list[str]:
        return [name for sort in sorts for name in self.by_sort.get(sort, ())]

    def whole_names(self, phrase: Phrase, sorts: tuple[str, ...]) -> set[int]:
        """The places of the words that go on with a name which is there in full."""
        typed, inside, by_first_word = [word.bare for word in phrase.words], set[int](), self._of(sorts).longer
        for at, first in enumerate(typed):
            for words in (one for one in by_first_word.get(first, ()) if typed[at : at + len(one)] == one):
                inside.update(range(at + 1, at + len(words)))
        return inside

    def go_together(self, first: str, second: str, sorts: tuple[str, ...]) -> bool:
        """Whether two words abbreviate one name, as "gob 2" does."""
        names = self._of(sorts)
        if first in FILLERS or second in FILLERS or not (first and second) or first in names.folded:
            return False
        could_be = f" {first}" in names.words and f" {second}" in names.words
        return could_be and any(second in name and abbreviates(f"{first} {second}", name) for name in names.folded)

    def starts_a_word(self, typed: str, sorts: tuple[str, ...]) -> bool:
        """Of some name of these sorts, as it is or in the singular."""
        return any(f" {form}" in self._of(sorts).words for form in singulars(typed))

    def _of(self, sorts: tuple[str, ...]) -> _Lookup:
        if sorts not in self._lookups:
            folded = frozenset(map(fold, self.names(sorts or self.by_sort)))
            longer: dict[str, list[list[str]]] = {}
            for words in ([word.bare for word in Phrase(name).words] for name in folded if " " in name or "," in name):
                longer.setdefault(words[0], []).append(words)
            self._lookups[sorts] = _Lookup(folded, longer, " ".join(["", *re.findall(r"\w+", " ".join(folded))]))
        return self._lookups[sorts]

    def _all(self) -> Iterator[tuple[str, Iterable[str], int | None]]:
        campaign = self.campaign
        for one in campaign.creatures.values():
            yield "creature", [one.label], one.id
            yield "class", [one.hero_class], None
            yield "trait", (trait.name for trait in traits_of(one)), one.id
            yield "condition", [mark.name for mark in one.conditions] + [maim.name for maim in one.maims], one.id
            yield "item", (piece for piece in WORN if getattr(one, piece)), one.id
            yield "word", (one.name, one.kind, *one.resists, *one.weak_to), None
            for shelf in ("weapons", "spells", "items"):
                for gear in one.shelf(shelf):
                    yield shelf[:-1], [gear.name], one.id
                    yield "word", (gear.kind, gear.element, gear.trait), None
        for gear in campaign.purse:
            yield shelf_for(gear)[:-1], [gear.name], PURSE
        for kind in bestiary.all_kinds(campaign):
            yield "kind", [kind.name], None
            yield "word", (*kind.resists, *kind.weak_to, *(one.name for one in kind.weapons + kind.spells)), None
        for room in finishing.rooms_in_play(campaign):
            yield "room", [room.name], None
            yield "challenge", (one.name for one in room.challenges), None
            yield "treasure", (one.name for one in room.treasure), None
            yield "word", (name for squad in room.monsters for name in (squad.kind, squad.name)), None
        yield "table", (one.name for one in campaign.tables), None
        yield "treasure", (one.name for one in offered.gifts(campaign)), None
        yield "quest", (maze.name for maze in mazes.plan_of(campaign).mazes), None
        yield "class", lore.CLASSES, None
        yield "trait", lore.TRAITS, None
        yield "weapon", (*lore.WEAPON_KINDS, "bare hands"), None
        yield from (
            (sort, (), None) for sort in ("creature", "room", "challenge", "treasure")
        )  # even if there are none
        yield "number", (*IN_WORDS, "x"), None
        yield "group", GROUP_WORDS, None
        yield "spell", (spell.name for spell in (*lore.SPELLS, *spellbook())), None
        yield "item", WORN, None
        yield "condition", (FALLEN, MAZED), None


_latest = Known(Campaign(""))


def known(campaign: Campaign) -> Known:
    """Kept while the campaign stays the same, which it does for all the keys of a line."""
    global _latest
    if _latest.campaign is not campaign:
        _latest = Known(campaign)
    return _latest
