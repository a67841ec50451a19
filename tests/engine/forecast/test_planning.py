"""balance, wander and generate."""

import re

import pytest

from engine.common.errors import Refusal
from engine.forecast.balancing import Balancing
from engine.forecast.fights import matchup
from engine.forecast.journeys import journey
from engine.forecast.wandering import Wandering, _wanderers
from engine.language import parser
from engine.language.grammar import Context
from engine.session.planning import begin
from engine.store import disk
from tests.support.forecasts import played
from tests.support.soaks import soak
from tests.support.table import LONE_HERO, Table


def campaign_in(path):
    return disk.load(path).campaign


def verdict_on(path, encounter):
    """With other dice than those that it was tuned on."""
    return played(matchup(campaign_in(path), encounter, 99), 600)["verdict"]


@pytest.fixture
def file(request):
    """The campaign of the fixture that a case names."""
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize(
    ("file", "levels", "before", "verdict"),
    [
        ("lone", 0, "1 rat", "hard"),
        ("lone", 0, "30 rat", "hard"),
        ("lone", 0, "2 rat, 1 sprite", "deadly"),
        soak("path", 2, "1 orc", "hard"),
        soak("path", 2, "30 orc", "fair"),
        soak("path", 2, "2 orc, 1 rat", "deadly"),
    ],
    indirect=["file"],
)
def test_balance_changes_only_the_counts_in_one_step(mazectl, file, levels, before, verdict):
    mazectl("run", file, *["levelup party"] * levels, f"prepare Den with {before}", "--seed", 1)
    prepared = campaign_in(file)
    status, out, _ = mazectl("run", file, f"balance den {verdict}", "--seed", 1)
    assert (status, f"now {verdict}" in out, verdict_on(file, "Den")) == (0, True, verdict)
    assert [one.kind for one in campaign_in(file).encounters[1].monsters] == [
        one.kind for one in prepared.encounters[1].monsters
    ]
    mazectl("run", file, "undo")
    assert campaign_in(file) == prepared


def test_balance_leaves_a_boss_single(mazectl, lone):
    assert (
        mazectl("run", lone, "room Lair with orc level 2 hp 1, 1 rat boss", "balance lair deadly", "--seed", 1)[0] == 0
    )
    boss, guards = campaign_in(lone).encounters[-1].monsters
    assert (boss.count, guards.count > 1) == (1, True)


@pytest.mark.parametrize(
    ("setup", "line", "status", "words"),
    [
        ("prepare Den with 3 dragon", "balance den easy", 1, "The nearest is Giant Dragon, which is deadly"),
        ("prepare Den with 3 dragon", "balance den deadly", 0, "Nothing is changed"),
        ("prepare Den", "balance den easy", 1, "nothing to balance"),
        ("prepare Den with orc named Grub", "balance den easy", 1, "no count to change"),
        ("kill party", "balance cellar fair", 1, "no living heroes"),
        ("kill party", "wander", 1, "no living heroes"),
        ("kill party", "generate Tomb", 1, "hero"),
        ("note x", "generate Tomb rooms 5000", 1, "rooms"),
        ("note x", "generate Tomb rooms 1", 1, "rooms"),
        ("note x", "balance cellar", 1, "VERDICT"),
        ("note x", "generate Tomb roms 6", 1, "rooms"),
        ("note x", "wander fiar", 1, "fair"),
    ],
)
def test_what_changes_nothing_says_why(mazectl, lone, setup, line, status, words):
    mazectl("run", lone, setup)
    before = lone.read_bytes()
    found, out, errors = mazectl("run", lone, line, "--seed", 1)
    assert (found, words in out + errors, lone.read_bytes()) == (status, True, before), out + errors


def test_a_plain_answer_takes_few_fights_and_any_number_of_workers_gives_it(monkeypatch):
    campaign, plans = Table(LONE_HERO).do("prepare Den with 1 rat").campaign, []
    for cores in (1, 3):
        monkeypatch.setattr("engine.forecast.planning.cores", lambda cores=cores: cores)
        balancing = Balancing(campaign, "Den", "deadly", 1)
        plans.append((balancing.result(), balancing.workers.played))
    assert (plans[0], plans[0][1] < 1000) == (plans[1], True)


def test_cancelling_leaves_no_worker():
    balancing = Balancing(Table().do("prepare Den with 90 rat").campaign, "Den", "hard", 1)
    while balancing.running and not balancing.workers.played:
        balancing.wait(0.01)
    balancing.cancel()
    assert [worker.returncode is not None for worker in balancing.workers._processes] == [
        True
    ] * balancing.workers.count


