"""The recap as it is sent to friends."""

import re
from contextlib import suppress
from datetime import timedelta

import pytest
from hypothesis import given
from markdown_it import MarkdownIt
from msgspec.structs import replace

from engine.common.errors import Refusal
from engine.model.events import Notice
from engine.session.campaigns import recap_of
from tests.support.fixtures import SCRIPT_1
from tests.support.players import as_one_command, told
from tests.support.strategies import EVENINGS
from tests.support.table import CAMPAIGN, EVENING, Table

MAZE = """
[[encounters]]
name = "Porch"
read_aloud = "Leaves blow in."
exits = [{ to = "Lair", needs = "Latch" }]
challenges = [{ name = "Latch", success = "It lifts.", failure = "It sticks." }]

[[encounters]]
name = "Lair"
boss = true
monsters = [{ kind = "Orc", count = 2 }, { kind = "Ghost", name = "Grendel", hidden = true }]
treasure = ["30 gold", "Elven shield"]
"""
PREPARATION = (
    "hero Di fighter level 3",
    "give di weapon swrod",
    "give ann item rope",
    "levelup di",
    "set cy hp 0",
    "revive cy 30 hp",
    "monster Bat level 1",
    "prepare Attic with 3 bat",
    "rule armor_bonus 1",
)
PLAY = (
    "remove di",
    "go porch",
    "try bob latch dice 2",
    "try ann latch dice 9",
    "check cy to pick a pocket dice 9",
    "go lair",
    "start dice 9 5 3 7 1",
    "attack ann 1 for 500 dice 9",
    "attack 2 bob dice 12 12 9",
    "reveal h1",
    "attack 3 cy for 4 dice 12 7 4",
    "attack ann 2 dice 12 12 9",
    "kill 3",
    "end",
    "loot cy",
    "give ann 12 gold",
    "award ann,cy 100",
    "levelup cy",
)
STORY = """\
# Test Maze

## Friday 2026-03-06, from 19:30

The party explores 2 rooms, wins one fight and leaves 3 monsters dead.

### Highlights

- **Deaths:** An Orc slaughters Bob with the axe in Lair.
- **The boss:** The party beats 2 Orcs and Grendel in Lair, at a cost of 4 hit points.
- **Maimings:** Grendel maims Cy with a critical hit in Lair: an eye lost.
- **Slaughters:** Ann slaughters an Orc with the mace in Lair.
- **Criticals:** 1 by Ann.
- **Hardest blow:** Ann deals 50 damage to an Orc.
- **Treasure:** 42 gold and Elven shield.
- **Levels:** Cy reaches level 2.
- **Experience:** 100 each for Ann and Cy.

### Porch

> Leaves blow in.

- Bob takes on “Latch”, and fails. “It sticks.”
- Ann takes on “Latch”, and succeeds. “It lifts.”
- Cy tries to pick a pocket, and succeeds.

### Lair

#### A fight

The party fights 2 Orcs.

- **Round 1.** Ann kills an Orc with the mace. An Orc slaughters Bob with the axe. Grendel appears. \
Grendel maims Cy with a critical hit: an eye lost. Ann slaughters an Orc with the mace. Grendel dies. \
The quest “Porch” is finished.

The party wins in 1 round. Cy takes 4 damage.

- Cy gains 30 gold and Elven shield.
- Ann gains 12 gold.
- Ann and Cy gain 100 experience each.
- Cy reaches level 2.

### Summary

| Who | Damage dealt | Damage taken | Criticals | Fumbles | Maims | Deaths | Kills |
| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
| Ann | 50 | 0 | 1 | 0 | 0 | 0 | 2 |
| Bob | 0 | 0 | 0 | 0 | 0 | 1 | 0 |
| Cy | 0 | 4 | 0 | 0 | 1 | 0 | 0 |
| All monsters | 4 | 50 | 2 | 0 | 0 | 3 | 1 |
"""


def test_an_evening_is_told_by_room_and_fight_without_preparation_or_overkill():
    assert told(Table(CAMPAIGN + MAZE).do(*PREPARATION, *PLAY)) == STORY


