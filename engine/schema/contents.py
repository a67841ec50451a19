"""The top level of the file."""

from msgspec.structs import replace

from engine.model.house_rules import Rules, Stored
from engine.model.state import Campaign, Creature, Encounter, Gear, Kind, Table
from engine.schema import gear, values
from engine.schema.entries import HERO, KIND, RULES
from engine.schema.fields import Field, Schema
from engine.schema.gear import GEAR
from engine.schema.play import PLAY, Play
from engine.schema.rooms import ENCOUNTER, TABLE

FORMAT = 1


class Contents(Stored, frozen=True):
    format: int = FORMAT
    name: str = "Untitled campaign"
    notes: str = ""
    purse: tuple[Gear, ...] = ()
    shop: tuple[Gear, ...] = ()
    rules: Rules = Rules()
    party: tuple[Creature, ...] = ()
    bestiary: tuple[Kind, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    tables: tuple[Table, ...] = ()
    play: Play | None = None


CONTENTS = Schema(
    Contents,
    Field("format", values.positive, always=True),
    Field("name", values.name, always=True),
    Field("notes", values.text),
    Field("purse", many=GEAR, worded=gear.named, added=True),
    Field("shop", many=gear.WARE, added=True),
    Field("rules", one=RULES),
    Field("party", many=HERO),
    Field("bestiary", many=KIND),
    Field("encounters", many=ENCOUNTER),
    Field("tables", many=TABLE, added=True),
    Field("play", one=PLAY),
)

# The part that people may edit. A campaign has each of these under the same name.
OWN_FIELDS = tuple(field for field in CONTENTS.fields if field.key not in ("format", "play"))
OWN_KEYS = tuple(field.key for field in OWN_FIELDS)
LISTS = {
    field.key: field.many for field in OWN_FIELDS if field.many and field.key not in ("purse", "shop")
}  # as [[entries]]


def contents_of(campaign: Campaign, earlier: Contents) -> Contents:
    """What the file should say. A hero's id and part in the fight belong to [play]."""
    party = tuple(replace(hero, id=0, drawn=(), lent=(), out="") for hero in campaign.party)
    return replace(earlier, **{key: getattr(campaign, key) for key in OWN_KEYS if key != "party"}, party=party)


def campaign_of(contents: Contents) -> Campaign:
    """With nobody in it yet, since the party takes its ids from [play]."""
    return Campaign(**{key: getattr(contents, key) for key in OWN_KEYS if key != "party"})
