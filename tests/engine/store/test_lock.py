import errno
import os
import shutil

import pytest

from tests.support.table import CAMPAIGN


def refused(mazectl, path):
    status, _, errors = mazectl("run", path, "damage ann 1")
    return status == 2 and "already open" in errors


def test_a_second_writer_is_told_so(session, path, mazectl):
    assert refused(mazectl, path)
    assert (path.read_text(encoding="utf-8"), mazectl("show", path)[0]) == (CAMPAIGN, 0)
    session.close()
    assert mazectl("run", path, "damage ann 1")[0] == 0


def test_a_second_writer_through_a_symlink_is_told_so(session, path, mazectl):
    link = path.with_stem("link")
    try:
        link.symlink_to(path)
    except OSError:
        pytest.skip("this account may not make symlinks")
    if not link.is_symlink():
        pytest.skip("Wine says that it made a symlink, and makes none")
    assert refused(mazectl, link)


def test_a_second_writer_with_another_data_folder_is_told_so(session, path, mazectl, monkeypatch, tmp_path):
    for name in ("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "other"))
    assert refused(mazectl, path)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot delete a lock that is held")
def test_deleting_the_lock_lets_no_second_writer_in(session, path, mazectl):
    shutil.rmtree(session.store.places.undo)
    assert refused(mazectl, path)
    session.type("damage ann 1")
    assert (session.trouble, session.store.places.lock.exists()) == ("", True)


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
@pytest.mark.parametrize("anywhere", [False, True])
def test_a_folder_with_no_locks(path, mazectl, monkeypatch, open_session, code, anywhere):
    fcntl = pytest.importorskip("fcntl", reason="Windows has no flock")
    lock = path.with_name(".ours.mazectl") / "lock"

    def flock(descriptor, how, stock=fcntl.flock):
        if anywhere or (lock.exists() and os.path.samestat(os.fstat(descriptor), lock.stat())):
            raise OSError(code, os.strerror(code))
        stock(descriptor, how)

    monkeypatch.setattr(fcntl, "flock", flock)
    assert [mazectl("run", path, "damage ann 1")[::2] for _ in range(2)] == [(0, "")] * 2
    assert open_session(path).campaign.party[0].hp == 98
    assert anywhere or refused(mazectl, path)
