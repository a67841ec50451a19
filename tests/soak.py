"""Plays whole campaigns through offers alone, from an empty file to level 10: python -m tests.soak [CAMPAIGNS]

It prints the figures of docs/quests.md. tests/test_soak.py runs the same at a quicker pace of levels.
"""

import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from engine.common import limits
from engine.common.text import in_quotes
from engine.dice.formulas import formula
from engine.model.events import Died, Entry, FightBegan
from engine.rules import finishing, mazes, shop, trade
from engine.session import campaigns, planning
from engine.tactics import fight_offers
from engine.tactics.choices import tactics_for
from engine.tactics.offers import offers
from engine.tactics.sides import Sides
from tests.support.session import Session

MOST_COMMANDS = 3000  # between two steps forward
KEEPSAKE = 20  # gold, for a thing with no price
DRAUGHTS = 2  # that each hero sets out with


@dataclass
class Figures:
    evenings: int = 0  # each time that the party goes into a maze
    quests: int = 0
    fights: int = 0
    commands: int = 0
    wipes: int = 0
    evenings_to: dict[int, int] = field(default_factory=dict)  # by level, when every hero has it
    deaths: Counter = field(default_factory=Counter)  # by cause
    taken: Counter = field(default_factory=Counter, repr=False)  # by command


class Soak:
    """Careful heroes pick among their moves as the forecast's do. The others leave everything to Enter."""

    def __init__(self, path, seed, *, careful, rules=()):
        campaigns.create(path)
        self.session, self.figures = Session(path, seed), Figures()
        self._path, self._seed, self._chance, self._is_careful = path, seed, Random(seed), careful
        for line in rules:
            self.session.type(line)

    def play(self, until):
        try:
            stuck = 0
            while not until(self.figures):
                before = self._progress()
                self._step()
                stuck = stuck + 1 if self._progress() == before else 0
                assert stuck < MOST_COMMANDS, f"no progress, with {offers(self.session.campaign)[0].line} on offer"
        finally:
            self.session.close()
        return self.figures

    def _progress(self):
        return len(self.session.campaign.memories), self.figures.quests

    def _step(self):
        campaign = self.session.campaign
        on_offer = offers(campaign)
        assert on_offer, "nothing is on offer"
        marked = on_offer[0]
        if marked.kind == "generate":
            self._in_town()
        elif campaign.fight and self._is_careful and marked.actor and marked.actor.is_hero and marked.kind == "attack":
            marked = self._best_move(marked, on_offer)
        self._run(marked.line)
        self.figures.evenings += marked.kind == "go" and not campaign.room
        if marked.kind == "leave":
            self.figures.wipes += not any(one.can_act for one in campaign.party)
            self.figures.quests = len(finishing.finished(campaign))
            self._note_levels()
            self._reopen()
            print(self.figures, file=sys.stderr, flush=True)

    def _best_move(self, marked, on_offer):
        campaign = self.session.campaign
        sides = Sides(campaign, self._chance)
        sides.is_last = mazes.here(campaign).boss
        sides.monsters = [one for one in sides.monsters if not campaign.creatures[one].hidden]
        move, *aimed_at = tactics_for(campaign.rules).choose(sides, marked.actor) or (None,)
        if move is None or move not in [one.move for one in on_offer]:
            return marked
        return fight_offers.at_full_reach(campaign, marked.actor, move, campaign.creatures[aimed_at[0]])

    def _in_town(self):
        """Enter passes over what can wait, so that is picked. What nobody has taken from the purse is sold."""
        for one in self.session.campaign.purse:
            if not trade.is_gold(one):
                unpriced = shop.price_of(self.session.campaign, one) is None
                self._run(f"sell purse {in_quotes(one.name)}" + f" for {KEEPSAKE}" * unpriced)
        for line in ("split gold", "recap", "shop"):
            if line in [one.line for one in offers(self.session.campaign)]:
                self._run(line)
        for hero in trade.sharers(self.session.campaign):
            cures = [one for one in shop.wares(self.session.campaign) if one.heal]
            for _ in range(DRAUGHTS - sum(one.number for one in hero.items if one.heal)):
                gold = trade.gold_of(self.session.campaign, hero.id)
                if affordable := [one for one in cures if one.price <= gold]:
                    best = min(affordable, key=lambda one: abs(formula(one.heal).average - hero.max_hp / 2))
                    self._run(f"buy {hero.handle} {best.name}")

    def _run(self, line):
        """As `mazectl run` does."""
        call, heroes = self.session.parse(line), {one.label for one in self.session.campaign.party if one.is_hero}
        if call.command.name == "generate":
            result = self.session.do(planning.begin(self.session, call).result(), line)
        else:
            result = self.session.run(call)
        assert not self.session.unsaved, self.session.trouble
        self.figures.commands += 1
        self.figures.taken[call.command.name] += 1
        for event in result.events if isinstance(result, Entry) else ():
            self.figures.fights += isinstance(event, FightBegan)
            if isinstance(event, Died) and event.who.side == "party" and event.who.name in heroes:
                self.figures.deaths[_cause(event, call.command.name)] += 1

    def _note_levels(self):
        for level in range(2, min((one.level for one in trade.sharers(self.session.campaign)), default=1) + 1):
            self.figures.evenings_to.setdefault(level, self.figures.evenings)

    def _reopen(self):
        played = self.session.campaign
        self.session.close()
        self.session = Session(self._path, self._seed)
        assert self.session.campaign == played
        assert not (self.session.warnings or self.session.behind), self.session.warnings


def _cause(death, command):
    if death.cause == "own weapon" or (death.by and death.by.side == "party"):
        return "a hero's fumble"
    if death.cause != "wounds":
        return death.cause
    if death.by:
        return "a monster's blow or trick"
    return "a trap or a challenge" if command == "try" else "a condition"


def has_the_top_level(figures):
    return limits.LEVEL in figures.evenings_to


def report(played):
    levels = range(2, limits.LEVEL + 1)
    yield f"| level | {' | '.join(map(str, levels))} |\n|---{'|---' * len(levels)}|"
    for number, one in enumerate(played, 1):
        yield f"| evenings, campaign {number} | {' | '.join(str(one.evenings_to[level]) for level in levels)} |"
    yield "\n| cause | deaths |\n|---|---|"
    for cause, deaths in sum((one.deaths for one in played), Counter()).most_common():
        yield f"| {cause} | {deaths} |"
    names = ("evenings", "quests", "fights", "wipes", "commands")
    yield "\n" + ", ".join(f"{sum(getattr(one, name) for one in played):,} {name}" for name in names)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        seeds = range(1, 1 + int(sys.argv[1] if sys.argv[1:] else 1))
        soaks = (Soak(Path(scratch, f"{seed}.toml"), seed, careful=True) for seed in seeds)
        print(*report([one.play(has_the_top_level) for one in soaks]), sep="\n")
