import tomllib

import pytest

import campaigns
from engine.forecast.fights import matchup
from engine.model.house_rules import Rules
from engine.model.lore import states_an_effect
from engine.rules import bestiary
from engine.schema.fields import Problems
from engine.schema.gear import GEAR, with_known_effects
from engine.store import disk
from engine.tactics.offers import offers
from engine.wording import summary
from tests.support.forecasts import played
from tests.support.table import Table

SAMPLE = disk.load(campaigns.SAMPLE).campaign


@pytest.mark.parametrize("path", [campaigns.SAMPLE, campaigns.BESTIARY])
def test_the_files_are_clean(path):
    assert disk.load(path).warnings == []


def spells_in(data, key=""):
    if isinstance(data, list):
        return [spell for one in data for spell in spells_in(one, key)]
    if key in ("spells", "tricks") or (isinstance(data, dict) and data.get("as") == "spell"):
        return [with_known_effects(GEAR.read(data, key, Problems()))]
    return [spell for pair in data.items() for spell in spells_in(*pair[::-1])] if isinstance(data, dict) else []


def test_every_spell_and_trick_says_what_it_does():
    spells = spells_in([tomllib.loads(one.read_text("utf-8")) for one in campaigns.SAMPLE.parent.rglob("*.toml")])
    assert len(spells) > 70
    assert [one.name for one in spells if not states_an_effect(one)] == []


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


def test_the_door_and_the_statue_play_as_the_post_has_them():
    table = Table(campaigns.SAMPLE.read_text(encoding="utf-8")).do("go obsidian door")
    assert table.do("try pardue wheel dice 4").roll.outcome == "failure"
    assert table.do("try igl wheel dice 8 11").roll.outcome == "success"
    at_the_statue = table.do("go music room").campaign
    assert (table.do("try freelik outplay dice 2 12 3").roll.total, table["freelik"].items[0].name) == (13, "lute")
    table.campaign = at_the_statue
    table.do("try freelik outplay dice 2 12 9", "use freelik lute")
    assert [item.name for item in table["freelik"].items] == ["Lute of Confidence"]
    assert table.do("check freelik courage dice 1 7").roll.outcome == "success"


def test_the_sample_can_be_played_to_its_end_by_taking_what_is_on_offer():
    table = Table(campaigns.SAMPLE.read_text(encoding="utf-8"))
    for _ in range(60):
        if (line := offers(table.campaign)[0].line) != "generate":
            table.do(*("start", "kill monsters", "end") if line == "start" else [line])
    assert (line, table.json["finished"]) == ("generate", ["The Obsidian Door"])


def test_the_boss_is_a_fair_fight_and_the_worst_of_the_way_there():
    found = {room.name: played(matchup(SAMPLE, room.name, 1), 300) for room in SAMPLE.encounters if room.monsters}
    boss, aside = found.pop("Heart of the Maze"), found.pop("Strongroom")
    assert (boss["verdict"], aside["verdict"]) == ("fair", "fair")
    assert {one["verdict"] for one in found.values()} <= {"trivial", "easy"}
