"""The commands for work that goes in and out."""

from engine.commands.command import Command
from engine.commands.grammar import Param
from engine.commands.slots import entries, files, things
from engine.rules import sharing

_WHAT = things.among(("quest", "bestiary", "party"), maze="quest", monsters="bestiary", heroes="party")
_BOOK = things.among(("monster", "encounter"), kind="monster", room="encounter")

IN_AND_OUT = (
    Command(
        "export",
        (
            Param("what", _WHAT),
            Param("quest", files.QUEST, optional=True),
            Param("joiner", files.TO_A_FILE),
            Param("file", files.EXPORTED),
            Param("all", keyword="all"),
            Param("replace", keyword="replace"),
        ),
        "session",
        "Write a quest, the bestiary or the party as .toml, as .csv (not a quest) or as .html to print. "
        "all adds the built-in monsters to a bestiary. It overwrites only with replace.",
        "export party to sheets.html",
    ),
    Command(
        "import",
        (
            Param("file", files.IMPORTED, also=("from",)),
            Param("replace", keyword="replace"),
            Param("skip", keyword="skip"),
        ),
        "session",
        "Take in the monsters and encounters of a campaign file, or the monsters of a .csv. "
        "A clash of names needs replace or skip.",
        "import monsters.csv",
    ),
    Command(
        "copy",
        (
            Param("book", _BOOK, optional=True),
            Param("name", entries.ORIGINAL),
            Param("name", files.TO_A_NAME),  # it only ends the first name
            Param("to", files.COPY_NAME),
        ),
        sharing.copy,
        "Make a copy of a monster or an encounter, to change.",
        "copy monster gorville to Elder Gorville",
        also=("duplicate", "clone"),
    ),
)
