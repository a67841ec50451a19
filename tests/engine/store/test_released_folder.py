"""All that 1ad1463 kept beside a campaign opens whole, and so does the undo of 51f4e86."""

import json
import shutil
import zlib

import msgspec
import pytest

from tests.support.fixtures import FOLDER_1, SCRIPT_1, holds
from tests.support.plays import lines_of, listed

BACKUPS = [
    "after 3 commands",
    "after 4 commands, set aside",
    "after 2 commands, from outside",
    "after 2 commands, from outside",
    "after 2 commands",
    "after 0 commands",
]


def hp(session):
    return [one.max_hp - one.hp for one in session.campaign.party]


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FOLDER_1, tmp_path / "copy")


@pytest.fixture
def maze(folder):
    return folder / "maze.toml"


@pytest.mark.parametrize("name", ["maze.toml", "maze", "maze.TOML", "renamed.toml"])
def test_it_opens_with_its_log_undo_and_backups(mazectl, maze, open_session, name):
    path, log = maze.rename(maze.with_name(name)), (FOLDER_1 / "maze.log.toml").read_bytes()
    status, out, errors = mazectl("show", path, "--json")
    assert (status, errors, listed(path)) == (0, "", BACKUPS)
    assert holds(json.loads(out), json.loads((FOLDER_1 / "shown.json").read_bytes()))
    open_session(path).close()
    session = open_session(path)
    assert (session.behind, listed(path), len(lines_of(session.store.log))) == ("", BACKUPS, 11)
    assert [session.type("redo").events[0].what[:4], len(session.type("undo 10").events)] == ["next", 10]
    assert (hp(session), session.store.places.log.read_bytes().startswith(log)) == ([0, 0, 0], True)


def test_a_fix_of_its_check_is_followed(maze, open_session):
    session = open_session(maze)
    session.type("fix 4 check party 6 dice 9 9 1")
    assert (hp(session), session.campaign.purse[0].name) == ([5, 0, 10], "90 gold")


def test_its_set_aside_play_comes_back_with_its_log(maze, open_session):
    session = open_session(maze)
    ours = lines_of(session.store.log)
    session.type("restore 2")
    assert (hp(session), lines_of(session.store.log)[2:]) == ([5, 9, 0], ("note a road not taken", "damage pardue 9"))
    session.type("restore 1")
    assert (lines_of(session.store.log), session.behind) == (ours, "")


def test_the_edit_that_it_would_have_pruned_stays(mazectl, maze):
    for number in range(7):
        mazectl("run", maze, f"note {number}")
    assert any(b"an edit of an older copy" in one.read_bytes() for one in maze.with_suffix(".backups").iterdir())


def test_its_warning_still_stands_and_can_be_answered(folder, open_session):
    session = open_session(folder / "behind.toml")
    assert "2 commands behind the play in another copy" in session.behind
    session.type("restore latest")
    assert (hp(session), len(lines_of(session.store.log)), session.behind) == ([7, 0, 0], 3, "")


def test_a_hand_edit_of_it_is_a_step(maze, open_session):
    maze.write_bytes(b"# mine\n" + maze.read_bytes())
    assert [one.what[:8] for one in open_session(maze).type("undo 2").events] == ["the hand", "start: F"]


@pytest.mark.parametrize("name", ["maze.toml", "maze"])
def test_its_latest_play_replaces_a_file_that_does_not_open(mazectl, maze, name):
    raw = maze.read_bytes()
    (path := maze.rename(maze.with_name(name))).write_bytes(b"[[[")
    assert (mazectl("restore", path, "latest")[::2], path.read_bytes()) == ((0, ""), raw)


def test_the_first_releases_undo_is_still_read(tmp_path, open_session):
    folder = shutil.copytree(SCRIPT_1, tmp_path / "copy")
    session = open_session(folder / "campaign.toml")
    session.close()
    last, before = session.revision, (folder / "before.toml").read_bytes()
    saved = {"before": before, "digest": b"0" * 16, "undo": [[last, "all of it", last]], "redo": []}
    (session.store.places.undo / f"{last}.undo").write_bytes(zlib.compress(msgspec.msgpack.encode(saved)))
    session = open_session(session.path)
    assert (session.type("undo").events[0].what, session.campaign.fight) == ("all of it", None)
