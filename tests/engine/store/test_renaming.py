import shutil

import pytest

from tests.support.plays import lines_of, listed
from tests.support.table import CAMPAIGN


def test_a_renamed_campaign_takes_its_log_backups_and_undo_along(mazectl, path, open_session):
    mazectl("run", path, "damage ann 1", "note kept")
    backups, new = listed(path), path.rename(path.with_stem("new"))
    assert ("Note: kept" in mazectl("recap", new)[1], mazectl("show", new)[2], listed(new)) == (True, "", backups)
    session = open_session(new)
    assert (lines_of(session.store.log), session.behind, listed(new)) == (("damage ann 1", "note kept"), "", backups)
    assert (session.type("undo 2") and session.campaign.party[0].hp) == 100
    assert list(path.parent.glob("*ours*")) == []


def test_a_copy_beside_it_copies_the_log_and_takes_nothing(mazectl, path, open_session):
    mazectl("run", path, "note kept")
    session = open_session(shutil.copy(path, path.with_stem("copy")))
    session.type("note copy")
    assert lines_of(session.store.log) == ("note kept", "note copy")
    assert (lines_of(open_session(path).store.log), len(listed(path))) == (("note kept",), 1)


def test_it_finds_its_log_though_its_old_name_is_in_use_again(mazectl, path):
    mazectl("run", path, "note kept")
    new = path.rename(path.with_stem("new"))
    mazectl("new", path)
    mazectl("run", path, "note another")
    assert mazectl("run", new, "history")[1].split()[:3] == ["1", "note", "kept"]


def test_one_that_is_moved_away_from_its_log_says_so(mazectl, path):
    mazectl("run", path, "note kept")
    (path.parent / "far").mkdir()
    assert "log lacks 1 command" in mazectl("show", path.rename(path.parent / "far" / path.name))[2]


def test_names_that_differ_only_in_their_ending_share_nothing(tmp_path, open_session):
    paths = [tmp_path / name for name in ("m", "m.toml", "m.TOML", "m.txt", "m.txt.toml")]
    for path in paths:
        if path.exists():
            pytest.skip("this file system ignores case")
        path.write_text(CAMPAIGN, encoding="utf-8")
    for session in map(open_session, paths):  # all open at once
        session.type(f"note {session.path.name}")
        assert (lines_of(session.store.log), session.behind) == ((f"note {session.path.name}",), "")
        assert len(listed(session.path)) == 1
