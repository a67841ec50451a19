import pytest

from tests.support.screen import type_at
from tui.state.screen import ScreenState
from tui.state.settings import Settings


@pytest.fixture
def screen(session):
    screen = ScreenState(session, Settings())
    yield screen
    screen.close_pages()
    screen.session.close()


@pytest.fixture
def fighting(screen):
    """The order is Ann, Orc 1, Orc 2, Bob, Cy, Ghost h1."""
    return type_at(screen, "start cellar dice 9 5 3 7 1;")
