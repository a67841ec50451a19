import pytest

from tui.app.held_keys import HeldKeys

ENTER, LETTER = ("enter", None), ("x", "x")


def pressed(times, keys=None):
    """How many are acted on, when the first Enter kills a hero and the next plays on."""
    acted = []
    held = HeldKeys(lambda key: key == ENTER and len(acted) == 1)
    for key, time in zip(keys or [ENTER] * len(times), times, strict=True):
        for one in held.sift(key, 100 + time):
            acted.append(one)
    return acted + list(held.let_go())


@pytest.mark.parametrize("times", [[0, 0, 0, 0], [0, 0.2, 0.4, 0.6], [0, 1, 1, 1]], ids=["burst", "slow", "both"])
def test_presses_all_count(times):
    assert len(pressed(times)) == 4


@pytest.mark.parametrize("delay", [0.03, 0.25, 0.6])
@pytest.mark.parametrize("pace", [0.015, 0.033, 0.09])
def test_a_held_key_stops_until_it_is_let_go(delay, pace):
    held = [0, *(delay + pace * repeat for repeat in range(40))]
    assert (len(pressed(held)), len(pressed([*held, held[-1] + 0.2]))) == (1, 2)


def test_a_key_that_waits_keeps_its_place():
    assert pressed([0, 1, 1.03], [ENTER, ENTER, LETTER]) == [ENTER, ENTER, LETTER]
