"""The commands for the log, the files and the screen."""

from engine.commands.command import Command
from engine.commands.declarations.shared import SEARCH
from engine.commands.grammar import Args, Param
from engine.commands.slots import creatures, new_things, numbers, things
from engine.common.errors import BadValue
from engine.rules import checks
from engine.schema import values

_COPIES = ("latest", "both", "this")


def _backup_or_copy(found: object) -> int | str:
    word = str(found).lower()
    if word.isalpha() and word not in _COPIES:
        raise BadValue(found, "a backup's number, latest, both or this")
    return word if word in _COPIES else values.positive(found)


def _serving(args: Args) -> str:
    warnings = {
        "Anyone on this network who has the link can see the players' view.": args.get("where") == "lan",
        "The old link stops working.": "new_link" in args,
    }
    return " ".join(warning for warning, applies in warnings.items() if applies)


_TO_RESTORE = things.plain("N|latest|both|this", _backup_or_copy, _COPIES)

_STEPS = Param("steps", numbers.POSITIVE, optional=True)

THE_LOG = (
    Command(
        "note",
        (Param("text", things.TEXT),),
        checks.note,
        "Write a secret note in the log.",
        "note the statue winked",
        also=("note",),
    ),
    Command(
        "share",
        (SEARCH,),
        "session",
        "Show the players this text or, with none, the last roll or note.",
        "share A bell tolls",
    ),
    Command("undo", (_STEPS,), "session", "Take the last command back, or the last N.", "undo 3", "u"),
    Command("redo", (_STEPS,), "session", "Do it again, with the same dice."),
    Command(
        "history",
        (Param("most", numbers.POSITIVE, optional=True),),
        "session",
        "List the last 20 commands, or N, numbered back from 1 and without those undone.",
    ),
    Command(
        "fix",
        (
            Param("number", numbers.alone(numbers.POSITIVE)),
            Param("command", things.TEXT, label="COMMAND|nothing", optional=True),
        ),
        "session",
        "Replace or drop command N of history, and play those after it again with their own dice.",
        "fix 3 attack 2 with bow",
    ),
    Command("find", (Param("text", things.TEXT),), "session", "Search the whole log.", "find critical"),
    Command(
        "recap",
        (Param("all", keyword="all"), Param("players", keyword="players"), Param("full", keyword="full")),
        "session",
        "Write the story of the last evening, or all, as Markdown beside the campaign. full writes the whole log.",
        "recap players",
    ),
    Command("players", (), "screen", "Show the players' view, to turn the laptop round."),
    Command(
        "serve",
        (
            Param("where", things.among(("lan", "local", "off"), stop="off", wifi="lan"), optional=True),
            Param("new_link", keyword="new link"),
            Param("host", things.plain("ADDRESS", str, most_words=1), "host"),
            Param("port", things.plain("N", values.whole(0, 65_535), most_words=1), "port"),
        ),
        "screen",
        "Show the players' view in a browser: on this computer, or with lan on the room's phones.",
        "serve",
        warning=_serving,
    ),
)

FILES = (
    Command(
        "open",
        (Param("file", things.FILE, optional=True),),
        "screen",
        "Open another campaign.",
        warning=lambda args: f"Leaves this campaign, for {args['file']}" if args else "",
    ),
    Command(
        "new",
        (Param("file", new_things.CAMPAIGN),),
        "screen",
        "Start an empty campaign, and open it.",
        also=("new campaign",),
        warning=lambda args: f"Leaves this campaign, for a new and empty one: {args['file']}",
    ),
    Command(
        "save",
        (Param("file", new_things.COPY),),
        "session",
        "Save a copy. If this campaign cannot be saved, play goes on in the copy.",
        also=("save as",),
    ),
    Command(
        "edit",
        (Param("target", creatures.ANYONE, optional=True),),
        "screen",
        "Open a creature's form or, alone, the campaign file in $EDITOR.",
    ),
    Command("backups", (), "session", "List the backups, newest first.", "backups"),
    Command(
        "restore",
        (Param("which", _TO_RESTORE),),
        "session",
        "Go back to a backup, which undo takes back. If the file is behind its log: bring the latest play back, "
        "keep both that and the file's edit, or go on with this copy.",
    ),
    Command("theme", (Param("name", things.among(("dark", "light"))),), "screen", "Change the colours, for good."),
    Command(
        "symbols",
        (Param("name", things.among(("unicode", "ascii"))),),
        "screen",
        "Draw with plain ASCII, or go back, for good.",
    ),
    Command("help", (SEARCH,), "front end", "Keys, commands and rules.", "help attack"),
    Command("quit", (), "screen", "Leave. Everything is saved already."),
)
