"""What is listed for a line that does not run."""

import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.common.errors import Refusal
from engine.common.text import in_quotes
from engine.language.declarations import COMMANDS
from engine.language.grammar import Context
from engine.language.matching import SeveralReadings
from engine.language.parser import parse, readings
from engine.language.preview import rehearsed
from engine.language.search.results import Search
from engine.language.slots.creatures import spelled
from engine.session.listings import help_listing
from engine.tactics.offers import offers
from engine.wording.spans import matching
from tests.support.scene import listed, reading, scene
from tests.support.strategies import ANY_LINE
from tests.support.table import Table

AT = {name: scene(name) for name in ("start", "door", "gatehouse", "after", "town")}


@pytest.mark.parametrize(
    ("at", "typed", "first"),
    [
        ("gatehouse", "ig hits gorville 1", "attack Iglacia Gorville 1"),
        ("gatehouse", "iglcia atacks gorvile 2", "attack Iglacia Gorville 2"),
        ("gatehouse", "pardue is hit by the second gorville", "attack Gorville 2 Pardue"),
        ("gatehouse", "how hurt is pardue", "sheet Pardue"),
        ("gatehouse", "oops", "undo"),
        ("gatehouse", "make that 9 not 7", "fix 1 damage pardue 9"),
        ("gatehouse", "set pardue to 50 hp", "set Pardue hp 50"),
        ("gatehouse", "delete gorville 2", "remove Gorville 2"),
        ("gatehouse", "igl gets 5 temp hp", "heal Iglacia 5"),
        ("gatehouse", "pardue takes 6", "damage Pardue 6"),
        ("gatehouse", "2 -7", "damage Gorville 2 7"),
        ("gatehouse", "stun 1 for 2 rounds", "condition Gorville 1 Stunned turns 2"),
        ("gatehouse", "how do I heal someone", "help heal"),
        ("gatehouse", "is the den mother dead yet?", "sheet Den Mother 4"),
        ("gatehouse", "give igl weapon Wasp poison", "give igl weapon Wasp poisoned"),
        ("gatehouse", "go crypt", "end"),
        ("gatehouse", "the den mother gives up", "surrender Den Mother 4"),
        ("gatehouse", "the den mother helps us", "ally Den Mother 4"),
        ("gatehouse", "gorville 2 runs away", "flee Gorville 2"),
        ("gatehouse", "they surrender", "surrender monsters"),
        ("gatehouse", "attack the big one", "attack Den Mother 4"),
        ("gatehouse", "the den mother is enraged", "condition Den Mother 4 Enraged"),
        ("town", "freelik wants a new bow", "buy Freelik bow"),
        ("town", "they spend 30 on drinks", "take purse 30 gold"),
        ("town", "share out 300 gold", "split 300 gold"),
        ("town", "share the gold equally", 'split "630 gold"'),
        ("gatehouse", "pardue gets hit for 3", "damage Pardue 3"),
        ("gatehouse", "den mother down to 10", "set Den Mother 4 hp 10"),
        ("door", "make the wheel hard", "amend challenge Rusted wheel rona hard"),
        ("start", "start the quest", "go Obsidian Door"),
        ("door", "pardue tries to turn the wheel", "try Pardue Rusted wheel"),
        ("after", "patch pardue up", "heal Pardue full"),
        ("after", "freelik gives his lute to pardue", "pass lute from Freelik to Pardue"),
    ],
)
def test_the_right_line_comes_first(at, typed, first):
    assert (reading(typed, AT[at]), listed(typed, AT[at])[:1]) == ("refused", [first])


@pytest.mark.parametrize(
    "typed", ["the pizza is here", "attack the dragon", "attack the minotaur", "monsters go", "cast igl flame", "?!"]
)
def test_where_nothing_fits_no_change_is_listed(typed):
    assert [line for line in listed(typed, AT["gatehouse"]) if not COMMANDS[line.split()[0]].answers] == []


@pytest.mark.parametrize(
    ("at", "typed", "harm"),
    [
        ("start", "ig hits gorville 1", "damage"),
        ("gatehouse", "pardue tries to talk them into standing down", "kill"),
        ("gatehouse", "put on some battle music", "end"),
        ("gatehouse", "iglacia is no longer stunned", "condition"),
        ("town", "save game", "save"),
        ("gatehouse", "run the monsters", "flee"),
        ("town", "pardue donates 50 to the temple", "damage"),
        ("town", "gold should be 600", "fix"),
    ],
)
def test_a_stray_word_or_number_lists_no_harm(at, typed, harm):
    assert harm not in [line.split()[0] for line in listed(typed, AT[at])]


def test_what_is_in_the_purse_is_passed_on_and_not_made_anew():
    context = scene("after", "loot purse", "damage freelik 9")
    assert listed("iglacia gives freelik a healing draught", context)[0] == "pass 1 healing draught to Freelik"
    assert "heal Freelik full" not in listed("freelik drinks a healing draught", context)


