"""Imports run one way."""

import ast
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter

import pytest

from tests.support.terminal import ROOT, environment

# Each folder imports only from those before it.
ENGINE = "common dice model schema rules editing tactics files store history wording maps players recap quests"
ENGINE += " forecast exchange language session"
TUI = "keys text state panes widgets players forecast forms pages input app web cli"
ORDER = [*(f"engine.{one}" for one in ENGINE.split()), *(f"tui.{one}" for one in TUI.split())]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in ("engine", "tui")
    for path in (ROOT / package).rglob("*.py")
}


@cache
def nodes_of(module):
    """Its imports and attributes."""
    nodes = ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8")))
    return [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom | ast.Attribute)]


def imports_of(module):
    for node in nodes_of(module):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            inner = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in inner)


def folder_of(module):
    return ".".join(module.split(".")[:2])


def test_no_file_lies_loose():
    assert sorted({folder_of(module) for module in MODULES} - set(ORDER)) == ["engine", "tui", "tui.__main__"]


def test_each_folder_imports_only_from_those_before_it():
    rank = {folder: at for at, folder in enumerate(ORDER)}
    pairs = [
        (one, name) for one in MODULES for name in imports_of(one) if {folder_of(one), folder_of(name)} <= set(rank)
    ]
    assert pairs
    assert [(one, name) for one, name in pairs if rank[folder_of(name)] > rank[folder_of(one)]] == []


def test_the_tests_mirror_the_folders():
    folders = {path.parent.relative_to(ROOT / "tests").parts for path in (ROOT / "tests").glob("*/**/test_*.py")}
    assert {".".join(parts) for parts in folders} - set(ORDER) == {"campaigns"}


@pytest.mark.parametrize(
    ("package", "barred"),
    [
        ("engine", ("textual", "rich", "tui")),
        ("engine.rules", ("pathlib", "os", "random")),
        ("engine.files", ("pathlib", "os")),
        ("tui", ("engine.store", "engine.files")),
        ("tui.players", ("engine.model", "engine.session", "tui.state")),
    ],
)
def test_boundaries(package, barred):
    inside = [module for module in MODULES if f"{module}.".startswith(f"{package}.")]
    assert inside
    prefixes = tuple(f"{one}." for one in barred)
    assert [(one, name) for one in inside for name in imports_of(one) if f"{name}.".startswith(prefixes)] == []


def test_the_widgets_know_no_game():
    used = {name for one in MODULES if one.startswith("tui.widgets.") for name in imports_of(one) if name in MODULES}
    plain = ("engine.common.", "engine.wording.spans", "tui.keys.", "tui.text.", "tui.widgets.")
    assert used
    assert {name for name in used if not name.startswith(plain)} == set()


def test_front_ends_never_reach_through_the_session():
    front_ends = [module for module in MODULES if module.startswith("tui.")]
    assert [one for one in front_ends for node in nodes_of(one) if getattr(node, "attr", "") == "store"] == []


def test_there_are_no_cycles():
    graph = {module: set(imports_of(module)) & MODULES.keys() for module in MODULES}
    assert set(TopologicalSorter(graph).static_order()) == set(MODULES)


def test_only_the_full_screen_loads_textual(path):
    calls = [
        [name, str(path), *rest]
        for name, *rest in (["show"], ["run", "roll d6"], ["watch", "--once"], ["recap"], ["validate"])
    ]
    script = f"import sys; from tui.cli import main; sys.exit(any(map(main, {calls!r})) or 'textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], env=environment()).returncode == 0


def test_the_first_frame_does_not_wait_for_the_command_language():
    script = "import sys, tui.cli.launch, tui.app.play_app; sys.exit('engine.language.parser' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], env=environment()).returncode == 0
