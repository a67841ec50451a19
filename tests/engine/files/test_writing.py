import tomllib

import pytest
import tomli_w

from engine.files import blocks, patch
from engine.files.document import BANNER, Document
from engine.files.source import commented_lines
from tests.support.fixtures import FORMAT_1
from tests.support.saving import played
from tests.support.table import Table

BY_HAND = '''\
# Friday group
Name = "Ours"   # working title
snacks = ["crisps"]

[rules]
armour_bonus = "1"  # as first posted

# ---- heroes ----

# played by the host
[[Party]]
name = "Ann"
armour = "yes" # dented
hp = 30 # after the pit
born = 1982-12-28
weapons = [
  "mace", # a gift
  { name = "bow", maker = "elves" },
]
notes = """
# not a comment
[[not.a.table]]
"""

# often late
[[Party]]
name = "Bob"

[[Party.spells]]
name = "Flame" # his favourite
damage = "2d6"

[[encounters]] # never used
name = "Den"
monsters = "Gorville"

[my.own]
table = true
'''
INLINE = """\
# terse
rules.base_pr = 5
party = [{ name = "Ann", armor = true, weapons = ["mace", "bow"], x = 1 }, { name = "Bob" }] # both
encounters = [{ name = "Den", monsters = ["Gorville"] }]
"""
EDITS = [
    ["damage ann 3"],
    ["damage bob 99", "revive bob"],
    ["set ann armor no", "set ann name Anna"],
    ["take ann weapon mace", "give ann weapon axe damage 2d6"],
    ["attack ann bob with bow dice 11 2 3"],
    ["give bob spell Lock Portal", "set bob spells none"],
    ["condition party Hex turns 2 pr 1", "clear party hex"],
    ["move bob before ann", "hero Cy frenetic"],
    ["rule hp_dice 1d4", "rule armor_bonus default", "rule maiming 1-3 none luck", "rule maiming 2 kill doom"],
    ["forget encounter den", "monster Imp", "prepare Pit with imp"],
    ["campaign name Theirs", "campaign notes hello"],
    ["start den", "join 1", "add sprite", "end keep Rest"],
]


def comments_in(text):
    return [comment[comment.rindex("#") :] for _, comment in commented_lines(text)]


@pytest.mark.parametrize("lines", EDITS, ids=lambda lines: lines[0])
@pytest.mark.parametrize("text", [BY_HAND, INLINE], ids=["by hand", "inline"])
def test_comments_and_unknown_keys_survive_play(text, lines):
    after = played(text, *lines)
    assert sorted(comments_in(after)) == sorted([*comments_in(text), BANNER])
    unknown = [sorted(warning.split('"')[1] for warning in Document(one.encode()).warnings) for one in (text, after)]
    assert unknown[0] == unknown[1]


def test_only_what_changed_is_touched():
    head = played(BY_HAND, "damage ann 3").split(f"\n{BANNER}")[0]
    kept = [line for line in head.splitlines() if line not in ("format = 1", "max_hp = 30")]
    assert kept == BY_HAND.replace("hp = 30 #", "hp = 27 #").splitlines()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("HP='9'\nweapons = ['axe']", "HP=6\nmax_hp = 9\nweapons = ['axe']"),
        ("max_hp = 3 # hp = 3", "max_hp = 3 # hp = 3\nhp = 0\ndead = true"),
        ("[[party.items]]\nname = 'x'\nhp = 1", "max_hp = 13\nhp = 10\n[[party.items]]\nname = 'x'\nhp = 1"),
        ('"max hp" = 9 # odd', '"max hp" = 9 # odd\nhp = 6'),
        ("map = [ # odd\n[1],\n]\nhp = 9", "map = [ # odd\n[1],\n]\nhp = 6\nmax_hp = 9"),
    ],
)
def test_a_blow_changes_only_the_numbers(before, after):
    assert f"[[party]]\nname = 'Di'\n{after}\n" in played(f"[[party]]\nname = 'Di'\n{before}\n", "damage di 3")


def tables_in(value):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from () if key == "hp_dice" else tables_in(inner)
        yield from [value] if isinstance(value, dict) else ()


