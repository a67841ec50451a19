"""The recap's deaths, survivors and treasure are those of the state."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from engine.common.errors import Refusal
from engine.model.state import Gear
from tests.support.players import told
from tests.support.table import CAMPAIGN, Table

MAZE = """
[[encounters]]
name = "Porch"
exits = ["Lair"]
monsters = [{ kind = "Orc", count = 2 }]
treasure = ["7 gold"]

[[encounters]]
name = "Lair"
monsters = ["Orc", "Ghost", "Ghost"]
treasure = ["30 gold", "2 gems"]
"""
LINES = (
    *["attack {anyone} {other} for 45", "attack {hero} {monster} for 60 dice 9", "start", "end", "next"] * 2,
    *["auto", "auto monsters"] * 3,
    *("kill {anyone}", "damage {anyone} 35", "set {anyone} hp 0", "revive {anyone}", "choose {anyone}"),
    *("set {monster} name {name}", "set {monster} name {name}", "set {hero} name {name}", "hero {name} fighter"),
    *("add 2 orc", "add ghost hidden", "join {monster}", "remove {monster}", "go porch", "go lair"),
    *("loot {hero}", "loot purse", "give {hero} 5 gold", "give {monster} 3 gems", "pass 2 gold to {hero}"),
    *("pass 3 gems from {monster} to {hero}", "condition {anyone} Burning damage 30"),
)
ENDING = re.compile(r"The party wins in|The fight ends in round [0-9]+(?:, with (.+) still standing)?")


def evening(seed):
    """The state before each command that is accepted, and the table after it."""
    chance, table = Random(seed), Table(CAMPAIGN + MAZE, seed).do("go porch")
    for at in range(45):
        before = table.campaign
        heroes, monsters = ([one.handle for one in side] or ["9"] for side in (before.party, before.monsters))
        hero, monster, (anyone, other) = (
            chance.choice(heroes),
            chance.choice(monsters),
            chance.sample(heroes + monsters, 2),
        )
        name = f"Z{chr(97 + at // 9)}{chr(97 + at % 9)}a"
        line = chance.choice(LINES).format(hero=hero, monster=monster, anyone=anyone, other=other, name=name)
        with suppress(Refusal):
            table.do(line)
            if any(one.hidden for one in table.campaign.monsters):
                table.do("reveal monsters")
            if line.startswith("hero"):  # or what is given next is a part of making them
                table.do(f"award {name} 1")
            yield before, table


def hoard(campaign):
    things = (*campaign.purse, *(item for hero in campaign.party for item in hero.items))
    return amounts(thing.name for thing in things)


def amounts(names):
    total = Counter()
    for gear in map(Gear, names):
        total[gear.noun] += gear.count
    return total


def heads(names):
    """Of "2 Orcs, a Ghost and Grendel"."""
    found = (re.fullmatch(r"(?:([0-9]+) (.+)s|(?:an? |the )?(.+))", one) for one in re.split(", | and ", names) if one)
    return Counter({one[2] or one[3]: int(one[1] or 1) for one in found})


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize("seed", range(10))
def test_deaths_survivors_and_treasure(seed, players):
    deaths, slain, gained, endings = Counter(), 0, Counter(), []
    for before, table in evening(seed):
        now = table.campaign
        for one in now.creatures.values():
            was_dead = one.id in before.creatures and before.creatures[one.id].dead
            deaths[one.id if one.side == "party" else 0] += one.dead and not was_dead
            slain += (one.dead - was_dead) * (one.side == "monsters")
        if before.fight and not now.fight:
            earlier, endings = endings, ENDING.findall(told(table, players=players))
            if len(endings) > len(earlier):  # a fight in which nothing happened is not told
                assert heads(endings[-1]) == Counter(one.name for one in before.monsters if not one.dead)
        if len(now.party) == len(before.party):  # what a monster joins them with is its own
            gained += hoard(now) - hoard(before)
    text = told(table, players=players)
    rows = [row.strip("| ").split(" | ") for row in text.partition("### Summary")[2].strip().splitlines()[2:]]
    names = {one.id: one.name for one in now.party} | {0: "All monsters"}
    assert +Counter({row[0]: int(row[-2]) for row in rows}) == {names[key]: n for key, n in (+deaths).items()}
    left_dead = re.search(r"leaves (\w+) monsters? dead", text)
    assert (int(left_dead[1].replace("one", "1")) if left_dead else 0) == slain
    treasure = re.search(r"\*\*Treasure:\*\* (.+)\.", text)
    assert amounts(re.split(", | and ", treasure[1]) if treasure else ()) == gained
