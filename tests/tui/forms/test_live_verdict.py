"""The verdict on an encounter that is being built."""

import pytest

from engine.wording.spans import plain
from tui.forms.live_verdict import LiveVerdict


@pytest.fixture
def live():
    verdict = LiveVerdict(1)
    yield verdict
    verdict.close()


def settled(live):
    live._job.wait()
    return plain(live.line())


def test_the_live_verdict_follows_the_last_of_many_changes_with_one_worker(live, table):
    jobs = []
    for count in (1, 2, 9):
        live.follow(table.do(f"amend cellar monsters {count} ghost").campaign, "Cellar")
        jobs.append(live._job)
    assert (settled(live).startswith("DEADLY house scale"), live.is_live) == (True, False)
    assert [job.running for job in jobs] == [False] * 3
    live.follow(table.do("amend cellar notes damp").campaign, "Cellar")
    assert live._job is jobs[-1]


def test_the_live_verdict_says_why_there_is_none(live, table):
    live.follow(table.do("kill party").campaign, "Cellar")
    assert "no living heroes" in settled(live)
