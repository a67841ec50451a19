"""Lines that a model wrote as a Maze Controller would, without sight of the manual. The verdicts are model-labelled.

A line `runs` as its reading, or has that `listed` among the first three, or is `missed`, or is `unserved` by any
command. A `literal` one runs as the manual says, which its writer did not mean.
"""

from pathlib import Path

import pytest

from tests.support.scene import SCENES, listed, reading, scene

SETS = {
    path.stem: [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[1:]]
    for path in sorted((Path(__file__).parents[2] / "fixtures" / "corpus").glob("*.tsv"))
}
AT = {name: scene(name) for name in SCENES}


def holds(at, typed, verdict, wanted):
    if verdict in ("runs", "literal"):
        return reading(typed, AT[at]) == wanted
    results = [reading(line, AT[at]) for line in listed(typed, AT[at])]
    return (
        reading(typed, AT[at]) == "refused" and "refused" not in results and (verdict != "listed" or wanted in results)
    )


@pytest.mark.parametrize("name", SETS)
def test_each_line_fares_as_it_was_judged(name):
    assert [typed for at, typed, _, verdict, wanted in SETS[name] if not holds(at, typed, verdict, wanted)] == []
