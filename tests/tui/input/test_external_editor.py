"""$EDITOR as people write it."""

import os
import shlex
import signal
import sys
from contextlib import nullcontext

import pytest

from tests.support.screen import foot_of, type_at
from tui.input.external_editor import edit_file

NOT_UNDER_WINE = pytest.mark.skipif(
    os.name == "nt" and "WINEPREFIX" in os.environ, reason="Wine's cmd.exe expands a variable's value again"
)
SCRIPT = """
import pathlib, sys
*options, name = sys.argv[1:]
path = pathlib.Path(name)
path.write_bytes(path.read_bytes().replace(b"Ann", "".join(["Eve", *options]).encode()))
"""


@pytest.fixture
def editor(tmp_path, monkeypatch):
    """~/My Tools/code, which renames Ann to Eve and its options. As with VS Code, a .cmd stands beside it."""
    folder = tmp_path / "My Tools"
    folder.mkdir()
    script, program = folder / "rename.py", folder / "code"
    script.write_text(SCRIPT)
    program.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, str(script)])} "$@"\n')
    program.chmod(0o755)
    (folder / "code.cmd").write_text(f'@"{sys.executable}" "{script}" %*\n')
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    return program


@pytest.mark.parametrize(
    ("setting", "name"),
    [
        ('"{editor}"', "Eve"),
        ('"{editor}" --wait', "Eve--wait"),
        ("'{editor}' --wait", "Eve--wait"),
        ('"{editor}" "of the" -w', "Eveof the-w"),
        ("{editor}", "Eve"),
        ("{editor} --wait", "Eve--wait"),
        ('~/"My Tools"/code -w', "Eve-w"),
        ('"~/My Tools/code"', "Eve"),
        ('"$HOME/My Tools/code"', "Eve"),
        ('"{python}" "~/My Tools/rename.py"', "Eve"),
    ],
)
def test_edit_opens_the_editor_and_reloads(screen, editor, monkeypatch, setting, name):
    monkeypatch.setenv("EDITOR", setting.format(editor=editor, python=sys.executable))
    assert type_at(screen, "edit;").campaign.party[0].name == name


@pytest.mark.parametrize(
    "name", ["ours.toml", "D&D.toml", "our (old) ^game.toml", pytest.param("%PATH%.toml", marks=NOT_UNDER_WINE)]
)
def test_code_is_found_on_the_path_and_is_given_any_file_name(editor, tmp_path, monkeypatch, name):
    monkeypatch.setenv("PATH", str(editor.parent), prepend=os.pathsep)
    monkeypatch.setenv("EDITOR", "code --wait")
    (path := tmp_path / name).write_text("Ann")
    edit_file(path, nullcontext)
    assert path.read_text() == "Eve--wait"


def test_visual_stands_in_for_a_blank_editor(screen, editor, monkeypatch):
    monkeypatch.setenv("EDITOR", " ")
    monkeypatch.setenv("VISUAL", str(editor))
    assert type_at(screen, "edit;").campaign.party[0].name == "Eve"


@pytest.mark.parametrize("setting", ["no-such-editor --wait", '"unclosed', '""'])
def test_an_editor_that_does_not_start_is_reported(screen, monkeypatch, setting):
    monkeypatch.setenv("EDITOR", setting)
    before = signal.getsignal(signal.SIGINT)
    assert "did not start" in foot_of(type_at(screen, "edit;"))
    assert signal.getsignal(signal.SIGINT) == before
