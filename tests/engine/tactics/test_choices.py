"""The full tactics, in cases whose answer is known."""

from functools import cache
from random import Random

import pytest

import campaigns
from engine.dice.odds import chances
from engine.dice.source import Dice, UnseenDice
from engine.forecast.fights import matchup
from engine.rules.apply import apply
from engine.tactics import moves
from tests.support.forecasts import actions_in, forecast
from tests.support.table import Table

PLAIN = ("rule fumbles 1-12 none nothing", "rule maiming 1-12 none nothing", "rule initiative seats")
SAMPLE = campaigns.SAMPLE.read_text(encoding="utf-8")


def arena(*lines):
    return Table('name = "Arena"').do(*PLAIN, *lines)


@pytest.fixture
def chosen(monkeypatch):
    """What is done, other than passing the turn."""

    def all_in(table, fights=1, encounter=""):
        seen = actions_in(monkeypatch, matchup(table.campaign, encounter, 1), fights)
        return [action for _, action in seen if action.verb not in ("next", "start")]

    return all_in


def test_a_duel_of_several_blows_comes_out_as_it_is_solved():
    table = arena("hero Di fighter hp 2", "add Imp level 1 hp 3 pr 4", "rule damage_per_level 1")
    hers, its = chances(4), chances(6)

    def turn(odds, won, lost, after_a_hit):
        hit = odds["success"] + odds["critical"]
        decided = odds["double_critical"] * won + odds["double_fumble"] * lost + hit * after_a_hit
        return decided, odds["failure"] + odds["fumble"]

    @cache
    def she_wins(hp, imp_hp, is_her_turn):
        if not (hp and imp_hp):
            return float(hp > 0)
        mine, i_miss = turn(hers, 1, 0, she_wins(hp, imp_hp - 1, False))
        theirs, it_misses = turn(its, 0, 1, she_wins(hp - 1, imp_hp, True))
        first = mine + i_miss * theirs if is_her_turn else theirs + it_misses * mine
        return first / (1 - i_miss * it_misses)

    found = forecast(table, 3000)
    assert found["party_wins"] == pytest.approx(she_wins(2, 3, True), abs=found["margin"] + 0.005)


def test_a_mirror_match_is_even_but_for_who_starts():
    table = arena("hero Di fighter level 3 hp 40", "add Double level 3 hp 40")
    going_first = forecast(table, 1500)["party_wins"]
    going_second = forecast(table.do("start surprised party"), 1500)["party_wins"]
    assert going_first > 0.5 > going_second
    assert (going_first + going_second) / 2 == pytest.approx(0.5, abs=0.03)


def test_sides_that_mirror_each_other_go_to_the_heroes_who_focus():
    heroes = [f"hero {name} fighter level 3 hp 60" for name in ("Di", "Ed", "Flo")]
    table = arena(*heroes, "add 3 Double level 3 hp 60", "rule initiative roll")
    assert forecast(table, 500)["party_wins"] > forecast(table, 500, style="simple")["party_wins"] + 0.05


@pytest.fixture
def healer():
    table = arena("hero Bo holy man level 5 hp 200", "hero Di fighter level 5 hp 200", "give bo Instant Heal")
    return table.do("add Ogre level 5 hp 200", "set di hp 10")


def test_a_healer_helps_whoever_is_about_to_fall(healer, chosen):
    first = chosen(healer)[0]
    assert (first.verb, first.args["spell"], first.args["targets"]) == ("cast", "Instant Heal", (healer["di"].id,))
    assert forecast(healer)["deaths"]["Di"] < forecast(healer, style="simple")["deaths"]["Di"] / 3


def test_nobody_is_healed_of_a_scratch(healer, chosen):
    assert chosen(healer.do("set di hp 150"))[0].verb == "attack"


def test_one_who_is_down_is_brought_back_into_the_fight(healer, chosen):
    healer.do("rule at_zero_hp down", "damage di 10")
    assert [(one.verb, one.args.get("attackers")) for one in chosen(healer)[:2]] == [
        ("cast", None),
        ("attack", (healer["di"].id,)),
    ]


def test_a_draught_is_drunk_once(healer, chosen):
    healer.do("take bo Instant Heal", "give bo item draught heal 50")
    assert [one.args["item"] for one in chosen(healer) if one.verb == "use"] == ["draught"]


