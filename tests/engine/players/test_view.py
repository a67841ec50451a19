from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.common.errors import Refusal
from engine.session.watching import players_view
from tests.support.players import as_one_command, seen, told
from tests.support.screen import text_of
from tests.support.strategies import DICE, EVENINGS
from tests.support.table import CAMPAIGN, EVENING, Table
from tui.players.players_screen import as_text, draw

SECRETS = ["Lurker", "h1", "8675", "777", "acid", "whisper", "Cellar"]
ABOUT_THE_LURKER = st.sampled_from(
    ["attack h1 ann", "attack ann h1", "turn h1", "damage h1 9", "choose h1", "init h1 6"]
)


KNOWN_ROOMS = """
[[encounters]]
name = "Porch"
read_aloud = "Leaves blow in."
exits = [{ to = "Hall", needs = "Latch" }, "Yard"]
challenges = [{ name = "Latch", success = "It lifts." }]

[[encounters]]
name = "Hall"
read_aloud = "A clock ticks."
exits = ["Yard"]

[[encounters]]
name = "Yard"
"""
# The same rooms in another order, with everything that the players have yet to find.
SECRET_ROOMS = """
[[encounters]]
name = "Oubliette"
quest = "Treason"
read_aloud = "A whisper."
exits = [{ to = "Porch", secret = true }, { to = "Yard", one_way = true }]

[[encounters]]
name = "Yard"
quest = "Treason"
boss = true
xp = 8675
monsters = [{ kind = "Ghost", name = "Lurker", hidden = true }]
exits = ["Porch", { to = "Vault", needs = "Riddle" }]
challenges = [{ name = "Riddle", rona = 77, success = { text = "whisper", gives = "ruby" } }]

[[encounters]]
name = "Vault"
treasure = ["ruby"]

[[encounters]]
name = "Hall"
read_aloud = "A clock ticks."
notes = "whisper"
treasure = ["777 gold", "ruby"]
exits = ["Yard", { to = "Vault", secert = true }]
challenges = [{ name = "Deadfall", trap = true, failure = { text = "whisper", damage = "2d6" } }]

[[encounters]]
name = "Porch"
read_aloud = "Leaves blow in."
exits = [{ to = "Hall", needs = "Latch" }]
challenges = [{ name = "Latch", success = "It lifts.", critical = "whisper", notes = "whisper" }]
"""
ROOM_SECRETS = [*SECRETS, "Oubliette", "Treason", "Vault", "Riddle", "ruby", "Deadfall", "★", "#", "?", "→"]
WANDERING = st.sampled_from(
    ["go porch", "go hall", "go yard", "go hall anyway", "read", "try ann latch dice 9", "try ann latch dice 2"]
)


def their_recaps(table):
    both = (told(table, players=True, everything=True, full=it) for it in (False, True))
    return "".join(both)


def sightings(table):
    return [one.text for scene in seen(table).scenes[:1] for one in scene.sightings]


