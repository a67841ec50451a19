"""Drives the installed mazectl in a real pty and prints medians and ratios: python -m tests.bench

Cases take turns, so that a noisy moment falls on all alike. Linux only, since it reads /proc.
"""

import compileall
import os
import random
import re
import shutil
import subprocess
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median

import campaigns
from engine.store import disk
from tests.bench import forecasts, keys, phones, quests
from tests.bench.driving import ATTACK, BARE, MAZECTL, echoes, open_terminal, prepare, response, until
from tests.bench.mazes import STEPS, maze
from tests.support.session import Session
from tests.support.terminal import ROOT

LAUNCHES, ROUNDS, KEYS_A_ROUND, IDLE_SECONDS = 41, 9, 8, 20
LOG_ENTRIES, FIX_DEPTH, ROOMS = 100_000, 50, 300


def prepare_maze(folder, name, rooms):
    """One copy to walk in, and one to fight in."""
    walking, fighting = maze(folder, f"walk in {name}", rooms), maze(folder, f"fight in {name}", rooms)
    with closing(Session(fighting, seed=1)) as session:
        for line in ("add 4 skeleton", "start", ATTACK):
            session.type(line)
    return walking, fighting


def memory(terminal):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{terminal.process.pid}/status").read_text())[1]) / 1024


