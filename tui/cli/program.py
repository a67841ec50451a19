"""The `mazectl` program. Each call imports only what it needs, and only the full screens need Textual."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from engine import __version__
from engine.common import limits
from engine.common.errors import MazeError, Refusal
from engine.common.text import listed, nearest, printable_lines
from tui.cli.console import BAD_CALL, DONE, REFUSED, complain, speak_utf8

CALLS = {
    "new": "make an empty campaign, or a copy of the sample; never overwrites",
    "run": "run commands, from the arguments or else from standard input",
    "show": "print the state of a campaign",
    "validate": "list everything that is wrong with a campaign file",
    "odds": "print the exact chances of the six outcomes",
    "forecast": "play an encounter, the fight as it stands or a whole maze, many times",
    "watch": "the players' view, for a second screen",
    "serve": "the players' view, for phones and other browsers",
    "recap": "tell the last evening, as Markdown",
    "restore": "list a campaign's backups, go back to one, or bring back the latest play",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable_lines(message))


def main(arguments: Sequence[str] | None = None) -> int:
    speak_utf8()
    try:
        status = _dispatch(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except MazeError as error:
        complain(error)
        return REFUSED if isinstance(error, Refusal) else BAD_CALL
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader has seen enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BAD_CALL
    except OSError as error:
        complain(f"{error.filename or 'mazectl'}: {error.strerror}.")
        return BAD_CALL
    except Exception as error:
        from tui.state.settings import report_fault

        complain(report_fault(error))
        return BAD_CALL
    return status or DONE


def _dispatch(arguments: list[str]) -> int | None:
    if arguments and arguments[0] in CALLS:
        name, module, parser = arguments[0], "tui.cli.calls", _parser_for(arguments.pop(0))
    else:
        name, module, parser = "play", "tui.cli.launch", _main_parser()
        slip = nearest(arguments[0], CALLS, likeness=0.75) if arguments and arguments[0].isalpha() else []
        if slip and not Path(arguments[0]).exists():
            parser.error(f"there is no call or file named {arguments[0]}. Did you mean {listed(slip, 'or')}?")
    status: int | None = getattr(import_module(module), name)(**vars(parser.parse_intermixed_args(arguments)))
    return status


def _main_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="mazectl",
        usage="mazectl [FILE] [--seed N] [--ascii]\n       mazectl CALL ...",
        description="An encounter tracker for Mazes and Monsters. In the full screen, press ? for help.",
        epilog="calls (each has its own --help):\n"
        + "".join(f"  {name:<10}{summary}\n" for name, summary in CALLS.items())
        + "\nexit status: 0 done, 1 a command refused, 2 a bad call or a file problem",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument(
        "file", metavar="FILE", type=Path, nargs="?", help="by default the last one, or at first the sample"
    )
    _add_seed(parser)
    _add_ascii(parser)
    parser.add_argument("--version", action="version", version=f"mazectl {__version__}")
    return parser


def _parser_for(name: str) -> argparse.ArgumentParser:
    parser = _Parser(prog=f"mazectl {name}", description=CALLS[name], allow_abbrev=False)
    add = parser.add_argument
    if name != "odds":
        add("file", metavar="FILE", type=Path, help="the campaign")
    match name:
        case "new":
            add("--sample", action="store_true", help="a copy of the sample maze")
        case "run":
            add("commands", metavar="COMMAND", nargs="*", help="one command to an argument; stops at the first refusal")
        case "odds":
            add("rona", metavar="RONA", help="a number, or easy, medium, average or hard")
            add("--trait", action="store_true", help="with a trait die")
        case "forecast":
            add("encounter", metavar="ENCOUNTER", nargs="?", help="by default, the monsters that are there")
            add("--maze", dest="quest", metavar="QUEST", nargs="?", const="", help="the whole way to the boss")
            add("--tactics", choices=("full", "simple"), help="by default full, with simple beside it in the text")
            add("--fights", metavar="N", type=int, help=f"how many to play, up to {limits.FIGHTS:,}")
            add("--workers", metavar="N", type=int, help="processes to use; by default, one for each core")
        case "watch":
            add("--once", action="store_true", help="print it as text and leave")
            _add_ascii(parser)
        case "serve":
            add("--host", metavar="ADDRESS", default="127.0.0.1", help="lan finds the room's; by default, 127.0.0.1")
            add("--port", metavar="N", type=int, help="0 takes any free one; by default, the same as last time")
            add("--new-link", action="store_true", help="make a new link, so that the old one stops working")
        case "recap":
            add("--players", action="store_true", help="only what the players may know")
            add("--all", dest="everything", action="store_true", help="every evening, and not only the last")
            add("--full", action="store_true", help="every command with its dice, in place of the story")
        case "restore":
            add(
                "which",
                metavar="N|latest|both|this",
                type=_backup_or_copy,
                nargs="?",
                help="a backup; the latest play; that and the file's edit; or this copy as it is",
            )
    if name in ("run", "forecast"):
        _add_seed(parser)
    if name in ("run", "show", "odds", "forecast"):
        add("--json", dest="as_json", action="store_true", help="print JSON")
    return parser


def _backup_or_copy(word: str) -> int | str:
    try:
        return word.lower() if word.lower() in ("latest", "both", "this") else int(word)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{word} is not a backup's number, latest, both or this") from None


def _add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", metavar="N", type=int, help="make the dice repeatable")


def _add_ascii(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--ascii", dest="ascii_only", action="store_true", help="draw with plain ASCII")