@pytest.mark.parametrize(
    ("file", "line", "verdict"),
    [("lone", "wander hard", "hard"), soak("sample", "wander", "easy"), soak("sample", "wander hard", "hard")],
    indirect=["file"],
)
def test_wanderers_suit_the_party_and_go_in_one_undo(mazectl, file, line, verdict):
    assert mazectl("run", file, line, "--seed", 2)[0] == 0
    arrived = campaign_in(file).monsters
    mazectl("run", file, "undo", f'prepare Again with {len(arrived)} "{arrived[0].kind}"')
    assert (campaign_in(file).monsters, verdict_on(file, "Again")) == ((), verdict)


def test_wanderers_join_a_fight_and_outlast_a_fix(mazectl, lone):
    mazectl("run", lone, "start cellar", "damage ann 5", "wander deadly", "--seed", 1)
    before = campaign_in(lone)
    assert len(before.fight.seats) == len(before.creatures) > 4
    assert mazectl("run", lone, "fix 2 damage ann 6")[0] == 0
    assert campaign_in(lone).monsters == before.monsters


@pytest.mark.parametrize("file", ["lone", soak("sample")], indirect=True)
def test_a_quest_is_valid_tuned_repeatable_and_one_step_of_undo(mazectl, file):
    before = campaign_in(file)
    status, out, _ = mazectl("run", file, "generate Salt Mines rooms 5 hard", "--seed", 3)
    made = campaign_in(file)
    rooms = [room for room in made.encounters if room.quest == "Salt Mines"]
    later = played(journey(made, "Salt Mines", 99), 400)
    assert (status, len(rooms), "5 rooms" in out, later["verdict"]) == (0, 5, True, "hard")
    assert int(re.search(r"someone dies\s+(\d+)%", out)[1]) / 100 == pytest.approx(later["any_death"], abs=0.09)
    assert mazectl("validate", file)[::2] == (0, "")
    mazectl("run", file, "undo")
    assert campaign_in(file) == before
    mazectl("run", file, "generate Salt Mines hard rooms 5", "--seed", 3)
    assert campaign_in(file) == made


def test_wanderers_are_easy_unless_told_otherwise(session, monkeypatch):
    monkeypatch.setattr(Wandering, "work", lambda _: None)
    assert begin(session, session.parse("wander")).verdict == "easy"


def test_a_verdict_that_cannot_be_had_is_owned_up_to(mazectl, lone):
    mazectl("run", lone, "set ann hp 1", "set ann pr 1")
    status, out, _ = mazectl("run", lone, "generate Tomb rooms 5 trivial", "--seed", 1)
    assert (status, "No quest could be made trivial" in out, "even at their weakest" in out) == (0, True, True)


@pytest.mark.parametrize("monsters", ["3 gorville, minotaur", "minotaur, 3 gorville"])
def test_a_boss_never_wanders_wherever_it_is_listed(monsters):
    kinds = {one.name for one in _wanderers(Table().do(f"room Lair with {monsters} boss").campaign)}
    assert ("Minotaur" in kinds, "Gorville" in kinds) == (False, True)


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("Salt Mines rooms 6 medium", {"name": "Salt Mines", "rooms": 6, "verdict": "fair"}),
        ("quest", {}),
        ("a quest called Salt Mines", {"name": "Salt Mines"}),
        ("", {}),
        ("hard", {"verdict": "hard"}),
        ("rooms 6", {"rooms": 6}),
        ("The Seven Rooms", {"name": "The Seven Rooms"}),
        ("Hall of 100 Rooms easy", {"name": "Hall of 100 Rooms", "verdict": "easy"}),
        ("dragon hoard", {"name": "dragon hoard"}),
        ("Vanity Fair", {"name": "Vanity Fair"}),
        ('"Salt Mines very" hard', {"name": "Salt Mines very", "verdict": "hard"}),
    ],
)
def test_a_quests_name_is_told_from_its_options(words, meant):
    assert parser.parse(f"generate {words}", Context(Table().campaign)).args == meant


@pytest.mark.parametrize(
    "words",
    [
        *(f"Mines {end}" for end in ("very hard", "not easy", "tough", "haard", "difficulty hard", "boss hard")),
        *(f"Mines {end}" for end in ("rooms=6", "rooms:6", "6-room", "seed 4", "seed 4 rooms 6")),
        *("a hard quest", "deadly mines", "hard Salt Mines"),
    ],
)
def test_a_quests_name_swallows_no_option(words):
    with pytest.raises(Refusal):
        parser.parse(f"generate {words}", Context(Table().campaign))
