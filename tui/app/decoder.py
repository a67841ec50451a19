"""Cutting what a terminal sends into keys, clicks and pastes.

Where one read ends and the next begins means nothing. Only a silence does: it tells Escape from the
start of a sequence, and ends whatever will never be finished.
"""

import codecs
import re
import time
from collections.abc import Callable, Generator, Iterator

from textual.constants import ESCAPE_DELAY
from textual.events import Key, Paste
from textual.message import Message

from tui.app import keystrokes, sequences

SEQUENCE_DELAY = max(0.25, ESCAPE_DELAY)
PASTE_DELAY = max(1.0, ESCAPE_DELAY)

_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
_NOT_PASTED = re.compile(rb"[\x03\x11\x1b]|\Z")  # Ctrl+C, Ctrl+Q and Escape

# An Escape that starts none of these is the Escape key, so "Orc" or "Pardue" may follow it at once.
_TOKEN = re.compile(
    rb"""
      (?P<unfinished>
        (?: \x1b (?: [\]_] | O (?: 1; )? \d? | P[01>!]? )?
          | \x1b\x1b (?: O | \[ \d? )?
          | \x1b\[ (?: M [\0 -\xff]{0,2} | \[ | (?!\d+\$) [ -?]* )
          | \x1b (?: \]\d | P[01>!][$+|] | _G ) [ -\xff]* \x1b?
          | [\xc2-\xdf] | [\xe0-\xef] [\x80-\xbf]? | [\xf0-\xf4] [\x80-\xbf]{0,2}
        ) \Z )
    | (?P<old_mouse> \x1b\[M [\0 -\xff]{3} )
    | (?P<sequence>  \x1b\[ (?: \[[A-E] | \d+\$ | [ -?]* [@-~] ) | \x1bO (?: (?: 1; )? \d )? [A-FHMP-S] )
    | (?P<with_alt>  \x1b\x1b (?: [\[O] [A-DFH] | \[ \d~ ) )
    | (?P<reply>     \x1b (?: \]\d | P[01>!][$+|] | _G ) [ -\xff]* (?: \a | \x1b\\ )? )
    | (?P<broken>    \x1b\[ [ -?]+ )
    | (?P<doubtful>  \x1b (?: [bf] | O[a-d] ) )
    | (?P<alt_erase> \x1b [\x08\x7f] )
    | (?P<text>      [\xc2-\xdf] [\x80-\xbf] | [\xe0-\xef] [\x80-\xbf]{2} | [\xf0-\xf4] [\x80-\xbf]{3} | . )
    """,
    re.VERBOSE | re.DOTALL,
)


class Decoder:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._heard_at = clock()
        self._unfinished = b""
        self._paste: bytearray | None = None
        self._doubtful = ""  # the last key, if it could also be Escape and the start of a word

    @property
    def patience(self) -> float | None:
        """Seconds until `tick` has something to settle, if it ever will."""
        if self._paste is not None:
            delay = PASTE_DELAY
        elif self._unfinished.strip(b"\x1b"):
            delay = SEQUENCE_DELAY
        elif self._unfinished or self._doubtful:
            delay = ESCAPE_DELAY
        else:
            return None
        return max(0.0, self._heard_at + delay - self._clock())

    def feed(self, data: bytes) -> list[Message]:
        self._heard_at = self._clock()
        messages = list(self._decode(data))
        for message in messages:  # so that keys which came together are known to have
            message.time = self._heard_at
        return messages

    def tick(self) -> list[Message]:
        """Call when there is nothing to read."""
        return list(self._settle()) if self.patience == 0 else []

    def _decode(self, data: bytes) -> Iterator[Message]:
        data, self._unfinished = self._unfinished + data, b""
        while data:
            data = yield from self._decode_keys(data) if self._paste is None else self._decode_paste(self._paste, data)

    def _decode_keys(self, data: bytes) -> Generator[Message, None, bytes]:
        """As far as a paste. Returns what is left."""
        for token in _TOKEN.finditer(data):
            doubtful, self._doubtful = self._doubtful, ""
            if token[0] == _PASTE_START:
                self._paste = bytearray()
                return data[token.end() :]
            match token.lastgroup:
                case "unfinished":
                    self._unfinished = token[0]
                case "old_mouse":
                    yield from sequences.old_mouse(token[0])
                case "sequence":
                    yield from sequences.meaning(token[0].decode())
                case "with_alt":
                    yield from sequences.with_alt(token[0][1:].decode())
                case "alt_erase":
                    yield Key("alt+backspace", None)
                case "doubtful":
                    self._doubtful = token[0].decode()
                    yield from sequences.meaning(self._doubtful)
                case "text":
                    # Alt+F only moves the caret, so it need not wait to learn that it was Escape and "forecast".
                    mistaken = doubtful if token[0].islower() else ""
                    yield from map(keystrokes.plain, mistaken + _text(token[0]))
        return b""

    def _decode_paste(self, paste: bytearray, data: bytes) -> Generator[Message, None, bytes]:
        """As far as its end. Returns what is left."""
        searched = max(0, len(paste) - len(_PASTE_END))
        paste += data
        if (end := paste.find(_PASTE_END, searched)) < 0:
            return b""
        self._paste = None
        yield Paste(_text(paste[:end]))
        return bytes(paste[end + len(_PASTE_END) :])

    def _settle(self) -> Iterator[Message]:
        while (paste := self._paste) is not None:
            # Its end was lost. Keys that were pressed to get out of it still count.
            self._paste = None
            pasted = _NOT_PASTED.split(paste, maxsplit=1)[0]
            yield Paste(_text(pasted))
            yield from self._decode(bytes(paste[len(pasted) :]))
        left, self._unfinished, self._doubtful = self._unfinished, b"", ""
        if left.startswith(b"\x1b\x1b"):
            yield Key("escape", None)
            left = left[1:]
        if len(left) <= 2 or not left.startswith(b"\x1b"):  # anything longer was never typed
            yield from map(keystrokes.plain, _text(left))


def _text(data: bytes | bytearray) -> str:
    return data.decode("utf-8", errors="mazectl.windows-1252")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """A terminal that does not speak UTF-8 most likely speaks this."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", errors="ignore"), error.end


codecs.register_error("mazectl.windows-1252", _as_windows_1252)
