"""The app's hold on the server for phones, which is another process: tui/web/child.py."""

import subprocess
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from engine.common.children import Child
from engine.common.errors import MazeError

LOOPBACK, LAN = "127.0.0.1", "lan"
_SECONDS_TO_START, _SECONDS_TO_STOP = 20, 1


class ServeOptions(NamedTuple):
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
    options: ServeOptions
    invitation: Invitation
    process: Child


class Phones:
    def __init__(self) -> None:
        self.serving: Serving | None = None

    def serve(self, options: ServeOptions) -> None:
        """If the new options are refused, what was being served still is."""
        before = self.serving
        self.stop()
        try:
            self.serving = _start(options)
        except MazeError:
            if before and before.options.campaign == options.campaign:
                with suppress(MazeError):
                    self.serving = _start(before.options)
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


def _start(options: ServeOptions) -> Serving:
    try:
        process = Child("tui.web.child")
    except OSError as error:
        raise MazeError(f"The server for phones could not start: {error.strerror}.") from None
    process.send(options)
    if isinstance(answer := _answer_of(process), Invitation):
        return Serving(options._replace(new_link=False, link_of=None), answer, process)
    _end(process)
    raise MazeError(answer or "The server for phones did not start. mazectl serve FILE may say why.")


def _answer_of(process: Child) -> Invitation | str:
    overdue = threading.Timer(_SECONDS_TO_START, process.kill)
    overdue.start()
    try:
        return process.receive() or ""
    finally:
        overdue.cancel()


def _end(process: Child) -> None:
    """Its port is free when this returns."""
    with suppress(OSError), process:
        try:
            process.communicate(timeout=_SECONDS_TO_STOP)  # which closes its pipe
        except subprocess.TimeoutExpired:
            process.kill()
