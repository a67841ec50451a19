"""Finding what looks like an argument among the words of a new name.

A capital letter, or an article before it, marks a word as part of the name: "Kind Word", "the hidden one".
"""

import re
from typing import NamedTuple

from engine.commands.slots.numbers import HP_UNITS, IN_WORDS, TURN_UNITS
from engine.commands.words import ARTICLES, Phrase
from engine.common.text import one_letter_wrong, one_slip_apart, plain_signs
from engine.dice.rona import NAMED_RONAS, OUTCOMES
from engine.model.lore import COMMON_CONDITIONS


class Sort(NamedTuple):
    """A sort of thing that is given a name, and what such names are like."""

    noun: str
    options: tuple[str, ...] = ()  # the option words of its own commands
    flags: tuple[str, ...] = ()  # those that take no value
    everyday_options: tuple[str, ...] = ()  # those that may start or end a name, as in "treasure room"
    is_gear: bool = False  # "3 daggers", "sword +1"
    has_measures: bool = False  # "rope 50 ft", "bag of 20 gems"
    is_numbered: bool = False  # "Ambush 2"
    is_rated: bool = False  # with a RONA, so "hard" may be that
    may_be_a_flag: bool = False  # "Hidden"
    may_be_poisoned: bool = False
    precedes_a_name: bool = False  # which would take the value of any option left at its end
    follows_a_name: bool = False  # so even its first word may be an option of that


class Stray(NamedTuple):
    what: str
    slip: tuple[str, str] | None = None  # a word, and the option that it may be a slip for


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# The option words of any command, by what follows them.
_BEFORE_A_NUMBER = _words(
    "burns cost count damage dc dice dmg heal heals hp init level lv lvl max_hp max_sp mazes p.r points pr rona sp "
    "total vs xp"
).union(TURN_UNITS)
_BEFORE_A_WORD = _words(
    "called class condition element immune kind named needs notes resisted_by resists rona spells surprised tags "
    "till trait traits tricks until vulnerable weak_to weapons"
).union(OUTCOMES)
_NEVER_LAST = _words("called named resists rona till until weak weak_to")
_ALONE = _words("hidden secret secretly")

_UNITS = _words("damage dmg experience level levels pr r sp t xp").union(TURN_UNITS, HP_UNITS)
_TIMES = _words("battle combat day days fight hour hours minute minutes night").union(TURN_UNITS)
_NUMBERED = _words(
    "act agent area catch cell chapter door experiment floor formula gate guard hall key mark mk model no number page "
    "part phase prisoner rank room sector stage subject tier tower type unit vault volume ward wave"
)
_SHELTERS = _words("her his my no of one their your").union(ARTICLES)
_LOOSE_ENDS = _words("and apiece each for to vs with").union(ARTICLES)
_NO_SLIPS = _words(  # real words that are a letter away from an option
    "bidden coast cot damaged elements heal kin maze midden name note poison poisoner ridden roan secrete secrets "
    "spell trails trick weapon whit width wit witch"
)

_DICE = re.compile(r"[+-]?[0-9]*d[0-9%]+(k[hl]?[0-9]*)?([+-].*)?|[0-9]+d")
_NUMBER = re.compile(r"[+-]?[0-9][0-9.,/-]*")
_GLUED = re.compile(r"([a-z_]+)[=:]?[+-]?[0-9]\S*|[0-9]+-?([a-z]+)|([a-z_]+)[=:]\S+")
_MOST_WORDS = 40


def stray_in(phrase: Phrase, sort: Sort) -> Stray | None:
    if len(phrase) > _MOST_WORDS:
        return Stray("too many words")
    words = [plain_signs(word.bare).strip("()[]!?.:").removeprefix("--") for word in phrase.words]
    for at in (at for at, word in enumerate(phrase.words) if not word.quoted):
        place = _Place(phrase, words, at, sort)
        if found := place.separator() or place.amount() or place.number() or place.option():
            return found
    if len(words) > 1 and _is_cut_short(phrase, sort):
        return Stray(f"a loose {words[-1]}")
    return Stray(f"a loose {phrase.raw[0]}") if re.match(r"[+=-]\s*[^\W\d]", phrase.raw) else None


def is_thousands_comma(phrase: Phrase, at: int) -> bool:
    return at > 0 and bool(re.fullmatch(r"[0-9]{1,3},[0-9]{3}", phrase[at - 1 : at + 2].raw))


