"""Handing the terminal to the user's own text editor."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from engine.common.errors import FileProblem, Illegal


def edit_file(path: Path, leave_screen: Callable[[], AbstractContextManager[object]]) -> None:
    named = os.environ.get("EDITOR") or os.environ.get("VISUAL")
    editor = named or next(filter(shutil.which, ("nano", "vi", "notepad")), None)
    if editor is None:
        raise Illegal("No editor was found. Set $EDITOR and launch again.")
    failure = None
    with leave_screen():
        try:
            subprocess.run([*shlex.split(editor, posix=os.name != "nt"), path], check=False)
        except (OSError, ValueError) as error:
            failure = getattr(error, "strerror", error)
    if failure:
        raise FileProblem(f"The editor {editor} did not start: {failure}.")
