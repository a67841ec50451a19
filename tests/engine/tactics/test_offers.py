"""What is marked at each moment of a fight, and `auto`, which takes it."""

from random import Random

import pytest

import campaigns
from engine.dice.source import Dice
from engine.language import parser
from engine.language.grammar import Context
from engine.model.events import Roll
from engine.rules.apply import apply
from engine.tactics import fight_offers, moves
from engine.tactics.offers import offers
from tests.support.table import Table

SAMPLE = campaigns.SAMPLE.read_text(encoding="utf-8")
NO_SLIPS = ("rule fumbles 1-12 none nothing", "rule maiming 1-12 none nothing")


def marked(table):
    return table.json["offers"][0]


def round_to(table, name):
    while table.do("next").turn != name:
        pass
    return table


def test_a_hero_is_offered_the_weapon_in_hand_on_the_foe_last_attacked(fight):
    assert marked(fight) == 'attack Ann 1 with "mace"'
    round_to(fight.do("attack 3 with bow dice 2"), "Ann")
    assert marked(fight) == 'attack Ann 3 with "bow"'
    assert marked(fight.do("kill 3")) == 'attack Ann 1 with "bow"'
    assert marked(fight.do("hide 1")) == 'attack Ann 2 with "bow"'


def test_never_a_friend_a_hidden_monster_spell_points_or_an_item(fight):
    fight.do("turn bob", "give bob item bomb damage 99", "damage cy 29", "attack cy dice 2")
    assert marked(round_to(fight, "Bob")) == 'attack Bob 1 with "staff"'
    assert marked(fight.do("hide monsters")) == "next"
    assert "reveal 1" in fight.json["offers"]


def test_healing_is_offered_to_whoever_has_lost_the_greatest_share(fight):
    fight.do("turn bob", "damage ann 60", "damage cy 5")
    assert [one.target.name for one in offers(fight.campaign) if one.words == "Instant Heal"] == ["Ann"]


def test_a_monster_looks_past_a_hero_who_is_down(fight):
    fight.do("rule at_zero_hp down", "attack 1 ann dice 2", "damage ann 100")
    assert (fight["ann"].dead, moves.implied_target(fight.campaign, fight[1], None, None)) == (False, fight["bob"].id)


def test_a_heros_moves_are_all_listed(fight):
    fight.do("turn bob", "damage cy 3", "drop bob", "give bob item salve heal 5", "give bob item lute trait Courage")
    assert [one.words for one in offers(fight.campaign)] == [
        *("hands", "Flame", "Daze", "salve", "Lock Portal", "lute", "pick up staff", "Instant Heal")
    ]
    assert 'cast Bob "Instant Heal" on Cy' in fight.json["offers"]


@pytest.mark.parametrize("act", ["attack 1 dice 2", "use ann salve", "retrieve ann", "condition ann Mazed"])
def test_once_they_have_acted_or_are_mazed_it_is_next(fight, act):
    assert marked(fight.do("give ann item salve heal 5", "drop ann bow", act)) == "next"
    assert marked(round_to(fight, "Ann").do("condition ann Mazed", "clear ann Mazed")).startswith("attack Ann")


def test_an_attack_out_of_turn_leaves_the_turns_own_move(fight):
    assert marked(fight.do("attack 1 ann dice 2", "next")).startswith("attack 1 ")


def test_a_wound_earns_the_mazed_one_escape(fight):
    fight.do("condition 2 Mazed rona 9", "attack 2 dice 9 1 1")
    assert marked(fight) == 'escape 2 from "Mazed"'
    assert (marked(fight.do("auto dice 2")), fight.turn) == ("next", "Ann")
    assert marked(fight.do("end", "condition cy Mazed", "damage cy 1")) == 'escape Cy from "Mazed"'


def test_a_condition_gets_one_escape_a_turn_even_if_it_takes_the_turn(fight):
    fight.do("condition 1 Asleep skips rona 9", "condition 2 Poisoned rona 9", "next")
    assert (fight.turn, fight.json["offers"][:2]) == ("Orc 2", ['escape 1 from "Asleep"', 'escape 2 from "Poisoned"'])
    assert marked(fight.do("auto dice 2", "auto dice 2")).startswith("attack 2 ")


def test_an_escape_that_is_passed_over_is_gone(fight):
    assert marked(fight.do("condition ann Webbed rona 6")) == 'escape Ann from "Webbed"'
    assert marked(fight.do("attack 1 dice 2")) == "next"


def test_auto_plays_the_move_and_passes_the_turn(fight):
    assert (fight.do("auto dice 9 3 4")[1].hp, fight.turn) == (43, "Orc 1")


def test_a_question_holds_the_turn_and_is_offered_its_likely_answer(fight):
    fight.do("auto dice 11 2 6")
    assert (fight.turn, fight.json["offers"]) == ("Ann", ["choose 1", "choose 2", "choose 3", "choose nobody"])
    fight.refuses("auto monsters", "First answer the fumble")
    assert (fight.do("auto dice 2").roll.who.name, marked(fight)) == ("Orc 1", "next")


@pytest.mark.parametrize(("fallen", "turn"), [("2,3", "Ann"), ("party", "Ann")])
def test_a_beaten_side_holds_the_turn_and_is_offered_the_end(fight, fallen, turn):
    fight.do("set 1 hp 1", f"kill {fallen}")
    if fallen != "party":
        fight.do("auto dice 9")
    assert (fight.turn, marked(fight)) == (turn, "end")
    assert fight.do("auto").round is None
    fight.refuses("auto", "No fight is on")


