"""The app's hold on the server for phones, which is another process: tui/web/child.py."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from engine.common.errors import MazeError

LOOPBACK, LAN = "127.0.0.1", "lan"
_ROOT = str(Path(__file__).parents[2])
_SECONDS_TO_START, _SECONDS_TO_STOP = 20, 1


class Wish(NamedTuple):
    """What to serve, and where."""

    campaign: Path
    host: str = LOOPBACK  # an address, or LAN
    port: int | None = None  # by default, the one that its link has
    new_link: bool = False
    link_of: Path | None = None  # the campaign that this is a copy of, when play has gone on in it


class Invitation(NamedTuple):
    url: str
    audience: str  # who can reach it
    is_local: bool = True
    other_addresses: tuple[str, ...] = ()
    warning: str = ""


class Serving(NamedTuple):
    wish: Wish
    invitation: Invitation
    process: "subprocess.Popen[bytes]"


class Phones:
    def __init__(self) -> None:
        self.serving: Serving | None = None

    def serve(self, wish: Wish) -> None:
        """If the new wish is refused, what was being served still is."""
        before = self.serving
        self.stop()
        try:
            self.serving = _start(wish)
        except MazeError:
            if before and before.wish.campaign == wish.campaign:
                with suppress(MazeError):
                    self.serving = _start(before.wish)
            raise

    def stop(self) -> None:
        if self.serving:
            process, self.serving = self.serving.process, None
            _end(process)

    def lost(self) -> str:
        """What to say if the server has ended by itself."""
        if not self.serving or self.serving.process.poll() is None:
            return ""
        why = _answer_of(self.serving.process) or "serve starts it again."
        self.stop()
        return f"The server for phones has stopped. {why}"


def _start(wish: Wish) -> Serving:
    try:
        # -P keeps a folder named "tui" in the current directory from standing in for ours. In a session or group
        # of its own, it misses a Ctrl+C that was meant for $EDITOR.
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "tui.web.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, [_ROOT, os.environ.get("PYTHONPATH")]))},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError as error:
        raise MazeError(f"The server for phones could not start: {error.strerror}.") from None
    assert process.stdin
    with suppress(OSError):
        pickle.dump(wish, process.stdin)
        process.stdin.flush()
    if isinstance(answer := _answer_of(process), Invitation):
        return Serving(wish._replace(new_link=False, link_of=None), answer, process)
    _end(process)
    raise MazeError(answer or "The server for phones did not start. mazectl serve FILE may say why.")


def _answer_of(process: "subprocess.Popen[bytes]") -> Invitation | str:
    assert process.stdout
    overdue = threading.Timer(_SECONDS_TO_START, process.kill)
    overdue.start()
    try:
        answer: Invitation | str = pickle.load(process.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        return ""
    finally:
        overdue.cancel()
    return answer


def _end(process: "subprocess.Popen[bytes]") -> None:
    """Its port is free when this returns."""
    with suppress(OSError), process:
        try:
            process.communicate(timeout=_SECONDS_TO_STOP)  # which closes its pipe
        except subprocess.TimeoutExpired:
            process.kill()
