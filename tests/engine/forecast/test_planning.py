"""balance, wander and generate."""

import re
from collections import Counter

import pytest

from engine.common.errors import Refusal
from engine.forecast import verdicts
from engine.forecast.balancing import Balancing
from engine.forecast.fights import matchup
from engine.forecast.journeys import journey
from engine.forecast.tally import Tally
from engine.forecast.wandering import _wanderers
from engine.language import parser
from engine.language.grammar import Context
from engine.store import disk
from tests.support.forecasts import played
from tests.support.table import Table


def campaign_in(path):
    return disk.load(path).campaign


def verdict_on(path, encounter):
    """With other dice than those that it was tuned on."""
    return played(matchup(campaign_in(path), encounter, 99), 600)["verdict"]


def tally_of(fights, won, deaths):
    return Tally(Counter({"won": won, "with a death": deaths}), Counter({1: fights}))


@pytest.mark.parametrize("won", range(50, 101, 7))
@pytest.mark.parametrize("deaths", [1, 4, 11, 13, 34, 36, 99])
def test_severity_is_the_verdict_as_a_number(won, deaths):
    tally = tally_of(1000, won * 10 + (won < 100), deaths * 10)
    assert verdicts.VERDICTS[int(verdicts.severity(tally))] == verdicts.verdict_of(tally)


def test_a_verdict_is_sure_sooner_the_further_it_is_from_an_edge():
    assert [verdicts.is_sure(tally_of(200, 200, deaths)) for deaths in (26, 46, 68)] == [False, True, False]


@pytest.mark.parametrize(("before", "verdict"), [("1 orc", "hard"), ("30 orc", "fair"), ("2 orc, 1 rat", "deadly")])
def test_balance_changes_only_the_counts_in_one_step(mazectl, path, before, verdict):
    mazectl("run", path, "levelup party", "levelup party", f"prepare Den with {before}", "--seed", 1)
    prepared = campaign_in(path)
    status, out, _ = mazectl("run", path, f"balance den {verdict}", "--seed", 1)
    assert (status, f"now {verdict}" in out, verdict_on(path, "Den")) == (0, True, verdict)
    assert [one.kind for one in campaign_in(path).encounters[1].monsters] == [
        one.kind for one in prepared.encounters[1].monsters
    ]
    mazectl("run", path, "undo")
    assert campaign_in(path) == prepared


def test_balance_leaves_a_boss_single(mazectl, sample):
    assert mazectl("run", sample, "balance heart deadly", "--seed", 1)[0] == 0
    boss, *guards = campaign_in(sample).encounters[-1].monsters
    assert (boss.count, sum(one.count for one in guards) > 2) == (1, True)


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
def test_what_changes_nothing_says_why(mazectl, path, setup, line, status, words):
    mazectl("run", path, setup)
    before = path.read_bytes()
    found, out, errors = mazectl("run", path, line, "--seed", 1)
    assert (found, words in out + errors, path.read_bytes()) == (status, True, before), out + errors


def test_a_plain_answer_takes_few_fights_and_any_number_of_workers_gives_it(monkeypatch):
    campaign, plans = Table().do("prepare Den with 1 orc").campaign, []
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


@pytest.mark.parametrize(("line", "verdict"), [("wander", "easy"), ("wander hard", "hard")])
def test_wanderers_suit_the_party_and_go_in_one_undo(mazectl, sample, line, verdict):
    assert mazectl("run", sample, line, "--seed", 2)[0] == 0
    arrived = campaign_in(sample).monsters
    mazectl("run", sample, "undo", f'prepare Again with {len(arrived)} "{arrived[0].kind}"')
    assert (campaign_in(sample).monsters, verdict_on(sample, "Again")) == ((), verdict)


def test_wanderers_join_a_fight_and_outlast_a_fix(mazectl, path):
    mazectl("run", path, "start cellar", "damage ann 5", "wander deadly", "--seed", 1)
    before = campaign_in(path)
    assert len(before.fight.seats) == len(before.creatures) > 6
    assert mazectl("run", path, "fix 2 damage ann 6")[0] == 0
    assert campaign_in(path).monsters == before.monsters


def test_a_quest_is_valid_tuned_repeatable_and_one_step_of_undo(mazectl, sample):
    before = campaign_in(sample)
    status, out, _ = mazectl("run", sample, "generate Salt Mines rooms 6 hard", "--seed", 3)
    made = campaign_in(sample)
    rooms = [room for room in made.encounters if room.quest == "Salt Mines"]
    later = played(journey(made, "Salt Mines", 99), 400)
    assert (status, len(rooms), "6 rooms" in out, later["verdict"]) == (0, 6, True, "hard")
    assert int(re.search(r"someone dies\s+(\d+)%", out)[1]) / 100 == pytest.approx(later["any_death"], abs=0.09)
    assert mazectl("validate", sample)[::2] == (0, "")
    mazectl("run", sample, "undo")
    assert campaign_in(sample) == before
    mazectl("run", sample, "generate Salt Mines hard rooms 6", "--seed", 3)
    assert campaign_in(sample) == made


def test_a_verdict_that_cannot_be_had_is_owned_up_to(mazectl, path):
    mazectl("run", path, "remove bob, cy", "set ann hp 1", "set ann pr 1")
    status, out, _ = mazectl("run", path, "generate Tomb trivial", "--seed", 1)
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
        *(f"Mines {end}" for end in ("rooms=6", "rooms:6", "6-room", "seed 4", "seed 4 rooms")),
        *("a hard quest", "deadly mines", "hard Salt Mines"),
    ],
)
def test_a_quests_name_swallows_no_option(words):
    with pytest.raises(Refusal):
        parser.parse(f"generate {words}", Context(Table().campaign))
