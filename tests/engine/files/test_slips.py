"""A slip in a room, the purse or an effect costs only its own entry, which is kept, and refused with its line."""

import pytest
import tomli

from engine.common.errors import Refusal
from engine.files.document import Document
from tests.support.maze import MAZE

SLIPS = """
[[encounters]]
name = "Crypt"
exits = [
    { to = "Hall", secret = "yse" },
    "Yard",
    { too = "Door" },
]
treasure = ["5 gems", { name = "Wand", level = 11 }, 7.5]

[[encounters.challenges]]
name = "Riddle"
rona = "meduim"  # or so

[[encounters.challenges]]
name = "Lever"

[[encounters.challenges]]
name = "Darts"
trap = true

[encounters.challenges.fumble]
text = "Ouch."
damage = "2dd"

[[encounters.challenges]]
nmae = "Nameless"

[[bestiary]]
name = "Wisp"
conditions = [{ name = "Dim", turns = "tow" }]

[[party]]
name = "Zed"
class = "holy man"
spells = [{ name = "Hush", condition = { name = "Quiet", rona = "eazy" } }]
items = [{ name = "Salve", heal = "d" }]
"""
TEXT = 'purse = ["9 gold", { name = "Orb", cost = "dear" }]\n' + MAZE + SLIPS


def line_of(words, text=TEXT):
    return text[: text.index(words)].count("\n") + 1


@pytest.fixture
def session(path, open_session):
    path.write_text(TEXT, encoding="utf-8")
    session = open_session(path)
    session.type("go crypt")
    return session


def test_each_slip_is_a_warning_with_its_line():
    slips = ["dear", "yse", "too =", "level = 11", "7.5", "meduim", "2dd", "nmae", "tow", "eazy", 'heal = "d"']
    lines = [int(one.split()[1][:-1]) for one in Document(TEXT.encode()).warnings if one.startswith("line ")]
    assert sorted(lines) == [line_of(one) for one in slips]


@pytest.mark.parametrize(
    "line", ["try ann lever", "go yard", "loot ann gems", "pass 9 gold from purse to ann", "go hall anyway"]
)
def test_the_entries_beside_it_are_played(session, line):
    session.type(line)
    assert session.revision == 2


@pytest.mark.parametrize(
    ("line", "slip"),
    [
        ("try ann riddle", "meduim"),
        ("try party darts", "2dd"),
        ("go hall", "yse"),
        ("loot ann wand", "level = 11"),
        ("pass orb from purse to ann", "dear"),
        ("add wisp", "tow"),
        ("cast zed hush ann", "eazy"),
        ("use zed salve", 'heal = "d"'),
    ],
)
def test_using_it_is_refused_with_the_line_that_it_is_on_now(session, path, line, slip):
    session.type("damage bob 1")
    with pytest.raises(Refusal, match=f"on line {line_of(slip, path.read_text(encoding='utf-8'))}\\. .*Found"):
        session.type(line)


def test_looting_everything_leaves_it_there(session):
    assert "slip in the file: Wand" in str(session.type("loot ann").events)
    assert [one.name for one in session.campaign.party[0].items][-1] == "5 gems"


@pytest.mark.parametrize(
    "line", ["amend crypt notes damp", "challenge Rope", "link crypt to cellar", "give purse 1 gold"]
)
def test_a_save_keeps_it(session, path, line):
    session.type(line)
    text = path.read_text(encoding="utf-8")
    slips = ["dear", "yse", "too =", "level = 11", "7.5", 'rona = "meduim"', "# or so", "2dd", "nmae"]
    assert [one for one in slips if one not in text] == []
    assert Document(text.encode()).campaign == session.campaign


def test_amend_puts_it_right(session, path):
    for line in ("amend challenge riddle rona medium", "try ann riddle"):
        session.type(line)
    assert tomli.loads(path.read_text(encoding="utf-8"))["encounters"][-1]["challenges"][0]["rona"] == 6


def test_the_booklet_has_every_challenge_and_shows_the_slip(session, tmp_path):
    session.type("export quest door to door.html")
    page = (tmp_path / "door.html").read_text(encoding="utf-8")
    assert [one for one in ("Riddle", "meduim", "Lever", "Darts", "2dd", "yse", "Wand") if one not in page] == []


def test_a_damaged_memory_never_spoils_a_save(path, open_session):
    path.write_text(MAZE + "\n[play]\nrooms = [{ entered = true }]\n", encoding="utf-8")
    session = open_session(path)
    session.type("go door")
    assert Document(path.read_bytes()).campaign == session.campaign
