import os
import shutil
import stat
import tomllib
from datetime import timedelta

import pytest

from engine.common import limits
from engine.common.errors import FileProblem, Illegal
from engine.history import standing
from engine.store import backups, disk, records
from tests.support.plays import newest_backup
from tests.support.table import EVENING


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
    return path.read_bytes()


def lines_in(session):
    return [entry.line for entry in session.store.log.newest_first()][::-1]


@pytest.fixture
def reopen(open_session):
    def again(session):
        session.close()
        return open_session(session.store.path)

    return again


@pytest.fixture
def noted(session):
    for number in range(3):
        session.type(f"note {number}")
    return session


def test_undo_reaches_200_commands_across_fights_and_restarts(session, reopen):
    states = [session.campaign]
    for number, line in enumerate(["start cellar", "damage 1 1d6", "next", "condition ann Hex", "end"] * 40):
        session.type(line)
        states.append(session.campaign)
        session = reopen(session) if number % 70 == 0 else session
    session = reopen(session)
    said = [session.type("undo").events[0].what for _ in range(200)]
    assert (session.campaign, said[-1]) == (states[0], "start cellar: Fight: Cellar")
    session = reopen(session)
    for state in states[1:4]:
        session.type("redo")
        assert session.campaign == state


def test_history_does_not_grow_without_end(session):
    for _ in range(300):
        session.type("note x")
    assert len(list(session.store.places.undo.glob("*.undo"))) == 251


def test_typing_a_command_again_rolls_afresh_and_ends_redo(session):
    first = session.type("roll 20d12").faces
    session.type("undo")
    assert session.type("roll 20d12").faces != first
    with pytest.raises(Illegal, match="nothing to redo"):
        session.type("redo")


def test_undone_entries_are_marked(noted):
    for line in ("undo", "undo", "redo"):
        noted.type(line)
    assert [entry.line for entry, undone in standing.marked(noted.store.log.newest_first()) if undone] == ["note 2"]


def test_undo_works_again_after_its_folder_is_deleted(noted):
    for file in noted.store.places.undo.glob("*.undo"):
        file.unlink()
    noted.type("damage ann 1")
    noted.type("undo")
    assert noted.campaign.party[0].hp == 100


def test_damaged_history_costs_only_the_undoing(noted, reopen):
    next(noted.store.places.undo.glob("1-*.undo")).write_bytes(b"junk")
    session = reopen(noted)
    session.type("undo")
    with pytest.raises(Illegal, match="damaged"):
        session.type("undo")


def test_the_log_is_only_ever_appended_to(noted):
    before = noted.store.places.log.read_bytes()
    noted.type("undo")
    noted.type('note "\\n[[entry]] # end ""\\')
    assert noted.store.places.log.read_bytes().startswith(before)
    assert len(lines_in(noted)) == 5


def test_a_log_torn_at_any_byte(noted, path, reopen):
    log = noted.store.places.log
    whole, campaign = log.read_bytes(), path.read_bytes()
    for length in [*range(0, len(whole), 19), *range(len(whole) - 8, len(whole))]:
        log.write_bytes(whole[:length])
        path.write_bytes(campaign)
        noted.close()
        shutil.rmtree(noted.store.places.backups)  # or this would be an older copy of the last round's play
        shutil.rmtree(noted.store.places.undo)  # or the rest would come from there
        noted = reopen(noted)
        noted.type("note last")
        kept = [f"note {number}" for number in range(whole[:length].count(b"# end\n"))]
        assert lines_in(noted) == [*kept, "note last"]
        assert len(tomllib.loads(log.read_text(encoding="utf-8"))["entry"]) == len(kept) + 1


def test_another_campaigns_log_is_set_aside_whole(noted, reopen):
    log = noted.store.places.log
    log.write_bytes(foreign := records.header("someone else") + b"\n[[entry]]\n# end\n")
    session = reopen(noted)
    session.type("note new")
    assert lines_in(session) == ["note 0", "note 1", "note 2", "note new"]
    assert [one.read_bytes() for one in log.parent.glob("ours.log.old*.toml")] == [foreign]


def test_a_log_deleted_during_play_starts_again(noted, reopen):
    noted.store.places.log.unlink()
    noted.type("note new")
    assert lines_in(reopen(noted)) == ["note new"]


def test_nothing_is_cut_from_a_log_without_being_kept(noted, path, reopen):
    log = noted.store.places.log
    log.write_bytes(damaged := log.read_bytes().replace(b"# end\n", b"") + b"# mine\n")
    reopen(noted)
    assert log.read_bytes() + path.with_name("ours.log.cut.txt").read_bytes() == damaged


def test_a_copy_never_takes_on_a_stale_log(noted, path, open_session):
    copy = path.with_stem("copy")
    noted.save_copy(copy)
    copy.unlink()
    noted.type("note 3")
    noted.save_copy(copy)
    assert lines_in(open_session(copy))[-1] == "note 3"


def test_strange_files_among_the_backups_are_passed_over(noted, reopen):
    (noted.store.places.backups / "2026-01-01_10-00-00Z.toml").touch()
    session = reopen(noted)
    session.type("note 3")
    assert len(backups.newest_first(session.store.places)) == 2


