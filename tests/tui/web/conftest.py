from contextlib import ExitStack, closing

import pytest

from tests.support import browser
from tests.support.web import eventually, served
from tui.web.feed import Feed


@pytest.fixture
def url(path):
    with served(path) as link:
        yield link


@pytest.fixture
def until_read(monkeypatch):
    """Waits until the server has looked at the file as it is now, and has sent whatever it was going to."""
    looks, publish = [], Feed.publish
    monkeypatch.setattr(Feed, "publish", lambda feed, state: looks.append(publish(feed, state)))

    def wait():
        looks.clear()
        eventually(lambda: len(looks) > 2)

    return wait


@pytest.fixture(scope="module")
def chromium():
    with browser.chromium() as running:
        yield running


@pytest.fixture
def visit(chromium):
    """Every page must end with no error, no breach of its policy, and no request beyond its link."""
    faults = []

    def open_page(url, size="phone", colours="dark", prepare=lambda page: None):
        viewport = dict(zip(("width", "height"), browser.SIZES[size], strict=True))
        page = stack.enter_context(closing(chromium.new_context(viewport=viewport, color_scheme=colours))).new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda said: "Failed to load resource" in said.text or faults.append(said.text))
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        prepare(page)
        page.goto(url)
        page.locator("#now").wait_for()
        return page

    with ExitStack() as stack:
        yield open_page
    assert faults == []
