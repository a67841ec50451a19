"""What is worth telling of an evening: its rooms, their fights, and the moments in both."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from engine.common.text import NUMBER_AT_END
from engine.model.events import Who

Kind = Literal[
    "arrival", "departure", "joined", "critical", "fumble", "death", "maim", "down", "revived", "hurt",
    "friendly fire", "condition", "freed", "spell", "item", "check", "challenge", "treasure", "experience", "level",
    "rest", "shared", "note", "buy", "sell", "split",
    "fled", "surrendered", "allied", "turned", "row", "finished",
]  # fmt: skip


@dataclass(eq=False)
class Moment:
    kind: Kind
    who: list[Who] = field(default_factory=list)  # to whom it happened, or who did it alone
    by: Who | None = None
    what: str = ""  # a maim, a spell, a label, a text, a cause of death…
    using: str = ""
    amount: int = 0
    critical: bool = False
    details: list[str] = field(default_factory=list)  # an outcome or a wound for each, or a treasure's pieces
    everyone: bool = False  # `who` is the whole party
    round: int = 0
    command: int = 0  # which of the evening's brought it


@dataclass(eq=False)
class FightStory:
    name: str = ""
    continued: bool = False  # from an earlier evening
    round: int = 1
    over: bool = False
    eventful: bool = False  # as against one that was started by mistake
    foes: dict[str, Who] = field(default_factory=dict)
    fates: dict[str, str] = field(default_factory=dict)  # of those foes who are out of it: dead, left, fled, joined…
    taken: Counter[str] = field(default_factory=Counter)  # damage, by hero
    moments: list[Moment] = field(default_factory=list)

    @property
    def standing(self) -> list[Who]:
        return [who for name, who in self.foes.items() if name not in self.fates]

    @property
    def won(self) -> bool:
        return bool(self.foes) and not self.standing


@dataclass(eq=False)
class Chapter:
    """A stay in one room. Outside a maze, it is one fight or what lies between two."""

    room: str = ""
    stay: Literal["first", "again", "still", "outside"] = "first"
    read_aloud: str = ""
    parts: list[Moment | FightStory] = field(default_factory=list)
    monsters: set[str] = field(default_factory=set)

    @property
    def fights(self) -> list[FightStory]:
        return [part for part in self.parts if isinstance(part, FightStory)]

    @property
    def moments(self) -> Iterator[Moment]:
        for part in self.parts:
            yield from part.moments if isinstance(part, FightStory) else [part]

    @property
    def place(self) -> str:
        return self.room or next((fight.name for fight in self.fights), "")


@dataclass
class Evening:
    chapters: list[Chapter]
    began: datetime | None


def unnumbered(monster: str) -> str:
    return NUMBER_AT_END.sub("", monster)
