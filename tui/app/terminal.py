"""Running an app in a real terminal, until it is done or is told to stop."""

import asyncio
import signal
import sys
from contextlib import closing

from textual.app import App
from textual.driver import Driver

_STOP_SIGNALS = ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGBREAK")  # no platform has them all


def driver() -> type[Driver]:
    if sys.platform == "win32":
        from tui.app.windows_driver import ConsoleDriver

        return ConsoleDriver
    from tui.app.posix_driver import PosixDriver

    return PosixDriver


def run(app: App[None]) -> None:
    """The handlers stay afterwards, so that a second signal cannot cut short the last save."""
    loop = asyncio.new_event_loop()

    def stop(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(app.exit)  # between two keys, never in the middle of one

    for name in _STOP_SIGNALS:
        if number := getattr(signal, name, None):
            signal.signal(number, stop)
    with closing(loop):
        app.run(loop=loop)
