"""Lines that a model wrote as a Maze Controller would, without sight of the manual. The verdicts are model-labelled."""

from collections import Counter
from pathlib import Path

import pytest

from tests.support.scene import reading, scene

SETS = {
    path.stem: [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[1:]]
    for path in sorted((Path(__file__).parents[2] / "fixtures" / "corpus").glob("*.tsv"))
}
SCENES = {name: scene(name) for name in ("fight", "camp")}


@pytest.mark.parametrize("name", SETS)
def test_each_line_is_read_as_it_was_judged(name):
    rows = SETS[name]
    assert {typed: reading(typed, SCENES[at]) for at, typed, *_ in rows} == {typed: read for _, typed, *_, read in rows}


def test_nine_in_ten_work_and_the_rest_are_offered_a_line_that_does():
    rows = [row for rows in SETS.values() for row in rows]
    assert Counter(verdict for *_, verdict, _ in rows)["works"] >= 0.9 * len(rows)
    offers = [(read.removeprefix("try "), SCENES[at]) for at, *_, verdict, read in rows if verdict == "refused"]
    assert [line for line, context in offers if reading(line, context).startswith("try")] == []