def test_an_unknown_key_survives_in_every_table():
    data = tomllib.loads(FORMAT_1.read_text(encoding="utf-8"))
    tables = list(tables_in(data))
    for at, table in enumerate(tables):
        table["mine"] = at
    after = tomllib.loads(played(tomli_w.dumps(data), "damage party 1", "damage monsters 1"))
    assert sorted(table["mine"] for table in tables_in(after) if "mine" in table) == list(range(len(tables)))


def test_an_unknown_key_in_play_follows_its_hero():
    text = '[[party]]\nname = "Di"\n[[party]]\nname = "Ed"\n[[play.heroes]]\nname = "Di"\nid = 7\nseat = "left"\n'
    heroes = tomllib.loads(played(text, "set di name Dee", "move ed before dee"))["play"]["heroes"]
    assert [(hero["name"], hero.get("seat")) for hero in heroes] == [("Ed", None), ("Dee", "left")]


def test_comments_travel_with_their_hero():
    assert '# often late\n[[Party]]\nname = "Bob"' in played(BY_HAND, "move bob before ann")


def test_a_comment_never_ends_up_on_something_else():
    text = played(BY_HAND, "set ann weapons bow, axe, mace")
    assert [line for line in text.splitlines() if "a gift" in line] == ['# was: "mace", # a gift']


def test_what_is_added_below_the_play_table_moves_up():
    text = played(BY_HAND, "start den") + 'tactic = "flank" # sly\n\n# new\n[[Party]]\nname = "Cy"\n'
    head, tail = played(text, "damage cy,1 1").split(BANNER)
    assert "# sly" in head
    assert '# new\n[[Party]]\nname = "Cy"' in head
    assert 'tactic = "flank"' in tail


def test_hand_edits_to_the_party_mid_fight_keep_the_fight():
    text = played(BY_HAND, "start den dice 1 1 1 1 9 5 1")
    assert Table(text.replace('"Ann"', '"Anna"', 1)).order == ["Anna", "Bob", "Gorville 1"]
    without_ann = Table(text[: text.index("# played by")] + text[text.index("# often late") :])
    assert (without_ann.turn, without_ann.turns(2)) == (None, ["Bob", "Gorville 1"])


@pytest.mark.parametrize(
    "header", ['["party\'s loot"]', '["play.list"]', "['party.x']", '[["party]"]]', '[""]', '["#"]']
)
def test_a_table_whose_name_resembles_ours_is_left_alone(header):
    text = f'format = 1\n{header}\ngold = 900\n[["p\\u0061rty"]]\nname = "Ann"\n[[party]]\nname = "Bob"\n'
    assert played(text, "damage bob 1").startswith(text[: text.index("[[party]]")])


def test_a_wrong_cut_is_caught(monkeypatch):
    monkeypatch.setattr(blocks, "_root_of", lambda root: "party" if root == "encounters" else root.lower())
    assert "[my.own]" in played(BY_HAND, "damage bob 1")


def test_a_survivors_condition_cannot_wait_on_a_stranger():
    survivor = 'survivor = { name = "G", conditions = [{ name = "Slow", clock = 99 }] }'
    table = Table(f'[[encounters]]\nname = "E"\nmonsters = [{{ kind = "G", {survivor} }}]\n').do("add e")
    assert table[1].conditions[0].clock is None


def test_line_ends_are_kept():
    text = played(BY_HAND.replace("\n", "\r\n"), "damage ann 3")
    assert text.count("\n") == text.count("\r\n")


@pytest.mark.parametrize("text", [BY_HAND, INLINE], ids=["by hand", "inline"])
@pytest.mark.parametrize("fault", [lambda text, *_: text.replace("Ann", "Eve"), lambda *_: "[[", lambda *_: 1 / 0])
def test_a_patch_that_does_not_read_back_is_not_used(monkeypatch, text, fault):
    monkeypatch.setattr(patch, "patched", fault)
    assert set(comments_in(text)) < set(comments_in(played(text, "condition ann Hex")))


def test_entries_can_always_be_appended_by_hand():
    text = played('name = "Ours"\n', "hero Di fighter") + '[[party]]\nname = "Ed"\n'
    assert [hero["name"] for hero in tomllib.loads(text)["party"]] == ["Di", "Ed"]


def test_a_spell_that_was_only_a_name_is_written_as_one(session, path):
    session.type("give bob Sleep")
    assert '"Sleep"' in (text := path.read_text(encoding="utf-8"))
    assert "Asleep" not in text
