import os
import shutil
from pathlib import Path

import pytest

from engine.common.errors import Illegal
from engine.session import campaigns
from engine.store import backups, disk
from tests.support.plays import lines_of

SIDE_NAMES = ["log.toml", "log.old.toml", "log.cut.txt", "backups", ".mazectl", ".toml.saving"]


@pytest.mark.parametrize("side", SIDE_NAMES)
@pytest.mark.parametrize("content", [b"\xff\x00 mine", b'format = 1\n[play]\ncampaign = "0123456789abcdef"\n', None])
def test_a_users_file_with_one_of_our_names_is_left_alone(path, open_session, side, content):
    theirs = path.with_name(f".ours{side}" if side.startswith(".") else f"ours.{side}")
    if content is None:
        theirs.mkdir()
        theirs, content = theirs / "notes.toml", b"mine"
    theirs.write_bytes(content)
    session = open_session(path)
    session.type("note 1")
    older = path.read_bytes()
    session.type("note 2")
    session.close()
    [log] = (one for one in path.parent.glob("*.toml") if one.is_file() and b"note 2" in one.read_bytes())
    log.write_bytes(log.read_bytes() + b"\n[[entry]]\nrevis")
    path.write_bytes(older)
    session = open_session(path)
    for line in ("note 3", "restore latest", "note 4"):
        session.type(line)
    assert (theirs.read_bytes(), session.trouble) == (content, "")
    assert lines_of(session.store.log) == ("note 1", "note 2", "note 4")
    assert backups.newest_first(session.store.places)


def test_campaigns_called_ours_and_ours_log_are_both_played(mazectl, path, open_session):
    other = Path(shutil.copy(path, path.with_name("ours.log.toml")))
    for file in (other, path, other, path):
        assert mazectl("run", file, f"note {file.name}")[::2] == (0, "")
    assert campaigns.beside(path) == [other, path]
    assert lines_of(open_session(other).store.log) == ("note ours.log.toml",) * 2
    other.unlink()
    assert lines_of(open_session(path).store.log) == ("note ours.toml",) * 2


def test_where_case_makes_no_difference_two_spellings_are_one_campaign(session, path, monkeypatch):
    def as_on_macos(name):
        here = Path(Path(name).anchor)
        for part in Path(name).parts[1:]:
            found = [one for one in here.iterdir() if one.name.lower() == part.lower()]
            if not found:
                return False
            here = found[0]
        return True

    monkeypatch.setattr(os.path, "lexists", as_on_macos)
    shouted = path.parent.with_name(path.parent.name.upper()) / "OURS.toml"
    assert disk.places_of(shouted) == session.store.places
    with pytest.raises(Illegal, match="the campaign that is open"):
        session.switch(shouted)


def test_where_case_does_make_a_difference_they_are_two(session, path, mazectl):
    if (other := path.with_stem("OURS")).exists():
        pytest.skip("this file system ignores case")
    shutil.copy(path, other)
    assert mazectl("run", other, "note x")[::2] == (0, "")
