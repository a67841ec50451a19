"""Forecasts of the whole way to the boss."""

import json

import pytest
from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.dice.odds import success_chance
from engine.forecast.journeys import journey
from engine.model.state import Question
from tests.support.forecasts import actions_in, forecast, played
from tests.support.table import Table


@pytest.fixture
def maze():
    """From the Porch to the Lair by the Hall, or the long way round."""
    table = Table('name = "Maze"').do(
        "hero Di holy man level 3 hp 60", "room Porch quest Trial", "room Hall", "room Stair"
    )
    table.do("room Cellar", "room Lair with gorville boss", "link porch to stair", "link stair to cellar")
    return table.do("link cellar to lair", "link porch to hall", "link hall to lair")


def whole(table, quest="", fights=300, style="full"):
    return played(journey(table.campaign, quest, 1, style), fights)


def route(table, quest=""):
    return list(journey(table.campaign, quest, 1).route)


def test_it_takes_the_shortest_way_from_the_first_room_or_the_partys(maze):
    assert route(maze) == ["Porch", "Hall", "Lair"]
    assert route(maze.do("go cellar")) == ["Cellar", "Lair"]


def test_of_equal_ways_it_takes_the_open_one_and_never_goes_against_a_one_way(maze):
    assert route(maze.do("link porch to hall secret", "link porch to cellar")) == ["Porch", "Cellar", "Lair"]
    assert route(maze.do("link lair to cellar one way")) == ["Porch", "Hall", "Lair"]


def test_another_quest_is_played_from_its_own_first_room(maze):
    maze.do("room Gate quest Other", "room Keep with rat boss", "link gate to keep", "go lair", "start")
    assert (route(maze, "other"), whole(maze, "other")["party_wins"] > 0.97) == (["Gate", "Keep"], True)


def test_a_trap_stops_as_many_as_its_odds_say(maze):
    found = whole(maze.do('challenge Pit in hall trap rona 4 failure "Down." damage 999'), fights=1500)
    porch, hall, lair = found["rooms"]
    assert (porch["reached"], hall["reached"]) == (1, 1)
    assert lair["reached"] == pytest.approx(success_chance(4), abs=0.03) == 1 - hall["stopped"]
    assert (hall["any_death"], next(iter(found["killers"]))) == (hall["stopped"], "Pit")


@pytest.mark.parametrize("style", ["full", "simple"])
def test_wounds_are_carried_over(maze, style):
    maze.do('challenge Blades in hall trap success "Ow." damage 50 failure "Ow." damage 50')
    assert whole(maze, style=style)["party_wins"] < forecast(maze, 300, "Lair", style)["party_wins"] - 0.15


def test_spell_points_are_carried_over(maze, monkeypatch):
    maze.do("give di spell Blast cost 60 damage 99", "amend hall monsters rat hp 50")
    seen = actions_in(monkeypatch, journey(maze.campaign, "", 1), 5)
    assert [state.room for state, action in seen if action.verb == "cast"] == ["Hall"] * 5


def test_a_lock_is_tried_until_it_opens_and_what_a_failure_brings_is_fought(maze, monkeypatch):
    maze.do('challenge Wheel in porch rona 9 failure "A rat." monsters rat', "link porch to hall needs wheel")
    seen = [(state.room, action.verb) for state, action in actions_in(monkeypatch, journey(maze.campaign, "", 1), 20)]
    assert seen.count(("Porch", "try")) > seen.count(("Porch", "start")) > 20


@pytest.mark.parametrize(("trait", "best"), [("", "Ed"), ("trait Luck", "Flo")])
def test_the_hero_with_the_trait_tries_a_lock_or_else_the_sturdiest(maze, monkeypatch, trait, best):
    maze.do("hero Ed fighter hp 200", "hero Flo fighter hp 5", "give flo trait Luck")
    maze.do(f"challenge Wheel in porch rona 9 {trait}", "link porch to hall needs wheel")
    seen = actions_in(monkeypatch, journey(maze.campaign, "", 1), 3)
    assert {action.args["rollers"] for _, action in seen if action.verb == "try"} == {(maze[best].id,)}


def test_a_fight_under_way_is_finished_first_and_the_slain_stay_gone(maze):
    maze.do("amend hall monsters 3 minotaur", "go hall", "start")
    assert whole(maze, fights=50)["rooms"][1]["reached"] < 0.1
    assert whole(maze.do("kill monsters", "end", "go porch"), fights=50)["rooms"][2]["reached"] == 1


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["amend lair boss no"], "no boss's room"),
        (["link lair to hall one way", "link lair to cellar one way"], "No exits lead from Porch to Lair"),
        (["kill di"], "no living heroes"),
    ],
)
def test_what_cannot_be_played(maze, lines, cause):
    with pytest.raises(Illegal, match=cause):
        route(maze.do(*lines))


def test_the_json_is_that_of_any_forecast_plus_rooms(mazectl, sample):
    one, way = (
        json.loads(mazectl("forecast", sample, subject, "--fights", 20, "--json")[1]) for subject in ("crypt", "--maze")
    )
    assert way.keys() - one.keys() == {"rooms"}
    assert (way["rooms"][0], way["rooms"][-1]["name"]) == (
        {"name": "Obsidian Door", "reached": 1, "any_death": 0, "stopped": 0},
        "Heart of the Maze",
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--maze"], "no maze yet"), (["cellar", "--maze"], "not of both"), (["--maze", "x"], "quest")],
)
def test_bad_calls(mazectl, path, arguments, cause):
    status, out, errors = mazectl("forecast", path, *arguments)
    assert (status, out, cause in errors) == (2, "", True)


def test_a_boss_that_is_beaten_is_passed_over_for_one_that_is_not(maze):
    maze.do("room Crown with rat boss", "link lair to crown", "go lair")
    assert route(maze) == ["Lair"]
    assert route(maze.do("kill monsters")) == ["Lair", "Crown"]
    assert route(maze.do("go hall")) == ["Hall", "Lair", "Crown"]


def test_a_fumbles_question_outside_a_fight_does_not_bar_the_way(maze):
    maze.do("hero Ed fighter", "go porch")
    asked = replace(maze.campaign, questions=(Question("ally", maze["di"].id, maze["ed"].id),))
    assert played(journey(asked, "", 1), 5)["rooms"][-1]["reached"] == 1


def test_between_quests_it_plays_the_first_that_is_not_finished(maze):
    maze.do("room Gate quest Other", "room Keep with rat boss", "link gate to keep")
    assert route(maze) == ["Porch", "Hall", "Lair"]
    assert route(maze.do("go lair", "kill monsters", "end")) == route(maze.do("leave")) == ["Gate", "Keep"]
