"""Two games that differ only in a secret give the players the same bytes, until it has a visible effect."""

from contextlib import suppress
from copy import copy
from datetime import timedelta
from functools import cache
from random import Random

import msgspec
import pytest

from engine.common.errors import Refusal
from engine.exchange import exported_rows, extracts, paper
from engine.files.document import file_of
from engine.model.events import Status
from engine.players.as_json import as_json
from tests.support.players import known, seen, told
from tests.support.screen import text_of
from tests.support.soaks import soak
from tests.support.table import CAMPAIGN, EVENING, Table
from tui.players.players_screen import as_text, draw

MAZE = """
[[encounters]]
name = "Porch"
read_aloud = "Leaves blow in."
exits = ["Hall"]

[[encounters]]
name = "Hall"
"""
SETTING = (
    "rule initiative seats",
    "give cy weapon dagger",
    "give cy item 2 potions",
    "give purse item Orb",
    "go porch",
    "add sprite hp 20",
    "join 1",
    "add 2 orc",
)
# Nothing here turns on a secret: the dagger always misses, and a 9 beats every P.R. of the Orcs'.
IN_THE_OPEN = (
    *["next"] * 8,
    "attack ann 2 with mace for 1 dice 9",
    "attack cy 3 with dagger dice 1",
    "attack 2 bob for 2 dice 10",
    "cast bob flame on 3 for 1 dice 9",
    "condition bob Dizzy turns 1",
    "condition cy Bleeding damage 1",
    "give ann 5 gold",
    "read",
)
ENDING = ("kill 2,3", "end", "go hall", "rest", "award party 10", "start cellar")
# What the first game is told, and what the second is.
SECRETS = {
    "a hidden monster": ([], ["add Lurker level 3 hidden"]),
    "a hidden monster among the heroes": ([], ["add 2 ghost hidden", "move h1 after ann", "move h2 after bob"]),
    "a hidden monster of a kind in sight": ([], ["add orc hidden", "set h1 name Spy", "condition h1 Hexed"]),
    "a hidden monster's wounds": ([], ["add ghost hidden", "attack ann h1 dice 11 1 10", "kill h1", "remove h1"]),
    "which hidden monster strikes": (
        ["add ghost hidden", "attack h1 sprite for 20 dice 10"],
        ["add Lurker level 3 hidden", "attack h1 sprite for 20 dice 10"],
    ),
    "that a hidden monster strikes": (["damage bob 4"], ["add ghost hidden", "attack h1 bob for 4 dice 9"]),
    "a hidden monster before a newcomer": (["hero Di fighter"], ["add ghost hidden", "hero Di fighter"]),
    "how long a monster that joins lay hidden": (
        ["hero Di fighter", "add ghost hidden", "join h1"],
        ["add ghost hidden", "hero Di fighter", "join h1"],
    ),
    "a secret condition": ([], ["condition ann,2 Doomed pr -1 trait Wit rona 9 turns 2 secret"]),
    "a secret condition that skips": ([], ["add ghost hidden", "condition ann,bob,2 Frozen skips secret"]),
    "a secret condition put on again": ([], ["condition cy Doomed pr -1 secret", "condition cy Doomed"]),
    "a secret condition that is cleared": ([], ["condition cy Doomed secret", "clear cy Doomed"]),
    "what an open condition does": (["condition ann Hexed rona 3"], ["condition ann Hexed rona 9 pr -2 trait Wit"]),
    "notes": ([], ["note whisper", "set ann notes whisper", "set 2 notes whisper", "campaign notes whisper"]),
    "rolls": ([], ["check party 9 to listen", "roll 3d6"]),
    "a spell's secret condition": (["give bob spell Gift"], ["give bob spell Gift condition Doomed secret"]),
    "a known spell that is not what it seems": (
        ["give bob spell Bless"],
        ["give bob spell Bless condition Doomed secret"],
    ),
    "a potion's effect": (["give ann item Vial heal 2d6"], ["give ann item Vial damage 3d6 mazes 9"]),
    "potions that are not alike": (["give cy item 3 potions"], ["give cy item 3 potions damage 2d6"]),
    "what an item lends": (["give ann item Harp"], ["give ann item Harp trait Wit level 4"]),
    "what is in the purse": (["give purse item Vial"], ["give purse item Vial condition Doomed"]),
    "a weapon's powers": (["give bob weapon Thorn"], ["give bob weapon Thorn damage 9d12 element fire poisoned"]),
    "poison put on a blade": ([], ["set cy weapons dagger poisoned"]),
    "a monster's numbers": ([], ["set 2 pr 8", "set 3 level 5", "set 2 resists acid", "set 3 damage 9d12"]),
    "a monster's HP": (["add rat hp 10"], ["add rat hp 900"]),
    "a monster's gear": ([], ["give 2 item ruby", "give 3 spell Web"]),
    "a monster in disguise": (["add orc named Stranger"], ["add ghost named Stranger"]),
    "a joined monster's numbers": (
        [],
        ["set sprite pr 11", "set sprite level 7", "set sprite damage 5d6", "set sprite weak_to iron"],
    ),
    "a joined monster's kind": (
        ["add orc named Pip hp 9", "join pip"],
        ["add ghost named Pip hp 9", "set pip weapons axe", "join pip"],
    ),
    "a secret way": (
        [],
        [
            "room Vault treasure ruby",
            'challenge Panel in porch failure "It sounds hollow." fumble "It nearly gave."',
            "link porch to vault needs panel secret",
            "try ann panel dice 2",
            "try party panel dice 11 1 2 2 2",
        ],
    ),
    "where a plain exit leads": (["room Attic", "link hall to attic"], ["room Crypt", "link hall to crypt"]),
    "a locked way, and one that only leads in": (
        [],
        ["room Vault", "challenge Lock in hall", "link hall to vault needs lock", "link vault to porch one_way"],
    ),
    "a trap": ([], ['challenge Deadfall in hall trap failure "Crash" damage 2d6']),
    "what a room holds": ([], ["amend room hall treasure 777 gold", "amend room hall boss yes"]),
    "a roll on a table": ([], ['table Omens 1-12 "An ambush." monsters 1d4 rat gives 9 gold', "roll omens"]),
    "a hidden monster's side, and its flight": ([], ["add 2 ghost hidden", "ally h1", "flee h2", "foe h1"]),
    "a hidden ally": ([], ["add ghost hidden ally"]),
    "where a monster fled to": (
        ["add ghost hp 5", "flee ghost"],
        ["room Den", "link porch to den secret", "link hall to den secret", "add ghost hp 5", "flee ghost to den"],
    ),
    "an ally's numbers": (["add ghost hp 5 ally"], ["add ghost hp 500 level 9 pr 9 ally"]),
    "preparation": ([], ["monster Omen level 4", "prepare Den with 3 omen"]),
}