def test_restoring_the_very_first_backup_keeps_the_log(mazectl, path):
    mazectl("run", path, "note first")
    path.write_text("[[[")
    assert (mazectl("restore", path, 1)[0], "Note: first" in mazectl("recap", path)[1]) == (0, True)


def test_only_the_tail_of_a_long_log_is_read(noted, reopen, monkeypatch):
    log = noted.store.places.log
    head, opening, rest = log.read_bytes().partition(b"\n[[entry]]")
    log.write_bytes(head + (opening + rest) * 2000)
    decoded = []
    monkeypatch.setattr(records, "decode", lambda record, stock=records.decode: decoded.append(record) or stock(record))
    session = reopen(noted)
    assert (next(session.store.log.newest_first()).line, len(decoded)) == ("note 2", 1)
    assert len(lines_in(session)) == 6000


def test_a_change_on_disk_is_taken_in(noted, path):
    edit(path, "max_hp = 100", "max_hp = 120")
    noted.type("damage ann 1")
    assert disk.load(path).campaign.party[0].hp == 119


def test_an_invalid_change_is_reported_and_never_overwritten(noted, path):
    broken = edit(path, "max_hp = 100", "max_hp = lots")
    with pytest.raises(FileProblem, match="line 8"):
        noted.type("damage ann 1")
    assert path.read_bytes() == broken
    edit(path, "lots", "100")
    noted.type("damage ann 1")
    assert noted.store.trouble == ""


def test_a_change_in_the_middle_of_a_command_is_not_overwritten(noted, path):
    call = noted.parse("damage ann 1")
    edited = edit(path, "max_hp = 100", "max_hp = 120")
    noted.run(call)
    noted.store.reload_if_changed()
    noted.save()
    assert (path.read_bytes(), noted.campaign.party[0].hp) == (edited, 99)
    assert "save FILE" in noted.store.trouble


def test_a_deleted_campaign_is_written_again(noted, path):
    path.unlink()
    noted.type("damage ann 1")
    assert disk.load(path).campaign == noted.campaign


@pytest.mark.skipif(os.name == "nt", reason="POSIX permissions")
def test_a_symlink_and_permissions_are_kept(path, tmp_path, open_session):
    path.chmod(0o640)
    link = tmp_path / "link.toml"
    link.symlink_to(path)
    session = open_session(link)
    session.type("damage ann 1")
    assert (link.is_symlink(), disk.load(path).campaign.party[0].hp) == (True, 99)
    private = [path, session.store.places.log, newest_backup(path).path]
    assert {stat.S_IMODE(one.stat().st_mode) for one in private} == {0o640}


def test_it_never_writes_what_it_would_refuse_to_read(session, path, monkeypatch):
    with pytest.raises(Illegal, match="could not be saved"):
        session.type("hero Titan fighter hp 1000000+1d6")
    monkeypatch.setattr(limits, "FILE_BYTES", 3000)
    with pytest.raises(Illegal, match="limit"):
        session.type("set ann notes " + "x" * 3000)
    session.type("damage ann 1")
    assert disk.load(path).campaign == session.campaign


def test_a_burst_of_launches_cannot_push_out_last_weeks_backup(path):
    places = disk.places_of(path)
    for week in range(5):
        backups.take(places, f"week {week}".encode(), EVENING + timedelta(weeks=week))
    for launch in range(150):
        backups.take(places, f"burst {launch}".encode(), EVENING + timedelta(weeks=5, seconds=launch // 3))
    kept = [backup.path.read_text() for backup in backups.newest_first(places)]
    assert kept == [*(f"burst {n}" for n in (149, 148, 147, 146, 145, 0)), *(f"week {n}" for n in range(4, -1, -1))]


def test_restoring_a_backup_can_be_undone(session, path):
    session.type("damage ann 30")
    session.type("restore 1")
    assert disk.load(path).campaign.party[0].hp == 100
    session.type("undo")
    assert disk.load(path).campaign.party[0].hp == 70


def test_a_campaign_that_no_longer_opens_is_restored_and_itself_kept(mazectl, path):
    mazectl("run", path, "damage ann 30")
    mazectl("run", path, "damage ann 5")
    path.write_text("[[[")
    assert len(mazectl("restore", path)[1].splitlines()) == 2
    assert mazectl("restore", path, 1)[0] == 0
    assert disk.load(path).campaign.party[0].hp == 70
    assert "[[[" in [backup.path.read_text() for backup in backups.newest_first(disk.places_of(path))]
    assert "takes 5" in mazectl("recap", path)[1]
    assert (mazectl("restore", path, 1)[0], mazectl("run", path, "undo")[0], mazectl("restore", path, 99)[0]) == (
        0,
        0,
        2,
    )


def test_the_campaign_is_playable_alone(noted, path, tmp_path, open_session):
    noted.type("start cellar")
    (tmp_path / "far").mkdir()
    assert open_session(tmp_path / "far" / shutil.copy(path, tmp_path / "far")).campaign == noted.campaign
