"""The program in a real pseudo-terminal, with pyte as the screen."""

import os
import re
import select
import signal
import struct
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pyte

ROOT = Path(__file__).parents[2]
PROGRAM = [sys.executable, "-m", "tui"]
PATIENCE = 60
ENTER, ESCAPE, UNDO, REDO, QUIT = "\r", "\x1b", "\x1a", "\x19", "\x11"
LEFT_THE_FULL_SCREEN = b"\x1b[?1049l"
_NO_KEY = b"\x1b[0n"  # a terminal's report that it is well
_KEYBOARD_SWITCH = re.compile(rb"\x1b\[[<=>][\d;]*u")  # pyte does not know these, and would print their tails


def environment(**more):
    return os.environ | {"PYTHONPATH": str(ROOT), "TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | more


class _Screen(pyte.Screen):
    def select_graphic_rendition(self, *attributes, private=False):
        """Colours are not looked at, and take most of the time."""


class Terminal:
    def __init__(self, command, size=(80, 24), env=None, *, controlling=True):
        import fcntl
        import termios

        def take_the_terminal():
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # tests run in the background inherit it ignored
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)

        self.master, slave = os.openpty()
        self._name = os.ttyname(slave)
        self.screen = _Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.resize(*size)
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env={key: value for key, value in (env or environment()).items() if key not in ("COLUMNS", "LINES")},
            start_new_session=True,
            preexec_fn=take_the_terminal if controlling else None,
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    @property
    def before_cursor(self):
        """The text of its row as far as the cursor, or None while that is hidden."""
        cursor = self.screen.cursor
        return None if cursor.hidden else "".join(self.screen.buffer[cursor.y][x].data for x in range(cursor.x))

    @property
    def echoes(self):
        """As a shell needs it to."""
        import termios

        return bool(termios.tcgetattr(self.master)[3] & termios.ECHO)

    def resize(self, columns, rows):
        import fcntl
        import termios

        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def send(self, keys):
        """As one burst."""
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())
        return self

    def trickle(self, data):
        """A byte at a time, with a pause for the program to read each."""
        for byte in data:
            self.send(bytes([byte]))
            time.sleep(0.003)
            self.show(self.read(0))
        return self

    def read(self, seconds):
        """Whatever arrives first, not yet shown on the screen."""
        with suppress(OSError):
            if select.select([self.master], [], [], seconds)[0]:
                return os.read(self.master, 1 << 16)
        return b""

    def show(self, data):
        self.output += data
        self._stream.feed(_KEYBOARD_SWITCH.sub(b"", data))

    def wait_for(self, *texts):
        return self.wait_until(lambda: all(map(self.text.__contains__, texts)), texts)

    def wait_until(self, holds, what="it"):
        deadline = time.monotonic() + PATIENCE
        while not holds():
            assert time.monotonic() < deadline, f"never saw {what} in:\n{self.text}"
            self.show(self.read(0.02))
        return self

    def wait_until_read(self):
        """Until the program has passed on all that was sent, which it does before it reads what comes next."""
        with open(self._name, "rb", buffering=0, opener=lambda name, how: os.open(name, how | os.O_NOCTTY)) as side:
            for more in (b"", _NO_KEY):
                self.send(more).wait_until(lambda: not select.select([side], [], [], 0)[0])
        return self

    def wait_for_bytes(self, data, times=1):
        deadline = time.monotonic() + PATIENCE
        while self.output.count(data) < times:
            assert time.monotonic() < deadline, f"never got {data} after:\n{self.text}"
            self.show(self.read(0.1))
        return self

    def wait_for_exit(self):
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None:
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
            self.show(self.read(0.05)) if self.master else time.sleep(0.05)
        while self.master and (data := self.read(0)):
            self.show(data)
        return self.process.returncode

    def hang_up(self):
        if self.master:
            os.close(self.master)
            self.master = None


def launch(*arguments, **more):
    return Terminal([*PROGRAM, *arguments], **more)
