"""The forecast's rows of the benchmark. By themselves: python -m tests.bench.forecasts"""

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
from engine.forecast.workers import cores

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
    today, ten = (shutil.copy(campaigns.SAMPLE, folder / name) for name in ("today.toml", "ten.toml"))
    seconds(MAZECTL, "run", ten, *TEN, "--seed", 1)
    cases = {"four against six": [ten], "the sample's boss": [today, BOSS]}
    times = defaultdict(list)
    for seed in range(ROUNDS):
        for case, subject in cases.items():
            for tactics in ("simple", "full"):
                call = [MAZECTL, "forecast", *subject, "--workers", 1, "--seed", seed, "--json", "--tactics", tactics]
                for fights in (1, 1 + FIGHTS):
                    times[case, tactics, fights].append(seconds(*call, "--fights", fights))
        times["balance"] += [on_a_copy(folder, today, line, seed) for line in BALANCING]
        times["generate"].append(on_a_copy(folder, today, "generate Trial", seed))
        times["wander"].append(on_a_copy(folder, today, "wander", seed))

    def pace(case, who):
        """Less the time to start up. Noise only ever adds, so the quickest run of each is taken."""
        return FIGHTS / (min(times[case, who, 1 + FIGHTS]) - min(times[case, who, 1]))

    for tactics in ("simple", "full"):
        for case in cases:
            yield f"| `{tactics}` fights a second, {case} | {pace(case, tactics):,.0f} | | | |"
    for name in ("balance", "wander", "generate"):
        yield f"| `{name}` | {median(times[name]):.1f} s, slowest {max(times[name]):.1f} s | | | |"
    call = (MAZECTL, "forecast", today, BOSS, "--fights", 1200, "--json")
    busy, idle = beside_busy_programs(*call), seconds(*call)
    yield f"| 1,200 fights beside {cores()} busy programs | {busy:.1f} s | alone, {idle:.1f} s | {busy / idle:.2f} | |"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(*rows(Path(scratch)), sep="\n")
