import errno
from pathlib import Path

import pytest

from engine.session.watching import Watcher, look


def refusing(name, stock=Path.open):
    def open_(path, *arguments, **more):
        if path.name == name:
            raise PermissionError(errno.EACCES, "Access is denied")
        return stock(path, *arguments, **more)

    return open_


@pytest.mark.parametrize("name", ["ours.toml", "ours.log.toml"])
def test_a_failed_read_is_tried_again(session, path, monkeypatch, name):
    watcher = Watcher(path)
    watcher.refresh()
    session.type("share A bell tolls")
    with monkeypatch.context() as patched:
        patched.setattr(Path, "open", refusing(name))
        watcher.refresh()
    assert watcher.view != look(path)
    watcher.refresh()
    assert watcher.view == look(path)


def test_so_is_a_failed_read_in_play(session, path, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(Path, "open", refusing(path.name))
        session.reload()
    assert "denied" in session.trouble
    session.reload(thorough=False)
    assert session.trouble == ""
