"""Textual's driver for Windows, reading through our decoder. It has no setting for that, so two names are replaced."""

from textual.drivers import win32
from textual.drivers.windows_driver import WindowsDriver
from textual.message import Message

from tui.app.decoder import Decoder

_RETRY_SECONDS = 0.05


class ConsoleDriver(WindowsDriver):
    def start_application_mode(self) -> None:
        vars(win32).update(XTermParser=_Parser, EventMonitor=_Monitor)
        super().start_application_mode()


class _Parser:
    def __init__(self, debug: bool = False) -> None:
        self._decoder = Decoder()

    def feed(self, text: str) -> list[Message]:
        return self._decoder.feed(text.encode())

    def tick(self) -> list[Message]:
        return self._decoder.tick()


class _Monitor(win32.EventMonitor):
    def run(self) -> None:
        """Textual's stops reading for good at any error, such as half of a surrogate pair."""
        super().run()
        while not self.exit_event.wait(_RETRY_SECONDS):
            super().run()
