"""The loop of a campaign, as the offers lead through it."""

import tomllib
from copy import copy
from random import Random

import pytest

from engine.common.errors import Illegal
from engine.language import parser
from engine.language.grammar import Context
from engine.language.known import known
from engine.maps.charting import maze_to_show
from engine.players.knowledge import knowledge_of
from engine.recap import players_recap, recap
from engine.rules.heroes import xp_to_rise
from engine.schema.fields import toml_of
from tests.support.maze import MAZE
from tests.support.players import seen
from tests.support.table import CAMPAIGN, Table

GO_ON = 'go "Dock"'


def rooms(*entries):
    return toml_of(tomllib.loads(CAMPAIGN) | {"encounters": list(entries)})


TWO_QUESTS = rooms(
    {"name": "Gate", "quest": "The Keep", "exits": ["Lair", "Shed"]},
    {"name": "Shed", "quest": "The Keep"},
    {
        "name": "Lair",
        "quest": "The Keep",
        "boss": True,
        "monsters": ["Orc", "Ghost"],
        "xp": 2200,
        "treasure": ["90 gold"],
    },
    {"name": "Dock", "quest": "The Wreck", "exits": ["Hold"]},
    {"name": "Hold", "quest": "The Wreck", "boss": True, "monsters": ["Orc"]},
)


@pytest.fixture
def lair():
    return Table(TWO_QUESTS).do("go gate", "go lair")


@pytest.fixture
def won(lair):
    return lair.do("start", "kill monsters", "end")


def on_offer(table):
    """Each is tried on a copy."""
    lines = table.json["offers"]
    for line in lines:
        if parser.parse(line, Context(table.campaign)).command.is_rule:
            other = copy(table)
            other.entries, other.chance = [], Random(0)
            other.do(line)
    return lines


def follow(table, until, most=40):
    """Fights are won by decree."""
    taken = []
    while (line := on_offer(table)[0]) != until:
        taken.append(line)
        assert len(taken) < most, taken
        table.do(*("start", "kill monsters", "end") if line == "start" else [line])
    return taken


def test_a_quest_is_finished_once_when_the_last_of_its_boss_room_falls(lair):
    assert lair.do("start", "kill 1").json["finished"] == []
    assert "The quest is finished: The Keep" in lair.do("kill 2").told
    assert "finished" not in lair.do("end").told
    assert lair.do("add rat", "go gate").json["finished"] == ["The Keep"]
    assert lair.do("reset keep").json["finished"] == []


@pytest.mark.parametrize("how", ["surrender 1,2", "flee 1,2", "ally 1,2", "remove monsters"])
def test_a_boss_need_not_be_killed(lair, how):
    assert lair.do("start", how, "end").json["finished"] == ["The Keep"]


@pytest.mark.parametrize("lines", [("end",), ("flee",), ("flee 1 to gate", "kill 2", "end")])
def test_a_boss_that_is_left_standing_is_sought_out(lair, lines):
    assert lair.do("start", *lines).json["finished"] == []
    assert "start" in follow(lair, GO_ON)
    assert lair.json["finished"] == ["The Keep"]


def test_a_boss_room_with_no_monsters_is_won_by_its_challenge():
    table = Table(rooms({"name": "Sphinx", "quest": "Q", "boss": True, "challenges": [{"name": "Riddle"}]}))
    assert table.do("go sphinx", "try ann riddle dice 1").json["finished"] == []
    assert "finished" in table.do(on_offer(table)[0] + " dice 9").told


def test_the_end_is_told_in_the_recap_and_to_the_players_without_the_quests_name(won):
    newest_first = won.do("leave", "rest").entries[::-1]
    own, theirs = (
        recap(won.campaign, newest_first, everything=False),
        players_recap(knowledge_of(won.campaign, newest_first), everything=False),
    )
    assert "The quest “The Keep” is finished." in own
    assert "### Out of the maze\n\n- The party rests." in own
    for shown in (theirs, str(seen(won))):
        assert "The quest is finished" in shown
        assert "Keep" not in shown


def test_after_the_boss_come_treasure_experience_levels_the_way_out_and_the_next_quest(won):
    assert follow(won, GO_ON) == [
        "loot purse", "award party 2200", 'levelup Ann trait "Strength"', "levelup Bob", "levelup Cy", "leave",
    ]  # fmt: skip
    assert on_offer(won)[:7] == [GO_ON, "generate", "outfit Cy", "rest", "split gold", "shop", "recap"]
    assert follow(won, "generate") == [GO_ON, 'go "Hold"', "start", "leave"]


def test_a_wounded_party_rests_before_the_next_quest(won):
    won.do("leave", "damage ann 9", "break ann mace")
    assert follow(won, GO_ON) == ['repair Ann "mace"', "rest 5"]
    assert won["ann"].hp == 100


def test_an_entrance_is_open_from_a_finished_quest_and_not_from_another(lair):
    lair.refuses("go dock", "The Keep is not finished", "leave")
    lair.do("kill monsters").refuses("go hold", "no exit")
    assert GO_ON in on_offer(lair)
    assert lair.do("go dock").json["room"] == "Dock"


def test_leaving_keeps_the_monsters_and_is_refused_outside_or_in_a_fight(lair):
    assert lair.do("damage 1 7", "leave").told == "The party leaves The Keep"
    assert (lair.json["room"], lair.json["monsters"]) == (None, [])
    lair.refuses("leave", "in no maze")
    assert [one.hp for one in lair.do("go gate", "go lair", "start").campaign.monsters] == [43, 60]
    lair.refuses("leave", "fight")