def cpu_seconds(terminal):
    tasks = Path(f"/proc/{terminal.process.pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


def measure_play(times, name, path, folder):
    hp, saves = disk.load(path).campaign.party[0].hp, []
    with open_terminal([MAZECTL, path], folder) as app:
        until(app, "Iglacia", app.started)
        for blow in range(KEYS_A_ROUND):
            response(app, ATTACK, "takes")
            times[f"attack {name}"].append(response(app, "\r", f"{hp - blow - 1}"))
            saves.append(path.read_bytes())
        times[f"memory {name}"].append(memory(app))
    # Read afterwards, since reading a large file between two blows would slow the second.
    assert [disk.parse(path, raw).campaign.party[0].hp for raw in saves] == [hp - n - 1 for n in range(KEYS_A_ROUND)]


def measure_steps(times, name, path, folder):
    last_words = {room.name: room.read_aloud.split()[-1] for room in disk.load(path).campaign.encounters}
    route, saves = STEPS * (KEYS_A_ROUND // len(STEPS)), []
    with open_terminal([MAZECTL, path], folder) as app:
        until(app, "Iglacia", app.started)
        for room in route:
            response(app, f"go {room}", room.split()[-1])
            times[f"step {name}"].append(response(app, "\r", last_words[room]))
            saves.append(path.read_bytes())
    assert tuple(disk.parse(path, raw).campaign.room for raw in saves) == route


def measure_mazes(times, mazes, folder):
    for name, (walking, fighting) in mazes.items():
        measure_steps(times, name, walking, folder)
        measure_play(times, name, fighting, folder)


def measure_fix(times, folder):
    """The line and Enter go in together, so that the preview has prepared nothing."""
    path = prepare(Path(tempfile.mkdtemp(dir=folder)), "fixed", 4)
    with closing(Session(path, seed=1)) as session:
        for _ in range(FIX_DEPTH):
            session.type(ATTACK)
    with open_terminal([MAZECTL, path], folder) as app:
        until(app, "Iglacia", app.started)
        times["fix"].append(response(app, f"fix {FIX_DEPTH} attack 1 igl dice 10 2\r", "Fixed"))


def measure_launches(times, folder):
    for name in ("bare", "sample", "small", "large"):
        command, marker = (BARE, "eady") if name == "bare" else ([MAZECTL, folder / f"{name}.toml"], "Iglacia")
        with open_terminal(command, folder) as app:
            times[f"launch {name}"].append(until(app, marker, app.started))
    since = time.perf_counter()
    subprocess.run([MAZECTL, "show", folder / "small.toml"], check=True, stdout=subprocess.DEVNULL)
    times["show"].append((time.perf_counter() - since) * 1000)


def measure_round(times, cases, folder):
    with open_terminal(BARE, folder) as bare:
        until(bare, "eady", bare.started)
        times["echo bare"] += echoes(bare)
    with open_terminal([MAZECTL, folder / "sample.toml"], folder) as app:
        until(app, "Iglacia", app.started)
        response(app, "note x", "Note")
        times["echo idle"] += echoes(app)
        times["first estimate"].append(response(app, "\x15forecast whole maze\r", "party wins"))
        response(app, "note x", "Note")
        times["echo forecasting"] += echoes(app)
    for name, path in cases.items():
        measure_play(times, name, path, folder)
    measure_fix(times, folder)
    with (
        open_terminal([MAZECTL, "watch", cases["small"]], folder) as watch,
        closing(Session(cases["small"])) as session,
    ):
        until(watch, "Iglacia", watch.started)
        for word in ("bell", "gong", "horn"):
            time.sleep(random.uniform(0.1, 0.3))
            session.type(f"share {word}{session.store.stamp.revision}")
            times["watch"].append(until(watch, f"{word}{session.store.stamp.revision - 1}", time.perf_counter()))


def idle_percent(path, folder):
    with open_terminal([MAZECTL, path], folder) as app:
        until(app, "Iglacia", app.started)
        time.sleep(2)
        before = cpu_seconds(app)
        time.sleep(IDLE_SECONDS)
        return (cpu_seconds(app) - before) / IDLE_SECONDS * 100


def main(folder):
    for package in ("engine", "tui"):  # as pip does, unless the install is an editable one
        compileall.compile_dir(ROOT / package, quiet=1)
    cases = {
        "small": prepare(folder, "small", 4),
        "commented": prepare(folder, "commented", 4, commented=True),
        "large": prepare(folder, "large", 197, log_entries=LOG_ENTRIES),
    }
    mazes = {"sample": prepare_maze(folder, "sample", 0), "maze": prepare_maze(folder, "maze", ROOMS)}
    os.sync()
    times = defaultdict(list)
    shutil.copy(campaigns.SAMPLE, folder / "sample.toml")
    for _ in range(LAUNCHES):
        measure_launches(times, folder)
    for _ in range(ROUNDS):
        measure_round(times, cases, folder)
        measure_mazes(times, mazes, folder)
    print("| measure | median | against | ratio | target |\n|---|---|---|---|---|")
    for title, ours, theirs, target in (
        ("launch, sample", "launch sample", "launch bare", 1.45),
        ("Enter to a painted and saved attack", "attack small", "echo bare", 3),
        ("the same, every line commented", "attack commented", "attack small", 1.5),
        (f"a fix {FIX_DEPTH} commands back", "fix", "attack small", 10),
        ("launch, large", "launch large", "launch small", 1.5),
        ("attack, large", "attack large", "attack small", 2.5),
        ("memory, large", "memory large", "memory small", 1.5),
        (f"a step, {ROOMS} rooms", "step maze", "step sample", 1.5),
        (f"an attack, {ROOMS} rooms", "attack maze", "attack sample", 1.5),
        ("`mazectl show`", "show", "launch bare", 0.6),
        ("a key during a forecast", "echo forecasting", "echo idle", 1.5),
    ):
        mine, other, unit = median(times[ours]), median(times[theirs]), "MB" if "memory" in ours else "ms"
        ratio = mine / other
        verdict = "" if ratio <= target else " (missed)"
        print(f"| {title} | {mine:.1f} {unit} | {theirs}, {other:.1f} {unit} | {ratio:.2f} | {target}{verdict} |")
    print(f"| first estimate of a forecast | {median(times['first estimate']):.0f} ms | | | about 500 ms |")
    print(f"| a save to `mazectl watch`, slowest | {max(times['watch']):.0f} ms | | | 500 ms |")
    print(*quests.rows(folder), sep="\n")
    print(*keys.rows(folder), sep="\n")
    print(*forecasts.rows(folder), sep="\n")
    print(*phones.rows(folder), sep="\n")
    print(f"| idle CPU | {idle_percent(cases['small'], folder):.2f}% | | | 0.5% |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