def outputs(table):
    view, party = seen(table), extracts.of_party(known(table)).campaign
    return {
        "watch": text_of(draw(view, EVENING, 80, 24, ascii_only=False)),
        "watch --once": as_text(view),
        "phones": msgspec.json.encode(as_json(view)),
        "recap": told(table, players=True),
        "full recap": told(table, players=True, full=True),
        ".html": paper.page("party", party),
        ".toml": file_of(party),
        ".csv and .xlsx": exported_rows.of_party(party.party),
    }


def is_hidden_turn(table):
    return table.campaign.active and table.campaign.active.hidden


def lost_a_turn(table):
    return any(isinstance(event, Status) and event.change == "skipped" for event in table.events)


def alike(first, second):
    ours, theirs = outputs(first), outputs(second)
    for name in ours:
        assert ours[name] == theirs[name], name


@cache
def _at_the_start():
    return Table(CAMPAIGN + MAZE).do(*SETTING, "start")


def started():
    table = copy(_at_the_start())
    table.entries, table.chance = list(table.entries), copy(table.chance)
    return table


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize("looks_every", [12, soak(2)])
def test_a_secret_changes_no_byte(secret, looks_every):
    chance = Random(secret)
    pair = started(), started()
    script = [*chance.choices(IN_THE_OPEN, k=chance.randrange(6)), None, *chance.choices(IN_THE_OPEN, k=12), *ENDING]
    for at, line in enumerate(script):
        for table, own in zip(pair, SECRETS[secret], strict=True):
            table.chance.seed(at)
            if line is None:
                table.do(*own)
            else:
                with suppress(Refusal):
                    table.do(line)
            while is_hidden_turn(table) and not lost_a_turn(table):
                table.do("next")
        if any(map(lost_a_turn, pair)):
            return
        if line is None or (at + 1) % looks_every == 0 or at == len(script) - 1:
            alike(*pair)


