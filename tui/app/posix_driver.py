"""Textual's driver for Linux and macOS, reading through our decoder and outliving its terminal."""

import io
import os
import select
import sys
from typing import Any

from textual import constants
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from tui.app.decoder import Decoder

_WAKE_SECONDS = 0.1  # to see whether it is time to stop reading
_REPORT_BASE_KEYS = "\x1b[=4;2u"  # so that Ctrl+Z is known by its place, in any layout


class PosixDriver(LinuxDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._owner = app
        self._is_lent = False
        output = _Output(sys.stderr.fileno(), "w", closefd=False)
        self._file = io.TextIOWrapper(io.BufferedWriter(output), sys.stderr.encoding, errors="replace")

    def start_application_mode(self) -> None:
        first_modes = self.attrs_before  # an editor that was killed leaves its own behind
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self.attrs_before = first_modes or self.attrs_before
        if not constants.DISABLE_KITTY_KEY:
            self.write(_REPORT_BASE_KEYS)

    def suspend_application_mode(self) -> None:
        self._is_lent = True
        super().suspend_application_mode()

    def resume_application_mode(self) -> None:
        """Textual calls this at every SIGCONT, and would start a second reader to fight the first."""
        if self._is_lent:
            super().resume_application_mode()
            self._is_lent = False
            self._owner.call_later(self._owner.refresh, layout=True)

    def run_input_thread(self) -> None:
        try:
            self._read_input()
        except Exception as error:
            self._owner.call_later(_throw, error)

    def _read_input(self) -> None:
        decoder = Decoder()
        while not self.exit_event.is_set():
            patience = decoder.patience
            wait = _WAKE_SECONDS if patience is None else min(patience, _WAKE_SECONDS)
            if not select.select([self.fileno], [], [], wait)[0]:
                messages = decoder.tick()
            elif data := self._read():
                messages = decoder.feed(data)
            else:  # a terminal can close without sending SIGHUP
                self._owner.call_later(self._owner.exit)
                return
            for message in messages:
                self.process_message(message)

    def _read(self) -> bytes:
        try:
            return os.read(self.fileno, 1 << 16)
        except OSError:
            return b""


class _Output(io.FileIO):
    def write(self, data: Any, /) -> int:
        """An error would end Textual's writer, and the app would wait on it for ever."""
        try:
            return super().write(data)
        except OSError:
            return len(data)


def _throw(error: Exception) -> None:
    """In the app's own thread, where faults are reported."""
    raise error
