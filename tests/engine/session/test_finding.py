import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.model.events import Entry, Noted
from engine.schema.play import Stamp
from engine.session.finding import MOST_FOUND, LogSearch
from engine.store import records
from tests.support.fixtures import SCRIPT_1
from tests.support.screen import Screen, page_of, type_at
from tests.support.soaks import soak
from tests.support.table import EVENING


def found(session, text):
    return [(item.title[17:], item.command) for item in LogSearch(session.store.log, text)()]


def bury(session, count):
    """Under so many later commands."""
    log = session.store.log
    for revision in range(log.revision + 1, log.revision + 1 + count):
        entry = Entry(revision, EVENING, "note filler", events=(Noted("filler"),))
        log.add(entry, records.encode(entry), Stamp(revision=revision))


@pytest.mark.parametrize("later", [0, 1_500, soak(12_000)])
def test_it_matches_the_words_that_the_log_shows_however_old(session, later):
    for line in ("note Zoë's key", "add orc", "attack ann 1 dice 12 7 1 1 9", "undo", "damage bob 2", "note other"):
        session.type(line)
    session.type("fix 2 damage cy 3")
    bury(session, later)
    assert found(session, "ZOE") == [("", "note Zoë's key")]
    assert found(session, "CRITICAL scar takes → ★") == [("undone", "attack ann 1 dice 12 7 1 1 9")]
    assert found(session, "cy takes (30") == [("", "damage cy 3")]
    assert len(found(session, "fixed bob")) == 1
    assert found(session, "revision") == []


def test_it_says_when_there_is_more_and_a_date_reaches_it(session):
    bury(session, MOST_FOUND + 1)
    *latest, more = LogSearch(session.store.log, "filler")()
    assert (len(latest), more.title, "2026-03" in more.detail[0][0][0]) == (MOST_FOUND, "and more", True)
    assert [len(found(session, f"filler {date}")) for date in ("2026-03-06", "2026-04")] == [MOST_FOUND + 1, 0]


def test_play_that_was_set_aside_is_found_and_what_both_copies_share_only_once(mazectl, path):
    mazectl("run", path, "note the first bell")
    older = path.read_bytes()
    mazectl("run", path, "note the second bell")
    path.write_bytes(older)
    mazectl("run", path, "note the third bell")
    lines = mazectl("run", path, "find bell")[1].splitlines()
    assert [(title[17:], note.split()[2]) for title, note in zip(lines[::2], lines[1::2], strict=True)] == [
        ("", "third"),
        ("", "first"),
        ("set aside", "second"),
    ]


def test_the_screen_shows_what_it_has_while_it_reads_on(session, monkeypatch):
    session.type("note an old bell")
    bury(session, 1000)
    monkeypatch.setattr("threading.Thread.start", lambda thread: None)
    screen = type_at(Screen(session), "find bell;")
    assert ("Nothing so far" in page_of(screen), screen.page.is_live) == (True, True)
    assert screen.page.draw(80, 20).note == "searching… 400 read, back to 2026-03-06"
    screen.page.reader.run()
    assert ("an old bell" in page_of(screen), screen.page.is_live) == (True, False)


def test_leaving_the_page_stops_the_search(session, monkeypatch):
    bury(session, 1000)
    monkeypatch.setattr("threading.Thread.start", lambda thread: None)
    page = (screen := type_at(Screen(session), "find bell;")).page
    type_at(screen, "<escape>")
    page.reader.run()
    assert "400 read" in page.draw(80, 20).note


@given(st.lists(st.sampled_from([*'\\"\n\0,[]{} 龍🐉', " = ", "time = 1", "\n# end\n", "u0022", ",\n]"])).map("".join))
def test_any_text_is_read_back(text):
    entry = Entry(1, EVENING, text, faces=(1, 2), story=(Entry(1, EVENING, events=(Noted(text),)),))
    record = records.named(records.encode(entry), "1-0123456789ab")
    assert (records.decode(record), records.name_of(record)) == (entry, "1-0123456789ab")


def test_a_record_that_was_edited_by_hand_is_still_read():
    log = SCRIPT_1 / "campaign.log.toml"
    for _, record in records.backwards(log, 8000):
        edited = record.replace(b"\ntime = ", b"  # checked\ntime   =   ").replace(b"\n", b"\r\n")
        assert records.decode(edited) == records.decode(record) is not None
