"""Where the keywords are in a line, and how many words a value could take between them."""

from bisect import bisect_left
from typing import NamedTuple

from engine.commands.grammar import Grammar, Param, Slot
from engine.commands.words import Phrase

DICE = "dice"


class Keyword(NamedTuple):
    param: Param
    length: int


class Keywords:
    def __init__(self, grammar: Grammar, phrase: Phrase) -> None:
        self._words = phrase.words
        spelled = [word.bare for word in phrase.words]
        self._found = {
            at: found
            for at, first in enumerate(spelled)
            if (
                found := [
                    Keyword(param, len(words))
                    for words, param in grammar.introducers.get(first, ())
                    if spelled[at : at + len(words)] == words
                ]
            )
        }
        self._stops = [at for at, found in self._found.items() if any(self._is_plain(at, one) for one in found)]
        self._real_dice = [at for at in self._stops if spelled[at] == DICE]
        self._commas = [at for at, word in enumerate(spelled) if word == ","]

    def at(self, place: int) -> list[Keyword]:
        return self._found.get(place, [])

    def introduce(self, param: Param) -> bool:
        return any(one.param is param for found in self._found.values() for one in found)

    def room(self, at: int, slot: Slot) -> int:
        """How many words there are from here before this slot should stop."""
        if at < len(self._words) and self._words[at].bare in slot.own_words and at in self._found:
            return 1
        stops = [] if slot.reach == "end" else self._real_dice if slot.reach == "dice" else self._stops
        return self._first_of(stops, at) - at

    def lengths(self, at: int, slot: Slot, room: int) -> list[int]:
        """Each number of words that the slot could take within its room, the longest first."""
        if slot.reach != "any" or not room:
            return [room] if room else []
        # A name is a few words long, and a list runs on to a name after one of its commas.
        commas = [comma - at for comma in self._commas if at <= comma < at + room]
        lengths = {start + more for start in (0, *commas[-3:]) for more in range(1, min(room, slot.most_words) + 1)}
        lengths |= {room} if slot.most_words > 1 else set()
        whole = [length for length in lengths if length <= room and length - 1 not in commas]
        return sorted(whole, reverse=True) or [room]

    def longer(self, at: int, slot: Slot, room: int) -> list[tuple[int, int]]:
        """The lengths that run on over keywords, as "Will with Wisp" does, each with how many it takes in."""
        most = self.before_real_dice(at)
        if most <= room or slot.reach in ("dice", "end"):
            return []
        if slot.reach == "keyword":
            lengths = [*[stop - at for stop in self._stops if room < stop - at < most][: slot.most_words], most]
        else:
            lengths = [length for length in self.lengths(at, slot, most) if length > room]
        last = self._words[-1]
        awaits_a_value = any(one.param.slot and one.param.keyword == last.text for one in self.at(len(self._words) - 1))
        if awaits_a_value and last.bare not in slot.own_words:
            lengths = [length for length in lengths if at + length < len(self._words)]
        return [(length, bisect_left(self._stops, at + length) - bisect_left(self._stops, at)) for length in lengths]

    def before_real_dice(self, at: int) -> int:
        return self._first_of(self._real_dice, at) - at

    def _first_of(self, places: list[int], at: int) -> int:
        return next(iter(places[bisect_left(places, at) :][:1]), len(self._words))

    def _is_plain(self, at: int, keyword: Keyword) -> bool:
        """Otherwise it may well be a word of a name, as in "The Hidden One" or "loaded dice"."""
        word, (param, length) = self._words[at], keyword
        if word.is_titled and (param.in_names or word.bare != param.keyword):
            return False
        following = self._words[at + length : at + length + 1]
        if param.slot is None:
            return not following or at + length in self._found
        return param.slot.starts is None or any(map(param.slot.starts, following))