@pytest.mark.parametrize("place", ["before ann", "after ann", "after cy", "after 3"])
def test_nor_does_a_hidden_turn_or_what_is_put_on_in_it(place):
    plain, haunted = (started().do("condition party Dizzy turns 1") for _ in range(2))
    haunted.do("add ghost hidden", f"move h1 {place}")
    while not is_hidden_turn(haunted):
        plain.do("next")
        haunted.do("next")
    alike(plain, haunted.do("condition party,2,3 Frozen skips secret", "attack bob dice 2"))
    alike(plain, haunted.do("clear party,2,3 Frozen", "next"))


def test_a_hidden_turn_does_not_part_the_end_of_one_turn_from_the_start_of_the_next():
    setting = (*SETTING, "start", "condition bob Dizzy turns 1", "condition cy Bleeding damage 1", "next")
    plain, haunted = (Table(CAMPAIGN + MAZE).do(*setting) for _ in range(2))
    haunted.do("add 2 ghost hidden", "move h1 after bob", "move h2 after bob", "next", "next")
    alike(plain.do("next"), haunted.do("next"))


def test_nor_does_it_show_among_turns_that_are_played_together():
    plain, haunted = (started().do(*["next"] * 3) for _ in range(2))
    plain.do("add ghost hidden", "remove h1")  # for the same luck in the monsters' choice of targets
    haunted.do("add ghost hidden", "move h1 after 2", "condition h1 Asleep skips")
    for table in (plain, haunted):
        table.chance.seed(1)
        table.do("next", "auto monsters")
    alike(plain, haunted)


def test_nor_among_blows_that_are_folded():
    plain, haunted = Table().do("add 3 orc"), Table().do("add 3 orc", "add ghost hidden")
    alike(plain.do("attack 1-3 cy for 2 dice 9 2 9"), haunted.do("attack 1-3,h1 cy for 2 dice 9 2 9 2"))


def test_a_hidden_monster_is_not_counted_in_the_next_fights_numbers():
    plain, haunted = Table(), Table().do("add ghost hidden")
    alike(*(table.do("rule initiative seats", "add orc", "remove 1", "start cellar") for table in (plain, haunted)))


@pytest.mark.parametrize("rule", ["dead", "down"])
@pytest.mark.parametrize("victim", ["cy", "1"])
@pytest.mark.parametrize("blow", ["for 3 dice 9", "for 99 dice 9", "for 3 dice 12 9 4", "dice 12 12 9", "dice 11 1 1"])
def test_a_hidden_attacker_is_nowhere_in_what_they_know(table, rule, victim, blow):
    table.do(f"rule at_zero_hp {rule}", "add orc", "add Lurker level 1 hidden", f"attack h1 {victim} {blow}")
    assert "Lurker" not in repr([*known(table).log, outputs(table)])


def test_a_joined_monster_gains_its_levels_unseen(table):
    assert "level" not in as_text(seen(table.do("add ghost", "join 1", "levelup ghost")))


def test_a_hidden_monsters_new_name_is_not_given_to_its_past(fight):
    fight.do("attack 3 bob for 40 dice 9", "hide 3", "set 3 name Traitor")
    assert ("Traitor" in repr(outputs(fight)), "Traitor kills Bob" in told(fight)) == (False, True)


def test_a_secret_command_does_not_join_two_evenings(fight):
    fight.do("damage ann 1", "note whisper", "damage bob 1")
    for at, hours in ((-2, 4), (-1, 8)):
        fight.entries[at] = msgspec.structs.replace(fight.entries[at], time=EVENING + timedelta(hours=hours))
    assert "Ann takes" not in told(fight, players=True)
