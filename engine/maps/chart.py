"""What a map shows, as plain data. Rooms go by their place in `names`."""

from typing import NamedTuple


class Passage(NamedTuple):
    start: int
    end: int
    has_lock: bool = False
    secret: bool = False
    one_way: bool = False  # from start to end

    @property
    def is_marked(self) -> bool:
        return self.has_lock or self.secret or self.one_way


class Chart(NamedTuple):
    """The layout follows from the count of names and the links alone, so play never moves a room."""

    names: tuple[str, ...] = ()
    links: tuple[Passage, ...] = ()
    here: int | None = None
    visited: frozenset[int] = frozenset()
    bosses: frozenset[int] = frozenset()
    locked: frozenset[Passage] = frozenset()
    untaken: tuple[int, ...] = ()  # on the players' map, how many exits of each room lead they know not where
