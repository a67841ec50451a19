"""The tables for encounters, rooms and the Maze Controller's own rolls, and for what play remembers of them."""

from engine.dice.rona import OUTCOMES
from engine.model.state import Challenge, Encounter, Exit, Memory, Result, Row, Table
from engine.schema import gear, values
from engine.schema.entries import RANGE, SQUAD, whole_table
from engine.schema.fields import Field, Schema
from engine.schema.gear import GEAR

_NAME, _NOTES = Field("name", values.name), Field("notes", values.text)

EXIT = Schema(
    Exit,
    Field("to", values.name),
    Field("needs", values.word),
    Field("secret", values.flag),
    Field("one_way", values.flag),
    shorthand=True,
)
RESULT = Schema(
    Result,
    Field("text", values.text),
    *gear.OF_AN_OUTCOME,
    Field("gives", many=GEAR, worded=gear.named),
    Field("takes", values.word),
    Field("monsters", many=SQUAD),
    Field("roll_on", values.word, added=True),
    shorthand=True,
)
ROW = Schema(Row, RANGE, *RESULT.fields[:-1], Field("roll_on", values.word, aliases=("table",)))
TABLE = Schema(Table, _NAME, Field("quest", values.word), _NOTES, Field("rows", whole_table, many=ROW))
CHALLENGE = Schema(
    Challenge,
    _NAME,
    Field("rona", values.rona, always=True),
    Field("trait", values.keyword),
    Field("trap", values.flag),
    *(Field(outcome, one=RESULT) for outcome in OUTCOMES),
    _NOTES,
)
ENCOUNTER = Schema(
    Encounter,
    _NAME,
    Field("quest", values.word, added=True),
    Field("read_aloud", values.text, added=True),
    _NOTES,
    Field("monsters", many=SQUAD),
    Field("boss", values.flag, added=True),
    Field("xp", values.points, added=True),
    Field("exits", many=EXIT, added=True),
    Field("treasure", many=GEAR, worded=gear.named, added=True),
    Field("challenges", many=CHALLENGE, added=True),
)
MEMORY = Schema(
    Memory,
    _NAME,
    Field("entered", values.flag),
    *(Field(key, values.names) for key in ("walked", "tried", "passed", "given", "taken")),
    Field("awarded", values.flag),
    Field("survivors", many=SQUAD),
    Field("allies", many=SQUAD, added=True),
)
