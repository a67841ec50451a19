import pytest

from engine.dice.rona import outcome_of, roll_rona
from engine.dice.source import Dice, Purpose


@pytest.mark.parametrize(
    ("line", "faces", "total", "outcome"),
    [
        ("check bob 6", (12, 7), 17, "critical"),
        ("check bob medium", (4,), 4, "failure"),
        ("check ann average trait strength", (8, 11), 8, "success"),
        ("check cy hard trait Perfect Pitch", (2, 12, 3), 13, "success"),
        ("check cy 9 trait pitch", (2, 12, 9), 19, "critical"),
    ],
)
def test_the_worked_examples(table, line, faces, total, outcome):
    roll = table.do("give ann trait Strength", f"{line} dice {' '.join(map(str, faces))}").roll
    assert (roll.faces, roll.total, roll.outcome) == (faces, total, outcome)


@pytest.mark.parametrize(
    ("margin", "outcome"),
    [
        (20, "double_critical"),
        (19, "critical"),
        (10, "critical"),
        (9, "success"),
        (0, "success"),
        (-1, "failure"),
        (-9, "failure"),
        (-10, "fumble"),
        (-19, "fumble"),
        (-20, "double_fumble"),
    ],
)
@pytest.mark.parametrize("rona", [-3, 6, 12])
def test_both_sides_of_every_boundary(rona, margin, outcome):
    assert outcome_of(rona + margin, rona) == outcome


@pytest.mark.parametrize(
    ("faces", "trait", "total", "dropped"),
    [
        ((12, 11, 4), False, 4, ()),
        ((11, 11, 3), False, -17, ()),
        ((11, 1), True, 1, (0,)),
        ((12, 11, 11, 11, 2), True, -8, (1,)),
        ((11, 11, 3, 12, 2), True, 2, (0, 2)),
        ((12, 12, 9, 11, 5), True, 19, (1, 3, 4)),
        ((5, 12, 11, 2), True, 5, (1, 2, 3)),
        ((4, 4), True, 4, (1,)),
    ],
)
def test_chains_use_exactly_their_faces(faces, trait, total, dropped):
    dice = Dice(None, faces)
    assert roll_rona(dice, Purpose("check", "a test"), trait=trait) == (total, faces, dropped)
    assert dice.used == faces
