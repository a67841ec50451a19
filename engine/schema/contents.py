"""The top level of the file."""

from engine.model.house_rules import Rules, Stored
from engine.model.state import Creature, Encounter, Kind
from engine.schema import values
from engine.schema.fields import Field, Table
from engine.schema.play import PLAY, Play
from engine.schema.tables import ENCOUNTER, HERO, KIND, RULES

FORMAT = 1


class Contents(Stored, frozen=True):
    format: int = FORMAT
    name: str = "Untitled campaign"
    notes: str = ""
    rules: Rules = Rules()
    party: tuple[Creature, ...] = ()
    bestiary: tuple[Kind, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    play: Play | None = None


CONTENTS = Table(
    Contents,
    Field("format", values.positive, always=True),
    Field("name", values.name, always=True),
    Field("notes", values.text),
    Field("rules", one=RULES),
    Field("party", many=HERO),
    Field("bestiary", many=KIND),
    Field("encounters", many=ENCOUNTER),
    Field("play", one=PLAY),
)
