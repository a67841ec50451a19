"""The turn rules, held against a model that only counts turns."""

from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from engine.common.errors import Refusal
from engine.model.events import RoundBegan, Status, TurnBegan
from engine.rules.order import lineup, upcoming
from tests.support.table import Table

ANYONE = st.integers(0, 30)
EDITS = [
    "damage {} 999",
    "revive {}",
    "init {} -9",
    "init {} 5",
    "init {} 30",
    "move {} after bob",
    "join {}",
    "hide {}",
]


class Turns(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.table = Table().do("add 2 orc", "add ghost", "start")
        self.begin_round(self.able())
        self.had = {self.table.turn}

    def able(self):
        return {one.label for one in self.table.campaign.creatures.values() if one.can_act}

    def begin_round(self, able):
        self.owed, self.had, self.delayed = set(able), set(), set()

    def label(self, pick):
        creatures = list(self.table.campaign.creatures.values())
        return creatures[pick % len(creatures)].label

    def do(self, line):
        """Whether it was done. Nobody has a second turn, and a round ends only when all have had one."""
        try:
            self.table.do(line)
        except Refusal:
            return False
        self.owed &= self.able()
        for event in self.table.events:
            if isinstance(event, RoundBegan):
                assert self.owed <= self.had
                assert not self.delayed & self.owed
                self.begin_round(self.able())
            elif isinstance(event, Status) and event.change == "delayed":
                self.delayed.add(event.who.name)
            elif isinstance(event, TurnBegan) or (isinstance(event, Status) and event.change == "skipped"):
                assert event.who.name in self.able()
                assert event.who.name not in self.had - self.delayed
                self.had.add(event.who.name)
                self.delayed.discard(event.who.name)
        return True

    @rule(times=st.integers(1, 4))
    def pass_turns(self, times):
        for _ in range(times):
            foretold = next(upcoming(self.table.campaign), None)
            assert self.do("next") == (foretold is not None)
            assert foretold is None or (self.table.round, self.table.turn) == (foretold[0], foretold[1].label)

    @rule()
    def delay(self):
        before = self.table.round, self.table.turn
        assert not self.do("delay") or (self.table.round == before[0] and self.table.turn != before[1])

    @rule(edit=st.sampled_from([*EDITS, "condition {} Fallen", "add orc", "add sprite"]), pick=ANYONE)
    def edit(self, edit, pick):
        label = self.label(pick)
        if edit == "join {}" and not self.table[label].benched:
            return  # a monster would change its name, and the model goes by names
        before, was_able = (self.table.round, self.table.turn), self.able()
        self.do(edit.format(label))
        assert (self.table.round, self.table.turn) == before
        with suppress(ValueError):
            below = self.table.order[self.table.order.index(self.table.turn) :]
            arrived = self.able() - was_able
            self.had |= arrived - set(below)  # they wait
            self.owed |= {one for one in arrived & set(below) if edit.startswith("add")}

    @rule(pick=ANYONE)
    def remove(self, pick):
        label, before = self.label(pick), self.table.turn
        self.do(f"remove {label}")
        assert self.table.turn == before or label == before

    @invariant()
    def everyone_able_has_one_place(self):
        order = lineup(self.table.campaign.fight)
        assert len(order) == len(set(order))
        assert self.able() <= set(self.table.order)


TestTurns = Turns.TestCase
TestTurns.settings = settings(max_examples=settings().max_examples // 2, stateful_step_count=40)
