"""The tables in campaigns/quests, which are read when they are first needed.

Whoever writes one keeps to these, and tests/campaigns/test_quest_tables.py checks what it can:

- Every text is whole sentences, and none is written twice. The only blanks are {boss} in a hook, a plot's clue or a
  room's notes, {room} in a secret's clue, and {trait} and {heroes} in the notes of a challenge for any trait.
- A room does not know its exits, so its text gives none. No text counts the monsters or mentions the boss's guards.
- The dice of gifts and bosses are for each level. A boss's RONAs are replaced by the guideline's for its level: the
  best for its first trick that has one, and the usual for the rest.
- A kind with no fixed dice can be met at other levels. If it imposes a RONA, it keeps to its own pair of levels.
"""

from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import tomli
from msgspec import Struct

import campaigns
from engine.schema.fields import Data, Problems, Schema

S = TypeVar("S", bound=Struct)
Gear = str | Data  # as a campaign file would have it

_FOLDER = Path(campaigns.__file__).with_name("quests")


class Part(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str


class Trial(Part, frozen=True, kw_only=True):
    """A challenge or a trap, before it has been fitted to a party."""

    trait: str = ""  # with none, it can be put to any trait
    sight: str  # added to what is read aloud
    success: str
    failure: str
    hurts: str = ""  # a fumble that wounds...
    rouses: str = ""  # ...or one that brings monsters
    gives: Gear = ""  # with none, a success gives gold
    notes: str = ""


class Secret(Trial, frozen=True, kw_only=True):
    clue: str


class RoomPart(Part, frozen=True, kw_only=True):
    read_aloud: str
    notes: str


class Hall(RoomPart, frozen=True, kw_only=True):
    """It reads as well without its challenge or trap, so it can hold a fight instead."""

    challenge: Trial | None = None
    trap: Trial | None = None


class Vault(RoomPart, frozen=True, kw_only=True):
    door: Trial


class Plot(RoomPart, frozen=True, kw_only=True):
    """The boss's room, and the story that leads to it."""

    title: str  # of the quest, if it is given no other
    hook: str
    clue: str  # to the boss's weakness
    bane: Data  # a weapon that finds that weakness
    prize: Data
    boss: Data


class Foe(Part, frozen=True, kw_only=True):
    signs: tuple[str, ...]  # to read aloud
    ploy: str  # for the room's notes
    kind: Data | None = None  # if it is not built in


class Find(Part, frozen=True, kw_only=True):
    """Gear of this name, and how it is come upon."""

    text: str
    gear: Data = {}


class Theme(Part, frozen=True, kw_only=True):
    words: tuple[str, ...]  # in a quest's name, they ask for this theme
    visitors: tuple[str, ...]  # the built-in kinds that suit it
    touches: tuple[str, ...]  # that make a common hall its own
    trinkets: tuple[Gear, ...]
    entrances: tuple[RoomPart, ...]
    plots: tuple[Plot, ...]
    halls: tuple[Hall, ...]
    vaults: tuple[Vault, ...]
    secrets: tuple[Secret, ...]
    foes: tuple[Foe, ...]


class Common(Struct, frozen=True, forbid_unknown_fields=True):
    """What suits any theme."""

    halls: tuple[Hall, ...]
    challenges: tuple[Trial, ...]
    traps: tuple[Trial, ...]
    vaults: tuple[Vault, ...]
    secrets: tuple[Secret, ...]
    windfalls: tuple[Find, ...]  # what a critical adds to a success
    gifts: tuple[Find, ...]  # at an entrance
    hoards: tuple[Find, ...]  # in a vault that holds no bane
    visitors: tuple[Foe, ...]


def _loaded(path: Path) -> Data:
    return tomli.loads(path.read_text(encoding="utf-8"))


@cache
def themes() -> tuple[Theme, ...]:
    paths = sorted((_FOLDER / "themes").glob("*.toml"), key=lambda path: path.name)
    return tuple(msgspec.convert(_loaded(path), Theme) for path in paths)


@cache
def common() -> Common:
    merged = {key: held for path in _FOLDER.glob("*.toml") for key, held in _loaded(path).items()}
    return msgspec.convert(merged, Common)


def read(table: Schema[S], data: Any) -> S:
    """As from a campaign file, so that it is the same after a save."""
    reading = Problems()
    found = table.read(data, "campaigns/quests", reading)
    assert found and not reading.errors and not reading.warnings, reading
    return found
