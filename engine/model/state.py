"""The state of a campaign: one immutable value."""

import re
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, force_setattr, replace

from engine.common.names import FILLERS, RESERVED
from engine.common.text import fold, in_quotes
from engine.dice.formulas import formula
from engine.model.house_rules import Rules, Stored, TableRow

Side = Literal["party", "monsters"]
Shelf = Literal["traits", "weapons", "spells", "items"]
SHELVES: tuple[Shelf, ...] = ("traits", "weapons", "spells", "items")
WORN = ("armor", "helm", "shield")
MAZED, FALLEN = "Mazed", "Fallen"
FLED, SURRENDERED = "fled", "surrendered"
USUAL = "usual"  # as the damage of a weapon, spell or item: the dice of whoever deals it


PURSE = 0  # stands where a creature's id would

_COUNTED = re.compile(r"((?:[0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2}) *) (\S.*)")


class Condition(Stored, frozen=True, cache_hash=True):
    name: str
    rona: int | None = None  # to escape it
    turns: int = 0  # turns of the clock still to run; 0 lasts until cleared
    clock: int | None = None  # whose turns count, if not the bearer's
    until: str = "end"  # the edge of the last turn at which it ends
    running: bool = False  # a turn that counts is under way
    trait: str = ""
    pr: int = 0
    secret: bool = False  # the players never see it
    damage: str = ""  # this and `heal` are rolled as each of the bearer's turns begins
    heal: str = ""
    skips: bool = False  # the bearer loses their turns
    until_hurt: bool = False  # a wound ends it
    resisted_by: str = ""


class Effect(Stored, frozen=True, kw_only=True):
    """What a spell, trick, weapon, item or outcome does to whoever it reaches."""

    damage: str = ""
    heal: str = ""
    mazes: int | None = None
    condition: Condition | None = None
    resisted_by: str = ""  # the trait that helps the victim's checks


class Gear(Effect, frozen=True, cache_hash=True):
    """A trait, weapon, spell or item. Gear("50 gold") has the noun gold and the count 50, and that is its name."""

    noun: str
    count: int | None = None
    figures: str = ""  # the count as it was written, if that was not plainly, as in 1,000
    kind: str = ""
    element: str = ""
    trait: str = ""  # that helps with a weapon or spell, or that an item lends
    poisoned: bool = False
    level: int = 1
    cost: int | None = None
    targets: int | None = None  # how many one casting reaches
    uses: int | None = None  # that are left
    max_uses: int | None = None  # of a spell, once some are spent
    price: int | None = None  # in gold, for one
    per_level: bool = False  # its dice, and those of its condition, are for each level of whoever uses it
    heals: bool = False  # a hit point for each spell point
    harmless: bool = False
    tags: tuple[str, ...] = ()
    chosen: str = ""  # the weapon kind or spell that a trait is for
    state: str = "ready"
    shelf: str = ""  # where it belongs, while it lies among treasure or in the purse
    notes: str = ""

    def __post_init__(self) -> None:
        if self.count is None and (found := _COUNTED.fullmatch(self.noun)):
            force_setattr(self, "noun", found[2])
            force_setattr(self, "count", int(found[1].replace(",", "")))
            force_setattr(self, "figures", found[1] * (found[1] != str(self.count)))

    @property
    def name(self) -> str:
        return self.noun if self.count is None else f"{self.figures or self.count} {self.noun}"

    @property
    def number(self) -> int:
        """How many there are."""
        return 1 if self.count is None else self.count

    def called(self, name: str) -> "Gear":
        named = Gear(name)
        return replace(self, noun=named.noun, count=named.count, figures=named.figures)


class Maim(Stored, frozen=True):
    name: str
    disfiguring: bool = False


