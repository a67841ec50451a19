"""The commands for the log, the files and the screen."""

from dataclasses import replace

from engine.common.errors import BadValue
from engine.language.command import Command
from engine.language.declarations.shared import text_to_find
from engine.language.grammar import Args, Param
from engine.language.slots import creatures, new_things, numbers, things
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


_TO_RESTORE = things.plain("N|latest|both|this", _backup_or_copy, _COPIES, sorts=("number",))

_STEPS = Param("steps", numbers.POSITIVE, optional=True)

THE_LOG = (
    Command(
        "note",
        (Param("text", things.TEXT),),
        checks.note,
        "Write a secret note in the log.",
        "note the statue winked",
        also=("note:",),
        words="remember reminder jot write-down memo record log jot-down note-down make-note remind-me-to",
    ),
    Command(
        "share",
        (Param("text", things.FOR_THE_PLAYERS, optional=True),),
        "session",
        "Show the players this text or, with none, the last roll or note.",
        "share A bell tolls",
        words="tell-players tell-them announce broadcast say narrate show-players",
    ),
    Command(
        "undo",
        (_STEPS,),
        "session",
        "Take the last command back, or the last N.",
        "undo 3",
        "u",
        words="oops whoops oop mistake wrong revert back take-back go-back cancel scratch never-mind nevermind rewind "
        "reverse roll-back ctrl-z didnt-mean my-bad accident misclick typo unroll actually missed scratch-that "
        "strike-that forget-that ignore-that oh-no nope back-up step-back wasnt-dead +step +last",
    ),
    Command(
        "redo",
        (_STEPS,),
        "session",
        "Do it again, with the same dice.",
        words="reapply undo-the-undo put-it-back repeat +again",
    ),
    Command(
        "history",
        (Param("most", numbers.POSITIVE, optional=True),),
        "session",
        "List the last 20 commands, or N, numbered back from 1 and without those undone.",
        words="log last previous recent earlier happen past so-far what-happened last-roll last-action who-hit "
        "who-did just-do last-thing +just +did +show +list",
        answers=True,
    ),
    Command(
        "fix",
        (
            Param("number", replace(numbers.alone(numbers.POSITIVE), sorts=("step",))),
            Param("command", replace(things.TEXT, sorts=("correction",)), label="COMMAND|nothing", optional=True),
        ),
        "session",
        "Replace or drop command N of history, and play those after it again with their own dice.",
        "fix 3 attack 2 with bow",
        words="correct actually meant instead make-that make-it change-that rather sorry oops wrong was should-be "
        "should-have +not +should",
        shown_by=("correction",),
        is_grave=True,
    ),
    Command(
        "find",
        (Param("text", things.TEXT),),
        "session",
        "Search the whole log.",
        "find critical",
        words="search-log search-for when grep",
        answers=True,
    ),
    Command(
        "recap",
        (Param("all", keyword="all"), Param("players", keyword="players"), Param("full", keyword="full")),
        "session",
        "Write the story of the last evening, or all, as Markdown beside the campaign. full writes the whole log.",
        "recap players",
        answers=True,
        words="summary summarize summarise story session write-up chronicle journal tonight last-time story-so-far "
        "last-session previously",
    ),
    Command(
        "players",
        (),
        "screen",
        "Show the players' view, to turn the laptop round.",
        words="player-view player-screen show-players turn-screen hide-screen hide-secrets public spoiler",
    ),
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
        words="phone browser web wifi qr network tablet link server mobile",
    ),
)

FILES = (
    Command(
        "open",
        (Param("file", things.FILE, optional=True),),
        "screen",
        "Open another campaign.",
        warning=lambda args: f"Leaves this campaign, for {args['file']}" if args else "",
        words="load switch campaign file",
    ),
    Command(
        "new",
        (Param("file", new_things.CAMPAIGN),),
        "screen",
        "Start an empty campaign, and open it.",
        warning=lambda args: f"Leaves this campaign, for a new and empty one: {args['file']}",
        also=("new campaign",),
    ),
    Command(
        "save",
        (Param("file", new_things.COPY),),
        "session",
        "Save a copy. If this campaign cannot be saved, play goes on in the copy.",
        also=("save as",),
        words="copy backup",
    ),
    Command(
        "edit",
        (Param("target", creatures.ANYONE, optional=True),),
        "screen",
        "Open a creature's form or, alone, the campaign file in $EDITOR.",
        words="editor form modify +change",
    ),
    Command(
        "backups",
        (),
        "session",
        "List the backups, newest first.",
        "backups",
        words="backup version snapshot",
        answers=True,
    ),
    Command(
        "restore",
        (Param("which", _TO_RESTORE),),
        "session",
        "Go back to a backup, which undo takes back. If the file is behind its log: bring the latest play back, "
        "keep both that and the file's edit, or go on with this copy.",
        words="backup recover",
    ),
    Command(
        "theme",
        (Param("name", things.among(("dark", "light"))),),
        "screen",
        "Change the colours, for good.",
        words="colour color mode bright",
    ),
    Command(
        "symbols",
        (Param("name", things.among(("unicode", "ascii"))),),
        "screen",
        "Draw with plain ASCII, or go back, for good.",
        words="font glyph character",
    ),
    Command(
        "help",
        (text_to_find("command"),),
        "front end",
        "Keys, commands and rules.",
        "help attack",
        words="manual command key shortcut instruction guide how-do-i how-to how-can-i how-do-you how-do-we what-can-i "
        "what-now what-do-i stuck confused usage syntax option ?",
        answers=True,
    ),
    Command(
        "quit",
        (),
        "screen",
        "Leave. Everything is saved already.",
        words="exit close bye goodbye shut-down log-off call-it-a-night done-for-tonight stop-playing q save-and-quit "
        "save-quit stop-here for-today for-tonight wrap-up see-you goodnight good-night end-session pack-up logout",
    ),
)
