"""The work of the input thread, on any platform."""

from collections.abc import Callable
from threading import Event
from typing import Any

from textual.app import App

from tui.app.decoder import Decoder

_WAKE_SECONDS = 0.1  # to see whether it is time to stop reading


def read_until(stop: Event, app: App[Any], read: Callable[[float], bytes], deliver: Callable[[Any], None]) -> None:
    """`read` waits up to that many seconds for input, and raises EOFError if the terminal has gone."""
    decoder = Decoder()
    try:
        while not stop.is_set():
            patience = decoder.patience
            data = read(_WAKE_SECONDS if patience is None else min(patience, _WAKE_SECONDS))
            for message in decoder.feed(data) if data else decoder.tick():
                deliver(message)
    except EOFError:  # a terminal can close without sending SIGHUP
        app.call_later(app.exit)
    except Exception as error:
        app.call_later(_throw, error)


def _throw(error: Exception) -> None:
    """In the app's own thread, where faults are reported."""
    raise error