@settings(max_examples=settings().max_examples // 3)
@given(EVENINGS, st.lists(st.builds("{}{}".format, ABOUT_THE_LURKER, DICE), min_size=30, max_size=30))
def test_no_secret_leaks_and_the_marker_is_on_a_visible_row(lines, lurking):
    table = Table().do("add Lurker level 3 hp 8675 hidden", "set h1 resists acid", "note whisper", "start cellar")
    table.do("set 1 max_hp 8675", "set 1 resists acid", "set ann notes whisper", "maze ann 777 dice 1")
    table.do("condition 1 whisper secret", "add 6 sprite")
    for line in [
        one
        for pair in zip(lines, lurking, strict=False)
        for one in pair
        if not one.startswith(("reveal", "join", "hero"))
    ]:
        with suppress(Refusal):
            table.do(line)
        view = seen(table)
        hidden = {one.label for one in table.campaign.monsters if one.hidden}
        assert [secret for secret in SECRETS if secret in repr(view)] == []
        assert sorted(view.order) == sorted(set(table.order) - hidden)
        if table.turn in hidden and view.turn:
            ahead = Table()
            ahead.campaign = replace(table.campaign, questions=())
            while ahead.turn in hidden:
                ahead.do("next")
            assert (view.round, view.turn) == (ahead.round, ahead.turn)
        elif table.turn not in hidden:
            assert (view.round, view.turn) == (table.round, table.turn)
    written = their_recaps(table)
    assert [secret for secret in SECRETS if secret in written] == []


@given(st.lists(WANDERING, min_size=4, max_size=14))
def test_a_maze_looks_the_same_with_its_secrets_as_without(lines):
    bare, full = Table(CAMPAIGN + KNOWN_ROOMS), Table(CAMPAIGN + SECRET_ROOMS)
    for line in ["go porch", *lines]:
        for table in (bare, full):
            with suppress(Refusal):
                table.do(line)
        assert seen(full) == seen(bare)
    assert their_recaps(full) == their_recaps(bare)
    view = seen(full)
    shown = [as_text(view), text_of(draw(view, EVENING, 80, 24, ascii_only=False))]
    written = their_recaps(full).replace("#", "")
    assert [secret for secret in ROOM_SECRETS if secret in "".join([repr(view), *shown, written])] == []
    assert all(full.campaign.room in text and full.campaign.last_read in text for text in shown)


def test_their_map_has_only_the_exits_that_were_walked():
    table = Table(CAMPAIGN + SECRET_ROOMS).do("go porch", "go yard", "go hall")
    chart = seen(table).chart
    assert (chart.names, [link[:2] for link in chart.links]) == (("Porch", "Yard", "Hall"), [(0, 1), (1, 2)])
    assert len(seen(table.do("go porch anyway")).chart.links) == 3


def test_it_counts_the_plain_exits_that_they_have_not_taken():
    table = Table(CAMPAIGN + SECRET_ROOMS)
    steps = ("go porch", "go yard", "go hall", "go yard")
    assert [seen(table.do(line)).chart.untaken for line in steps] == [(1,), (0, 1), (0, 0, 0), (0, 0, 0)]
    text = as_text(seen(Table(CAMPAIGN + KNOWN_ROOMS).do("go yard")))
    assert "[▶Yard  +2]\n  + exits not taken" in text


def test_watch_once_prints_the_room_and_their_map(mazectl, sample):
    mazectl("run", sample, "go obs", "try igl wheel dice 9 4", "go music")
    out = mazectl("watch", sample, "--once", "--ascii")[1]
    assert ("[Obsidian Door ]---[>Music Room" in out, out.count("A statue bars"), out.isascii()) == (True, 1, True)


def test_a_trap_and_a_treasure_are_known_once_they_are_met():
    table = Table(CAMPAIGN + SECRET_ROOMS).do("go hall", "try ann deadfall dice 9", "loot ann ruby")
    text = as_text(seen(table))
    assert [one in text for one in ("Deadfall", "ruby", "777", "whisper")] == [True, True, False, False]


@pytest.mark.parametrize("initiative", [10, 6, 1])
def test_a_fight_looks_the_same_with_a_hidden_monster_as_without(initiative):
    plain = Table().do("add orc", "start dice 9 5 3 7")
    haunted = Table().do("add ghost hidden", "add orc", f"start dice 9 5 3 {initiative} 7")
    for _ in range(9):
        if haunted.turn == "Ghost h1":
            assert seen(haunted)._replace(scenes=()) == seen(plain)._replace(scenes=())
            haunted.do("attack ann dice 2", "next")
        assert as_text(seen(haunted)) == as_text(seen(plain))
        plain.do("next")
        haunted.do("next")


@pytest.mark.parametrize(
    ("damage", "word"), [(0, "unhurt"), (1, "hurt"), (37, "hurt"), (38, "near death"), (50, "dead")]
)
def test_a_monsters_health_is_a_word(fight, damage, word):
    assert seen(fight.do(f"damage 1 {damage}")).monsters[0][:2] == ("Orc 1", word)


@pytest.mark.parametrize(
    "line", ["check ann 6 dice 12 9", "roll 2d6", "note x", "set 1 hp 50", "prepare Den with orc", "init 1 7"]
)
def test_what_the_players_see_nothing_of(fight, line):
    before = seen(fight)
    assert seen(fight.do(line)) == before


def test_what_they_see_of_a_blow(fight):
    assert sightings(fight.do("attack 1 dice 12 7 3 4 4")) == [
        "Ann lands a critical hit on Orc 1 with mace",
        "Orc 1 is maimed: an eye lost",
    ]
    assert sightings(fight.do("hide 3", "attack 3 bob dice 7 3 4")) == ["Bob takes 7 damage"]


def test_a_command_of_many_blows_is_seen_in_order(fight):
    blows = ("attack ann 1 for 50 dice 9", "next", "attack bob 2 for 50 dice 9", *["damage 3 1"] * 3)
    assert [text for text in sightings(as_one_command(fight, *blows)) if text] == [
        *("Ann hits Orc 1 with mace", "Orc 1 dies", "Bob hits Orc 2 with staff", "Orc 2 dies"),
        *["Ghost 3 is wounded"] * 3,
    ]


def test_a_spell_tells_each_death_after_its_blow(table):
    assert sightings(table.do("add 2 orc", "cast bob flame on 1,2 for 50 dice 9 9")) == [
        *("Bob casts Flame", "Bob hits Orc 1 with Flame", "Orc 1 dies", "Bob hits Orc 2 with Flame", "Orc 2 dies")
    ]


def test_a_spell_on_many_is_folded(table):
    table.do("add 3 orc hp 5", "add 2 ghost", "cast bob flame on 1-5 for 9 dice 9 9 9 9 1")
    assert sightings(table) == ["Bob casts Flame", "4 of 5 attacks hit", "3 Orcs die", "Ghost 4 is wounded"]


def test_many_turns_lead_with_what_befell_the_party(fight):
    blows = (
        "attack 1 ann for 4 dice 10",
        "attack 2 cy dice 2",
        "attack 3 cy for 30 dice 9",
        "attack 1 ann for 2 dice 10",
    )
    as_one_command(fight, "condition 2 Fallen", *blows, "condition ann Dizzy")
    assert sightings(fight) == [
        *("3 of 4 attacks hit", "Ann takes 6 and is Dizzy", "Cy takes 30 and dies", "Orc 2: Fallen")
    ]
    assert "Orc 2 misses Cy" in told(fight, players=True, full=True)


def test_a_small_screen_keeps_the_lead_of_folded_blows(fight):
    blows = (
        "attack 1-3 ann for 4 dice 10 2 2",
        *(f"condition 2 {name}" for name in ("Hot", "Wet", "Sad", "Shy", "Lost")),
    )
    text = text_of(draw(seen(as_one_command(fight, *blows)), EVENING, 80, 24, ascii_only=False))
    assert [one in text for one in ("1 of 3 attacks hit", "Ann takes 4", "Orc 2: Lost")] == [True, True, False]


def test_a_rooms_text_that_was_amended_and_read_is_not_news():
    table = Table(CAMPAIGN + KNOWN_ROOMS).do("go porch", "go hall anyway", "read")
    text = as_text(seen(table.do('amend room hall read_aloud "It has stopped."', "read")))
    assert [one in text for one in ("Leaves blow in.", "A clock ticks.", "It has stopped.")] == [True, False, True]


def test_an_event_stays_as_visible_as_it_was(table):
    table.do("add ghost hidden", "attack h1 bob dice 2", "reveal h1", "attack 1 cy dice 2", "hide 1")
    assert [one.text for scene in seen(table).scenes[::-1] for one in scene.sightings] == [
        "Ghost 1 appears",
        "Ghost 1 misses Cy",
    ]


def test_sharing_and_undoing(session):
    def lately():
        return as_text(players_view(session.campaign, session.store.log)).partition("Lately\n")[2].split("\n")

    for line in ("add ghost hidden", "note first", "check h1 9 dice 12 3", "damage ann 1", "undo", "share"):
        session.type(line)
    assert lately() == ["  Something rolls [★] [3] = 13 vs 9: success"]
    for line in ("undo", "note a bell", "share"):
        session.type(line)
    assert lately() == ["  a bell"]
    for line in ("note secret", "damage h1 2d6 dice 1 2", "share", "note secret", "add sprite"):
        session.type(line)
    with pytest.raises(Refusal, match="share TEXT"):
        session.type("share")
    assert lately() == ["  a bell", "  Roll 2d6: [1] [2] = 3", "  Sprite 1 appears"]


def test_a_torn_undo_does_not_bring_a_secret_back(mazectl, path):
    mazectl("run", path, "add sprite", "add orc hidden", "reveal h1", "undo")
    log = path.with_name("ours.log.toml")
    log.write_bytes(log.read_bytes()[:-8])
    for call in (["watch", path, "--once"], ["recap", path, "--players", "--full"]):
        out = mazectl(*call)[1]
        assert ("Sprite 1 appears" in out, "Orc" in out) == (True, False)


@pytest.mark.parametrize("addition", ["traitor = 1", "notes = the traitor"])
def test_warnings_and_errors_give_nothing_away(mazectl, path, addition):
    path.write_text(f"{CAMPAIGN}{addition}\n", encoding="utf-8")
    assert "traitor" not in repr([mazectl("watch", path, "--once"), mazectl("recap", path, "--players")])
