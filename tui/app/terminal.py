"""The awkward parts of a real terminal: Escape in a burst of keys, and being told to stop."""

import asyncio
import re
import signal
from collections.abc import Callable, Iterable
from contextlib import suppress

from textual._xterm_parser import XTermParser
from textual.message import Message

_LONE_ESCAPE = re.compile(r"\x1b(?!\[|O[A-DFHMP-S])")
_FULL_READ = 1024  # a read this long may end in the middle of a sequence
_UNMISTAKABLE_ESCAPE = "\x1b[27u"
_ALT_KEYS = ("\x1bb", "\x1bf", "\x1b\x7f")
_stock_feed = XTermParser.feed


def keep_escape_apart() -> None:
    """Textual reads an Escape with keys hard on its heels as Alt, or as "^". It has no setting for this."""

    def feed(self: XTermParser, data: str) -> Iterable[Message]:
        if data not in _ALT_KEYS and "\x1b[200~" not in data:
            settled = len(data) - (len(data) >= _FULL_READ and data.endswith("\x1b"))
            data = _LONE_ESCAPE.sub(_UNMISTAKABLE_ESCAPE, data[:settled]) + data[settled:]
        return _stock_feed(self, data)

    XTermParser.feed = feed  # type: ignore[method-assign]


def on_signal(name: str, act: Callable[[], object]) -> None:
    """Act between two keys, never in the middle of one. Windows lacks some signals, and the loop's help."""
    loop = asyncio.get_running_loop()
    if number := getattr(signal, name, None):
        with suppress(ValueError, RuntimeError):  # not the main thread
            try:
                loop.add_signal_handler(number, act)
            except NotImplementedError:
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(act))
