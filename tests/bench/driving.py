"""Making a campaign to measure, and timing the installed mazectl in a real pty."""

import re
import sys
import time
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

import campaigns
from engine.store import disk, records
from tests.support.session import Session
from tests.support.terminal import PATIENCE, Terminal, environment

MAZECTL = Path(sys.executable).with_name("mazectl")
BARE = [sys.executable, Path(__file__).with_name("bare.py")]
ATTACK = "attack 1 igl dice 10 1"  # it wounds a hero, so the hand-written part of the file changes
PAUSE = 0.08


def prepare(folder, name, skeletons, *, commented=False, log_entries=0):
    path = folder / f"{name}.toml"
    text = campaigns.SAMPLE.read_text(encoding="utf-8")
    path.write_text(re.sub(r"(?m)(?<=.)$", "  # a remark", text) if commented else text, encoding="utf-8")
    with closing(Session(path, seed=1)) as session:
        *_, entry = [session.type(line) for line in (f"add {skeletons} skeleton", "start", ATTACK)]
    if log_entries:
        with disk.places_of(path).log.open("ab") as log:
            log.writelines(records.encode(replace(entry, revision=n)) for n in range(4, log_entries + 1))
        path.write_text(path.read_text().replace("revision = 3", f"revision = {log_entries}"))
    return path


def open_terminal(command, folder):
    return Terminal(command, (120, 40), environment(XDG_DATA_HOME=str(folder), PYTHONPATH=""))


def until(terminal, marker, since):
    """Milliseconds until the terminal is sent this text."""
    seen = b""
    while marker.encode() not in seen:
        assert time.perf_counter() - since < PATIENCE, f"never saw {marker}"
        seen += terminal.read(1)
    return (time.perf_counter() - since) * 1000


def settle(terminal):
    end = time.perf_counter() + PAUSE
    while (left := end - time.perf_counter()) > 0:
        terminal.read(left)


def response(terminal, keys, marker):
    settle(terminal)
    since = time.perf_counter()
    return until(terminal.send(keys), marker, since)


def echoes(terminal):
    return [response(terminal, letter, letter) for letter in "àéîöùçñß"]
