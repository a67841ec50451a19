"""Textual's driver for Linux and macOS, reading through our decoder and outliving its terminal."""

import io
import os
import select
import sys
from contextlib import suppress
from typing import Any

from textual import constants
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from tui.app.reader import read_until

# The kitty protocol's flags 1 and 4 alone: Escape is unmistakable, and Ctrl+Z is known by its place in any layout.
# Textual also asks for every key as a sequence, which loses dead keys and input methods' text in iTerm2.
_KEYBOARD_FLAGS = "\x1b[=5;1u"


class PosixDriver(LinuxDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._owner = app
        self._is_lent = False
        self._output = _Output(sys.stderr.fileno(), "w", closefd=False)
        self._file = io.TextIOWrapper(io.BufferedWriter(self._output), sys.stderr.encoding, errors="replace")

    def start_application_mode(self) -> None:
        # An editor that was killed leaves its own modes behind.
        first_modes = self.attrs_before
        os.set_blocking(self._output.fileno(), True)
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self.attrs_before = first_modes or self.attrs_before
        if not constants.DISABLE_KITTY_KEY:
            self.write(_KEYBOARD_FLAGS)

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
        read_until(self.exit_event, self._owner, self._read, self.process_message)

    def _read(self, seconds: float) -> bytes:
        if not select.select([self.fileno], [], [], seconds)[0]:
            return b""
        with suppress(OSError):
            if data := os.read(self.fileno, 1 << 16):
                return data
        raise EOFError


class _Output(io.FileIO):
    def write(self, data: Any, /) -> int:
        """An error would end Textual's writer, and the app would wait on it for ever."""
        try:
            return super().write(data)
        except OSError:
            return len(data)
