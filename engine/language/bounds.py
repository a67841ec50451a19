"""Where a line's keywords are, and where a value may start and stop.

A value does not start with a keyword, or run over one that is plainly there. Nor does it start or stop inside a
name of its own sort: while Goblin 2 is there, "goblin 2" is never a goblin and a number.
"""

from engine.common import limits
from engine.common.names import FILLERS
from engine.language.grammar import DICE, Grammar, Param, Slot
from engine.language.known import Known
from engine.language.words import SENTENCE_ENDS, Phrase, Word


class Bounds:
    def __init__(self, grammar: Grammar, phrase: Phrase, known: Known) -> None:
        self._phrase, self._words, self._known = phrase, phrase.words, known
        self.keywords: dict[int, list[tuple[Param, int]]] = {}  # by place: each option that is there, and its length
        for at, word in enumerate(self._words):
            for keyword, param in grammar.keywords.get(word.bare, ()):
                if self._is_keyword(at, keyword, param):
                    self.keywords.setdefault(at, []).append((param, len(keyword)))
        self._real_dice = [at for at in self.keywords if self._words[at].bare == DICE]
        self._whole_names: dict[tuple[str, ...], set[int]] = {}
        self._ends: dict[tuple[int, int], tuple[Slot, list[int]]] = {}

    def ends(self, start: int, slot: Slot) -> list[int]:
        """Each place at which a value that starts here could stop."""
        if (key := (start, id(slot))) not in self._ends:
            self._ends[key] = slot, self._find_ends(start, slot)
        return self._ends[key][1]

    def _find_ends(self, start: int, slot: Slot) -> list[int]:
        if start == len(self._words) or not (slot.reach == "text" or self._may_start(start, slot)):
            return []
        if slot.reach == "text":
            return [len(self._words)]
        last = next((at for at in self._real_dice if at > start), len(self._words))
        if slot.reach == "rest":
            return [last]
        if slot.is_new or slot.reach == "keyword":
            last = next((at for at in self.keywords if start < at < last and self._is_plain(at, slot)), last)
        if slot.reach == "keyword":
            stops = (at for at in self.keywords if start < at < min(last, start + limits.WORDS))
            return [*(at for at in stops if not self._is_joint(at, slot)), last]
        return self._word_by_word(start, last, slot)[-limits.WORDS :]

    def _word_by_word(self, start: int, last: int, slot: Slot) -> list[int]:
        """It goes on to the first foreign word, which may be a slip. A list goes on after each comma."""
        ends, room = [], slot.most_words
        for end in range(start + 1, last + 1):
            if slot.is_list and "," in (word.bare for word in self._words[end - 1 : min(end + 1, last)]):
                room = slot.most_words
            elif not self._is_joint(end, slot):
                ends += [end] * (end == last or not self._ends_loosely(start, end, slot))
                if not (room := room - 1) or self._is_foreign(self._words[end - 1], slot):
                    break
        return ends

    def _ends_loosely(self, start: int, end: int, slot: Slot) -> bool:
        is_a_name = not slot.is_new and "number" not in slot.sorts and self._words[end - 1].bare in FILLERS
        return is_a_name and bool(slot.sorts) and not self._known.has(self._phrase[start:end].text, *slot.sorts)

    def _is_keyword(self, at: int, keyword: list[str], param: Param) -> bool:
        end, starts = at + len(keyword), param.slot and param.slot.starts
        first = self._words[at]
        is_a_name = first.is_titled and (param.in_names or self._known.has(first.bare, "creature"))
        if is_a_name or [word.bare for word in self._words[at:end]] != keyword:
            return False
        return not starts or any(map(starts, self._words[end : end + 1]))

    def _is_plain(self, at: int, slot: Slot) -> bool:
        """Whether this keyword could be no word of the value before it."""
        before, word = self._words[at - 1 : at + 1]
        if word.is_titled or word.bare in FILLERS or word.bare in slot.inner_keywords or self._phrase.shelters(at):
            return False
        is_between_sentences = before.quoted or before.text.endswith(SENTENCE_ENDS) or before.text[-1].isdigit()
        return (is_between_sentences or not slot.is_prose) and not self._is_joint(at, slot)

    def _may_start(self, at: int, slot: Slot) -> bool:
        word = self._words[at]
        if slot.starts and not slot.starts(word):
            return False
        if at in self.keywords and not ((slot.is_new and word.is_titled) or self._is_joint(at + 1, slot)):
            return word.bare in slot.words or bool(slot.sorts and self._known.has(word.bare, *slot.sorts))
        return word.bare != "," and not self._is_joint(at, slot)

    def _is_foreign(self, word: Word, slot: Slot) -> bool:
        """Whether it is no part of any value of this type."""
        if slot.is_new or self._known.by_sort.keys().isdisjoint(slot.sorts):
            return False
        if not word.bare.isalpha() or word.bare in FILLERS:
            return False
        is_its_own = any(word.bare in one for one in (*slot.units, *slot.words))
        return not (is_its_own or self._known.starts_a_word(word.bare, slot.sorts))

    def _is_joint(self, at: int, slot: Slot) -> bool:
        """Whether this word and the one before are parts of one name, of a sort that the slot takes."""
        sorts = slot.sorts
        if not 0 < at < len(self._words) or self._known.by_sort.keys().isdisjoint(sorts):
            return False
        if sorts not in self._whole_names:
            self._whole_names[sorts] = self._known.whole_names(self._phrase, sorts)
        if at in self._whole_names[sorts] or slot.is_new or at in self.keywords or at - 1 in self.keywords:
            return at in self._whole_names[sorts]
        return self._known.go_together(self._words[at - 1].bare, self._words[at].bare, sorts)
