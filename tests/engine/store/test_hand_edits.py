"""A hand edit is a step of history like any other."""

import pytest

from tests.support.plays import lines_of, listed

DI = '[[party]]\nname = "Di"\nclass = "fighter"\nmax_hp = 9\n\n[[bestiary]]'


def hp(session):
    return [one.hp for one in session.campaign.party]


@pytest.fixture(params=["during play", "between launches"])
def edited(request, session, path, open_session):
    """Makes an edit after `damage ann 10`, and gives the session that has seen it."""

    def edit(old, new):
        session.type("damage ann 10")
        if request.param == "between launches":
            session.close()
        path.write_bytes(path.read_bytes().replace(old.encode(), new.encode(), 1))
        session.reload() if request.param == "during play" else None
        return session if request.param == "during play" else open_session(path)

    return edit


def test_undo_takes_it_back_and_goes_on_behind_it(edited, path):
    session = edited("[[party]]", "# mine\n[[party]]")
    assert [one.title for one in session.type("history").items()] == ["1 hand edit", "2 damage ann 10"]
    assert session.type("undo").events[0].what == "the hand edit"
    assert (b"# mine" in path.read_bytes(), hp(session)[0]) == (False, 90)
    assert (session.type("undo") and hp(session)[0]) == 100
    session.type("redo 2")
    assert (b"# mine" in path.read_bytes(), hp(session)[0], session.behind) == (True, 90, "")


@pytest.mark.parametrize("line", ["undo", "fix 1 nothing"])
def test_one_that_is_taken_back_is_kept_for_good(edited, path, line):
    session = edited("Test Maze", "My Maze")
    session.type(line)
    assert (session.campaign.name, sum("edited by hand" in one for one in listed(path))) == ("Test Maze", 1)


def test_a_fix_reaches_behind_it_and_makes_it_again(edited, path):
    session = edited("[[bestiary]]", f"# mine\n{DI}")
    for line in ("damage di 2", "fix 3 hero Ed fighter hp 5", "fix 3 damage bob 3"):
        session.type(line)
    assert (hp(session), b"# mine" in path.read_bytes()) == ([100, 37, 30, 7], True)


def test_where_both_change_a_value_the_edit_has_the_last_word(edited):
    session = edited("hp = 90", "hp = 55")
    assert (session.type("fix 2 damage ann 20") and hp(session)[0]) == 55


def test_an_editor_that_saves_again_and_again_makes_one_step_and_no_warning(edited, path):
    session = edited("[[party]]", "# one\n[[party]]")
    typed = path.read_bytes()
    path.write_bytes(typed + b"# two\n")
    session.reload()
    session.save()
    assert (path.read_bytes(), session.behind, session.unsaved) == (typed + b"# two\n", "", False)
    session.type("note on")
    assert lines_of(session.store.log) == ("damage ann 10", "hand edit", "note on")
    assert [one for one in listed(path) if "edited" in one] == []


def test_the_players_hear_nothing_of_it(edited):
    session = edited("[[party]]", "# mine\n[[party]]")
    assert "edit" not in repr(session.players_view())
