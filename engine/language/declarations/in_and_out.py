"""The commands for work that goes in and out."""

from engine.editing import imports
from engine.language.command import Command
from engine.language.grammar import Param
from engine.language.slots import entries, files, things

_WHAT = things.among(("quest", "bestiary", "party"), maze="quest", monsters="bestiary", heroes="party")
_BOOK = things.among(("monster", "encounter"), kind="monster", room="encounter")

IN_AND_OUT = (
    Command(
        "export",
        (
            Param("what", _WHAT, usual="party"),
            Param("quest", files.QUEST, optional=True),
            Param("file", files.EXPORTED, "to", required=True, also=("as",)),
            Param("all", keyword="all"),
            Param("replace", keyword="replace", cues="overwrite force"),
        ),
        "session",
        "Write a quest, the bestiary or the party as .toml, as .csv or .xlsx (not a quest) or as .html to print. "
        "all adds the built-in monsters to a bestiary, and your secrets to a party that is not .html. "
        "It overwrites only with replace.",
        "export party to sheets.html",
        words="print pdf html csv spreadsheet handout paper +write +sheet +character",
    ),
    Command(
        "import",
        (
            Param("file", files.IMPORTED),
            Param("replace", keyword="replace", cues="overwrite force"),
            Param("skip", keyword="skip"),
        ),
        "session",
        "Take in the monsters and encounters of a campaign file, or the monsters of a spreadsheet (.csv, .xlsx, .ods). "
        "A clash of names needs replace or skip.",
        "import monsters.csv",
        words="load read csv spreadsheet",
    ),
    Command(
        "copy",
        (
            Param("book", _BOOK, optional=True),
            Param("name", entries.ORIGINAL),
            Param("to", files.COPY_NAME, "to", required=True, also=("as",)),
        ),
        imports.copy,
        "Make a copy of a monster or an encounter, to change.",
        "copy monster gorville to Elder Gorville",
        words="duplicate clone",
    ),
)
