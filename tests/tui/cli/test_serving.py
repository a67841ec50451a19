import os
import re
import signal
import socket
import subprocess
import sys

import pytest

from tests.support.terminal import PATIENCE, environment
from tests.support.web import Stream, ask, free_port, served_alone, state_at


def files_in(folder):
    return {one: one.is_file() and (one.read_bytes(), one.stat().st_mtime_ns) for one in folder.rglob("*")}


def test_it_prints_its_link_first_and_only_reads(path, session):
    session.type("add orc")  # which holds the lock
    before = files_in(path.parent)
    with served_alone(path, "--port", 0) as (process, url):
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{22}/", url)
        assert process.stderr.readline().startswith("Only this computer can open it.")
        assert state_at(url)["monsters"][0]["name"] == "Orc 1"
    assert files_in(path.parent) == before


def test_the_link_is_the_same_next_time_until_it_is_renewed(path):
    with served_alone(path, "--port", free_port()) as (_, first):
        assert ask(first)[0] == 200
    with served_alone(path) as (_, second):
        assert second == first
    with served_alone(path, "--new-link") as (_, third):
        assert (ask(first)[0], ask(third)[0]) == (404, 200)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 0), ("SIGTERM", -15)])
def test_a_signal_stops_it_quietly_though_pages_are_open(path, name, status):
    with served_alone(path, "--port", 0) as (process, url), Stream(url) as page:
        page.state()
        process.send_signal(getattr(signal, name))
        assert (process.wait(PATIENCE), len(process.stderr.readlines())) == (status, 1)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_ctrl_c_is_quiet_from_the_moment_that_the_link_shows(path):
    with served_alone(path, "--port", 0) as (process, _):
        process.send_signal(signal.SIGINT)
        assert (process.wait(PATIENCE), len(process.stderr.readlines())) == (0, 1)


def test_a_port_in_use_is_named(mazectl, path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, out, errors = mazectl("serve", path, "--port", port)
    assert (status, out, errors.startswith(f"Port {port} is already in use"), "--port N" in errors) == (2, "", 1, 1)


def test_what_else_is_refused(mazectl, path):
    assert mazectl("serve", path, "--port", 70000)[::2] == (
        2,
        "There is no port 70000. Give one up to 65535, or 0 for any that is free.\n",
    )
    assert "No such file" in mazectl("serve", path.with_name("gone.toml"))[2]
    assert "only in the full screen" in mazectl("run", path, "serve")[2]
    path.write_text("notes = the traitor", encoding="utf-8")
    status, _, errors = mazectl("serve", path)
    assert (status, "not a valid campaign" in errors, "traitor" in errors) == (2, True, False)


def test_nothing_of_the_server_is_imported_at_launch():
    script = "import sys, tui.cli.launch, tui.app.play_app, engine.language.parser; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], env=environment(), encoding="utf-8").split()
    assert {"starlette", "uvicorn", "segno", "ifaddr", "tui.web"}.isdisjoint(loaded)
