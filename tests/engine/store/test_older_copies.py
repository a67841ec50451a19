"""Whatever else touches the campaign file, play is not lost."""

import os
import shutil
import stat
from pathlib import Path

import pytest

from engine.common.errors import FileProblem, Illegal
from engine.store import backups, disk
from tests.support.fixtures import SCRIPT_1
from tests.support.plays import lines_of, newest_backup, plays_kept
from tests.support.table import CAMPAIGN

PLAY = ("damage ann 1", "damage ann 2", "damage ann 4")


def state_of(session):
    return session.campaign.party[0].hp, lines_of(session.store.log)


@pytest.fixture
def copies(session, path):
    """The file before any play, and after each command."""
    found = [path.read_bytes()]
    for line in PLAY:
        session.type(line)
        found.append(path.read_bytes())
    return found


@pytest.mark.parametrize("revision", [0, 1, 2])
def test_a_stale_save_in_play_is_warned_of_and_taken_back(session, path, copies, revision):
    path.write_bytes(copies[revision])
    session.reload()
    assert f"{3 - revision} command" in session.behind
    assert ("restore latest" in session.behind, "restore both" in session.behind) == (True, False)
    assert state_of(session)[1] == PLAY[:revision]
    session.type("restore latest")
    assert (state_of(session), session.behind, path.read_bytes()) == ((93, PLAY), "", copies[3])
    assert "already" in session.type("restore latest").text
    session.type("undo")
    assert session.campaign.party[0].hp == 97


def test_no_number_of_stale_saves_pushes_the_play_out(session, path, copies):
    for number in range(12):
        path.write_bytes(copies[1] + f"# {number}\n".encode())
        session.reload()
    session.type("restore latest")
    assert state_of(session) == (93, PLAY)
    assert newest_backup(path).path.read_bytes().endswith(b"# 11\n")


@pytest.mark.parametrize("call", ["run", "show", "validate", "recap"])
@pytest.mark.parametrize("revision", [0, 1, 2])
def test_opening_an_older_copy_warns_and_cuts_nothing(mazectl, session, path, copies, revision, call):
    session.close()
    log = session.store.places.log.read_bytes()
    path.write_bytes(copies[revision])
    status, _, errors = mazectl(call, path, *["odds 6"] * (call == "run"))
    assert (status, errors.count(f"{3 - revision} command")) == (0, 1)
    assert session.store.places.log.read_bytes() == log
    path.write_bytes(copies[3])
    assert (mazectl("show", path)[2], "takes 4" in mazectl("recap", path)[1]) == ("", True)


@pytest.mark.parametrize("also", [None, ".ours.mazectl", "ours.backups"])
@pytest.mark.parametrize("content", [None, b"", b"[[[", CAMPAIGN.encode()], ids=["gone", "empty", "invalid", "stale"])
def test_restore_latest_from_the_command_line(mazectl, session, path, copies, open_session, content, also):
    session.close()
    path.unlink() if content is None else path.write_bytes(content)
    if also:
        shutil.rmtree(path.with_name(also))
    assert also == "ours.backups" or "latest" in mazectl("show", path)[2]
    status, out, errors = mazectl("restore", path, "latest")
    assert (status, out.startswith("Brought back"), errors) == (0, True, "")
    assert (path.read_bytes(), state_of(open_session(path))) == (copies[3], (93, PLAY))


def test_restore_latest_with_nothing_kept_says_so(mazectl, path):
    path.write_bytes(b"[[[")
    status, _, errors = mazectl("restore", path, "latest")
    assert (status, "No play is kept" in errors, path.read_bytes()) == (2, True, b"[[[")


@pytest.mark.parametrize("content", [None, b""], ids=["deleted", "emptied"])
def test_quitting_puts_back_a_file_that_is_gone(session, path, copies, tmp_path, content):
    path.unlink() if content is None else path.write_bytes(content)
    assert "written again" in session.put_away(tmp_path)
    assert path.read_bytes() == copies[3]


def test_quitting_leaves_an_invalid_file_and_says_where_the_play_is(session, path, copies, tmp_path):
    path.write_bytes(b"[[[")
    assert f"mazectl restore {path} latest" in session.put_away(tmp_path)
    assert (path.read_bytes(), (tmp_path / "ours-rescued.toml").read_bytes()) == (b"[[[", copies[3])
    session.put_away(tmp_path)
    assert not (tmp_path / "ours-rescued-2.toml").exists()


def test_quitting_on_a_stale_file_says_so(session, path, copies, tmp_path):
    path.write_bytes(copies[1])
    assert "2 commands behind" in session.put_away(tmp_path)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot move a folder that has a file open")
def test_a_folder_that_goes_away_and_comes_back(tmp_path, path, open_session):
    (folder := tmp_path / "stick").mkdir()
    session = open_session(path.rename(folder / path.name))
    session.type(PLAY[0])
    folder.rename(tmp_path / "away")
    session.type(PLAY[1])
    assert session.unsaved
    (tmp_path / "away").rename(folder)
    session.type(PLAY[2])
    assert (session.trouble, session.unsaved, state_of(session)) == ("", False, (93, PLAY))


@pytest.mark.skipif(os.name == "nt", reason="POSIX permissions")
def test_a_private_campaign_comes_back_private(path, open_session):
    path.chmod(0o600)
    session = open_session(path)
    session.type("note secret")
    path.unlink()
    session.reload()
    assert {stat.S_IMODE(one.stat().st_mode) for one in (path, *session.store.places.backups.iterdir())} == {0o600}


