"""A script of every command that 51f4e86 could run, with the JSON, campaign and log that it wrote."""

import json
import shutil

import pytest
from msgspec.structs import replace

from engine.store import disk
from tests.support.fixtures import SCRIPT_1, holds

LINES = (SCRIPT_1 / "script.txt").read_text(encoding="utf-8").splitlines()
SHOWN = json.loads((SCRIPT_1 / "shown.json").read_bytes())
UPGRADE = b'\n[rules]\nillusions = "aimed"\n'  # as the changelog says, for a script whose dice aim its illusions
WORDING = ("notice", "listing")


def facts(output):
    """The events, less those that are only words, which may change."""
    events = map(json.loads, output.splitlines())
    return [event | {"what": ""} if "what" in event else event for event in events if event["event"] not in WORDING]


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(SCRIPT_1, tmp_path / "copy")


def test_the_script_gives_the_same_json_and_the_same_campaign(mazectl, copy):
    (copy / "before.toml").write_bytes((copy / "before.toml").read_bytes() + UPGRADE)
    status, out, errors = mazectl("run", copy / "before.toml", "--json", *LINES)
    assert (status, errors) == (0, "")
    expected = facts((copy / "events.jsonl").read_text(encoding="utf-8"))
    assert [pair for pair in zip(facts(out), expected, strict=True) if not holds(*pair)] == []
    now = disk.load(copy / "before.toml").campaign
    as_then = replace(
        now,
        failed=(),
        enlisted=(),
        rules=replace(now.rules, illusions="direct"),
        fight=replace(now.fight, acted=frozenset(), aims=()),
    )
    assert as_then == disk.load(copy / "campaign.toml").campaign
    assert holds(json.loads(mazectl("show", copy / "before.toml", "--json")[1]), SHOWN)


def test_its_campaign_and_log_open_whole_and_play_goes_on(mazectl, copy):
    path = copy / "campaign.toml"
    status, out, errors = mazectl("show", path, "--json")
    assert (status, errors, holds(json.loads(out), SHOWN)) == (0, "", True)
    log = path.with_name("campaign.log.toml").read_bytes()
    assert mazectl("run", path, "next", "note later")[0] == 0
    assert path.with_name("campaign.log.toml").read_bytes().startswith(log)
    assert [word for word in ("winked", "Grendel", "later") if word not in mazectl("recap", path, "--all")[1]] == []