def test_the_players_have_the_story_without_checks_the_boss_or_a_monsters_hp():
    text = told(Table(CAMPAIGN + MAZE).do(*PREPARATION, *PLAY, "note psst"), players=True)
    assert "- The party faces “Latch”. “It sticks.”" in text
    assert "An Orc slaughters Bob with the axe in Lair." in text
    assert [secret for secret in ("pocket", "fails", "boss", "50", "Ghost", "psst", "dealt") if secret in text] == []


def test_a_hidden_monster_leaves_only_wounds_in_the_players_recap():
    bare = Table().do("add orc", "start dice 9 5 3 7", "damage bob 4", "attack ann 1 for 50 dice 9", "end")
    haunted = Table().do("add orc", "add ghost hidden", "start dice 9 5 3 7 1", "attack h1 bob for 4 dice 9")
    haunted.do("condition ann Doomed secret", "attack cy h1 dice 12 7 1 4", "attack ann 1 for 50 dice 9", "end")
    assert told(haunted, players=True) == told(bare, players=True)
    assert "with the Ghost still standing" in told(haunted)


@pytest.mark.parametrize(
    "slip",
    [
        ["give ann 300 gold", "take ann 300 gold"],
        ["condition ann,bob Cursed", "clear ann,bob Cursed"],
        ["add 2 ghost", "remove monsters"],
        ["add ghost", "start", "end"],
        ["give ann trait Stealth", "pass mace from ann to bob", "set ann max_hp 120"],
        ["hero Di fighter", "give di sword", "levelup di", "prepare Attic with orc", "forget hero di"],
    ],
)
def test_slips_and_preparation_in_the_middle_of_play_leave_no_trace(slip):
    assert told(Table().do("damage cy 1", *slip, "rest")) == told(Table().do("damage cy 1", "rest"))


def test_a_monster_that_was_added_by_mistake_is_no_foe(fight):
    text = told(fight.do("attack 1 dice 2", "add sprite", "remove 4", "remove 3"))
    assert ("Sprite" in text, "The Ghost leaves the fight." in text) == (False, True)


@pytest.mark.parametrize(
    ("lines", "sentence"),
    [
        (["attack 1 dice 11 2 4"], "Ann fumbles, and loses hold of the mace."),
        (["attack 1 dice 11 2 8"], "Ann fumbles (falls over)."),
        (["attack 1 dice 11 11 2"], "Ann dies by their own weapon."),
        (["cast bob flame on 3 for 60 dice 9"], "**Round 1.** Bob kills the Ghost with Flame."),
        (["damage 1,2 50"], "2 Orcs die."),
        (["condition party Blessed", "condition 3 Hex"], "are Blessed. The Ghost gets the condition Hex."),
        (["kill cy", "revive cy"], "**Deaths:** Cy dies. Cy is later revived."),
        (["check party to jump dice 9 2 11 1"], "Everyone tries to jump: Ann succeeds; Bob fails; Cy fumbles."),
        (["check ann to jump dice 2"] * 3, "Ann tries to jump, and fails (3 times)."),
        (["join 3"], "**Joining the party:** Ghost."),
        (["hero Di fighter"], "Di joins the party."),
        (["attack ann bob for 7 dice 9"], "**Friendly fire:** Ann wounds Bob for 7 damage with the mace."),
        (["attack 1 dice 11 2 2", "choose cy dice 9 3 4"], "Ann wounds Cy for 7 damage with the mace."),
        (["end", "cast bob flame on cy for 5 dice 9"], "Bob wounds Cy for 5 damage with Flame."),
        (["attack ann bob for 7 dice 9"], "| Ann | 7 | 0 |"),
        (["attack 1 dice 2", "end", "set cy hp 0"], "**Deaths:** Cy dies."),
        (["give 1 9 gems", "kill 1", "pass 9 gems from 1 to cy"], "**Treasure:** 9 gems."),
        (["attack 1 dice 2", "end", "damage ann,bob 3 from a rockfall"], "take 3 damage each from a rockfall."),
        (["attack 1 dice 2", "end", "damage ann,cy 35"], "Ann takes 35 damage and Cy 30. Cy dies."),
        (["next"] * 6, "The fight is not over: it stands in round 2."),
    ],
)
def test_how_things_are_told(fight, lines, sentence):
    assert sentence in told(fight.do(*lines))


