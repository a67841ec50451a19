"""An action is a value: it can be logged, read back and applied again."""

from contextlib import suppress

import pytest
from hypothesis import given
from msgspec.structs import replace

from engine.common.errors import Illegal, Refusal
from engine.dice.source import Dice
from engine.model.actions import Action
from engine.rules.apply import apply
from engine.store import records
from tests.support.strategies import EVENINGS
from tests.support.table import Table


@given(EVENINGS)
def test_a_logged_action_does_the_same_again_with_no_new_dice(lines):
    table = Table().do("start cellar")
    for line in lines:
        before = table.campaign
        with suppress(Refusal):
            entry = table.do(line).entries[-1]
            assert records.decode(records.encode(entry)) == entry
            again = apply(before, entry.action, Dice(None, kept=entry.action.dice))
            assert (again.campaign, tuple(again.events), again.action) == (table.campaign, entry.events, entry.action)


def test_it_says_who_on_whom_with_what_and_what_each_die_was_for(fight):
    ann, orc = fight["ann"].id, fight[2].id
    action = fight.do("attack dice 12 7 3 4 9", selected=orc).entries[-1].action
    assert (action.verb, action.args) == ("attack", {"attackers": (ann,), "target": orc, "wielding": ("mace",)})
    assert [(throw.purpose, throw.faces) for throw in action.dice] == [
        ("attack", (12,)),
        ("attack again", (7,)),
        ("damage", (3, 4)),
        ("maiming", (9,)),
    ]


def test_a_record_whose_action_cannot_be_read_keeps_its_events(table):
    entry = table.do("set ann weapons spear").entries[-1]
    assert records.decode(records.encode(entry).replace(b'"asset"', b'"gadget"')) == replace(entry, action=None)


@pytest.mark.parametrize("action", [Action("dance"), Action("revive", {"target": 99})])
def test_what_is_not_there_is_refused(table, action):
    with pytest.raises(Illegal):
        apply(table.campaign, action, Dice(None))
