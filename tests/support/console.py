"""The program in a Windows console of its own, with keys put into the console's input queue."""

import ctypes
import json
import subprocess
import sys
import time
from threading import Thread

from tests.support.terminal import PATIENCE, ROOT, environment


def typed_in_a_console(pieces, *arguments):
    """Returns the exit status. Each piece is read before the next is sent."""
    command = [sys.executable, "-m", __name__, json.dumps(pieces), *map(str, arguments)]
    # A busy machine may stretch one of the pauses, so the program is told to be patient.
    env = environment(ESCDELAY="30000")
    return subprocess.call(command, cwd=ROOT, env=env, creationflags=subprocess.CREATE_NO_WINDOW, timeout=PATIENCE)


def _type(pieces):
    from textual.drivers import win32

    console, count = win32.GetStdHandle(win32.STD_INPUT_HANDLE), ctypes.c_ulong()
    for piece in pieces:
        records = (win32.INPUT_RECORD * len(piece))()
        for record, character in zip(records, piece, strict=True):
            record.EventType, key = 1, record.Event.KeyEvent
            key.bKeyDown, key.wRepeatCount, key.uChar.UnicodeChar = True, 1, character
        win32.KERNEL32.WriteConsoleInputW(console, records, len(records), ctypes.byref(count))
        while win32.KERNEL32.GetNumberOfConsoleInputEvents(console, ctypes.byref(count)) and count.value:
            time.sleep(0.005)


if __name__ == "__main__":
    from tui.app.frame import Frame
    from tui.cli import main

    Frame.on_ready = lambda _: Thread(target=_type, args=[json.loads(sys.argv[1])], daemon=True).start()
    raise SystemExit(main(sys.argv[2:]))