def test_what_was_undone_or_fixed_is_told_as_it_stands(session):
    for line in ("add orc", "start", "kill cy", "undo", "attack 1 ann for 9 dice 10", "fix 1 attack 1 bob for 9"):
        session.type(line)
    text = recap_of(session.campaign, session.store.log, players=False, everything=False)
    assert ("Bob takes 9 damage." in text, "Ann takes" in text, "Cy" in text) == (True, False, False)


def test_an_evening_goes_on_where_the_last_stopped_and_one_of_preparation_is_passed_over(path, open_session):
    path.write_text(CAMPAIGN + MAZE, encoding="utf-8")
    days = {0: ["go lair", "start", "next"], 7: ["kill monsters", "end"], 9: ["prepare Attic with orc", "give cy bow"]}
    now = [EVENING]
    session = open_session(path, clock=lambda: now[0])
    for day, lines in days.items():
        now[0] = EVENING + timedelta(days=day)
        for line in lines:
            session.type(line)
    last, every = (recap_of(session.campaign, session.store.log, players=False, everything=it) for it in (False, True))
    assert "## Friday 2026-03-13" in last
    assert "### Lair, continued\n\n#### A fight, continued" in last
    assert (last.count("\n## "), every.count("\n## ")) == (1, 2)


def test_a_log_of_the_first_release(mazectl):
    text = mazectl("recap", SCRIPT_1 / "campaign.toml")[1]
    assert "### Fight: Room 12\n\nThe party fights 2 Gorvilles, Grendel and a Sprite." in text
    assert "| Iglacia | 30 | 14 | 1 | 3 | 0 | 0 | 1 |" in text
    assert [word for word in ("Salve", "to choose", "House rule", "Pantry", "999", "level") if word in text] == []


def test_the_full_log_is_there_for_the_asking(mazectl, path):
    said = mazectl("run", path, "hero Di fighter", "damage ann 4", "recap", "recap full players")[1]
    story, full = (mazectl("recap", path, *flags)[1] for flags in ([], ["--full"]))
    assert ["trait to choose" in text for text in (story, full)] == [False, True]
    assert ("recap players" in said, "ours-recap-players-full-" in said) == (True, True)
    assert "Di joins" in next(path.parent.glob("*-full-*.md")).read_text(encoding="utf-8")


@pytest.mark.parametrize("players", [False, True])
def test_users_text_stays_text_everywhere(players):
    odd = "1. *a* <b>[c](d) `e` | #"
    maze = MAZE
    for name in ("Porch", "Lair", "Latch", "Grendel", "Leaves blow in.", "It lifts.", "Elven shield"):
        maze = maze.replace(f'"{name}"', f'"{name} {odd}"')
    table = Table(CAMPAIGN.replace('"Cy"', f'"Cy {odd}"').replace("Test Maze", odd) + maze)
    table.do(*PLAY[1:], f"note {odd}", f'check ann to "{odd}"')
    inline = MarkdownIt("gfm-like", {"linkify": False}).parse(told(table, players=players))
    children = [child for token in inline for child in token.children or ()]
    assert {child.type for child in children} == {"text", "strong_open", "strong_close"}
    text = "".join(child.content for child in children)
    assert text.count(odd) == text.count("<b>") > 10


@given(EVENINGS)
def test_any_evening_can_be_told(lines):
    table = Table().do("start cellar")
    for line in lines:
        with suppress(Refusal):
            table.do(line)
    for text in (told(table), told(table, players=True)):
        assert [flaw for flaw in ("  ", " .", "..", "None", "\n\n\n") if flaw in text.partition("### Summary")[0]] == []


@pytest.mark.parametrize("players", [False, True])
def test_a_hero_who_is_renamed_is_one_hero(players):
    table = Table().do("damage ann 3", "damage bob 1", "set ann name Anna", "set bob name Ann", "damage anna 4")
    rows = [row.split(" | ") for row in told(table, players=players).splitlines() if row.startswith("| Ann")]
    assert [(row[0], row[1 if players else 2]) for row in rows] == [("| Anna", "7"), ("| Ann", "1")]


