import pytest

from tests.support.table import Table


@pytest.mark.parametrize(
    ("strong", "weak"),
    [
        ("rona 9 resisted_by Wit", "rona 3 resisted_by Courage"),
        ("turns 3", "turns 2"),
        ("", "turns 9"),
        ("pr -3 damage 2d6 heal 3", "pr -1 damage 1d12 heal 1d4"),
        ("pr -2 secret skips rona 4 trait Wit damage 1", ""),
    ],
)
def test_a_second_dose_never_weakens_in_either_order(strong, weak):
    def after(*doses):
        return Table().do(*(f"condition ann Cursed {dose}" for dose in doses))["ann"].conditions

    assert after(strong, weak) == after(weak, strong) == after(strong)


def test_a_second_dose_of_a_secret_is_told_as_a_secret(table):
    [event] = table.do("condition ann Cursed secret", "condition ann cursed").events
    assert event.secret


def test_an_easier_illusion_leaves_the_harder_one(table):
    assert [one.rona for one in table.do("maze ann 9 dice 1", "maze ann 3 dice 1")["ann"].conditions] == [9]
    assert "still Mazed" in table.do("maze ann 3 dice 9").told


@pytest.mark.parametrize(
    ("early", "late"),
    [
        ("until start of bob", "turns 1"),
        ("until start of cy", "until end of cy"),
        ("until end of 1", "until start of 2"),
        ("turns 1", "until start of cy"),
        ("until end of ann", "turns 2"),
    ],
)
def test_the_longer_time_goes_by_the_order_of_play(fight, early, late):
    fight.do(f"condition bob Ash {early}", f"condition bob Ash {late}", f"condition bob Bane {late}")
    fight.do(f"condition bob Bane {early}", f"condition bob Chill {late}")
    assert len({(one.turns, one.clock, one.until) for one in fight["bob"].conditions}) == 1


def test_a_turn_under_way_does_not_count_towards_a_new_dose(fight):
    fight.do("condition 1 Slow turns 1", "next", "condition 1 Slow turns 1", "next")
    assert fight.conditions(1) == ["Slow"]
