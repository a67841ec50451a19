"""What a command's words may be: its parameters, and the sort of thing that each takes."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from engine.common.errors import Malformed
from engine.language.words import Phrase, Word
from engine.model.state import Campaign

Args = dict[str, Any]
DICE = "dice"  # the keyword of real dice, which only free text runs over


class Several(Args):
    """What a slot returns when its words give arguments other than its own."""


class Vocabulary(NamedTuple):
    """The option words of all the commands. A new name must not hide one that was meant for another command."""

    every: frozenset[str] = frozenset()
    before_a_word: frozenset[str] = frozenset()  # those that may have no number after them to give them away
    flags: frozenset[str] = frozenset()  # those that stand alone, and are no everyday end of a name
    of_secrecy: frozenset[str] = frozenset()
    verbs: frozenset[str] = frozenset()  # that follow a subject


class Context(NamedTuple):
    campaign: Campaign
    selected: int | None = None  # the creature whose row is selected on screen
    implied: bool = False  # the line leaves out whom it is about
    option_words: frozenset[str] = frozenset()  # of the command that is being read
    vocabulary: Vocabulary = Vocabulary()


@dataclass(frozen=True)
class Slot:
    """One type of value. It sees the arguments to its left."""

    label: str
    read: Callable[[Phrase, Context, Args], Any]
    choices: Callable[[Context, Args], Iterable[str]] = lambda *_: ()
    _: KW_ONLY
    sorts: tuple[str, ...] = ()  # of the things that it takes: those of `known.py`, or "number", "dice" or "text"
    words: tuple[str, ...] = ()  # its values that are the same in every campaign
    units: tuple[str, ...] = ()  # what may follow its number
    starts: Callable[[Word], bool] | None = None  # tells from one word whether it could be there
    most_words: int = 6  # a known name counts as one
    # It stops anywhere, or only at a keyword, or takes all the rest, as "text" does even the real dice.
    reach: Literal["any", "keyword", "rest", "text"] = "any"
    is_list: bool = False
    is_new: bool = False  # it may give a name to something
    is_prose: bool = False  # so a keyword in the middle of a sentence is one of its words
    read_last: bool = False  # so it sees the arguments to its right too
    spell: Callable[[Any, Campaign], str] | None = None  # its value, as it would be typed
    entry: "Grammar | None" = None  # of each thing in its list
    depends: Callable[[Args], "Slot"] | None = None  # the slot that it really is, given the arguments so far

    @cached_property
    def inner_keywords(self) -> frozenset[str]:
        """Those of its entries, at any depth."""
        if self.entry is None:
            return frozenset()
        return frozenset(self.entry.keywords).union(*(one.slot.inner_keywords for one in self.entry.params if one.slot))

    def given(self, args: Args) -> "Slot":
        return self.depends(args) if self.depends else self


@dataclass(frozen=True, eq=False)
class Param:
    """With a keyword it is an option, and without one it is known by its place."""

    name: str
    slot: Slot | None = None  # none for a keyword that stands alone
    keyword: str = ""
    label: str = ""
    _: KW_ONLY
    optional: bool = False  # for a place
    required: bool = False  # for an option
    implied: Callable[[Context, Args], Any] | None = None  # what it is if left out; None if nothing
    needs: str = ""  # it can be typed only if this parameter is too
    also: tuple[str, ...] = ()  # other spellings of its keyword
    bare: Slot | None = None  # reads it with the keyword left out
    in_names: bool = False  # with a capital, its keyword is a word of a name
    cues: str = ""  # for the search: words that point to it, as in "at the wolf"
    usual: str = ""  # for the search: what it is if the line names nothing for it

    @property
    def shown(self) -> str:
        if self.bare and self.label:
            return self.label
        return f"{self.keyword} {self.label or (self.slot.label if self.slot else '')}".strip()

    @cached_property
    def is_needed(self) -> bool:
        return self.required if self.keyword else not self.optional

    @cached_property
    def keywords(self) -> tuple[str, ...]:
        return (self.keyword, *self.also) if self.keyword else ()

    @property
    def option_words(self) -> list[str]:
        """Its keywords, each as one word."""
        return [keyword.replace(" ", "_") for keyword in self.keywords]


@dataclass(frozen=True)
class Grammar:
    name: str
    params: tuple[Param, ...] = ()
    places_first: bool = field(default=False, kw_only=True)  # no option comes before them

    @cached_property
    def usage(self) -> str:
        return " ".join([self.name, *(one.shown if one.is_needed else f"[{one.shown}]" for one in self.params)])

    @cached_property
    def places(self) -> tuple[Param, ...]:
        return tuple(one for one in self.params if not one.keyword)

    @cached_property
    def options(self) -> tuple[Param, ...]:
        return tuple(one for one in self.params if one.keyword)

    @cached_property
    def in_order(self) -> tuple[Param, ...]:
        """With any option that it does not have to declare."""
        return tuple(dict.fromkeys([*self.params, *self.options]))

    @cached_property
    def keywords(self) -> dict[str, list[tuple[list[str], Param]]]:
        """Each as its words, with its option, filed under its first word."""
        filed: dict[str, list[tuple[list[str], Param]]] = {}
        for param in self.options:
            for words in map(str.split, param.keywords):
                filed.setdefault(words[0], []).append((words, param))
        return filed

    @cached_property
    def option_words(self) -> frozenset[str]:
        """Those that show an option by themselves. The rest need a number after them, which shows well enough."""
        plain = (one for one in self.options if not (one.slot and one.slot.starts))
        values = (word for one in self.options if one.slot for word in one.slot.words)
        return frozenset([*(word for one in plain for word in one.option_words), *values])

    def missing(self, param: Param) -> Malformed:
        return Malformed(f"{self.name} needs {param.shown}. Usage: {self.usage}")
