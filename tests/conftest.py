import gc
import os
import shutil
import tempfile
from contextlib import ExitStack, closing

import pytest
from hypothesis import HealthCheck, settings

import campaigns
from tests.support.session import Session
from tests.support.table import CAMPAIGN, EVENING, LONE_HERO, Table
from tui.cli import main

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, max_examples=30, suppress_health_check=list(HealthCheck)
)
settings.register_profile("full", settings.get_profile("quick"), max_examples=100)
settings.register_profile("deep", settings.get_profile("quick"), derandomize=False, max_examples=3000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))
# Or each of the hundreds of processes that the tests start would compile the program again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_finish():
    """The collector would go through thousands of tests, and all that they import, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def own_environment(monkeypatch, homes):
    home = tempfile.mkdtemp(dir=homes)  # pytest would number it, by listing all the others
    for name in ("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, home)
    for name in ("NO_COLOR", "EDITOR", "VISUAL", "TERM_PROGRAM"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def table():
    """Ann, Bob and Cy, with no monsters."""
    return Table()


@pytest.fixture
def fight(table):
    """The order is Ann, Orc 1, Orc 2, Bob, Cy, Ghost 3."""
    table.do("add 2 orc", "add ghost", "start dice 9 5 3 7 1")
    return table


@pytest.fixture
def path(tmp_path):
    file = tmp_path / "ours.toml"
    file.write_text(CAMPAIGN, encoding="utf-8")
    return file


@pytest.fixture
def lone(tmp_path, monkeypatch):
    """For balance, wander and generate, whose answers are the same with one worker as with many."""
    monkeypatch.setattr("engine.forecast.planning.cores", lambda: 1)
    file = tmp_path / "lone.toml"
    file.write_text(LONE_HERO, encoding="utf-8")
    return file


@pytest.fixture
def sample(tmp_path):
    return shutil.copy(campaigns.SAMPLE, tmp_path / "sample.toml")


@pytest.fixture
def open_session():
    with ExitStack() as stack:
        yield lambda file, clock=lambda: EVENING: stack.enter_context(closing(Session(file, 1, clock)))


@pytest.fixture
def session(path, open_session):
    return open_session(path)


@pytest.fixture
def mazectl(capsys):
    """Calls the program in this process, and returns its status, output and errors."""

    def call(*arguments):
        try:
            status = main([str(one) for one in arguments])
        except SystemExit as leaving:
            status = leaving.code
        return (status, *capsys.readouterr())

    return call
