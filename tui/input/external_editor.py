"""Handing the terminal to the user's own text editor."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

from engine.common.errors import FileProblem, Illegal

_WINDOWS = sys.platform == "win32"
_KEYBOARD_SIGNALS = ("SIGINT", "SIGQUIT", "SIGBREAK")  # no platform has them all


def edit_file(path: Path, leave_screen: Callable[[], AbstractContextManager[object]]) -> None:
    named = os.environ.get("EDITOR", "").strip() or os.environ.get("VISUAL", "").strip()
    editor = named or next(filter(shutil.which, ("nano", "vi", "notepad")), None)
    if editor is None:
        raise Illegal("No editor was found. Set $EDITOR and launch again.")
    failure = None
    with _deaf_to_the_keyboard(), leave_screen():
        try:
            _run(command_for(editor), path)
        except (OSError, ValueError) as error:  # raised here, it would leave the screen off
            failure = getattr(error, "strerror", error)
    if failure:
        raise FileProblem(f"The editor {editor} did not start: {failure}.")


def command_for(editor: str) -> list[str]:
    """The program's full path, then its options. A path with spaces need not be quoted."""
    if program := _find(editor):
        return [program]
    words = _words(editor)
    for length in range(1, len(words) + 1):
        if program := _find(" ".join(words[:length])):
            return [program, *map(os.path.expanduser, words[length:])]
    raise ValueError("there is no such program")


def _words(editor: str) -> list[str]:
    lexer = shlex.shlex(editor, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if _WINDOWS:  # a backslash is part of a path, and so is the apostrophe of C:\Users\O'Hara
        lexer.escape, lexer.quotes = "", "\"'" if editor.startswith("'") else '"'
    return list(lexer)


def _find(name: str) -> str | None:
    """On Windows `code` is code.cmd, and not the shell script named `code` beside it."""
    name = os.path.expandvars(os.path.expanduser(name))  # noqa: PTH111 - Path would drop a leading ./
    endings = (".exe", ".cmd", ".bat", "") if _WINDOWS else ("",)
    return next(filter(None, (shutil.which(name + ending) for ending in endings)), None)


def _run(command: list[str], path: Path) -> None:
    if _WINDOWS and command[0].lower().endswith((".cmd", ".bat")):
        # cmd.exe would act on a & or a % in the file's name, unless it comes from a variable, in quotes.
        program, *options = command
        line = f'"{program}" {subprocess.list2cmdline(options)} "%MAZECTL_FILE%"'
        subprocess.run(line, shell=True, env=os.environ | {"MAZECTL_FILE": str(path)}, check=False)
    else:
        subprocess.run([*command, path], check=False)


@contextmanager
def _deaf_to_the_keyboard() -> Iterator[None]:
    """Ctrl+C reaches every program in the terminal. SIG_IGN would be inherited, and deafen the editor too."""
    with ExitStack() as restoring:
        for name in _KEYBOARD_SIGNALS:
            if number := getattr(signal, name, None):
                restoring.callback(signal.signal, number, signal.signal(number, lambda *_: None))
        yield
