"""No field of the state can change without being named."""

import pytest
from msgspec import Struct
from msgspec.structs import replace

from engine.model import state
from engine.wording.changes import changes

ROPE = state.Gear("rope", condition=state.Condition("Tied"))
ANN = state.Creature("Ann", id=1, items=(ROPE, ROPE), conditions=(state.Condition("Cursed"),))
FULL = state.Campaign(
    "Maze",
    creatures={1: ANN},
    bestiary=(state.Kind("Orc"),),
    encounters=(state.Encounter("Hall", exits=(state.Exit("Yard"),), challenges=(state.Challenge("Door"),)),),
    fight=state.Fight(seats=(state.Seat(1),), done=frozenset({1})),
    questions=(state.Question("hit", 1, 1),),
    memories=(state.Memory("Hall"),),
    failed=(1,),
)


def variations(value, where=""):
    """The value with one thing in it changed, for each thing in it."""
    if isinstance(value, Struct):
        for name in value.__struct_fields__:
            for place, other in variations(getattr(value, name), f"{where}.{name}"):
                yield place, replace(value, **{name: other})
    elif isinstance(value, dict) and value:
        yield from ((place, {1: other}) for place, other in variations(value[1], where))
    elif isinstance(value, tuple):
        yield where, value[1:] if value else ("one",)
        if value:
            yield from ((place, (*value[:-1], other)) for place, other in variations(value[-1], where))
    elif isinstance(value, frozenset):
        yield where, value ^ {1}
    else:
        yield where, not value if isinstance(value, bool) else f"{value}x"


def test_every_field_is_compared():
    silent = [place for place, other in variations(FULL) if changes(FULL, other) == changes(FULL, FULL)]
    assert silent == [".last_id", ".enlisted"]


@pytest.mark.parametrize(
    ("changed", "told"),
    [
        ({"fight": replace(FULL.fight, active=1, round=2)}, ["fight round 1 → 2", "fight turn none → Ann"]),
        ({"failed": (), "passed": (1,)}, ["passed: gains Ann", "failed: loses Ann"]),
        ({"creatures": {1: replace(ANN, hp=0, dead=True, items=(ROPE,))}}, ["Ann dies", "Ann HP 1 → 0, loses rope"]),
        ({"fight": None}, ["there is no fight"]),
    ],
)
def test_it_is_told_by_names(changed, told):
    assert [text for text, _ in changes(FULL, replace(FULL, **changed))] == told
