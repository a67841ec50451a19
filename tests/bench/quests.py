"""The sample among 70 finished quests, against the sample alone: python -m tests.bench.quests"""

import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median

from msgspec.structs import replace

import campaigns
from engine.dice.source import Dice
from engine.editing import planned
from engine.quests.drafting import USUAL_ROOMS, draft
from engine.rules.apply import action_for, apply
from engine.schema.play import Stamp
from engine.store import disk
from engine.tactics.offers import offers
from tests.bench.driving import ATTACK, MAZECTL, open_terminal, response, until
from tests.support.session import Session
from tests.support.table import Table

QUESTS, ROUNDS, BLOWS, TARGET = 70, 15, 4, 1.5


def long_campaign(path, quests):
    """Each quest is drafted as generate drafts it, and walked by Enter. Its fights are won by decree."""
    path.write_text(text := campaigns.SAMPLE.read_text(encoding="utf-8"), encoding="utf-8")
    table = Table(text)
    heroes = table.campaign.creatures
    for number in range(quests):
        rooms, kinds = draft(table.campaign, f"Quest {number}", USUAL_ROOMS, number)[:2]
        made = action_for(planned.generate, rooms=rooms, kinds=kinds, told=())
        table.campaign = apply(table.campaign, made, Dice(None)).campaign
        table.do(f'go "{rooms[0].name}"')
        while table.campaign.room:
            line = offers(table.campaign)[0].line
            table.do(*("start", "kill monsters", "end") if line == "start" else [line])
            table.campaign = replace(table.campaign, creatures=table.campaign.creatures | heroes, purse=())
    path.write_bytes(disk.load(path).bytes_for(table.campaign, Stamp()))
    with closing(Session(path, seed=1)) as session:
        for line in ("go Obsidian Door", "add 4 skeleton", "start", ATTACK):
            session.type(line)
    return path


def rows(folder):
    cases = {quests: long_campaign(folder / f"{quests} quests.toml", quests) for quests in (0, QUESTS)}
    times = defaultdict(list)
    for played in range(ROUNDS):
        for quests, path in cases.items():
            with open_terminal([MAZECTL, path], folder) as app:
                times["launch", quests].append(until(app, "Iglacia", app.started))
                for blow in range(BLOWS):
                    response(app, ATTACK, "takes")
                    times["an attack", quests].append(response(app, "\r", str(179 - played * BLOWS - blow)))
    for what in ("launch", "an attack"):
        ours, theirs = median(times[what, QUESTS]), median(times[what, 0])
        figures = f"{ours:.1f} ms | sample, {theirs:.1f} ms | {ours / theirs:.2f}"
        yield f"| {what}, {QUESTS} quests | {figures} | {TARGET}{' (missed)' * (ours > theirs * TARGET)} |"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(*rows(Path(scratch)), sep="\n")
