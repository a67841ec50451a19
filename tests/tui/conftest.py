import pytest

from tests.support.pictures import assert_has, play
from tests.support.screen import Screen, type_at
from tui.app.play_app import PlayApp
from tui.state.settings import data_folder


@pytest.fixture
def open_screen(open_session, monkeypatch):
    monkeypatch.setattr("tui.forms.live_verdict._MOST_FIGHTS", 24)  # an open form plays them in the background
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


@pytest.fixture
def sample_screen(sample, open_screen, monkeypatch):
    monkeypatch.setattr("engine.forecast.sampling.USUAL_FIGHTS", 40)
    return open_screen(sample)


@pytest.fixture
def app(sample_screen):
    yield PlayApp(sample_screen)
    assert not (data_folder() / "fault.txt").exists(), (data_folder() / "fault.txt").read_text(encoding="utf-8")


@pytest.fixture
def matches(snap_compare):
    def compare(app, size, script, expected):
        async def before(pilot):
            assert_has(await play(pilot, script), expected)

        return snap_compare(app, terminal_size=size, run_before=before)

    return compare
