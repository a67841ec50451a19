import pytest

import campaigns
from engine.forecast import findings
from engine.forecast.fights import Tally, matchup
from engine.model.house_rules import Rules
from engine.reports import summary
from engine.rules import bestiary
from engine.store import disk
from tests.support.table import Table

SAMPLE = disk.load(campaigns.SAMPLE).campaign


@pytest.mark.parametrize("path", [campaigns.SAMPLE, campaigns.BESTIARY])
def test_the_files_are_clean(path):
    assert disk.load(path).warnings == []


def test_the_sample_party():
    party = [
        (one["name"], one["class"], one["level"], one["hp"], one["pr"]) for one in summary.as_json(SAMPLE)["party"]
    ]
    assert party[0] == ("Iglacia", "fighter", 9, 181, 10)
    assert [hero_class for _, hero_class, *_ in party[1:]] == ["holy man", "frenetic"]


def test_the_bestiary_spans_the_levels_and_credits_the_games_own():
    kinds = bestiary.built_in()
    assert len(kinds) >= 20
    assert {kind.level for kind in kinds} == set(range(1, 11))
    named = {
        "Mystic Skeleton",
        "Maze Mummy",
        "Bandit Sorcerer",
        "Voracian Wizard",
        "Giant Dragon",
        "Sprite",
        "Gorville",
    }
    assert {kind.name for kind in kinds if kind.origin} == named


def test_every_trick_keeps_to_the_guideline():
    assert [kind.name for kind in bestiary.built_in() if "spells" in bestiary.departures(Rules(), kind)] == []


def test_the_commands_in_the_notes_work_as_written():
    text = campaigns.SAMPLE.read_text(encoding="utf-8")
    table = Table(text)
    for before, noted, dice in (
        ([], "check igl medium trait strength", ""),
        ([], "check party easy trait stealth", ""),
        ([], "start gatehouse surprised monsters", ""),
        (["end", "start crypt"], "reveal h1", ""),
        (["end", "start dry surprised party", "turn 1"], "attack group igl", " dice" + " 2" * 8),
        ([], "next group", ""),
        ([], "join sprite", ""),
        ([], "end keep Runaway", ""),
        ([], "check freelik hard trait perfect", ""),
        ([], "condition party Confident trait Courage", ""),
        (["start heart"], "cast wizard cage on igl", " dice 10 2"),
        ([], "escape igl", " dice 9"),
        (["end", "rest"], "levelup party", ""),
    ):
        assert noted in text
        table.do(*before, noted + dice)
    assert [one.level for one in table.campaign.party] == [10, 8, 8, 2]


def test_the_maze_can_be_won_and_its_boss_is_the_worst_of_it():
    found = []
    for encounter in SAMPLE.encounters:
        tally, pairing = Tally(), matchup(SAMPLE, encounter.name, 1)
        for number in range(200):
            pairing.play(number, tally)
        found.append(findings.as_json(tally))
    assert min(one["party_wins"] for one in found) > 0.8
    assert max(found, key=lambda one: one["any_death"]) is found[-1]
