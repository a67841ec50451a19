"""The sample, alone or among so many more rooms, for the rows that weigh the size of a maze."""

import tomllib
from contextlib import closing
from random import Random

from msgspec.structs import replace

import campaigns
from engine.model.state import Memory
from engine.schema.fields import toml_of
from engine.schema.play import Stamp
from engine.store import disk
from tests.support.session import Session

STEPS = ("Music Room", "Obsidian Door")  # there and back. Both have text to read, and a challenge
VISITED = 2 / 3
_ROW = 15  # the rooms lie in a grid, so that there are loops
_KINDS = ("Gorville", "Mystic Skeleton", "Maze Rat", "Maze Mummy")
_SAMPLE = campaigns.SAMPLE.read_text(encoding="utf-8")
_WORDS = [word for word in (_SAMPLE + campaigns.BESTIARY.read_text(encoding="utf-8")).split() if word.isalpha()]


def _prose(chance, words):
    """Shuffled, since text that repeats itself would flatter compression."""
    return " ".join(chance.choices(_WORDS, k=words)).capitalize() + "."


def _room(number, chance):
    door = {"to": f"Hall {number - 1}", "needs": f"Lock {number}"} if number > 1 else "Heart of the Maze"
    room = {
        "name": f"Hall {number}",
        "quest": "The Obsidian Door",
        "read_aloud": _prose(chance, 40),
        "notes": _prose(chance, 15),
        "monsters": [{"kind": chance.choice(_KINDS), "count": chance.randint(2, 5)}],
        "xp": 50 * chance.randint(1, 9),
        "exits": [door, *[f"Hall {number - _ROW}"] * (number > _ROW and number % 3 == 0)],
        "treasure": [f"{chance.randint(2, 99)} gold", {"name": "healing draught", "heal": "3d12"}],
    }
    challenge = {
        "name": f"Lock {number}",
        "rona": chance.randint(3, 9),
        "trait": "Strength",
        "success": _prose(chance, 10),
        "failure": _prose(chance, 10),
    }
    return f"\n[[encounters]]\n{toml_of(room)}\n[[encounters.challenges]]\n{toml_of(challenge)}"


def _memory(room, number):
    tried, taken = tuple(one.name for one in room.challenges), tuple(one.name for one in room.treasure)
    return Memory(room.name, True, (f"Hall {number + 1}",), tried=tried, passed=tried, taken=taken, awarded=True)


def maze(folder, name, rooms=0):
    """With the party at the sample's door, and its wheel turned."""
    own, chance, path = len(tomllib.loads(_SAMPLE)["encounters"]), Random(1), folder / f"{name}.toml"
    path.write_text(_SAMPLE + "".join(_room(n, chance) for n in range(1, rooms - own + 1)), encoding="utf-8")
    document = disk.load(path)
    visited = document.campaign.encounters[own : own + int(rooms * VISITED)]
    memories = tuple(_memory(room, number) for number, room in enumerate(visited, 1))
    played = replace(document.campaign, memories=memories, played=tuple(room.name for room in visited))
    path.write_bytes(document.bytes_for(played, Stamp()))
    with closing(Session(path, seed=1)) as session:
        for line in ("go Obsidian Door", "try igl wheel dice 9 9"):
            session.type(line)
    return path
