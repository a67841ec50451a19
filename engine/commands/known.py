"""The names that a campaign and the game know, by sort."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from engine.commands.words import Phrase
from engine.common.names import FILLERS, abbreviates
from engine.common.text import fold
from engine.model import lore
from engine.model.state import FALLEN, MAZED, PURSE, WORN, Campaign
from engine.rules import bestiary, mazes
from engine.rules.belongings import shelf_for
from engine.rules.traits import traits_of
from engine.schema.gear import spellbook

Names = dict[str, list[int]]  # each with the creatures that are it, or that have it


class Known:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @cached_property
    def by_sort(self) -> dict[str, Names]:
        filed: dict[str, Names] = {}
        for sort, names, holder in self._all():
            shelf = filed.setdefault(sort, {})
            for name in filter(None, names):
                shelf.setdefault(name, []).extend([] if holder is None else [holder])
        return filed

    @cached_property
    def _folded(self) -> frozenset[str]:
        return frozenset(fold(name) for names in self.by_sort.values() for name in names)

    def has(self, name: str, *sorts: str) -> bool:
        """Of any sort, unless some are given."""
        return fold(name) in self._folded and (not sorts or fold(name) in map(fold, self.names(sorts)))

    def names(self, sorts: Iterable[str]) -> list[str]:
        return [name for sort in sorts for name in self.by_sort.get(sort, ())]

    def whole_names(self, phrase: Phrase, sorts: Iterable[str]) -> set[int]:
        """The places of the words that go on with a name which is there in full."""
        typed, text, inside = [word.bare for word in phrase.words], fold(phrase.raw), set[int]()
        for name in (one for one in map(fold, self.names(sorts)) if one in text):
            words = [word.bare for word in Phrase(name).words]
            for at in (at for at in range(len(typed)) if typed[at : at + len(words)] == words):
                inside.update(range(at + 1, at + len(words)))
        return inside

    def go_together(self, first: str, second: str, sorts: tuple[str, ...]) -> bool:
        """Whether two words abbreviate one name, as "gob 2" does."""
        if not FILLERS.isdisjoint((first, second)) or not (first and second) or self.has(first, *sorts):
            return False
        return any(second in fold(name) and abbreviates(f"{first} {second}", name) for name in self.names(sorts))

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
                for asset in one.shelf(shelf):
                    yield shelf[:-1], [asset.name], one.id
                    yield "word", (asset.kind, asset.element, asset.trait), None
        for asset in campaign.purse:
            yield shelf_for(asset)[:-1], [asset.name], PURSE
        for kind in bestiary.all_kinds(campaign):
            yield "kind", [kind.name], None
            yield "word", (*kind.resists, *kind.weak_to, *(one.name for one in kind.weapons + kind.spells)), None
        for room in campaign.encounters:
            yield "room", [room.name], None
            yield "challenge", (one.name for one in room.challenges), None
            yield "treasure", (one.name for one in room.treasure), None
            yield "word", (name for squad in room.monsters for name in (squad.kind, squad.name)), None
        yield "quest", (maze.name for maze in mazes.plan_of(campaign).mazes), None
        yield "class", lore.CLASSES, None
        yield "trait", lore.TRAITS, None
        yield "weapon", lore.WEAPON_KINDS, None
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
