"""`serve` in the app, with its real server process."""

import os
import re
import signal
import socket

import pytest

from tests.support.screen import foot_of, page_of, text_of, type_at
from tests.support.soaks import soak
from tests.support.terminal import ENTER, QUIT, launch
from tests.support.web import Stream, ask, eventually, free_port, is_closed, state_at
from tui.state import phones


@pytest.fixture
def screen(screen):
    yield screen
    screen.phones.stop()


def link(screen):
    return screen.phones.serving.invitation.url


def test_serve_starts_it_and_serve_off_stops_it(screen):
    url = link(type_at(screen, f"serve port {free_port()};"))
    assert (url in page_of(screen), "serving" in text_of(screen.panes.header.draw(80, 1))) == (True, True)
    with Stream(url) as page:
        page.state()
        type_at(screen, "<escape>serve;damage ann 7;")  # to show the link again disturbs nobody
        assert (page.state()["party"][0]["hp"], screen.page) == (93, None)
    type_at(screen, "serve;serve off;")
    assert (is_closed(url), screen.page, "Stopped serving" in foot_of(screen)) == (True, None, True)
    assert "Nothing is being served" in foot_of(type_at(screen, "serve off;"))
    assert link(type_at(screen, "serve;")) == url


def test_a_new_link_ends_the_old(screen):
    old = link(type_at(screen, f"serve port {free_port()};"))
    assert "The old link stops working" in foot_of(type_at(screen, "serve new link"))
    new = link(type_at(screen, ";"))
    assert (ask(old)[0], ask(new)[0], link(type_at(screen, "serve local;"))) == (404, 200, new)


def test_a_refusal_leaves_what_was_being_served(screen):
    url = link(type_at(screen, f"serve port {free_port()};"))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        type_at(screen, f"serve new link port {taken.getsockname()[1]};")
    assert re.search(r"already in use.* serve port N", screen.message.text)
    assert (link(screen), ask(url)[0]) == (url, 200)


@pytest.mark.parametrize("line", ["serve off new link", "serve local host 127.0.0.1", "serve port 70000"])
def test_what_makes_no_sense_starts_nothing(screen, line):
    type_at(screen, f"{line};")
    assert (screen.message.role, screen.phones.serving) == ("bad", None)


def test_only_lan_or_a_host_asks_for_more_than_loopback(screen, monkeypatch):
    hosts = []

    def start(wish):
        hosts.append(wish.host)
        return phones.Serving(wish, phones.Invitation("http://192.168.1.23/x/", "Anyone here.", False), Running())

    class Running:
        def poll(self):
            return None

    monkeypatch.setattr(phones, "_start", start)
    monkeypatch.setattr(phones, "_end", lambda _: None)
    assert "Anyone on this network" in foot_of(type_at(screen, "serve;serve lan"))
    assert "Anyone here." in page_of(type_at(screen, ";"))
    type_at(screen, "serve new link;serve local;serve host 10.0.0.5;serve off;serve;serve off;")
    assert hosts == ["127.0.0.1", "lan", "lan", "127.0.0.1", "10.0.0.5", "127.0.0.1"]


def test_another_campaign_is_served_at_a_link_of_its_own(screen):
    ours = link(type_at(screen, f"serve port {free_port()};"))
    theirs = link(type_at(screen, "new theirs;"))
    assert (state_at(theirs)["name"], "its own link" in screen.message.text) == ("theirs", True)
    assert is_closed(ours) or ask(ours)[0] == 404
    assert (link(type_at(screen, "open ours;")), state_at(ours)["name"]) == (ours, "Test Maze")


def test_a_copy_that_play_goes_on_in_keeps_the_link(screen, path):
    url = link(type_at(screen, f"serve port {free_port()};"))
    path.write_text("spoilt", encoding="utf-8")
    screen.tick()
    type_at(screen, "save rescued;damage ann 7;")
    assert (screen.session.path.name, link(screen)) == ("rescued.toml", url)
    eventually(lambda: state_at(url)["party"][0]["hp"] == 93)


def test_the_table_hears_if_the_server_dies(screen):
    type_at(screen, "serve port 0;").phones.serving.process.kill()
    eventually(screen.tick)
    assert ("has stopped" in screen.message.text, "Nothing is being served" in page_of(screen)) == (True, True)
    assert ask(link(type_at(screen, "serve port 0;")))[0] == 200


@pytest.mark.skipif(os.name != "posix", reason="needs a pty")
@pytest.mark.parametrize("ending", ["quit", soak("hang up"), soak("SIGTERM"), "SIGKILL"])
def test_it_ends_however_the_app_does(path, ending):
    with launch(path) as app:
        app.wait_for("Ann").send(f"serve port 0{ENTER}").wait_for("http://", "serve off")
        url = re.search(r"http://\S+/", app.text)[0]
        with Stream(url) as page:
            assert page.state()["name"] == "Test Maze"
            if ending.startswith("SIG"):
                app.process.send_signal(getattr(signal, ending))
            else:
                app.send(QUIT) if ending == "quit" else app.hang_up()
            app.wait_for_exit()
            eventually(lambda: is_closed(url))