class _Place:
    """One word of the name, with its neighbours."""

    def __init__(self, phrase: Phrase, words: list[str], at: int, sort: Sort) -> None:
        self.phrase, self.at, self.sort, self.typed = phrase, at, sort, phrase.words[at]
        self.before, self.word, self.after = ["", *words, ""][at : at + 3]
        self.is_last, self.ends_in_a_rona = at == len(words) - 1, words[-1] in NAMED_RONAS
        self.precedes_a_time = self.after in _TIMES and not phrase.words[at + 1].is_titled

    def separator(self) -> Stray | None:
        is_list = self.typed.text.endswith((",", ";")) and not is_thousands_comma(self.phrase, self.at)
        return Stray("a list") if is_list else None

    def amount(self) -> Stray | None:
        """Dice, "lvl3", or "for a round"."""
        if _DICE.fullmatch(self.word):
            return Stray("dice")
        if glued := _GLUED.fullmatch(self.word):
            letters = glued[1] or glued[2] or glued[3]
            is_a_code = glued[1] and len(letters) == 1 and not self.at  # R2D2
            is_an_option = letters in _BEFORE_A_NUMBER | _BEFORE_A_WORD | _ALONE | _UNITS | {"l"}
            is_a_count = letters == "x" and not self.sort.is_gear
            return Stray(f"the option {self.typed.text}") if (is_an_option or is_a_count) and not is_a_code else None
        counts = self.word in (*IN_WORDS, "next", "this") or (self.word in ARTICLES and self.before == "for")
        is_timed = "turns" in self.sort.options or self.after in TURN_UNITS
        return Stray("a length of time") if counts and self.precedes_a_time and is_timed else None

    def number(self) -> Stray | None:
        phrase, at, sort = self.phrase, self.at, self.sort
        if not _NUMBER.fullmatch(self.word):
            return None
        if self.after in _UNITS or (self.precedes_a_time and not sort.has_measures):
            return Stray(f"a number with a unit, {phrase[at : at + 2].raw}")
        if self.before in _NUMBERED or (sort.is_numbered and (not at or phrase.words[at - 1].is_titled)):
            return None
        if _takes_a_number(self.before):
            return Stray(f"the option {phrase[at - 1 : at + 1].raw}")
        is_count_or_bonus = sort.is_gear and (self._is_a_bonus() if self.word[0] in "+-" else self.after and not at)
        is_counted = at and _NUMBER.fullmatch(phrase.words[0].bare) and self.before not in (*_SHELTERS, ",")
        is_measure = (
            sort.has_measures
            and self.word[0] not in "+-"
            and not is_counted
            and (self.after or self.typed.text.startswith("("))
        )
        return None if sort.is_numbered or is_count_or_bonus or is_measure else Stray(f"the number {self.typed.text}")

    def option(self) -> Stray | None:
        sort, is_alone = self.sort, len(self.phrase) == 1
        word = "weak_to" if (self.word, self.after) == ("weak", "to") else self.word
        if self.before in _SHELTERS or (self.typed.is_titled and not self._is_flag_after_a_state()):
            return None
        if word in sort.options or (word in sort.flags and not (is_alone and sort.may_be_a_flag)):
            return Stray(
                f"the option word {word}", (self.typed.text, word) if self.typed.bare != word != "weak_to" else None
            )
        if not self.at and (is_alone or not sort.follows_a_name):
            return None
        options = self._options_that_could_stand_here()
        if word in options:
            return Stray(f"the option word {word}")
        near = [
            one
            for one in sorted({*options, *sort.options, "with"} - {*TURN_UNITS, *NAMED_RONAS})
            if _is_slip(word, one)
        ]
        near += ["poisoned"] * (word == "poison" and self.is_last and sort.may_be_poisoned)
        return (
            Stray(f"{self.typed.text}, which looks like a slip for {near[0]}", (self.typed.text, near[0]))
            if near
            else None
        )

    def _is_a_bonus(self) -> bool:
        """As in "+1 ring", and not as in "+5 gems", which may mean five more."""
        return bool(self.at) or not (self.after.endswith("s") or self.after in ("gold", "silver", "copper"))

    def _is_flag_after_a_state(self) -> bool:
        """Even with its capital, "Cursed Hidden" is no name."""
        follows_a_state = self.before in COMMON_CONDITIONS or self.before.endswith("ed")
        return (
            self.is_last
            and follows_a_state
            and any(self.word == one or _is_slip(self.word, one) for one in self.sort.flags)
        )

    def _options_that_could_stand_here(self) -> set[str]:
        options = {*self.sort.flags, *_ALONE, *(NAMED_RONAS if self.sort.is_rated else ())}
        if not self.is_last:
            options |= _BEFORE_A_WORD | ({"mazes", "vs", "pr"} if self.ends_in_a_rona else set())
            is_prose = self.word == "in" and self.after in _SHELTERS  # "hole in the wall"
            comes_again = self.phrase.following[:1].bare == self.word  # "Will with Wisp with 2 rats"
            options |= set() if is_prose or comes_again else set(self.sort.everyday_options)
        return options


def _is_cut_short(phrase: Phrase, sort: Sort) -> bool:
    """Whether its last word belongs with what follows in the line."""
    last, following = phrase.words[-1].text, phrase.following.raw
    if last.islower() and _takes_a_number(last):
        return bool(re.match(r"[-+]?[0-9]", following))
    needs_more = last in _NEVER_LAST or (sort.precedes_a_name and last in _BEFORE_A_WORD)
    return last in _LOOSE_ENDS or bool(following and needs_more)


def _takes_a_number(word: str) -> bool:
    return word in _BEFORE_A_NUMBER or any(_is_slip(word, one) for one in _BEFORE_A_NUMBER)


def _is_slip(typed: str, option: str) -> bool:
    if typed in _NO_SLIPS or len(typed) < 3 or len(option) < 4:
        return False
    return (len(option) > 5 and one_letter_wrong(typed, option)) or (
        typed[0] == option[0] and one_slip_apart(typed, option)
    )