@pytest.fixture
def caster():
    return arena("hero Bo holy man level 4 hp 60", "give bo staff", "give bo spell Flame cost 10 element fire")


def test_fire_is_cast_at_the_mummy_and_not_wasted_on_a_gorville(caster, chosen):
    caster.do("prepare Tomb with mummy", "prepare Den with gorville")
    assert chosen(caster, encounter="Tomb")[0].args["spell"] == "Flame"
    assert {one.verb for one in chosen(caster, 20, "Den")} == {"attack"}
    assert (
        forecast(caster, encounter="Tomb")["party_wins"] > forecast(caster, 300, "Tomb", "simple")["party_wins"] + 0.1
    )


@pytest.mark.parametrize(("points", "casts"), [(0, 0), (9, 0), (25, 2)])
def test_a_caster_casts_only_what_they_can_pay_for(caster, chosen, points, casts):
    caster.do(f"set bo sp {points}", "add mummy hp 999", "set 1 damage 0")
    verbs = [one.verb for one in chosen(caster)]
    assert (verbs.count("cast"), "attack" in verbs) == (casts, True)


def test_a_weakling_webs_the_giant_instead_of_hitting_it_and_wastes_no_sleep_on_it(chosen):
    table = arena("hero Wu frenetic", "hero Di fighter level 9 hp 170", "give wu Sleep", "add Giant level 9 hp 300")
    assert (chosen(table)[0].verb, chosen(table.do("give wu Web"))[0].args["spell"]) == ("attack", "Web")


@pytest.mark.parametrize("mark", ["set 2 hp 5", "set 2 damage 9d12", "give 2 weapon fang poisoned"])
def test_the_wounded_and_the_dangerous_go_first(chosen, mark):
    table = arena("hero Di fighter level 3 hp 60", "add 3 Orc level 2 hp 40", mark)
    assert chosen(table)[0].args["target"] == table[2].id


def test_monsters_spread_their_blows(monkeypatch):
    table = arena("hero Di fighter hp 99", "hero Ed fighter hp 99", "set ed hp 50", "add Orc level 1 hp 999")
    seen = actions_in(monkeypatch, matchup(table.do("start surprised party").campaign, "", 1), 10)
    aims = [one.args["target"] for state, one in seen if one.verb == "attack" and state.fight.round < 9]
    assert aims.count(table["di"].id) == pytest.approx(aims.count(table["ed"].id), rel=0.5)


def test_a_lute_is_played_at_no_cost_of_a_turn(chosen):
    table = arena("hero Wu frenetic hp 50", "give wu item Lute trait Courage", "add Orc level 1 hp 60")
    verbs = [one.verb for one in chosen(table)]
    assert (verbs[:2], verbs.count("use")) == (["use", "attack"], 1)


@pytest.mark.parametrize(("weapon", "verb"), [("axe damage 5d12", "retrieve"), ("axe", "attack")])
def test_a_dropped_weapon_is_picked_up_if_it_beats_bare_hands(chosen, weapon, verb):
    table = arena("hero Di fighter hp 50", f"give di weapon {weapon}", "add Orc level 1 hp 60", "start", "drop di")
    assert chosen(table)[0].verb == verb


def test_the_samples_boss_opens_with_a_trick_and_uses_both(chosen):
    spells = [one.args["spell"] for one in chosen(Table(SAMPLE), 10, "Heart of the Maze") if one.verb == "cast"]
    assert {"Cage of Illusion", "Hungry Fire"} <= set(spells)


def test_conditions_tick_and_are_blamed():
    table = arena("hero Di fighter hp 3", "add Wall level 1 hp 999", "set 1 damage 0", "condition di Burning damage 2")
    found = forecast(table)
    assert (found["mean_rounds"] <= 2, found["killers"]["Burning"] > 0.95) == (True, True)


def test_what_kills_heroes_is_named_by_kind_and_trick():
    table = arena("hero Di fighter hp 9", "add 2 Imp level 1 hp 999", "set 1 damage 0", "set 2 damage 0")
    found = forecast(table.do("give 1 spell Spark damage 20", "give 2 spell Spark damage 20"))
    assert (next(iter(found["killers"])), next(iter(found["causes"]))) == ("Imp's Spark", "wounds")
    assert sum(found["killers"].values()) == pytest.approx(1)