class Creature(Stored, frozen=True):
    """A hero, a monster, or a monster that has joined the party."""

    name: str
    id: int = 0
    side: Side = "party"
    hero_class: str = ""
    kind: str = ""  # the bestiary entry that it came from; heroes have none
    number: str = ""  # "3", or "h1" until first seen
    level: int = 1
    hp: int = 1
    max_hp: int = 1
    sp: int = 0
    max_sp: int = 0
    xp: int = 0
    xp_since: int = 1  # the level at which it was first given any
    pr: int | None = None  # its own P.R., in place of the sum of its gear
    pr_bonus: int = 0  # added to that sum
    armor: bool = False
    helm: bool = False
    shield: bool = False
    damage: str = ""
    resists: tuple[str, ...] = ()
    weak_to: tuple[str, ...] = ()
    traits: tuple[Gear, ...] = ()
    weapons: tuple[Gear, ...] = ()
    spells: tuple[Gear, ...] = ()
    items: tuple[Gear, ...] = ()
    conditions: tuple[Condition, ...] = ()
    maims: tuple[Maim, ...] = ()
    drawn: tuple[str, ...] = ()  # weapons named in this fight, latest first
    lent: tuple[str, ...] = ()  # traits from the items that are in use
    dead: bool = False
    benched: bool = False
    hidden: bool = False
    ally: bool = False  # a monster that fights for the party, without being of it
    out: str = ""  # of this fight, alive: FLED or SURRENDERED
    notes: str = ""

    @property
    def label(self) -> str:
        return f"{self.name} {self.number}" if self.number else self.name

    @property
    def handle(self) -> str:
        """How a command would name it."""
        is_plain = self.name.isalpha() and self.name.istitle() and fold(self.name) not in (*RESERVED, *FILLERS)
        return self.number or (self.name if is_plain else in_quotes(self.name))

    @property
    def is_hero(self) -> bool:
        return not self.kind

    @property
    def can_act(self) -> bool:
        return self.hp > 0 and not (self.benched or self.out)

    @property
    def is_in_reach(self) -> bool:
        """Whether a fight can touch it, standing or down."""
        return not (self.dead or self.benched or self.out)

    @property
    def fights_for(self) -> Side:
        return "party" if self.ally else self.side

    @property
    def is_foe(self) -> bool:
        """A monster that is still against the party."""
        return self.side == "monsters" and not (self.dead or self.ally or self.out)

    @property
    def down(self) -> bool:
        return self.hp == 0 and not self.dead

    @property
    def absence(self) -> str:
        """Why it cannot act, to follow "is"."""
        return "dead" if self.dead else "benched" if self.benched else "out of the fight" if self.hp else "down"

    def shelf(self, shelf: Shelf) -> tuple[Gear, ...]:
        gear: tuple[Gear, ...] = getattr(self, shelf)
        return gear

    def has(self, condition: str) -> bool:
        return bool(self.conditions) and fold(condition) in [fold(own.name) for own in self.conditions]


class Kind(Stored, frozen=True):
    """A bestiary entry. Monsters are copies of it, so play never changes it."""

    name: str
    level: int = 1
    pr: int = 6
    max_hp: str = ""
    damage: str = ""
    resists: tuple[str, ...] = ()
    weak_to: tuple[str, ...] = ()
    weapons: tuple[Gear, ...] = ()
    spells: tuple[Gear, ...] = ()
    conditions: tuple[Condition, ...] = ()
    notes: str = ""
    origin: str = ""  # what the game's own text says of it


class Squad(Stored, frozen=True):
    """One line of an encounter: so many of a kind, or one survivor of an earlier fight."""

    kind: str
    count: int | str = 1  # or dice, to be rolled as they arrive
    hidden: bool = False
    name: str = ""
    level: int | None = None
    pr: int | None = None
    hp: str = ""
    survivor: Creature | None = None
    ally: bool = False

    @property
    def heads(self) -> int:
        """How many there usually are."""
        return self.count if isinstance(self.count, int) else max(1, formula(self.count).average)


class Exit(Stored, frozen=True):
    """Written in one room, and leading both ways."""

    to: str
    needs: str = ""  # a challenge
    secret: bool = False
    one_way: bool = False


class Result(Effect, frozen=True):
    """What the Maze Controller has prepared for one outcome of a challenge, or one row of a table."""

    text: str = ""
    gives: tuple[Gear, ...] = ()
    takes: str = ""  # what the roller loses, if they have it
    monsters: tuple[Squad, ...] = ()
    roll_on: str = ""  # a table


class Row(Result, frozen=True, kw_only=True):
    """An outcome, for some faces of a d12."""

    faces: range

    @classmethod
    def of(cls, faces: range, result: Result) -> "Row":
        return cls(faces=faces, **asdict(result))

    @property
    def result(self) -> Result:
        return Result(**{key: getattr(self, key) for key in Result.__struct_fields__})


class Table(Stored, frozen=True):
    """One of the Maze Controller's own, to roll on."""

    name: str
    rows: tuple[Row, ...] = ()
    quest: str = ""
    notes: str = ""


AnyRow = TypeVar("AnyRow", TableRow, Row)


def with_row(table: tuple[AnyRow, ...], new: AnyRow) -> tuple[AnyRow, ...]:
    """The table with a row laid over it. Its neighbours shrink, so no gap or overlap can arise."""
    rows = [new]
    for row in table:
        before = range(row.faces.start, min(row.faces.stop, new.faces.start))
        after = range(max(row.faces.start, new.faces.stop), row.faces.stop)
        rows += [replace(row, faces=part) for part in (before, after) if part]
    return tuple(sorted(rows, key=lambda row: row.faces.start))


