"""Clients that stall, or are too many, cost the others nothing."""

import asyncio
import socket
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

from tests.support.terminal import PATIENCE
from tests.support.web import Stream, address_of, ask, eventually, state_at
from tui.web import connections, site
from tui.web.server import Server


def connect(url, request=""):
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    client.settimeout(PATIENCE)
    client.connect(address_of(url))
    client.sendall(request.encode())
    return client


def is_let_go(client):
    with suppress(ConnectionError):
        return client.recv(1) == b""
    return True


def has_a_place(url):
    return ask(f"{url}events", "HEAD")[0] == 200


def test_one_page_too_many_is_turned_away_until_another_closes(session, url):
    with ExitStack() as stack:
        pages = [stack.enter_context(Stream(url)) for _ in range(site.MOST_PAGES)]
        assert {page.state()["name"] for page in pages} == {"Test Maze"}
        status, headers, body = ask(f"{url}events")
        assert (status, headers["retry-after"], body) == (503, "2", b"100 pages are open already.")
        session.type("campaign name Crowded")
        assert {page.state()["name"] for page in pages} == {state_at(url)["name"]} == {"Crowded"}
        pages[0].__exit__()
        eventually(lambda: has_a_place(url))


def test_a_page_that_stops_reading_holds_nobody_up_and_loses_its_place(session, url, monkeypatch):
    monkeypatch.setattr(site, "MOST_PAGES", 2)
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 1)
    with Stream(url) as page, connect(url, f"GET {urlsplit(url).path}events HTTP/1.1\r\nHost: x\r\n\r\n"):
        page.state()
        eventually(lambda: not has_a_place(url))
        for number in range(25):
            session.type(f"share {number} {'bell ' * 190}")
            assert page.state()["news"][0][0]["text"].startswith(f"{number} bell")
        eventually(lambda: has_a_place(url))
        session.type("campaign name Calm")
        assert page.state()["name"] == "Calm"


def test_a_client_that_never_finishes_asking_is_let_go(url, monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 0.2)
    with connect(url) as silent, connect(url, "GET / HT") as halting:
        assert is_let_go(silent)
        assert is_let_go(halting)


def test_idle_connections_make_way_for_a_newcomer(session, url, monkeypatch):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 5)
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 10 * PATIENCE)
    with Stream(url) as page, ExitStack() as stack:
        page.state()
        idle = [stack.enter_context(connect(url)) for _ in range(12)]
        assert state_at(url)["name"] == "Test Maze"
        assert is_let_go(idle[0])
        session.type("campaign name Busy")
        assert page.state()["name"] == "Busy"


def test_a_failed_accept_does_not_end_the_listening(url, monkeypatch):
    accept, failures = socket.socket.accept, [ConnectionResetError()]

    def failing_once(listener):
        if failures:
            raise failures.pop()
        return accept(listener)

    monkeypatch.setattr(socket.socket, "accept", failing_once)
    assert (state_at(url)["name"], failures) == ("Test Maze", [])


def test_windows_gets_the_loop_that_outlives_one(path, monkeypatch):
    config = Server(path, "token").config
    monkeypatch.setattr("sys.platform", "win32")
    assert config.get_loop_factory() is asyncio.SelectorEventLoop
