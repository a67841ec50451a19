import pytest

from tests.support.screen import Screen, type_at


@pytest.fixture
def open_screen(open_session):
    opened = []
    yield lambda path: opened.append(Screen(open_session(path))) or opened[-1]
    for screen in opened:
        screen.close_pages()


@pytest.fixture
def screen(open_screen, path):
    return open_screen(path)


@pytest.fixture
def fighting(screen):
    """The order is Ann, Orc 1, Orc 2, Bob, Cy, Ghost h1."""
    return type_at(screen, "start cellar dice 9 5 3 7 1;")