def test_restore_latest_at_the_prompt_replaces_an_invalid_file(session, path, copies):
    path.write_bytes(b"[[[")
    session.type("restore latest")
    assert (path.read_bytes(), session.trouble, state_of(session)) == (copies[3], "", (93, PLAY))
    assert newest_backup(path).path.read_bytes() == b"[[["


@pytest.mark.parametrize("revision", [0, 1])
def test_playing_on_from_a_stale_copy_loses_neither_play(session, path, copies, open_session, revision):
    path.write_bytes(copies[revision])
    for _ in range(5):
        session.type("damage ann 10")
    other = state_of(session)
    assert other == (50 - revision, PLAY[:revision] + ("damage ann 10",) * 5)
    session.close()
    session = open_session(path)
    assert f"{3 - revision} commands behind" in session.behind
    session.type("restore latest")
    assert (state_of(session), session.behind) == ((93, PLAY), "")
    session.type("restore 1")
    assert (state_of(session), session.behind) == (other, "")
    session.type("restore 1")
    assert state_of(session) == (93, PLAY)


def test_the_log_follows_whichever_copy_is_put_in_place(session, path, copies):
    path.write_bytes(copies[1])
    session.type("damage ann 10")
    branch = path.read_bytes()
    for raw, state in ((copies[3], (93, PLAY)), (branch, (89, (PLAY[0], "damage ann 10")))) * 2:
        path.write_bytes(raw)
        session.reload()
        assert state_of(session) == state
        assert state[1][-1].encode() in session.store.places.log.read_bytes()


def test_restore_this_ends_the_warning_and_the_play_is_never_pruned(session, path, copies):
    path.write_bytes(copies[1])
    session.type("restore this")
    assert (session.behind, state_of(session)) == ("", (99, (PLAY[0], "restore this")))
    for number in range(20):
        backups.take(session.store.places, str(number).encode(), session.clock())
    assert PLAY in plays_kept(path)
    assert "after 3 commands, set aside" in [item.summary for item in session.type("backups").items()]
    with pytest.raises(Illegal, match="not behind"):
        session.type("restore this")


def test_a_backup_restored_over_a_stale_copy_keeps_the_whole_log(session, path, copies):
    path.write_bytes(copies[1])
    session.type("restore 2")
    assert (state_of(session), session.behind) == ((100, (*PLAY, "restore 2")), "")


def test_a_new_campaign_of_the_same_name_is_not_behind_the_old(mazectl, session, path, copies):
    session.close()
    path.unlink()
    assert (mazectl("new", path)[0], mazectl("run", path, "note fresh")[2]) == (0, "")
    assert sorted(plays_kept(path)) == [PLAY, ("note fresh",)]


def test_a_copy_that_was_played_elsewhere_does_not_replace_the_play_here(session, path, copies, open_session):
    (other := path.with_stem("other")).write_bytes(copies[1])
    elsewhere = open_session(other)
    for _ in range(4):
        elsewhere.type("damage ann 10")
    session.close()
    shutil.copy(other, path)
    open_session(path).type("note on")
    assert PLAY in plays_kept(path)


def test_a_longer_log_that_arrives_by_sync_is_not_cut(session, path, copies, open_session, tmp_path):
    (far := tmp_path / "far").mkdir()
    for file in (path, session.store.places.log):
        shutil.copy(file, far)
    elsewhere = open_session(far / path.name)
    elsewhere.type("note far")
    elsewhere.type("note further")
    shutil.copy(elsewhere.store.places.log, session.store.places.log)
    session.type("note here")
    shutil.copy(far / path.name, path)
    session.reload()
    assert state_of(session)[1] == (*PLAY, "note far", "note further")


def test_an_older_copy_of_a_first_release_campaign(mazectl, tmp_path):
    path = shutil.copytree(SCRIPT_1, tmp_path / "copy") / "campaign.toml"
    newer, revision = path.read_bytes(), disk.load(path).stamp.revision
    path.write_bytes(newer.replace(b"revision = %d" % revision, b"revision = %d" % (revision - 1)))
    status, _, errors = mazectl("run", path, "restore latest")
    assert (status, "1 command behind" in errors, "No copy" in errors) == (1, True, True)
    assert mazectl("run", path, "note on")[0] == 0
    path.write_bytes(newer)
    mazectl("run", path, "odds 6")
    assert disk.places_of(path).log.read_bytes() == (SCRIPT_1 / "campaign.log.toml").read_bytes()


def test_the_latest_state_costs_no_write_and_no_sync_of_its_own(session, copies, monkeypatch):
    synced = []
    monkeypatch.setattr("engine.common.writing._sync", synced.append)
    session.type("note x")
    [kept] = session.store.places.backups.glob("*.latest")
    assert kept.samefile(session.store.places.undo / f"{session.store.stamp.state}.undo")
    assert len(synced) <= 3  # the log, the campaign and its folder


def test_the_latest_state_is_kept_on_a_disk_with_no_hard_links(session, path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "hardlink_to", refuse)
    session.type("note x")
    assert plays_kept(path) == [("note x",)]


def test_a_restore_that_cannot_write_names_the_cause(session, path, copies, monkeypatch):
    def refuse(_):
        raise OSError(28, "No space left on device")

    path.write_bytes(copies[1])
    session.reload()
    monkeypatch.setattr("engine.common.writing._sync", refuse)
    with pytest.raises(FileProblem, match="No space left"):
        session.type("restore latest")
    assert (path.read_bytes(), plays_kept(path)) == (copies[1], [PLAY])