class Challenge(Stored, frozen=True):
    name: str
    rona: int = 6
    trait: str = ""
    trap: bool = False
    double_critical: Result | None = None
    critical: Result | None = None
    success: Result | None = None
    failure: Result | None = None
    fumble: Result | None = None
    double_fumble: Result | None = None
    notes: str = ""


class Encounter(Stored, frozen=True):
    """A room is an encounter with more to say. Play never changes it."""

    name: str
    monsters: tuple[Squad, ...] = ()
    notes: str = ""
    quest: str = ""
    read_aloud: str = ""
    exits: tuple[Exit, ...] = ()
    challenges: tuple[Challenge, ...] = ()
    treasure: tuple[Gear, ...] = ()
    boss: bool = False
    xp: int = 0


class Memory(Stored, frozen=True):
    """What play has done in one room."""

    name: str
    entered: bool = False
    walked: tuple[str, ...] = ()  # the rooms that the party has gone to from here
    survivors: tuple[Squad, ...] = ()  # the foes that are not on the table
    allies: tuple[Squad, ...] = ()
    tried: tuple[str, ...] = ()
    passed: tuple[str, ...] = ()
    given: tuple[str, ...] = ()  # by outcomes
    taken: tuple[str, ...] = ()  # of the treasure
    awarded: bool = False


class InUse(Stored, frozen=True):
    id: int
    item: str


class Seat(Stored, frozen=True):
    id: int
    initiative: int = 0


class Delay(Stored, frozen=True):
    id: int
    behind: int


class Aim(Stored, frozen=True):
    """The foe that a hero last attacked."""

    id: int
    foe: int


class Escape(Stored, frozen=True):
    """A roll to escape that is due."""

    id: int
    condition: str


class Fight(Stored, frozen=True):
    name: str = ""
    round: int = 1
    active: int | None = None
    rolled: bool = True  # False when play goes round the table
    surprised: str = ""
    seats: tuple[Seat, ...] = ()
    delays: tuple[Delay, ...] = ()
    begun: frozenset[int] = frozenset()  # turns of this round that have begun and not ended
    done: frozenset[int] = frozenset()  # who has no more turn to come in this round
    acted: frozenset[int] = frozenset()  # who has made the move of a turn that has not ended
    aims: tuple[Aim, ...] = ()


class Blow(Stored, frozen=True):
    """How an attack is made, whoever it lands on. With no `gear` it is bare-handed."""

    gear: Gear | None = None
    spell: bool = False
    trait: str = ""
    damage: str = ""  # a ruling, in place of the usual dice
    resisting: str = ""  # the trait that the victim calls on


class Question(Stored, frozen=True):
    """A fumble that waits for the Maze Controller to choose someone."""

    effect: str
    fumbler: int
    target: int
    blow: Blow = Blow()


class Campaign(Struct, frozen=True, gc=False):
    name: str
    notes: str = ""
    rules: Rules = Rules()
    creatures: dict[int, Creature] = {}  # by id, in party order and order of arrival; replaced, never edited
    bestiary: tuple[Kind, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    tables: tuple[Table, ...] = ()
    offered: tuple[Result, ...] = ()  # by the rows last rolled, and not yet taken
    fight: Fight | None = None
    questions: tuple[Question, ...] = ()
    escapes: tuple[Escape, ...] = ()
    played: tuple[str, ...] = ()
    passed: tuple[int, ...] = ()  # in the last command that rolled checks
    failed: tuple[int, ...] = ()
    purse: tuple[Gear, ...] = ()
    shop: tuple[Gear, ...] = ()  # what it sells beside the usual wares
    in_use: tuple[InUse, ...] = ()
    room: str = ""  # where the party is
    came_from: str = ""  # the room that it would flee to
    last_read: str = ""  # aloud, there
    memories: tuple[Memory, ...] = ()
    last_id: int = 0
    last_number: int = 0
    last_hidden: int = 0
    enlisted: tuple[int, ...] = ()  # the muster, as it was when someone last left the party or came over to it

    @property
    def party(self) -> tuple[Creature, ...]:
        return tuple([one for one in self.creatures.values() if one.side == "party"])

    @property
    def muster(self) -> tuple[int, ...]:
        """All who have ever been in the party, in the order in which they came. So nobody's place in it changes."""
        return (*self.enlisted, *sorted(one.id for one in self.party if one.id not in self.enlisted))

    @property
    def monsters(self) -> tuple[Creature, ...]:
        return tuple([one for one in self.creatures.values() if one.side == "monsters"])

    @property
    def foes(self) -> tuple[Creature, ...]:
        return tuple([one for one in self.creatures.values() if one.is_foe])

    @property
    def active(self) -> Creature | None:
        fight = self.fight
        return None if fight is None or fight.active is None else self.creatures[fight.active]
