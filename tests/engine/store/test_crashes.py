import errno
import os
import signal
import sys
import time
import tomllib
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from random import Random

import pytest

from engine.common.errors import FileProblem
from engine.store import disk
from tests.support.plays import lines_of, plays_kept
from tests.support.sabotage import Crash, Saboteur
from tests.support.session import Session
from tests.support.soaks import soak
from tests.support.table import CAMPAIGN
from tui.cli import main


def damage_done(path):
    """How many commands the campaign has had, once it is clear that its log agrees."""
    with closing(Session(path)) as session:
        assert session.behind == ""
        done = session.campaign.party[0].max_hp - session.campaign.party[0].hp
        assert [entry.revision for entry in session.store.log.newest_first()] == list(range(done, 0, -1))
    if done:
        assert len(tomllib.loads(disk.places_of(path).log.read_text(encoding="utf-8"))["entry"]) == done
    return done


@pytest.mark.parametrize("earlier", [0, 2])
@pytest.mark.parametrize("error", [Crash(), OSError(errno.ENOSPC, "No space left on device")], ids=["crash", "full"])
def test_failing_each_step_in_turn(tmp_path, monkeypatch, earlier, error):
    results = set()
    for nth in count():
        path = tmp_path / f"{nth}.toml"
        path.write_text(CAMPAIGN, encoding="utf-8")
        with closing(Session(path)) as session:
            for _ in range(earlier):
                session.type("damage ann 1")
        with closing(Session(path)) as session, monkeypatch.context() as patched, suppress(Crash):
            saboteur = Saboteur(patched, nth, error)
            session.type("damage ann 1")
            assert bool(session.store.trouble) == session.store.unsaved
        results.add(done := damage_done(path) - earlier)
        assert isinstance(error, Crash) or done == (not session.store.unsaved)
        with closing(Session(path)) as session:
            session.type("damage ann 1")
        assert damage_done(path) == earlier + done + 1
        if not saboteur.struck:
            break
    assert results == {0, 1}
    assert nth > 12


@pytest.mark.parametrize(
    "line", ["restore both", *map(soak, ("damage ann 7", "restore latest", "restore this", "restore 1"))]
)
def test_a_crash_at_each_step_of_going_on_from_an_older_copy(tmp_path, monkeypatch, line):
    for nth in count():
        (tmp_path / str(nth)).mkdir()
        path = tmp_path / str(nth) / "ours.toml"
        path.write_text(CAMPAIGN, encoding="utf-8")
        with closing(Session(path)) as session:
            session.type("damage ann 1")
            older = path.read_bytes()
            session.type("damage ann 2")
        path.write_bytes(older.replace(b"Test Maze", b"Edited"))
        with closing(Session(path)) as session, monkeypatch.context() as patched, suppress(Crash):
            saboteur = Saboteur(patched, nth, Crash())
            session.type(line)
        with closing(Session(path)) as session:
            assert [entry.revision for entry in session.entries()] == list(range(session.revision, 0, -1))
            assert line != "restore both" or session.campaign.name == "Edited"
            assert ("damage ann 1", "damage ann 2") in [lines[:2] for lines in plays_kept(path)]
            assert session.behind or "damage ann 2" in lines_of(session.store.log) or line == "restore this"
        if not saboteur.struck:
            break
    assert nth > 8


def test_a_crash_is_silent_even_if_the_latest_state_is_lost(mazectl, path, monkeypatch):
    def crash(*_):
        raise Crash

    with closing(Session(path)) as session, monkeypatch.context() as patched, suppress(Crash):
        session.type("damage ann 1")
        patched.setattr(Path, "replace", crash)
        session.type("damage ann 1")
    [trace] = path.parent.glob("*.backups/*.latest")
    trace.unlink()
    assert (mazectl("show", path)[2], damage_done(path)) == ("", 1)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("kills", [20, soak(200)])
def test_kills_at_random(path, kills):
    path.write_text(CAMPAIGN.replace("max_hp = 100", "max_hp = 100000"), encoding="utf-8")
    chance, done = Random(3), 0
    main(["run", str(path), "help nothing"])  # loads the modules once, so that each child starts at once
    for kill in range(kills):
        reader, writer = os.pipe()
        if (child := os.fork()) == 0:
            sys.stdout = os.fdopen(writer, "w")
            main(["run", str(path), *["damage ann 1"] * 50])
            os._exit(0)
        os.close(writer)
        with os.fdopen(reader) as output:
            printed = [output.readline()] if kill % 4 else []
            time.sleep(chance.uniform(0, 0.008))
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            printed += output.readlines()
        before, done = done, disk.load(path).stamp.revision
        assert done - before in (len(printed), len(printed) + 1)
        if kill % 20 == 0:
            assert damage_done(path) == done
    assert damage_done(path) == done >= kills * 3 // 4


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", refuse)
    return monkeypatch


def test_on_a_full_disk_play_goes_on_and_is_saved_when_there_is_room(session, path, full_disk):
    for line in ("damage ann 1", "damage ann 1", "damage ann 5", "undo"):
        session.type(line)
    assert "No space left" in session.store.trouble
    assert (session.campaign.party[0].hp, path.read_text(encoding="utf-8")) == (98, CAMPAIGN)
    full_disk.undo()
    session.save()
    assert (session.store.trouble, disk.load(path).campaign) == ("", session.campaign)
    assert [entry.revision for entry in session.store.log.newest_first()] == [4, 3, 2, 1]


def test_run_exits_2_and_prints_no_result(mazectl, path, full_disk):
    status, out, errors = mazectl("run", path, "damage ann 1")
    assert (status, out, path.read_text(encoding="utf-8")) == (2, "", CAMPAIGN)
    assert "No space left" in errors


def test_in_a_read_only_folder_the_warning_stands_from_the_start(path, tmp_path, monkeypatch, open_session):
    def refuse(*_, **__):
        raise PermissionError(errno.EROFS, "Read-only file system")

    with monkeypatch.context() as patched:
        patched.setattr(Path, "mkdir", refuse)
        session = open_session(path)
        assert "Read-only" in session.store.trouble
        session.type("damage ann 1")
    session.save_copy(tmp_path / "elsewhere.toml")
    assert damage_done(tmp_path / "elsewhere.toml") == 1
    with pytest.raises(FileProblem, match="already exists"):
        session.save_copy(path)
