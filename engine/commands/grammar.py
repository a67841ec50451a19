"""What a command's words may be: its parameters, and the sort of thing that each takes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from engine.commands.words import Phrase, Word
from engine.common.errors import Malformed
from engine.model.state import Campaign

Args = dict[str, Any]


class Several(Args):
    """What a slot returns when its words give arguments other than its own."""


class Context(NamedTuple):
    campaign: Campaign
    selected: int | None = None  # the creature whose row is selected on screen
    implied: frozenset[str] = frozenset()  # the parameters that the line left out, for a slot that is read last


@dataclass(frozen=True)
class Slot:
    """One sort of thing that can be typed. It sees the arguments to its left."""

    label: str
    read: Callable[[Phrase, Context, Args], Any]
    choices: Callable[[Context, Args], Iterable[str]] = lambda *_: ()
    most_words: int = 24
    # It takes any number of words, or else all up to a keyword, the real dice or the end of the line.
    reach: Literal["any", "keyword", "dice", "end"] = "any"
    is_list: bool = False
    is_new_name: bool = False  # almost any words will do
    read_last: bool = False  # so it sees the arguments to its right too
    first_look: Callable[[Phrase, Context], object] | None = None  # refuses at once what could never be read
    starts: Callable[[Word], bool] | None = None  # tells from one word whether it is there
    own_words: frozenset[str] = frozenset()  # its values, even where an option has the same keyword
    entry: "Grammar | None" = None  # of each thing in its list, for completion and the manual
    depends: Callable[[Args], "Slot"] | None = None  # the slot that it really is, given the arguments so far

    def given(self, args: Args) -> "Slot":
        return self.depends(args) if self.depends else self


@dataclass(frozen=True, eq=False)
class Param:
    """With a keyword it is an option, and without one it is known by its place."""

    name: str
    slot: Slot | None = None  # none for a keyword that stands alone
    keyword: str = ""
    label: str = ""
    optional: bool = False
    implied: Callable[[Context], Any] | None = None  # what it is if left out; None if nothing
    only_if_needed: bool = False  # it gets words only if they are too many for the other places
    expected: bool = False  # it is optional, but a reading that gives it a value is the likelier
    also: tuple[str, ...] = ()  # other words that may introduce it, wherever it comes
    bare: Slot | None = None  # reads it with no keyword, or out of its place. It must be sure of what it takes
    in_names: bool = False  # with a capital, its keyword is more likely a word of a name

    @property
    def shown(self) -> str:
        if self.bare and self.label:
            return self.label
        return f"{self.keyword} {self.label or (self.slot.label if self.slot else '')}".strip()

    @property
    def may_be_left_out(self) -> bool:
        return bool(self.optional or self.implied)


@dataclass(frozen=True)
class Grammar:
    name: str
    params: tuple[Param, ...] = ()

    @property
    def usage(self) -> str:
        shown = (f"[{one.shown}]" if one.optional or one.keyword else one.shown for one in self.params)
        return " ".join([self.name, *shown])

    @cached_property
    def positionals(self) -> tuple[Param, ...]:
        return tuple(one for one in self.params if not one.keyword)

    @cached_property
    def options(self) -> tuple[Param, ...]:
        return tuple(one for one in self.params if one.keyword)

    @cached_property
    def introducers(self) -> dict[str, list[tuple[list[str], Param]]]:
        """Each keyword as its words, with what it introduces, filed under its first word."""
        filed: dict[str, list[tuple[list[str], Param]]] = {}
        for param in self.options + self.positionals:
            for words in sorted(map(str.split, filter(None, (param.keyword, *param.also))), key=len, reverse=True):
                filed.setdefault(words[0], []).append((words, param))
        return filed

    def missing(self, param: Param) -> Malformed:
        return Malformed(f"{self.name} needs {param.shown}. Usage: {self.usage}")