def test_the_mazed_do_nothing_until_a_wound_or_a_friend_disturbs_them(chosen):
    table = arena("hero Di fighter hp 999", "add Imp level 1 hp 999", "set 1 damage 0", "condition di Mazed rona 99")
    di = table["di"].id

    def own(table):
        return {one.verb for one in chosen(table) if di in one.args.get("attackers", ()) or one.verb == "escape"}

    assert own(table) == set()
    assert own(table.do("set 1 damage 1")) == {"escape"}
    assert own(table.do("set 1 damage 0", "hero Ed fighter hp 999")) == {"escape"}


@pytest.fixture(scope="module")
def moments():
    """States from fights with every sort of move in them."""
    table = (
        Table(SAMPLE)
        .do("give par item Lute trait Courage", "give par weapon staff damage 9d12")
        .do("give fre item Lute trait Courage", "give igl item 2 draughts heal 3d12", "give par Regrowth")
    )
    table.do("give fre item bomb damage 9d12", "give par Kindle", "add night hag", "add bog troll", "add thread spider")
    with pytest.MonkeyPatch.context() as patch:
        return actions_in(patch, matchup(table.do("add ember imp", "add voracian").campaign, "", 1), 12)


def test_every_listed_move_is_accepted_on_every_listed_target(moments):
    verbs = set()
    for state, _ in moments[::9]:
        for creature in state.creatures.values():
            for move in moves.legal_moves(state, creature):
                for target in moves.targets_for(state, creature, move):
                    assert apply(state, moves.action_of(creature, move, target.id), Dice(Random(1))).events
                    verbs.add(move.verb)
    assert verbs == {"attack", "cast", "use", "lend", "retrieve", "escape"}


def test_unseen_dice_lead_to_just_the_state_that_the_table_would_reach(moments):
    for seed, (state, action) in enumerate(moments):
        at_the_table, unseen = (apply(state, action, sort(Random(seed))) for sort in (Dice, UnseenDice))
        assert unseen.campaign == at_the_table.campaign


def test_a_spell_that_hinders_never_makes_a_party_play_worse_than_it_would_without():
    table = Table('name = "Arena"').do("hero Di fighter level 3", "hero Ed frenetic level 3", "add 2 Imp level 3")
    without = forecast(table, 1000)["any_death"]
    assert forecast(table.do("give ed spell Web"), 1000)["any_death"] < without


def test_a_monster_uses_its_items_beside_its_tricks(chosen):
    table = arena("hero Di fighter level 3 hp 300", "add Imp level 3 hp 60", "give 1 spell Spark damage 1")
    table.do("give 1 item bomb damage 30", "give 1 item salve heal 20")
    assert {one.args["item"] for one in chosen(table, 20) if one.verb == "use"} == {"bomb", "salve"}


@pytest.mark.parametrize(
    "sheet",
    [
        'conditions = [{ name = "Held", rona = 2, pr = -1 }, { name = "held", rona = 2, pr = -1 }]',
        'spells = [{ name = "Ward", heals = true, condition = { name = "Warded", pr = 20 } }]',
        'items = [{ name = "9 charms", heals = true, heal = "0" }]',
    ],
)
def test_an_odd_sheet_is_played_to_the_end(sheet):
    table = Table(f'name = "Odd"\n[[party]]\nname = "Di"\nclass = "holy man"\nlevel = 3\n{sheet}')
    assert forecast(table.do("add 2 Imp level 3"), 30)["undecided"] == 0


def test_a_spell_that_heals_by_the_point_does_so_whatever_else_is_written_on_it(healer, chosen):
    healer.do("take bo Instant Heal", "give bo spell Mend heals damage 1d6")
    assert chosen(healer)[0].args["spell"] == "Mend"


def test_a_spell_is_cast_at_as_many_as_it_reaches(chosen):
    table = arena("hero Wu frenetic", "hero Di fighter level 9 hp 170", "give wu Sleep", "add 5 Orc level 3 hp 40")
    assert len(chosen(table)[0].args["targets"]) == 3
