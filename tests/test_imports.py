"""Imports run one way."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

from tests.support.terminal import ROOT, environment

MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in ("engine", "tui")
    for path in (ROOT / package).rglob("*.py")
}


def imports_of(module):
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            inner = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in inner)


@pytest.mark.parametrize(
    ("package", "barred"),
    [
        ("engine", ("textual", "rich", "tui")),
        ("engine.rules", ("engine.store", "engine.commands", "engine.reports", "pathlib", "os", "random")),
        ("engine.files", ("engine.store", "engine.commands", "engine.reports", "pathlib", "os")),
        ("tui.pages.players_screen", ("engine.model", "engine.store", "tui.state.screen")),
    ],
)
def test_boundaries(package, barred):
    inside = [module for module in MODULES if f"{module}.".startswith(f"{package}.")]
    assert inside
    assert [
        (one, name)
        for one in inside
        for name in imports_of(one)
        if f"{name}.".startswith(tuple(f"{b}." for b in barred))
    ] == []


def test_there_are_no_cycles():
    graph = {module: set(imports_of(module)) & MODULES.keys() for module in MODULES}
    assert set(TopologicalSorter(graph).static_order()) == set(MODULES)


@pytest.mark.parametrize("call", [["show"], ["run", "roll d6"], ["watch", "--once"], ["recap"], ["validate"]])
def test_only_the_full_screen_loads_textual(path, call):
    script = "import sys; from tui.cli import main; sys.exit(main() or 'textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script, call[0], path, *call[1:]], env=environment()).returncode == 0