def test_the_only_table_is_implied_only_by_a_line_about_a_table():
    context = Context(Table().do("table Wanderers").campaign)
    assert (listed("a2 dice 9 total 31", context), listed("roll on the table", context)[0]) == ([], "roll Wanderers")


def test_the_monsters_go_on_their_own_turn():
    assert listed("monsters go", scene("gatehouse", "turn 1"))[0] == "auto monsters"


def test_a_refusal_in_a_script_ends_with_lines_to_try(mazectl, sample):
    status, _, errors = mazectl("run", sample, "go gatehouse anyway", "start", "igl hits a gorville")
    assert (status, errors.splitlines()[1:]) == (1, [f"Try: attack Iglacia Gorville {n}" for n in (1, 2, 3)])
    assert "Try:" not in mazectl("run", sample, "the pizza is here")[2]
    assert re.search(r"HP +96/96", mazectl("run", sample, "sheet pardue")[1])


def test_a_search_within_a_fix_is_as_of_its_time(session):
    for line in ("add orc", "damage 1 5", "remove 1"):
        session.type(line)
    assert session.reader.search("fix 2 orc takes 6") == ["fix 2 damage Orc 1 6"]


def test_only_what_can_be_done_is_listed(session):
    assert (session.reader.search("oops"), session.reader.search("open the pod bay")) == ([], ["open"])


@pytest.mark.parametrize(("words", "command"), [("absent", "remove"), ("oops", "undo"), ("resurrecting", "revive")])
def test_help_knows_the_same_words(table, words, command):
    listing = help_listing(table.campaign, [], words)
    assert command in [item.title for item in matching(listing.items(), listing.search)]


_WORDS = sorted(
    {word.strip("+").replace("-", " ") for one in COMMANDS.values() for word in (one.name, *one.words.split())}
)
_THINGS = "ann bob cy orc orcs ghost 1 2 3 7 2d6 mace bow flame daze courage cellar the to with for not hp party ? , -"
_CHAT = st.lists(st.sampled_from(_WORDS) | st.sampled_from(_THINGS.split()) | st.text(max_size=3), max_size=7)
_TABLES = [Table().campaign, Table().do("start cellar", "condition bob Fallen", "drop ann").campaign]
CONTEXTS = st.sampled_from([Context(campaign, selected) for campaign in _TABLES for selected in (None, 1, 4)])
LINES = st.lists(_CHAT.map(" ".join) | ANY_LINE, min_size=4, max_size=4)


@given(LINES, CONTEXTS)
def test_every_listed_line_would_be_accepted_and_is_no_example(lines, context):
    for typed in lines:
        for line in Search(context).lines(typed):
            call = parse(line, context)
            assert line != call.command.example or " " not in line or set(line.split()[1:]) & set(typed.split())
            if call.command.is_rule and not call.wants_form:
                rehearsed(call, context.campaign)


@given(LINES, CONTEXTS)
def test_no_accepted_line_has_two_readings_and_each_reading_can_be_written_alone(lines, context):
    for line in lines:
        try:
            call = parse(line, context)
        except SeveralReadings as several:
            for written in several.matches:
                with suppress(Refusal):
                    assert len({repr(one.call[:3]) for one in readings(written, context)[0]}) <= 1
        except Refusal:
            continue
        else:
            found, _ = readings(call.line, context)
            assert call.faces or call.wants_form or [one.call.args for one in found] == [call.args]
            assert call.wants_form or all(parse(one.spelled, context).args == one.call.args for one in found)


_ODD_WORDS = (
    'with on for Dice Party Failed All Self Purse Nobody The A 7 h1 Orc Ann trait vs Vs With half d6 龍 a"b x,y'
)
_ODD = st.sampled_from(_ODD_WORDS.split())


@given(st.lists(st.lists(_ODD, min_size=1, max_size=2).map(" ".join), min_size=4, max_size=4, unique_by=str.lower))
def test_any_name_has_an_exact_spelling(names):
    hero, monster, weapon, spell = map(in_quotes, names)
    table = Table()
    with suppress(Refusal):  # a name may be taken
        table.do(f"set bob name {hero}", f"add orc named {monster}", f"give {hero} weapon {weapon}, spell {spell}")
        table.do("start", f"turn {hero}")
    context = Context(table.campaign, 1)
    for one in table.campaign.creatures.values():
        for name in (one.handle, spelled(one.id, table.campaign)):
            assert parse(f"kill {name}", context).args == {"targets": (one.id,)}
    for offer in (one for one in offers(table.campaign) if one.action):
        assert rehearsed(parse(offer.line, context), table.campaign).action.verb == offer.action.verb
