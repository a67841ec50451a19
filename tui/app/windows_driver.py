"""Textual's driver for Windows, reading through our decoder."""

import codecs
from ctypes import byref, wintypes

from textual.drivers import win32
from textual.drivers.windows_driver import WindowsDriver

from tui.app.reader import read_until

_KEY_EVENT, _SIZE_EVENT = 1, 4
_RECORDS_A_READ = 1024


class ConsoleDriver(WindowsDriver):
    def start_application_mode(self) -> None:
        vars(win32).update(EventMonitor=_Monitor)  # Textual has no setting for this
        super().start_application_mode()


class _Monitor(win32.EventMonitor):
    """Textual's stops reading for good at any error, such as an emoji whose halves come in two reads."""

    def run(self) -> None:
        self._console = win32.GetStdHandle(win32.STD_INPUT_HANDLE)
        self._utf16 = codecs.getincrementaldecoder("utf-16-le")(errors="ignore")
        read_until(self.exit_event, self.app, self._read, self.process_event)

    def _read(self, seconds: float) -> bytes:
        if win32.wait_for_handles([self._console], round(seconds * 1000)) is None:
            return b""
        records, count = (win32.INPUT_RECORD * _RECORDS_A_READ)(), wintypes.DWORD()
        if not win32.KERNEL32.ReadConsoleInputW(self._console, byref(records), len(records), byref(count)):
            raise EOFError
        typed = ""
        for record in records[: count.value]:
            if record.EventType == _KEY_EVENT:
                typed += _typed_by(record.Event.KeyEvent)
            elif record.EventType == _SIZE_EVENT:
                size = record.Event.WindowBufferSizeEvent.dwSize
                self.on_size_change(size.X, size.Y)
        return self._utf16.decode(typed.encode("utf-16-le", "surrogatepass")).encode()


def _typed_by(key: win32.KEY_EVENT_RECORD) -> str:
    """The records that Textual takes, less the NUL that Shift or Ctrl sends by itself."""
    is_press = key.bKeyDown and (key.wVirtualKeyCode or not key.dwControlKeyState)
    return str(key.uChar.UnicodeChar).strip("\0") if is_press else ""
