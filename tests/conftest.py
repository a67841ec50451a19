import os
import shutil
from contextlib import ExitStack, closing

import pytest
from hypothesis import HealthCheck, settings

import campaigns
from tests.support.session import Session
from tests.support.table import CAMPAIGN, EVENING, Table
from tui.cli import main

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.register_profile("deep", settings.get_profile("seeded"), derandomize=False, max_examples=3000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


@pytest.fixture(autouse=True)
def own_environment(monkeypatch, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    for name in ("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(home))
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
