"""The commands for the Maze Controller's own tables. `roll` is with the other rolls."""

from dataclasses import replace

from engine.editing import own_tables
from engine.language.command import Command
from engine.language.declarations.shared import targets, text_to_find
from engine.language.grammar import Param
from engine.language.slots import creatures, rooms
from engine.language.slots import tables as slots
from engine.rules import tables

OWN_TABLES = (
    Command(
        "table",
        (
            Param("name", slots.NAME),
            Param("span", slots.RANGE, optional=True, needs="outcome"),
            Param("outcome", replace(rooms.RESULT, reach="rest"), optional=True, needs="span"),
        ),
        own_tables.lay,
        "Make a d12 table to roll on, or lay a row over one. The rows beside it shrink to fit.",
        'table Wanderers 9-12 "Scratching." monsters 1d4 rat gives 3d12 gold',
        has_form=True,
        also=("new table",),
        words="roll-table random-table row +create +make +new +add +own",
    ),
    Command(
        "tables",
        (text_to_find("table"),),
        "session",
        "Browse the campaign's own tables.",
        "tables",
        words="table list show browse edit change +what +my",
        answers=True,
    ),
    Command(
        "befall",
        (targets(creatures.FRIENDS),),
        tables.befall,
        "Carry out the damage, healing, condition or loss of the row that was just rolled.",
        "befall party",
        words="row effect +apply +happen",
    ),
    Command(
        "decline",
        (),
        tables.decline,
        "Let go of whatever the row that was just rolled still offers.",
        "decline",
        words="ignore discard skip-row +row +result +table",
    ),
)
