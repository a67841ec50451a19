import pytest

from tests.support.desk import type_at
from tui.desk import Desk
from tui.settings import Settings


@pytest.fixture
def desk(session):
    desk = Desk(session, Settings())
    yield desk
    desk.close_pages()
    desk.session.close()


@pytest.fixture
def fighting(desk):
    """The order is Ann, Orc 1, Orc 2, Bob, Cy, Ghost h1."""
    return type_at(desk, "start cellar dice 9 5 3 7 1;")
