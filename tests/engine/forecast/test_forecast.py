import json
import pickle
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from engine.dice.odds import chances, success_chance
from engine.forecast.fights import Matchup, matchup
from engine.forecast.sampling import Forecast
from tests.support import forecasts
from tests.support.table import Table
from tests.support.terminal import PATIENCE, PROGRAM, environment


@pytest.fixture(params=["simple", "full"])
def forecast(request):
    """What is tested here holds with either tactics."""
    return partial(forecasts.forecast, style=request.param)


@pytest.fixture
def duel():
    """Any hit kills, and no fumble matters."""
    table = Table('name = "Duel"').do("hero Di fighter hp 1", "add Imp level 1 hp 1")
    return table.do("rule fumbles 1-12 none nothing", "rule initiative seats")


def test_a_duel_comes_out_as_the_exact_odds_say(duel, forecast):
    hit = success_chance(6)
    found = forecast(duel, 3000)
    assert abs(found["party_wins"] - hit / (1 - (1 - hit) ** 2)) < found["margin"] + 0.01
    assert found["deaths"]["Di"] == pytest.approx(1 - found["party_wins"]) == found["hp_lost"]["Di"]
    assert (found["verdict"], sum(found["rounds"].values())) == ("hard", pytest.approx(1))


def test_house_rules_count(duel, forecast):
    assert forecast(duel.do("rule base_pr 18"))["party_wins"] > 0.9


def test_the_weapon_that_faces_the_lowest_pr_is_used(duel, forecast):
    duel.do("set di weapons bow, mace", "set 1 weak_to mace", "set 1 resists bow")
    assert forecast(duel)["party_wins"] > 0.8


def test_the_order_of_a_foes_weapons_does_not_matter_once_it_has_drawn_one(duel, forecast):
    duel.do("set di weapons axe", "set di resists bow", "give di trait Weapon skill for axe", "set 1 pr 9")
    duel.do("start surprised party")
    wins = [forecast(duel.do(f"set 1 weapons {listed}"))["party_wins"] for listed in ("bow, axe", "axe, bow")]
    assert wins[0] == wins[1]


def test_maims_are_counted_by_the_fights_that_bring_one(duel, forecast):
    duel.do("set di max_hp 999", "set di hp 999", "set di pr -99", "set 1 pr -99", "start surprised party")
    assert forecast(duel)["maims"] == {"Di": 0}  # slaughtered first
    duel.do(
        "set di pr 0",
        "set di pr -9",
        "set 1 damage 1",
        "rule maiming 1-6 maim a scar",
        "rule maiming 7-12 none a scratch",
    )
    duel.do("maim di dice 1")  # the scar that Di starts with does not count
    assert forecast(duel, 2000)["maims"]["Di"] == pytest.approx(chances(-9)["critical"] / 2, abs=0.03)


def test_a_question_that_lapses_is_not_asked(duel, forecast):
    duel.do("add Imp level 1 hp 1 pr -99", "hero Ed fighter hp 1", "set 1 pr 12", "set di pr -99", "start")
    duel.do("rule fumbles 1-12 opening left open", "give di spell Zap cost 0 element fire", "remove 2")
    duel.do("add Imp level 1 hp 1 pr 12", "cast zap on 1,3 dice 1 1 1 1")
    assert len(duel.campaign.questions) == 2  # the first answer kills Di, and the second has no fumbler left
    assert forecast(duel, 50)["deaths"]["Di"] == 1


def test_a_workers_error_is_reported():
    running = Forecast(Matchup(Table().campaign, "Nowhere", 1), 10)
    running.wait()
    assert "No encounter called Nowhere" in running.shortfall()


def test_a_fight_is_cut_off_at_100_rounds(duel, forecast):
    duel.do("rule damage_per_level 0", "rule maiming 1-12 none nothing", "set di max_hp 9")
    found = forecast(duel, 100)
    assert found["undecided"] > 0.1
    assert max(map(int, found["rounds"])) == 100


def test_the_fight_as_it_stands_even_with_a_question_open(fight, forecast):
    fight.do("damage monsters 49", "damage 3 10", "attack 1 dice 11 2 6")
    assert forecast(fight, 40)["mean_rounds"] < forecast(fight, 40, "Cellar")["mean_rounds"] / 2


def test_the_same_seed_gives_the_same_whatever_the_workers_and_nothing_is_written(mazectl, path):
    before = path.read_bytes(), list(path.parent.iterdir())
    outputs = {
        mazectl("forecast", path, "cel", "--fights", 40, "--seed", 4, "--json", "--workers", n)[1] for n in (1, 3)
    }
    [found] = map(json.loads, outputs)
    assert (found["fights"], list(found["deaths"])) == (40, ["Ann", "Bob", "Cy"])
    assert (path.read_bytes(), list(path.parent.iterdir())) == before


