"""The benchmark's rows for offers and for typing. By themselves: python -m tests.bench.keys"""

import shutil
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median

import campaigns
from engine.common import limits
from tests.bench.driving import ATTACK, BARE, MAZECTL, PAUSE, echoes, open_terminal, response, settle, until
from tests.support.session import Session

ROUNDS, TYPINGS = 9, 3
NO_SLIPS = ("rule fumbles 1-12 none nothing", "rule maiming 1-12 none nothing", "hero Wren fighter level 9")
TEN = (*NO_SLIPS, "add 6 gorville hp 900", "start dice 9 8 2 1 5", "turn pardue")
RATS = (*NO_SLIPS, "add 30 rat", "start surprised party")
LINES = (
    "attack igl the skeleton on the left with her big axe",
    "give igl weapon Frostbite kind axe element ice damage 3d12, item 3 healing draughts heal 2d12, trait Courage",
    "ok so iglacia runs up and swings her axe at the second gorville while pardue casts flame on the third one and "
    "freelik hides behind the cart to shoot his bow at whichever of them is still standing up",
)


def fight(folder, lines, seed):
    path = shutil.copy(campaigns.SAMPLE, Path(tempfile.mkdtemp(dir=folder)) / "fight.toml")
    with closing(Session(path, seed)) as session:
        for line in lines:
            session.type(line)
    app = open_terminal([MAZECTL, path, "--seed", seed], folder)
    until(app, "Enter", app.started)
    settle(app)
    return app


def measure_offers(times, folder, seed):
    with open_terminal(BARE, folder) as bare:
        until(bare, "eady", bare.started)
        times["bare"] += echoes(bare)
    with fight(folder, TEN, seed) as app:
        times["arrow"] += [response(app, f"\x1b[{arrow}", "Enter") for arrow in "BBCCBACC"]
        for _ in range(10):
            settle(app)  # so that it is no held key
            times["enter"].append(response(app, "\r", "Enter"))
    with fight(folder, RATS, seed) as app:
        for _ in range(4):
            response(app, ATTACK, "takes")
            times["attack"].append(response(app, "\r", "Enter"))
        response(app, "\x1a" * 4, "Enter")
        times["rats"].append(response(app, ">", "In all"))


def measure_typing(times, folder, seed):
    """The list has followed once the screen has gone quiet."""
    with fight(folder, TEN, seed) as app:
        for line in LINES:
            for at, key in enumerate(line):
                since = time.perf_counter()
                times["echo", line, at].append(last := until(app.send(key), "›", since))
                while app.read(PAUSE):
                    last = (time.perf_counter() - since) * 1000
                times["list", line, at].append(last)
            response(app, "\x15", "Enter")
            settle(app)
        longest = ("hero" + " word" * limits.LINE_LENGTH)[: limits.LINE_LENGTH]
        times["longest"].append(response(app, f"\x1b[200~{longest}\x1b[201~\r\x15note done\r", "Note"))


def rows(folder):
    times = defaultdict(list)
    for seed in range(ROUNDS):
        measure_offers(times, folder, seed)
    for seed in range(TYPINGS):
        measure_typing(times, folder, seed)
    usual = {name: median(taken) for name, taken in times.items()}
    for sort in ("echo", "list"):
        usual[sort] = max(taken for name, taken in usual.items() if name[0] == sort)
    for title, ours, theirs, words, target in (
        ("Enter on an offer, painted and saved", "enter", "bare", "echo bare", 2.5),
        ("an arrow among the moves or targets", "arrow", "bare", "echo bare", 1.5),
        ("`auto monsters`, 30 rats", "rats", "attack", "an attack", 10),
        ("the slowest key of a line", "echo", "bare", "echo bare", 2),
    ):
        ratio = usual[ours] / usual[theirs]
        figures = f"{usual[ours]:.1f} ms | {words}, {usual[theirs]:.1f} ms | {ratio:.2f}"
        yield f"| {title} | {figures} | {target}{' (missed)' * (ratio > target)} |"
    for title, name, target in (("the slowest list of results", "list", 50), ("the longest line", "longest", 1000)):
        yield f"| {title} | {usual[name]:.0f} ms | | | {target} ms{' (missed)' * (usual[name] > target)} |"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(*rows(Path(scratch)), sep="\n")
