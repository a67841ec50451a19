from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.common.errors import BadValue
from engine.dice.formulas import formula


@pytest.mark.parametrize(
    ("typed", "spelled", "average"),
    [
        ("7", "7", 7),
        ("D12", "1d12", 6),
        ("2d12 + 3", "2d12+3", 16),
        ("3+1d6-1d4", "1d6-1d4+3", 4),
        ("9-d4", "9-1d4", 6),
    ],
)
def test_formulas(typed, spelled, average):
    assert (str(formula(typed)), formula(typed).average) == (spelled, average)


@pytest.mark.parametrize(
    "typed", ["", "d", "2d", "0d6", "1d0", "1001d6", "600d6+600d6", "1d1001", "-5", "2-5", "1 -2d6", "9" * 5000, "٣"]
)
def test_what_is_not_a_formula(typed):
    with pytest.raises(BadValue, match="expected"):
        formula(typed)


@given(st.text("0123456789dD+- ", max_size=14) | st.text(max_size=8))
def test_any_text_is_refused_or_reads_back_the_same(text):
    parsed = None
    with suppress(BadValue):
        parsed = formula(text)
    assert parsed is None or formula(str(parsed)) == parsed


def test_typed_faces_come_first_and_are_marked(table):
    [thrown] = table.do("roll 3d6+1 dice 6 2").events
    assert (thrown.faces[:2], thrown.typed, thrown.total) == ((6, 2), 2, sum(thrown.faces) + 1)
    assert table.told.startswith("Roll 3d6+1: [6] [2] ")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("roll 1d6 dice 7", "cannot show 7"),
        ("check ann 6 dice 0", "cannot show 0"),
        ("check ann 6 dice 4 4", "left over: 4"),
        ("damage ann 3 dice 4", "left over: 4"),
        ("check ann 6 dice four", "needs dice FACE"),
        ("check ann 6 dice 4 four", '"four"'),
        ("attack ann bob dice", "needs dice FACE"),
        ("check ann 6 dice", "needs dice FACE"),
    ],
)
def test_bad_faces_refuse_the_whole_command(table, line, cause):
    table.refuses(line, cause)