def test_a_monster_that_rises_again_is_left_dead_once():
    table = Table().do("add 2 orc", "kill 1,2", "revive 1", "revive 2", "kill 1")
    assert "leaves one monster dead" in told(table)


@pytest.mark.parametrize("players", [False, True])
def test_a_monster_that_is_renamed_is_one_monster(players):
    table = Table().do("add orc", "start", "kill 1", "end", "add orc", "start", "attack ann 1 for 1 dice 9")
    text = told(table.do("set 1 name Grib", "kill 1", "end"), players=players)
    assert re.findall("The party fights (.+)[.]", text) == ["an Orc", "Grib"]
    assert "wins 2 fights and leaves 2 monsters dead" in text


def test_an_older_log_tells_of_a_new_name_only_in_words(fight):
    fight.do("damage ann 1", "set ann name Anna", "set 1 name Grib", "kill 1", "end")
    for at in (-4, -3):
        fight.entries[at] = replace(fight.entries[at], events=(Notice(fight.entries[at].events[0].text),))
    assert "with the Orc and the Ghost still standing. Anna takes 1 damage." in told(fight)


@pytest.mark.parametrize("players", [False, True])
def test_the_one_who_joins_is_the_one_who_leaves_the_foes(fight, players):
    assert "The party wins" in told(fight.do("join 2", "kill 1,3"), players=players)


@pytest.mark.parametrize("players", [False, True])
def test_a_new_hero_joins_in_the_room_where_they_are_made(players):
    table = Table(CAMPAIGN + MAZE).do("go porch", "hero Di fighter", "give di sword", "go lair anyway", "loot di")
    porch, lair = told(table, players=players).partition("### Porch")[2].split("### Lair")
    assert ("Di joins the party." in porch, "sword" in porch, "Di gains 30 gold" in lair) == (True, False, True)


@pytest.mark.parametrize("players", [False, True])
def test_monsters_that_were_met_on_an_earlier_evening_are_still_there(players):
    table = Table(CAMPAIGN + MAZE).do("go lair")
    table.entries = [replace(one, time=EVENING - timedelta(days=7)) for one in table.entries]
    text = told(table.do("start dice 9 5 3 2 1", "kill 1", "end"), players=players)
    assert "with an Orc still standing" in text


def test_a_gift_may_be_taken_back_after_the_fight(fight):
    assert "Ann gains 5 gold" in told(fight.do("give ann 5 gold", "end", "take ann 5 gold"))


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize(
    "lines",
    [
        ["attack 1 cy for 5 dice 9", "attack h1 cy for 3 dice 12 7 4", "attack h1 cy for 99 dice 9"],
        ["attack 1 bob for 1 dice 12 7 12", "next", "attack 2 cy dice 11 2 10", "next", "next"],
        ["attack 2 bob dice 11 2 10", "next", "next", "next", "next", "next"],
        ["cast bob lock portal", "next", "attack ann 1 for 50 dice 9", *["next"] * 5, "kill 2"],
    ],
)
@pytest.mark.parametrize("rule", ["dead", "down"])
def test_many_turns_in_one_command_are_told_as_they_would_be_apart(rule, lines, players):
    setting = (f"rule at_zero_hp {rule}", "start cellar dice 9 5 3 7 1", "condition bob Burning damage 99")
    apart, together = Table().do(*setting, *lines), as_one_command(Table().do(*setting), *lines)
    assert told(together, players=players) == told(apart, players=players)


def test_allies_are_no_foes_and_flight_and_surrender_are_told():
    table = Table(CAMPAIGN + MAZE).do("go porch", "go lair anyway", "add sprite ally", "start", "attack ann 1 dice 2")
    table.do("surrender 1", "flee 2", "add ghost", "flee", "table Omens 1-12 Crows.", "roll omens dice 4")
    for players in (False, True):
        recap = told(table, players=players)
        assert "The party fights 2 Orcs." in recap
        assert "An Orc surrenders. An Orc flees." in recap
        assert "The party flees." in recap
        assert "Ghost still standing" in recap
        assert ("The table “Omens” comes up 4: “Crows.”" in recap) != players
