"""The phones' rows of the benchmark. By themselves: python -m tests.bench.phones

A phone has a processor of its own. So the attack is timed against 50 open streams, which are all that the table's
computer ever sees of them, and 50 real pages, which here must share its cores, are timed apart from that.
"""

import random
import re
import selectors
import socket
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from engine.store import disk
from tests.bench.driving import ATTACK, MAZECTL, open_terminal, prepare, response, settle, until
from tests.support import browser
from tests.support.terminal import ENTER, ESCAPE, PATIENCE
from tests.support.web import address_of

PAGES, ROUNDS, BLOWS = 50, 6, 8
LIMIT_MS, LIMIT_RATIO = 300, 1.2
# Notes when a frame with the news that is awaited has been drawn.
STOPWATCH = """(text) => {
  window.shown = null;
  new MutationObserver((_, observer) => {
    if (!document.querySelector("#news").textContent.includes(text)) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => (window.shown = Date.now())));
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""


def rows(folder):
    alone, serving, slowest = [], [], []
    for number in range(ROUNDS):  # by turns, so that a noisy moment falls on both alike
        for streams, attacks in ((0, alone), (PAGES, serving)):
            path = prepare(folder, f"phones {number} {streams}", 4)
            for attack, arrival in blows(path, streams):
                attacks.append(attack)
                slowest += [arrival] * bool(streams)
    mine, usual = median(serving), median(alone)
    target = f"{LIMIT_RATIO}{' (missed)' * (mine / usual > LIMIT_RATIO)}"
    yield f"| an attack, {PAGES} phones | {mine:.1f} ms | with none, {usual:.1f} ms | {mine / usual:.2f} | {target} |"
    yield _row(f"Enter to the last of {PAGES} streams, slowest", max(slowest))
    if missing := browser.what_is_missing():
        yield f"| Enter to the last of {PAGES} pages drawn | skipped: it needs {missing} | | | {LIMIT_MS} ms |"
        return
    for count in (1, PAGES):
        times = list(drawings(prepare(folder, f"pages {count}", 4), count))
        who = f"a page drawn, beside {PAGES - 1} streams" if count == 1 else f"the last of {PAGES} pages drawn"
        yield _row(f"Enter to {who}", median(times))


def _row(title, milliseconds):
    return f"| {title} | {milliseconds:.0f} ms | | | {LIMIT_MS} ms{' (missed)' * (milliseconds > LIMIT_MS)} |"


def start_serving(app):
    app.wait_for("Iglacia").send(f"serve port 0{ENTER}").wait_for("http://", "serve off")
    url = re.search(r"http://\S+/", app.text)[0]
    app.send(ESCAPE).wait_for("Iglacia")
    return url


def open_streams(stack, url, count):
    streams = stack.enter_context(selectors.DefaultSelector())
    for _ in range(count):
        client = stack.enter_context(socket.create_connection(address_of(url)))
        client.sendall(f"GET {urlsplit(url).path}events HTTP/1.1\r\nHost: phone\r\n\r\n".encode())
        streams.register(client, selectors.EVENT_READ)
    until_all_have(streams, b"Iglacia")
    return streams


def until_all_have(streams, marker):
    waiting = {key.fileobj: b"" for key in streams.get_map().values()}
    while waiting:
        ready = streams.select(PATIENCE)
        assert ready, f"never saw {marker}"
        for key, _ in ready:
            data = key.fileobj.recv(1 << 16)
            assert data, "a stream has ended"
            if key.fileobj in waiting:
                waiting[key.fileobj] += data
                if marker in waiting[key.fileobj] and data.endswith(b"\n\n\r\n"):
                    del waiting[key.fileobj]


def blows(path, count):
    """For each attack, the milliseconds until it is painted, and until every stream has it."""
    hp = disk.load(path).campaign.party[0].hp
    with open_terminal([MAZECTL, path], path.parent) as app, ExitStack() as stack:
        url = start_serving(app)
        streams = open_streams(stack, url, count)
        if not count:
            app.send(f"serve off{ENTER}").wait_for("Stopped serving")
        for blow in range(1, BLOWS + 1):
            response(app, ATTACK, "takes")
            settle(app)
            time.sleep(random.uniform(0, 0.05))  # out of step with the server's looks at the file
            since = time.perf_counter()
            painted = until(app.send(ENTER), f"{hp - blow}", since)
            until_all_have(streams, b'"hp":%d,' % (hp - blow))
            yield painted, (time.perf_counter() - since) * 1000


def drawings(path, count):
    """For each command, the milliseconds until the last page has drawn it."""
    with open_terminal([MAZECTL, path], path.parent) as app, ExitStack() as stack:
        url, chromium = start_serving(app), stack.enter_context(browser.chromium())
        open_streams(stack, url, PAGES - count)
        pages = []
        for number in range(count):
            if number % 5 == 0:  # one profile opens at most six connections to a server
                context = stack.enter_context(closing(chromium.new_context(viewport={"width": 360, "height": 740})))
            pages.append(context.new_page())
            pages[-1].goto(url)
            pages[-1].wait_for_selector("#news")
        for number in range(BLOWS):
            for page in pages:
                page.evaluate(STOPWATCH, f"bell {number}")
            response(app, f"share bell {number}", "bell")
            time.sleep(0.5)
            since = time.time() * 1000
            app.send(ENTER)
            time.sleep(1)  # asking the pages now would slow them
            yield max(page.wait_for_function("() => window.shown").json_value() for page in pages) - since


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for row in rows(Path(scratch)):
            print(row, flush=True)
