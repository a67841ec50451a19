"""A folder is copied, both are used, and some of the files come back."""

import shutil
from contextlib import closing

import pytest

from engine.common.errors import Refusal
from engine.store import disk
from engine.store.restoring import all_kept
from tests.support.plays import lines_of, listed
from tests.support.session import Session
from tests.support.table import CAMPAIGN

FILE, LOG, BACKUPS, HISTORY = "ours.toml", "ours.log.toml", "ours.backups", ".ours.mazectl"


def play(path, *lines):
    """In one launch. Gives Ann's and Bob's HP, and the log."""
    with closing(Session(path)) as session:
        for line in lines:
            session.type(line)
        return (*(one.hp for one in session.campaign.party[:2]), lines_of(session.store.log))


def launch_often(path):
    for number in range(7):
        play(path, f"note {number}")


def copy(source, target, *names):
    for name in names:
        one, other = source.with_name(name), target.with_name(name)
        shutil.copytree(one, other, dirs_exist_ok=True) if one.is_dir() else shutil.copyfile(one, other)


def kept_with(path, text):
    """How `backups` lists each copy that holds this text."""
    with closing(Session(path)) as session:
        kept = all_kept(session.store.places, session.store.found)
    return [said for said, one in zip(listed(path), kept, strict=True) if text.encode() in one.raw]


@pytest.fixture(params=[(), ("note shared",)], ids=["never played", "played"])
def before(request):
    return request.param


@pytest.fixture
def a(tmp_path, before):
    (path := tmp_path / "a" / FILE).parent.mkdir()
    path.write_bytes(CAMPAIGN.encode())
    play(path, *before)
    return path


@pytest.fixture
def b(a):
    return shutil.copytree(a.parent, a.parent.with_name("b")) / FILE


@pytest.mark.parametrize("commands", [1, 2])
@pytest.mark.parametrize("names", [(FILE,), (FILE, LOG), (FILE, LOG, BACKUPS, HISTORY)], ids=len)
def test_play_that_diverged_is_said_listed_and_brought_back_with_its_log(mazectl, a, b, before, names, commands):
    ours = play(a, "damage ann 50")
    play(b, *["damage bob 7"] * commands)
    copy(b, a, *names)
    assert "1 command behind the play in another copy" in mazectl("validate", a)[2]
    assert "takes 50" not in mazectl("recap", a)[1]
    launch_often(a)
    assert listed(a)[0].endswith("play that this copy lacks")
    assert play(a, "restore latest") == ours
    assert (mazectl("show", a)[2], play(a, "undo")[:2]) == ("", (100, 40))
    assert play(a, "restore 2")[:2] == (100, 40 - 7 * commands)


def test_a_conflicted_copy_that_is_renamed_into_place_during_play(a, b, open_session):
    session = open_session(a)
    session.type("damage ann 50")
    play(b, "damage bob 7")
    b.replace(a)
    session.reload()
    assert ("another copy" in session.behind, "log lacks 1" in session.behind) == (True, True)
    assert "takes 50" not in repr(session.players_view())
    with pytest.raises(Refusal, match="nothing to undo"):
        session.type("undo")


def test_two_notes_are_two_states_though_the_campaigns_are_alike(mazectl, a, b):
    play(a, "note left")
    play(b, "note right")
    copy(b, a, FILE, LOG)
    assert "another copy" in mazectl("show", a)[2]


@pytest.mark.parametrize("before", [("damage ann 1",)])
@pytest.mark.parametrize("launches", [[30], [1] * 12])
def test_a_campaign_that_comes_back_alone_is_ahead_and_its_log_is_short(mazectl, a, b, launches):
    for commands in launches:
        play(b, *["damage bob 1"] * commands)
    copy(b, a, FILE)
    errors = mazectl("show", a)[2]
    assert ("behind" in errors, f"log lacks {sum(launches)} commands" in errors) == (False, True)
    assert play(a, "note on")[2] == ("damage ann 1", "note on")
    assert mazectl("show", a)[2] == ""
    copy(b, a, LOG)
    assert play(a)[2] == ("damage ann 1", *["damage bob 1"] * sum(launches), "note on")


@pytest.mark.parametrize("before", [("damage ann 1",)])
def test_with_all_but_the_log_a_fix_wipes_nothing(a, b):
    play(b, "damage bob 1", "damage bob 2", "damage bob 4")
    copy(b, a, FILE, BACKUPS, HISTORY)
    assert play(a, "fix 1 damage bob 8")[:2] == (99, 29)


@pytest.mark.parametrize("before", [("damage ann 1",)])
def test_a_fix_does_not_reach_across_what_the_log_lacks(a, b):
    play(b, "damage bob 1", "damage bob 2", "damage bob 4")
    copy(b, a, FILE, BACKUPS)
    with pytest.raises(Refusal, match="log lacks"):
        play(a, "fix 1 damage ann 8")


def test_a_log_that_arrives_alone_during_play_is_said_at_once_and_never_cut(a, b, before, open_session):
    session = open_session(a)
    session.type("damage ann 50")
    play(b, "damage bob 7")
    copy(b, a, LOG)
    assert (bool(session.reload(thorough=False)), "No copy of that play" in session.behind) == (True, True)
    session.type("note on")
    assert lines_of(session.store.log) == (*before, "damage ann 50", "note on")
    assert [item.title[17:] for item in session.type("find bob").items()] == ["set aside"]


def test_an_edit_that_the_other_computers_play_replaces_is_kept(mazectl, a, b):
    play(a, "note first")
    copy(a, b, FILE, LOG)
    a.write_bytes(b"# my plan\n" + a.read_bytes())
    play(a)
    play(b, "damage bob 7")
    copy(b, a, FILE, LOG)
    assert "lacks an earlier hand edit" in mazectl("show", a)[2]
    launch_often(a)
    assert [one.endswith("edited by hand") for one in kept_with(a, "my plan")] == [True]


@pytest.mark.parametrize(("typed", "call"), [("# my plan\n", "run"), ("my plan [[[\n", "restore")])
def test_an_edit_that_restore_latest_replaces_is_never_pruned(mazectl, a, typed, call):
    older = a.read_bytes()
    play(a, "damage ann 50")
    a.write_bytes(typed.encode() + older)
    assert mazectl(call, a, "restore latest" if call == "run" else "latest")[0] == 0
    launch_often(a)
    assert [one.endswith("edited by hand") for one in kept_with(a, "my plan")] == [True]


def test_the_play_that_a_backup_replaces_is_never_pruned(a):
    play(a, "set ann notes my plan", "restore 1")
    launch_often(a)
    assert [one.endswith("set aside") for one in kept_with(a, "my plan")] == [True]


def test_the_latest_state_is_synced_before_it_can_be_the_only_copy(a, open_session, monkeypatch):
    written = []
    session = open_session(a)
    session.type("damage ann 1")
    monkeypatch.setattr("engine.common.writing.write_whole", lambda path, *_, **__: written.append(path))
    session.close()
    assert written == list(disk.places_of(a).backups.glob("*.latest"))


@pytest.mark.parametrize("before", [()])
def test_a_campaign_that_was_typed_and_never_played_is_kept_when_a_played_one_arrives(a, b, open_session):
    a.write_bytes(b"# my plan\n" + a.read_bytes())
    session = open_session(a)
    play(b, "damage bob 7")
    copy(b, a, FILE, LOG)
    session.reload()
    session.close()
    assert kept_with(a, "my plan") == ["after 0 commands, edited by hand"]