def test_a_finished_quest_leaves_the_maps_and_the_search(won):
    assert knowledge_of(won.campaign).chart.names == ("Gate", "Lair")
    assert maze_to_show(won.do("leave").campaign).name == "The Wreck"
    assert knowledge_of(won.do("go dock").campaign).chart.names == ("Dock",)
    assert known(won.campaign).names(["room"]) == ["Dock", "Hold"]
    with pytest.raises(Illegal, match="Every quest is finished"):
        maze_to_show(won.do("go hold", "kill 1", "leave").campaign)
    assert maze_to_show(won.campaign, "keep").name == "The Keep"


def test_healing_and_escapes_come_before_the_next_door():
    table = Table(TWO_QUESTS).do("give cy item draught heal 5", "go gate", "damage ann 20")
    assert on_offer(table)[0] == 'go "Lair"'
    assert {'cast Bob "Instant Heal" on Ann', 'use Cy "draught" on Ann', "rest"} < set(on_offer(table))
    table.do("damage ann 70", "condition ann Poisoned damage 1 rona 6", "set bob sp 10")
    assert on_offer(table)[:3] == [
        'cast Bob "Instant Heal" on Ann',
        'use Cy "draught" on Ann',
        'escape Ann from "Poisoned"',
    ]
    follow(table, 'go "Lair"')
    assert (table["ann"].hp, table.conditions("ann")) == (25, [])


@pytest.mark.parametrize("plight", ["condition party Mazed rona 6", "condition ann Cursed rona 40"])
def test_an_escape_that_cannot_be_hoped_for_is_not_marked(plight):
    first, *others = on_offer(Table(TWO_QUESTS).do("go gate", plight))
    assert first == 'go "Lair"'
    assert any(one.startswith("escape Ann") for one in others)


def test_a_fight_in_which_both_sides_are_mazed_does_not_stand_still(lair):
    assert on_offer(lair.do("start", "condition party Mazed rona 9"))[0] != 'escape Ann from "Mazed"'
    assert on_offer(lair.do("condition monsters Mazed rona 3"))[0] == 'escape 1 from "Mazed"'


def test_a_dead_party_is_replaced_and_goes_back(lair):
    lair.do("award party 70", "start", "kill party")
    taken = follow(lair, "generate", most=60)
    assert taken[:3] == ["end", "leave", 'hero "Brenna" fighter level 2 outfitted replacing Ann']
    assert [(one.name, one.benched) for one in lair.campaign.party[2:4]] == [("Cy", True), ("Brenna", False)]
    assert lair["brenna"].xp == 2270
    lair.refuses("hero Zed fighter replacing ann", "no dead hero")


def test_a_draught_in_the_purse_is_at_hand():
    table = Table(TWO_QUESTS).do("give purse 2 healing draughts", "go gate", "damage cy 20", "set bob sp 0")
    assert on_offer(table)[0].startswith("use Cy ")


def test_gold_is_shared_by_whatever_name_it_goes():
    assert "split gp" in on_offer(Table().do("give purse 40 gp", "give purse 2 gold"))


def test_an_empty_campaign_offers_four_armed_heroes_and_then_a_quest():
    table = Table("format = 1")
    assert len(follow(table, "generate")) == 4
    assert [one.hero_class for one in table.campaign.party] == ["fighter", "holy man", "frenetic", "fighter"]
    assert all(one.level == len(one.traits) == 1 and one.weapons for one in table.campaign.party)
    table.refuses("outfit brenna", "lacks nothing")
    assert on_offer(table.do("hero Zed bard level 5"))[0] == "outfit Zed"
    assert len(table.do("outfit zed")["zed"].traits) == 3


def test_a_challenge_with_a_slip_is_not_offered():
    table = Table(MAZE.replace('name = "Wheel"', 'name = "Wheel"\nrona = "meduim"')).do("go door")
    assert not any("Wheel" in one for one in on_offer(table))


def test_a_trap_says_whom_it_caught():
    assert "Pit: Ann and Cy are caught" in Table(MAZE).do("go hall", "try party pit dice 1 9 1 1 1 1").told


def test_levels_come_at_the_house_pace_from_whatever_level_a_hero_began_at():
    table = Table()
    assert "Ann is due" not in table.do("award party 2199").told
    assert "Ann is due" in table.do("award party 1").told
    assert xp_to_rise(table.campaign.rules, table.do("set bob level 8")["bob"]) == 112_200
    assert xp_to_rise(table.do("rule xp_per_level 100").campaign.rules, table["bob"]) == 800


@pytest.mark.parametrize("seed", range(25))
def test_the_marked_offer_gets_through_any_maze(seed):
    chance = Random(seed)
    entries = [{"name": f"R{at}", "quest": "Q", "exits": [], "challenges": []} for at in range(7)]
    for near, far in [(chance.randrange(at), at) for at in range(1, 7)] + [chance.sample(range(7), 2) for _ in "ab"]:
        way = {"to": f"R{far}", "secret": chance.random() < 0.2, "one_way": chance.random() < 0.2}
        if chance.random() < 0.3:
            way["needs"] = f"Lock {near} {far} {seed}"
            lever = entries[chance.choice([near, near, chance.randrange(7)])]
            lever["challenges"].append({"name": way["needs"], "rona": chance.choice([3, 6, 60])})
        entries[near]["exits"].append(way)
    entries[6] |= {"boss": seed % 5 > 0, "monsters": ["Orc"]}
    table = Table(rooms(*entries), seed)
    follow(table, "generate", most=60)
    assert table.json["finished"] == ["Q"] * (seed % 5 > 0)
