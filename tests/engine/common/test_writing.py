import errno
import os
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from engine.common import writing
from engine.store import disk


@pytest.fixture
def reader(monkeypatch):
    """As on Windows: it blocks renames until so many pauses have passed."""
    held = SimpleNamespace(pauses=0, meanwhile=lambda: None)

    def replace(source, target, stock=Path.replace):
        if held.pauses and target.name == "ours.toml":
            raise PermissionError(errno.EACCES, "Access is denied")
        return stock(source, target)

    def pause(_):
        held.pauses -= 1
        held.meanwhile()

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(time, "sleep", pause)
    return held


def test_a_rename_waits_for_a_reader(mazectl, path, reader):
    reader.pauses = 4
    assert (mazectl("run", path, "damage ann 1")[0], disk.load(path).campaign.party[0].hp) == (0, 99)


def test_it_does_not_wait_for_ever(mazectl, path, reader):
    reader.pauses = 1000
    status, _, errors = mazectl("run", path, "damage ann 1")
    assert (status, "Access is denied" in errors, list(path.parent.glob("*.saving"))) == (2, True, [])
    assert mazectl("show", path)[2] == ""


def test_what_is_written_during_the_wait_is_not_overwritten(mazectl, path, reader):
    reader.pauses, reader.meanwhile = 1, lambda: path.write_bytes(b"format = 1\n")
    assert (mazectl("run", path, "damage ann 1")[0], path.read_bytes()) == (2, b"format = 1\n")


@pytest.mark.skipif(os.name != "nt", reason="only Windows refuses to replace an open file")
def test_a_real_reader_is_waited_for(session, path, monkeypatch):
    pauses = []
    with path.open("rb") as file:
        monkeypatch.setattr(time, "sleep", lambda _: pauses.append(file.close()))
        session.type("damage ann 1")
    assert (len(pauses), session.unsaved) == (1, False)


@pytest.mark.parametrize(("code", "calls"), [(0, ["full"]), (errno.ENOTSUP, ["full", "fsync"]), (errno.EIO, ["full"])])
def test_macos_syncs_to_the_drive_where_it_can(tmp_path, monkeypatch, code, calls):
    made = []

    def fcntl(_, command):
        made.append(command)
        if code:
            raise OSError(code, "no")

    with (tmp_path / "file").open("wb") as file, monkeypatch.context() as patched:
        patched.setattr(sys, "platform", "darwin")
        patched.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
        patched.setattr(os, "fsync", lambda _: made.append("fsync"))
        try:
            writing.sync(file)
            failed = False
        except OSError:
            failed = True
    assert (made, failed) == (calls, code == errno.EIO)
