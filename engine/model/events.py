"""What a command did, with its arithmetic.

Events are the lines of `run --json` and the records of the log, so a field may be added and never
renamed or removed. `typed` counts the leading faces that came from real dice, and `dropped` lists
the places in `faces` that did not count.
"""

from datetime import datetime

from msgspec import Struct

from engine.dice.rona import Outcome
from engine.model.actions import Action
from engine.model.state import Creature


class Who(Struct, frozen=True):
    """A creature as it was at the time."""

    name: str
    side: str = "party"
    hidden: bool = False


def who(creature: Creature) -> Who:
    return Who(creature.label, creature.side, creature.hidden)


class _Event(Struct, frozen=True, tag_field="event"):
    pass


class Roll(_Event, frozen=True, tag="roll"):
    purpose: str  # check, attack or escape
    who: Who
    faces: tuple[int, ...]
    total: int
    rona: int
    outcome: Outcome
    target: Who | None = None
    using: str = ""
    trait: str = ""
    basis: str = ""  # where the RONA came from
    modifier: int = 0
    dropped: tuple[int, ...] = ()
    typed: int = 0
    label: str = ""  # what a check was for
    wounds: bool = True  # false for the aim of a spell that deals no damage


class Thrown(_Event, frozen=True, tag="dice"):
    purpose: str
    formula: str
    faces: tuple[int, ...]  # none if only their total was given
    total: int
    dropped: tuple[int, ...] = ()
    typed: int = 0
    label: str = ""


class Initiative(_Event, frozen=True, tag="initiative"):
    name: str
    faces: tuple[int, ...]
    total: int
    typed: int = 0


class TableRoll(_Event, frozen=True, tag="table"):
    table: str
    who: Who
    face: int
    text: str
    effect: str
    house_rule: bool = False
    typed: int = 0


class RowRolled(_Event, frozen=True, tag="row"):
    """On one of the Maze Controller's own tables."""

    table: str
    face: int
    text: str
    typed: int = 0


class Damaged(_Event, frozen=True, tag="damage"):
    who: Who
    amount: int
    before: int
    after: int
    by: Who | None = None


class Healed(_Event, frozen=True, tag="heal"):
    who: Who
    amount: int
    before: int
    after: int


class Died(_Event, frozen=True, tag="death"):
    who: Who
    cause: str  # wounds, slaughter, maiming, poison, own weapon or ruling
    by: Who | None = None


class Maimed(_Event, frozen=True, tag="maim"):
    who: Who
    name: str


class Status(_Event, frozen=True, tag="status"):
    who: Who
    change: str  # arrived, left, benched, forgotten, joined, hidden, revealed, down, revived, delayed or skipped
    detail: str = ""
    was: str = ""  # the label that it had before a `join`


class GearChanged(_Event, frozen=True, tag="gear"):
    who: Who
    name: str
    change: str  # gained, lost, broken, dropped, repaired, retrieved, used or stowed


class ConditionBegan(_Event, frozen=True, tag="condition"):
    who: Who
    name: str
    detail: str = ""
    secret: bool = False


class ConditionEnded(_Event, frozen=True, tag="condition_ended"):
    who: Who
    name: str
    reason: str = ""
    secret: bool = False


class Cast(_Event, frozen=True, tag="cast"):
    who: Who
    spell: str
    cost: int
    before: int
    after: int


class LevelGained(_Event, frozen=True, tag="level"):
    who: Who
    level: int
    before: int
    after: int
    secret: bool = False  # a monster keeps its level to itself, even in the party


class Asked(_Event, frozen=True, tag="question"):
    text: str
    candidates: tuple[str, ...]


class FightBegan(_Event, frozen=True, tag="start"):
    name: str = ""
    surprised: str = ""


class RoundBegan(_Event, frozen=True, tag="round"):
    round: int


class TurnBegan(_Event, frozen=True, tag="turn"):
    who: Who


class FightEnded(_Event, frozen=True, tag="end"):
    rounds: int


class Rested(_Event, frozen=True, tag="rest"):
    nights: int = 1


class Entered(_Event, frozen=True, tag="room"):
    name: str


class Left(_Event, frozen=True, tag="leave"):
    quest: str = ""


class Finished(_Event, frozen=True, tag="finished"):
    quest: str = ""


class Tried(_Event, frozen=True, tag="challenge"):
    name: str
    passed: bool
    secret: bool = False  # it hides a way that has not been found
    caught: tuple[str, ...] = ()  # by a trap


class Awarded(_Event, frozen=True, tag="xp"):
    who: Who
    amount: int
    before: int
    after: int


class Noted(_Event, frozen=True, tag="note"):
    text: str


class Shared(_Event, frozen=True, tag="shared"):
    text: str


class Notice(_Event, frozen=True, tag="notice", omit_defaults=True):
    """Anything else that the Maze Controller should read."""

    text: str
    renamed: Who | None = None  # under the new name
    was: str = ""
    tick: str = ""  # the condition that brings the wound or the healing which follows


class Undone(_Event, frozen=True, tag="undo"):
    revision: int
    what: str


class Redone(_Event, frozen=True, tag="redo"):
    revision: int
    what: str


class Fixed(_Event, frozen=True, tag="fix"):
    """Every command from `revision` on gives way to the entry's `story`."""

    revision: int
    what: str
    base: int  # the story plays on from the state that the command of this revision found


Event = (
    Roll | Thrown | Initiative | TableRoll | Damaged | Healed | Died | Maimed | Status | GearChanged
    | ConditionBegan | ConditionEnded | Cast | LevelGained | Asked | FightBegan | RoundBegan | TurnBegan
    | FightEnded | Rested | Noted | Shared | Notice | Undone | Redone | Fixed | Entered | Tried
    | RowRolled | Awarded | Left | Finished
)  # fmt: skip


class Entry(Struct, frozen=True):
    """One command in the log."""

    revision: int
    time: datetime
    line: str = ""
    round: int = 0  # as the command was given; 0 outside a fight
    faces: tuple[int, ...] = ()
    events: tuple[Event, ...] = ()
    action: Action | None = None  # none for undo and the like, and in the first release's records
    story: tuple["Entry", ...] = ()  # of a fix: the commands as corrected, each with its own revision and time
    back_to: int | None = None  # of a restore: the revision at which its backup was taken
