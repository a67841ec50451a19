import io
import json
import subprocess
import sys

import pytest

from engine import __version__
from engine.dice.rona import OUTCOMES
from tests.support.table import CAMPAIGN
from tests.support.terminal import PROGRAM, environment
from tui.cli import calls


def test_help_and_version(mazectl):
    assert mazectl("--version")[:2] == (0, f"mazectl {__version__}\n")
    assert [call for call in ("new", "run", "show", "validate", "watch") if call not in mazectl("--help")[1]] == []


def test_new_never_overwrites(mazectl, tmp_path):
    file = tmp_path / "Our Maze.toml"
    assert mazectl("new", file)[0] == mazectl("run", file, "hero Di fighter")[0] == 0
    status, _, errors = mazectl("new", file)
    assert (status, "already exists" in errors) == (2, True)
    assert mazectl("show", file)[1].startswith("Our Maze\n\nParty\n  Di")


def test_run_prints_an_event_to_a_line(mazectl, path):
    out = mazectl("run", path, "--json", "check cy 9 trait pitch dice 2 12 3", "start cellar", "roll 2d6", "undo")[1]
    events = [json.loads(line) for line in out.splitlines()]
    assert (
        events[0].items()
        >= {"event": "roll", "faces": [2, 12, 3], "total": 13, "rona": 9, "outcome": "success"}.items()
    )
    assert [event["event"] for event in events].count("roll") == 1


def test_run_saves_as_it_goes_and_stops_at_a_refusal(mazectl, path):
    status, out, errors = mazectl("run", path, "damage ann 1", "damage nobody 1", "damage ann 1")
    assert (status, out, errors.startswith("damage nobody 1: ")) == (1, "Ann takes 1 (100 → 99)\n", True)
    assert json.loads(mazectl("show", path, "--json")[1])["party"][0]["hp"] == 99


def test_run_reads_standard_input(mazectl, path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\ufeffnote 龍\r\n\r\n# skipped\nnote b".encode())))
    assert mazectl("run", path) == (0, "Note: 龍\nNote: b\n", "")


def test_a_seed_repeats(mazectl, path, tmp_path):
    twin = tmp_path / "twin.toml"
    twin.write_text(CAMPAIGN, encoding="utf-8")
    first, second = (mazectl("run", file, "start cellar", "roll 9d12", "--seed", 5) for file in (path, twin))
    assert first == second


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("bestiary mummy", 0, "Weak to    fire"),
        ("encounters", 0, "2 Orc, Ghost (hidden)"),
        ("rules armor_bonus", 0, "core   armor_bonus = 2"),
        ("odds hard", 0, "24.645%"),
        ("help attack", 0, "attack [WHO] TARGET"),
        ("recap", 0, "ours-recap-"),
        ("save copy", 0, "copy.toml"),
        ("hero", 1, "needs NAME"),
        ("quit", 1, "only in the full screen"),
    ],
)
def test_reports_are_reachable_from_run(mazectl, path, line, status, said):
    result = mazectl("run", path, line)
    assert (result[0], said in result[1] + result[2]) == (status, True)


def test_with_real_dice_run_says_which_die_is_missing(mazectl, path):
    status, _, errors = mazectl("run", path, "rule real_dice yes", "check ann 6 dice 12")
    assert (status, "star: roll again" in errors) == (1, True)


def test_show_keeps_the_contract(mazectl, path):
    before = json.loads(mazectl("show", path, "--json")[1])
    assert [before[key] for key in ("name", "round", "turn", "order", "pending")] == ["Test Maze", None, None, [], None]
    mazectl("run", path, "add orc", "start dice 9 5 3 7", "maze ann 6 dice 1", "attack 1 dice 11 2 2")
    state = json.loads(mazectl("show", path, "--json")[1])
    assert (state["round"], state["turn"], state["pending"]["candidates"]) == (1, "Ann", ["Bob", "Cy"])
    shared = {"level": 1, "hp": 50, "max_hp": 50, "pr": 6, "dead": False, "conditions": [], "maims": []}
    orc = {"name": "Orc 1", "hidden": False, "weapons": [{"name": "axe", "state": "ready"}]}
    assert state["monsters"][0].items() >= (shared | orc).items()
    assert (
        state["party"][0].items()
        >= {"sp": 0, "traits": ["Courage"], "conditions": [{"name": "Mazed", "rona": 6}]}.items()
    )


def test_odds(mazectl):
    found = json.loads(mazectl("odds", "Hard", "--trait", "--json")[1])
    assert (tuple(found), sum(list(found.values())[:3])) == (OUTCOMES, pytest.approx(0.42985, abs=1e-5))
    assert mazectl("odds", "-3")[0] == 0


def test_validate_lists_warnings_and_exits_0_for_them_alone(mazectl, path):
    path.write_text(CAMPAIGN.replace("shield", "sheild"), encoding="utf-8")
    status, _, errors = mazectl("validate", path)
    assert (status, "Did you mean shield" in errors) == (0, True)
    path.write_text(
        CAMPAIGN.replace("shield", "sheild").replace("= 40", "= -4").replace("2d12", "2d"), encoding="utf-8"
    )
    status, _, errors = mazectl("validate", path)
    assert (status, [line.startswith(str(path)) for line in errors.splitlines()]) == (2, [True] * 3)


@pytest.mark.parametrize("call", [["show"], ["validate"], ["recap", "--players"], ["watch", "--once"]])
def test_these_write_nothing(mazectl, path, call):
    assert mazectl(call[0], path, *call[1:])[0] == 0
    assert (list(path.parent.iterdir()), path.read_text(encoding="utf-8")) == ([path], CAMPAIGN)


@pytest.mark.parametrize("call", [[], ["run"], ["show"], ["validate"], ["recap"], ["forecast"]])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        ("folder", "folder"),
        (b"", "empty"),
        (b"format = 9", "newer"),
        (b"#" * 5_000_001, "5 MB"),
    ],
    ids=["missing", "folder", "empty", "newer", "huge"],
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(mazectl, tmp_path, call, content, cause):
    file = tmp_path / "bad.toml"
    if content:
        file.mkdir() if content == "folder" else file.write_bytes(content)
    elif content == b"":
        file.touch()
    status, out, errors = mazectl(*call, file)
    assert (status, out, errors.startswith(str(file)), cause in errors) == (2, "", True, True)
    assert len(list(tmp_path.iterdir())) == (content is not None)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["odds", "tricky"], "tricky"), (["shwo", "x"], "Did you mean show"), (["run"], "FILE"), ([], "terminal")],
)
def test_a_bad_call_exits_2(mazectl, arguments, cause):
    status, _, errors = mazectl(*arguments)
    assert (status, cause in errors) == (2, True)


def test_a_fault_of_ours_shows_no_traceback(mazectl, path, monkeypatch):
    monkeypatch.setattr(calls, "say", lambda _: 1 / 0)
    status, _, errors = mazectl("show", path)
    assert (status, "Traceback" in errors, "fault.txt" in errors) == (2, False, True)


@pytest.mark.skipif(sys.platform != "linux", reason="locales differ")
def test_other_scripts_in_an_ascii_locale(tmp_path):
    file = tmp_path / "my 迷路 é.toml"
    env = environment(LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    for arguments in (["new", file], ["run", file, "hero 龍 fighter"], ["show", file]):
        out = subprocess.run([*PROGRAM, *arguments], env=env, capture_output=True, check=True).stdout.decode()
    assert out.startswith("my 迷路 é\n\nParty\n  龍")
