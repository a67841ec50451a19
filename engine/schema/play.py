"""The [play] table, which the app owns: the monsters, the fight and the revision."""

from collections.abc import Mapping

from msgspec import Struct

from engine.model.house_rules import Stored
from engine.model.state import Campaign, Creature, Escape, Fight, InUse, Memory, Question, Result
from engine.schema import values
from engine.schema.entries import FIGHT, MONSTER, OUT, QUESTION
from engine.schema.fields import Field, Schema
from engine.schema.rooms import MEMORY, RESULT
from engine.schema.values import counter, ids


class Stamp(Struct, frozen=True):
    """Which campaign this is, which state of it, and where that came from. Undo never winds it back."""

    campaign: str = ""
    revision: int = 0
    # Names of states, as store/stamps.py makes them:
    state: str = ""
    parents: str = ""
    resumed_from: str = ""


class HeroInPlay(Stored, frozen=True):
    name: str
    id: int
    drawn: tuple[str, ...] = ()
    out: str = ""


class Play(Stored, frozen=True):
    campaign: str = ""
    revision: int = 0
    state: str = ""
    parents: str = ""
    resumed_from: str = ""
    last_id: int = 0
    last_number: int = 0
    last_hidden: int = 0
    played: tuple[str, ...] = ()
    heroes: tuple[HeroInPlay, ...] = ()
    fight: Fight | None = None
    questions: tuple[Question, ...] = ()
    monsters: tuple[Creature, ...] = ()
    passed: tuple[int, ...] = ()
    failed: tuple[int, ...] = ()
    in_use: tuple[InUse, ...] = ()
    room: str = ""
    last_read: str = ""
    memories: tuple[Memory, ...] = ()
    escapes: tuple[Escape, ...] = ()
    enlisted: tuple[int, ...] = ()
    came_from: str = ""
    offered: tuple[Result, ...] = ()


_HERO_IN_PLAY = Schema(HeroInPlay, Field("name", values.name), Field("id", counter), Field("drawn", values.names), OUT)
PLAY = Schema(
    Play,
    Field("campaign", values.word),
    *(Field(key, counter) for key in ("revision", "last_id", "last_number", "last_hidden")),
    *(Field(key, values.text, added=True) for key in ("state", "parents", "resumed_from")),
    Field("played", values.names),
    *(Field(key, ids, added=True) for key in ("passed", "failed", "enlisted")),
    Field("room", values.word, added=True),
    Field("came_from", values.word, added=True),
    Field("last_read", values.text, added=True),
    Field("in_use", many=Schema(InUse, Field("id", counter), Field("item", values.name)), added=True),
    Field("escapes", many=Schema(Escape, Field("id", counter), Field("condition", values.name)), added=True),
    Field("offered", many=RESULT, added=True),
    Field("rooms", attribute="memories", many=MEMORY, added=True),
    Field("heroes", many=_HERO_IN_PLAY),
    Field("fight", one=FIGHT),
    Field("questions", many=QUESTION),
    Field("monsters", many=MONSTER),
)


def stamp_in(play: Play) -> Stamp:
    return Stamp(play.campaign, play.revision, play.state, play.parents, play.resumed_from)


def play_of(campaign: Campaign, stamp: Stamp, extra: str, hero_extras: Mapping[int, str]) -> Play:
    """The extras are the unknown keys that the table had, and that its heroes had, by id."""
    return Play(
        stamp.campaign,
        stamp.revision,
        stamp.state,
        stamp.parents,
        stamp.resumed_from,
        campaign.last_id,
        campaign.last_number,
        campaign.last_hidden,
        campaign.played,
        tuple(
            HeroInPlay(one.name, one.id, one.drawn, one.out, extra=hero_extras.get(one.id, ""))
            for one in campaign.party
        ),
        campaign.fight,
        campaign.questions,
        campaign.monsters,
        campaign.passed,
        campaign.failed,
        campaign.in_use,
        campaign.room,
        campaign.last_read,
        campaign.memories,
        campaign.escapes,
        campaign.enlisted,
        campaign.came_from,
        campaign.offered,
        extra=extra,
    )
