"""The server for phones on loopback, and clients that see every byte of it."""

import http.client
import json
import socket
import subprocess
import threading
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

from tests.support.terminal import PATIENCE, PROGRAM, environment
from tui.state.phones import ServeOptions
from tui.web.listening import listen
from tui.web.server import Server


@contextmanager
def served(path, port=0, **more):
    """In a thread, so that a test may change its limits. Gives the link."""
    listening = listen(ServeOptions(path, port=port, **more), "--port N")
    server = Server(path, listening.token)
    thread = threading.Thread(target=server.run, args=([listening.listener],), daemon=True)
    thread.start()
    try:
        eventually(lambda: server.started)
        yield listening.invitation.url
    finally:
        server.should_exit = True
        thread.join(PATIENCE)
        assert not thread.is_alive()


@contextmanager
def served_alone(path, *options, program=PROGRAM, env=None):
    """`mazectl serve`. Gives the process and the link."""
    command = [*program, "serve", str(path), *map(str, options)]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, env=env or environment(), encoding="utf-8") as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.kill()


def eventually(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def address_of(url):
    parts = urlsplit(url)
    assert parts.hostname in ("127.0.0.1", "::1")
    return parts.hostname, parts.port


def ask(url, method="GET"):
    """The status, the headers and the body."""
    connection = http.client.HTTPConnection(*address_of(url), timeout=PATIENCE)
    try:
        connection.request(method, urlsplit(url).path)
        response = connection.getresponse()
        return response.status, {name.lower(): value for name, value in response.getheaders()}, response.read()
    finally:
        connection.close()


def state_at(url):
    return json.loads(ask(f"{url}state")[2])


def is_closed(url):
    with socket.socket() as probe:
        return probe.connect_ex(address_of(url)) != 0


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Stream:
    """An open page's events."""

    def __init__(self, url):
        self._connection = http.client.HTTPConnection(*address_of(url), timeout=PATIENCE)
        self._connection.request("GET", f"{urlsplit(url).path}events")
        self.response = self._connection.getresponse()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.response.close()
        self._connection.close()

    def event(self):
        line, blank = self.response.readline(), self.response.readline()
        assert blank == b"\n", "the stream has ended"
        return line

    def state(self):
        """The next, passing over beats."""
        while (line := self.event()) == b":\n":
            pass
        return json.loads(line.removeprefix(b"data: "))
