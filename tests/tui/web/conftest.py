import pytest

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