def test_a_monsters_move_is_settled_before_it_is_played(fight):
    aims = set()
    for _ in range(12):
        offer = offers(round_to(fight, "Orc 1").campaign)[0]
        assert offers(fight.do("note later", "damage 2 1").campaign)[0].line == offer.line
        assert fight.do("auto dice 2").roll.target.name == offer.target.label
        aims.add(offer.target.label)
    assert aims == {"Ann", "Bob", "Cy"}


def test_auto_monsters_plays_up_to_a_heros_turn(fight):
    fight.refuses("auto monsters", "It is Ann's turn")
    fight.do("attack 1 dice 2", "auto monsters dice 2 2")
    assert ([roll.who.name for roll in fight.rolls], fight.turn) == (["Orc 1", "Orc 2"], "Bob")


def test_auto_monsters_stops_at_a_question(fight):
    fight.do("next", "auto monsters dice 11 1 6")
    assert (fight.turn, fight.candidates) == ("Orc 1", ["Ann", "Bob", "Cy"])


def test_auto_monsters_plays_a_creature_that_joined_and_never_on_the_hidden(fight):
    fight.do("join 2", "hide 1", "next", "auto monsters dice 2 2")
    assert [(roll.who.name, roll.target.name) for roll in fight.rolls][1] == ("Orc", "Ghost 3")


def test_auto_monsters_ends_though_no_hero_ever_gets_a_turn(fight):
    fight.do("condition party Stone skips", "condition monsters Mazed", "next", "auto monsters")
    assert fight.round == 11


def test_the_last_hidden_monster_shows_itself_so_that_the_fight_can_end(table):
    table.do("add ghost hidden", "start dice 1 1 1 9")
    assert marked(table).startswith("attack h1 ")
    assert marked(round_to(table, "Ghost h1")) == "reveal h1"


def test_a_party_that_is_dead_is_offered_new_heroes_and_one_that_is_down_a_rest(table):
    assert table.json["offers"][0] == 'start "Cellar"'
    assert table.do("rule at_zero_hp down", "damage party 999").json["offers"][:2] == ["rest 50", "rest"]
    assert table.do("kill party").json["offers"][0].startswith("hero ")


@pytest.mark.parametrize("seed", range(4))
def test_every_offer_is_accepted_and_its_line_does_what_enter_would(seed):
    table = Table(SAMPLE, seed).do('set par name "Par ""on"" 2"', "give fre item 2 bombs damage 2d12")
    table.do("give fre item Lute trait Courage", "give igl spell Kindle", "add night hag", "add thread spider hidden")
    kinds = set()
    for _ in range(60):
        campaign, listed = table.campaign, [one for one in offers(table.campaign) if one.line not in NOT_RULES]
        for offer in listed:
            turned = moves.targets_for(campaign, offer.actor, offer.move)[-1:] if offer.move else []
            for one in [offer, *(fight_offers.of_move(offer.actor, offer.move, other) for other in turned)]:
                typed = apply(campaign, parser.parse(one.line, Context(campaign)).action, Dice(Random(1)))
                assert not one.action or apply(campaign, one.action, Dice(Random(1))).events == typed.events
                kinds.add(one.kind)
        if listed:
            table.do(table.chance.choice(listed[:1] * 3 + listed).line)
    assert kinds >= {"attack", "cast", "use", "next"}


NOT_RULES = ("generate", "shop", "recap")


@pytest.fixture
def played(session):
    for line in (*NO_SLIPS, "start cellar dice 9 5 3 7 1"):
        session.type(line)
    return session


def rolls_in(session):
    return [
        (one.who.name, one.faces) for entry in session.past.latest()[::-1] for one in entry.events if type(one) is Roll
    ]


def test_the_monsters_turns_are_one_step_of_undo_and_are_read_back_from_the_log(played):
    played.type("next")
    before, entry = played.campaign, played.type("auto monsters")
    assert next(played.entries()).action == entry.action
    played.type("undo")
    assert played.campaign == before


def test_a_move_that_corrects_an_offer_passes_the_turn_too(played):
    played.type("auto dice 9 3 4")
    played.type("fix 1 attack 2")
    assert ([one.hp for one in played.campaign.monsters[:2]], played.campaign.active.label) == ([50, 43], "Orc 1")


def test_a_fix_replays_the_monsters_turns_without_those_who_are_now_dead(played):
    for line in ("attack 1 dice 2", "auto monsters dice 3 4"):
        played.type(line)
    told = played.type("fix 2 kill 1").events
    assert (rolls_in(played), played.campaign.active.label) == ([("Orc 2", (4,))], "Bob")
    assert "Left out: 1 of those in auto monsters" in told[-1].text


def test_a_fix_answers_a_question_that_is_new_among_the_monsters_turns_with_nobody(played):
    for line in ("rule fumbles 1-12 none nothing", "next", "auto monsters dice 11 2 6 2"):
        played.type(line)
    played.type("fix 3 rule fumbles 1-12 opening left open")
    assert ([who for who, _ in rolls_in(played)], played.campaign.questions) == (["Orc 1", "Orc 2"], ())


def test_real_dice_are_asked_for_through_all_the_monsters_turns(played):
    for line in ("next", "rule real_dice yes"):
        played.type(line)
    with pytest.raises(Exception, match="Orc 2's attack needs 1d12"):
        played.type("auto monsters dice 2")


def test_a_spell_is_offered_on_as_many_as_it_reaches_and_never_on_the_hidden(fight):
    fight.do("give bob spell Sleep, Bless", "add 2 orc", "hide 2", "damage 3 1", "damage cy 1", "turn bob")
    assert {'cast Bob "Sleep" on 1,4,5', 'cast Bob "Bless" on Cy,Ann'} < set(fight.json["offers"])