def test_every_forecast_names_what_it_played(mazectl, sample):
    assert mazectl("forecast", sample, "crypt", "--fights", 2)[1].startswith("Forecast: Crypt\n")
    whole = json.loads(mazectl("forecast", sample, "--maze", "--fights", 2, "--json")[1])
    assert whole["title"] == "The Obsidian Door, from Obsidian Door to the boss"


def test_only_a_heros_death_is_a_death(table, forecast):
    table.do("add Gnat level 1 hp 1 pr 1", "join 1", "condition gnat Doomed damage 9")
    found = forecast(table.do("add Moth level 1 hp 60 pr 1", "set moth damage 0"), 100)
    assert (found["any_death"] < 0.1, list(found["deaths"])) == (True, ["Ann", "Bob", "Cy"])
    assert "Doomed" not in found["killers"]


def test_monsters_have_their_tricks_however_the_heroes_play(table, forecast):
    table.do("add Imp level 1 hp 999", "set 1 damage 0", "give 1 spell Spark damage 200")
    assert next(iter(forecast(table, 30)["killers"])) == "Imp's Spark"


def test_the_text_states_its_tactics(mazectl, path):
    out = mazectl("forecast", path, "cellar", "--fights", 20)[1]
    assert [word for word in ("party wins", "±", "Ann", "Rounds", "random", "spell") if word not in out] == []


@pytest.mark.parametrize(
    ("setup", "arguments", "cause"),
    [
        ("note x", [], "no living monsters"),
        ("damage party 999", ["cellar"], "no living heroes"),
        ("note x", ["celar"], "Did you mean Cellar"),
        ("prepare Void", ["void"], "no monsters"),
        ("note x", ["cellar", "--fights", "0"], "from 1 to 1,000,000"),
        ("note x", ["cellar", "--fights", "9" * 12], "from 1 to 1,000,000"),
    ],
)
def test_what_cannot_be_forecast(mazectl, path, setup, arguments, cause):
    mazectl("run", path, setup)
    status, out, errors = mazectl("forecast", path, *arguments)
    assert (status, out, cause in errors) == (2, "", True)


def test_a_worker_leaves_when_its_pipe_closes(fight):
    """Which is all that it sees of a killed parent, on any system."""
    command, pipes = (
        [sys.executable, "-m", "engine.forecast.worker"],
        dict.fromkeys(("stdin", "stdout"), subprocess.PIPE),
    )
    job = pickle.dumps((matchup(fight.campaign, "", 1), range(10**9), None))
    with subprocess.Popen(command, env=environment(), **pipes) as worker:
        try:
            worker.communicate(job, timeout=PATIENCE)
        finally:
            worker.kill()
    assert worker.returncode == 0


def test_it_can_be_cancelled(fight):
    running = Forecast(matchup(fight.campaign, "", 1), 1_000_000)
    running.cancel()
    assert (running.running, running.tally().fights < 1_000_000) == (False, True)


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's /proc")
def test_no_worker_outlives_a_killed_program(path):
    def living():
        found = {}
        for stat in Path("/proc").glob("[0-9]*/stat"):
            try:
                state, parent = stat.read_text().rpartition(")")[2].split()[:2]
            except OSError:
                continue
            found |= {} if state == "Z" else {int(stat.parent.name): int(parent)}
        return found

    def is_playing(worker):
        """It starts a second thread once it has its first batch."""
        return len(list(Path(f"/proc/{worker}/task").iterdir())) > 1

    command = [*PROGRAM, "forecast", path, "cellar", "--fights", "1000000", "--workers", "2"]
    deadline = time.monotonic() + PATIENCE
    with subprocess.Popen(command, env=environment()) as program:
        while len(workers := {pid for pid, parent in living().items() if parent == program.pid}) < 2:
            assert time.monotonic() < deadline
            time.sleep(0.05)
        while not all(map(is_playing, workers)):
            assert time.monotonic() < deadline
            time.sleep(0.02)
        program.kill()
    while workers & living().keys():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_an_ally_fights_for_the_party_and_its_death_is_nobodys(duel, forecast):
    alone = forecast(duel)["party_wins"]
    found = forecast(duel.do("add Elf level 1 hp 1 ally"))
    assert found["party_wins"] > alone + 0.1
    assert list(found["deaths"]) == ["Di"]


def test_one_who_has_surrendered_is_not_fought(duel, forecast):
    assert forecast(duel.do("add Titan level 10", "surrender 2"))["party_wins"] > 0.5
