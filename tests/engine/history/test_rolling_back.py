"""Play that `restore N` went back behind is told nowhere, for as long as the restore stands."""

import pytest

from engine.history.standing import standing
from engine.session.campaigns import recap_of
from tui.state.log_entries import LogEntries


@pytest.fixture
def played(path, open_session):
    """Runs each list of lines in a launch of its own, which begins with a backup."""

    def play(*launches):
        session = None
        for lines in launches:
            if session:
                session.close()
            session = open_session(path)
            for line in lines:
                session.type(line)
        return session

    return play


def lines_of(session):
    return [entry.line for entry in standing(session.entries())][::-1]


@pytest.mark.parametrize(
    ("before", "since", "stands"),
    [
        (["share a"], ["share b", "share c", "restore 1", "share d"], ["share a", "restore 1", "share d"]),
        (["share a"], ["share b", "restore 2"], ["restore 2"]),
        (["share a"], ["share b", "restore 1", "undo"], ["share a", "share b"]),
        (["share a"], ["share b", "restore 1", "undo 3", "redo 3"], ["share a", "restore 1"]),
        (["share a"], ["undo", "share b", "restore 1"], ["share a", "restore 1"]),
        (["share a", "undo"], ["redo", "restore 1", "undo 2", "redo 2"], ["restore 1"]),
        (["share a"], ["fix 1 share b", "restore 1"], ["share a", "restore 1"]),
        (["share a"], ["share b", "restore 1", "fix 1 nothing"], ["share a", "share b"]),
        (["share a"], ["share b", "restore 1", "share c", "fix 1 share d"], ["share a", "restore 1", "share d"]),
        (["share a"], ["share b", "restore 1", "share c", "restore 1"], ["share a", "share b", "restore 1"]),
    ],
)
def test_what_stands(played, before, since, stands):
    assert lines_of(played(before, since)) == stands


def test_neither_recap_nor_the_players_view_nor_history_tells_it(played):
    session = played(["share Dawn"], ["start with 2 orc", "kill ann", "restore 1"])
    for players in (True, False):
        told = recap_of(session.campaign, session.store.log, players=players, everything=True)
        assert ("Dawn" in told, "Ann" in told, "fight" in told) == (True, False, False)
    assert [seen.text for scene in session.players_view().scenes for seen in scene.sightings] == ["Dawn"]
    assert [one.title for one in session.past.items(9)] == ["1 restore 1", "2 share Dawn"]


def test_the_log_on_screen_is_retold(played):
    session = played(["share a"], ["share b"])
    log = LogEntries(session.entries())
    assert log.is_retold_by(session.type("restore 1"))
    assert LogEntries(session.entries()).is_retold_by(session.type("undo"))
