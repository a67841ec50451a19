"""Child processes, which trade pickled values with their parent and end when it does.

They are plain subprocesses. A multiprocessing pool would outlive a killed parent, and cannot start once Textual
has replaced sys.stderr. This file is also the script that each one runs, so it imports nothing of ours.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any


class Child(subprocess.Popen[bytes]):
    def __init__(self, module: str, *, stderr: int = subprocess.DEVNULL) -> None:
        """Calls that module's `main`. In a group of its own, it misses a Ctrl+C that was meant for another."""
        super().__init__(
            [sys.executable, "-P", __file__, module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def send(self, value: object) -> None:
        """If it has ended, `receive` says so."""
        assert self.stdin
        with suppress(OSError):
            pickle.dump(value, self.stdin)
            self.stdin.flush()

    def receive(self) -> Any:
        """None if it has ended."""
        assert self.stdout
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            return pickle.load(self.stdout)
        return None


def receive_from_parent() -> Any:
    return pickle.load(sys.stdin.buffer)


def send_to_parent(value: object) -> None:
    pickle.dump(value, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def end_with_parent(receive: Callable[[Any], None] = lambda _: None) -> None:
    """The pipe closes however the parent ends, even if it is killed. Until then, `receive` gets what it sends."""

    def listen() -> None:
        try:
            with open(sys.stdin.fileno(), "rb", closefd=False) as pipe:  # sys.stdin's lock would hold up an exit
                while True:
                    receive(pickle.load(pipe))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()


class _OurPackages:
    """Finds the parent's own code. With its folder on sys.path, a stray random.py there would be found too."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        is_ours = name in ("campaigns", "engine", "tui")
        return PathFinder.find_spec(name, [str(Path(__file__).parents[2])]) if is_ours else None


if __name__ == "__main__":
    sys.meta_path.insert(0, _OurPackages())
    import_module(sys.argv[1]).main()
