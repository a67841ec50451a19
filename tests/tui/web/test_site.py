import re

import pytest

from tests.support.web import Stream, ask, served, state_at
from tui.web.site import STATIC

NAMES = ["", "state", "events", "page.js"]


def texts(state):
    return [seen["text"] for scene in state["news"] for seen in scene]


def test_the_state_has_what_the_players_know(session, url):
    for line in ("start cellar dice 9 5 3 7 1", "damage 1 45", "condition 1 Burning", "give purse 5 gold"):
        session.type(line)
    with Stream(url) as page:
        while not (state := page.state())["purse"]:
            pass
    assert state == state_at(url)
    assert [state[key] for key in ("name", "round", "turn", "next")] == ["Test Maze", 1, "Ann", "Orc 1"]
    assert state["order"] == ["Ann", "Orc 1", "Orc 2", "Bob", "Cy"]
    assert state["monsters"][0] == {
        "key": "m1",
        "name": "Orc 1",
        "health": "near death",
        "dead": False,
        "conditions": [{"name": "Burning"}],
    }
    bob = state["party"][1]
    assert (bob["calling"], bob["hp"], bob["spells"][2]) == ("Holy Man 1", 40, {"name": "Flame", "detail": "10 SP"})


def test_events_come_at_once_and_at_each_change(session, url):
    with Stream(url) as page:
        assert page.response.getheader("content-type").startswith("text/event-stream")
        assert page.state()["round"] is None
        session.type("share A bell tolls")
        assert texts(page.state()) == ["A bell tolls"]
        session.type("undo")
        assert texts(page.state()) == []


def test_a_wrong_token_finds_nothing(url):
    root, token, _ = url.rsplit("/", 2)
    wrong = ["", token[:-1], f"{token}x", token.swapcase(), "%C3%A9", "%FF", "%00", f"x/{token}"]
    answers = [ask(f"{root}/{one}/{name}", method) for one in wrong for name in NAMES for method in ("GET", "POST")]
    assert answers[0][0] == 404
    assert all(answer == answers[0] for answer in answers)


def test_only_the_pages_own_files_are_served(url):
    for name in ("ours.toml", "../site.py", "..%2Fsite.py", "state/", "static/page.js", "/etc/passwd"):
        assert ask(url + name)[0] == 404


def test_other_methods_are_refused(url):
    for method in ("POST", "PUT", "DELETE", "PATCH", "OPTIONS", "TRACE"):
        for name in NAMES:
            status, headers, _ = ask(url + name, method)
            assert (status, headers["allow"]) == (405, "GET, HEAD")


def test_head_is_get_without_the_body(url):
    for name in ("", "state", "page.css"):
        assert ask(url + name, "HEAD") == (*ask(url + name)[:2], b"")
    status, headers, body = ask(f"{url}events", "HEAD")
    assert (status, headers["content-type"].split(";")[0], body) == (200, "text/event-stream", b"")


def test_a_link_that_lost_its_last_slash_still_leads_there(url):
    status, headers, _ = ask(url.rstrip("/"))
    assert (status, url.endswith(headers["location"])) == (307, True)


def test_every_answer_has_the_policy_and_nothing_that_dates_it(url):
    for name, method in [("", "GET"), ("state", "GET"), ("events", "HEAD"), ("nothing", "GET"), ("", "PUT")]:
        headers = ask(url + name, method)[1]
        policy = headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        sources = re.sub(r" 'sha256-\S+'", "", policy, count=1)  # the style of the page for an old link
        assert set(re.findall(r" (\S+?)(?:;|$)", sources)) == {"'none'", "'self'", "'script'"}
        assert (headers["referrer-policy"], headers["cache-control"]) == ("no-referrer", "no-store")
        assert headers.keys().isdisjoint({"date", "etag", "last-modified", "server", "set-cookie"})


def test_the_page_is_its_own_files_with_nothing_inline(url):
    for file in STATIC.iterdir():
        text = file.read_text(encoding="utf-8").replace("http://www.w3.org/2000/svg", "")
        text = text.replace("<style>", "", file.name == "gone.html")
        assert not re.search(r"https?:|<style|<script(?![^>]*src=)| style=| on\w+=\"|innerHTML|@import", text), file
        for name in re.findall(r'(?:href=|src=|from )"(?:\./)?([^"]+)"', text):
            assert ask(url + name)[::2] == (200, (STATIC / name).read_bytes())


@pytest.mark.parametrize("damage", [b"", b"format = 1\nname = 'whisper", b"\xff\xfe\0", None])
def test_a_bad_file_keeps_the_last_good_state(path, until_read, damage):
    good = path.read_bytes()
    with served(path) as url, Stream(url) as page:
        before = page.state()
        path.unlink() if damage is None else path.write_bytes(damage)
        until_read()
        assert state_at(url) == before
        path.write_bytes(good.replace(b"Test Maze", b"Mended"))
        assert page.state() == before | {"name": "Mended"}


def test_a_file_that_is_bad_from_the_start_is_waited_for(path):
    good = path.read_bytes()
    path.write_bytes(b"whisper")
    with served(path) as url, Stream(url) as page:
        assert ask(f"{url}state")[::2] == (503, b"There is nothing to show yet.")
        path.write_bytes(good)
        assert page.state()["name"] == "Test Maze"
