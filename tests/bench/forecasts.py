"""The forecast's rows of the benchmark, beside the first release. By themselves: python -m tests.bench.forecasts"""

import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import campaigns
from engine.forecast.crew import cores
from tests.support.terminal import ROOT

FIRST_RELEASE = "51f4e86"
MAZECTL = Path(sys.executable).with_name("mazectl")
ROUNDS, FIGHTS = 5, 4000
BOSS = "Heart of the Maze"
TEN = ("hero Glacia fighter level 7", "give glacia weapon spear", "add 3 mummy", "add 3 mirror page")
BALANCING = (
    "balance crypt fair",
    "balance gatehouse hard",
    "balance heart hard",
    "balance dry fair",
    "balance gate easy",
)


def install_first_release(folder):
    subprocess.run([sys.executable, "-m", "venv", folder / "first"], check=True)
    source = f"git+{ROOT.as_uri()}@{FIRST_RELEASE}"
    subprocess.run([folder / "first/bin/pip", "install", "--quiet", source], check=True, capture_output=True)
    return folder / "first/bin/mazectl"


def seconds(*command):
    since = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    return time.perf_counter() - since


def on_a_copy(folder, source, line, seed):
    copy = shutil.copy(source, Path(tempfile.mkdtemp(dir=folder)) / "copy.toml")
    return seconds(MAZECTL, "run", copy, line, "--seed", seed)


def beside_busy_programs(*command):
    with ExitStack() as stack:
        for _ in range(cores()):
            spinner = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(spinner.kill)
        return seconds(*command)


def rows(folder):
    first, old, ten = install_first_release(folder), folder / "first.toml", folder / "ten.toml"
    show = ["git", "-C", ROOT, "show", f"{FIRST_RELEASE}:campaigns/obsidian-door.toml"]
    old.write_bytes(subprocess.run(show, check=True, capture_output=True).stdout)
    seconds(first, "run", shutil.copy(old, ten), *TEN, "--seed", 1)
    today = shutil.copy(campaigns.SAMPLE, folder / "today.toml")
    cases = {"four against six": [ten], "the first sample's boss": [old, BOSS], "today's boss": [today, BOSS]}
    times = defaultdict(list)
    for seed in range(ROUNDS):
        for case, subject in cases.items():
            call = ["forecast", *subject, "--workers", 1, "--seed", seed, "--json"]
            for who in ("first", "simple", "full"):
                command = [first, *call] if who == "first" else [MAZECTL, *call, "--tactics", who]
                for fights in (1, 1 + FIGHTS):
                    times[case, who, fights].append(seconds(*command, "--fights", fights))
        times["usual"].append(seconds(first, "forecast", old, BOSS, "--seed", seed, "--json"))
        times["balance"] += [on_a_copy(folder, today, line, seed) for line in BALANCING]
        times["generate"].append(on_a_copy(folder, today, "generate Trial", seed))
        times["wander"].append(on_a_copy(folder, today, "wander", seed))

    def pace(case, who):
        """Less the time to start up. Noise only ever adds, so the quickest run of each is taken."""
        return FIGHTS / (min(times[case, who, 1 + FIGHTS]) - min(times[case, who, 1]))

    for tactics, target in (("simple", 1.5), ("full", 0.8)):
        for case in cases:
            ours, theirs = (pace(case, who) for who in (tactics, "first"))
            figures = f"{ours:,.0f} | first release, {theirs:,.0f} | {ours / theirs:.2f}"
            goal = f"{target} or more{_missed(ours / theirs < target)}"
            yield f"| `{tactics}` fights a second, {case} | {figures} | {goal} |"
    usual = median(times["usual"])
    for name, target in (("balance", 1), ("wander", 1), ("generate", 3)):
        ours, slowest = median(times[name]), max(times[name])
        figures = (
            f"{ours:.1f} s, slowest {slowest:.1f} s | first release's forecast, {usual:.1f} s | {ours / usual:.2f}"
        )
        yield f"| `{name}` | {figures} | {target}{_missed(ours / usual > target)} |"
    call = (MAZECTL, "forecast", today, BOSS, "--fights", 1200, "--json")
    busy, idle = beside_busy_programs(*call), seconds(*call)
    yield f"| 1,200 fights beside {cores()} busy programs | {busy:.1f} s | alone, {idle:.1f} s | {busy / idle:.2f} | |"


def _missed(is_missed):
    return " (missed)" * is_missed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(*rows(Path(scratch)), sep="\n")
