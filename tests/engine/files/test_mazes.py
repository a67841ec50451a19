import tomllib

import pytest

from engine.common.errors import InvalidCampaign
from engine.files.document import Document, new_file
from tests.support.maze import MAZE
from tests.support.table import CAMPAIGN


def warnings_of(text):
    return Document(text.encode()).warnings


def test_a_sound_maze_and_plain_encounters_get_no_warning():
    assert warnings_of(MAZE) == []


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('}, "Yard"]', '}, "Yard", "Yrad"]', ["leads nowhere", "Did you mean Yard"]),
        ('needs = "Wheel"', 'needs = "Whele"', ["unknown challenge", "Wheel"]),
        ('}, "Yard"]', "}]", ["unreachable", "Yard"]),
        ("boss = true", "", ["no boss"]),
        ("xp = 50", "boss = true", ["more than one boss", "Yard and Hall"]),
        ('monsters = ["Orc"]', 'monsters = ["Ork"]', ["Ork", "no known kind"]),
    ],
)
def test_what_is_odd_about_a_maze_is_a_warning(old, new, words):
    [warning] = warnings_of(MAZE.replace(old, new))
    assert [word for word in words if word not in warning] == []


@pytest.mark.parametrize("new", ['damage = "5000d12"', "damage = 2000000", "mazes = 5000"])
def test_dice_and_amounts_in_a_room_obey_the_limits(new):
    text = MAZE.replace('damage = "1d12"', new)
    try:
        problems = warnings_of(text)
    except InvalidCampaign as invalid:
        problems = invalid.errors
    assert any("Wheel" in one and "1,000" in one for one in problems)


OWN_USES = (
    CAMPAIGN.replace('name = "Test Maze"', 'name = "Test Maze"\npurse = 250')
    .replace("max_hp = 100", 'max_hp = 100\nxp = "lots"')
    .replace(
        'name = "Cellar"', 'name = "Cellar"\nexits = 3\nboss = "Grendel"\ntreasure = { gp = 5 }\nchallenges = "none"'
    )
    .replace('name = "Orc"', 'name = "Orc"\nconditions = 7')
    .replace('kind = "sword"', 'kind = "sword", harmless = "mostly"')
)


def test_a_file_that_used_the_newer_keys_for_its_own_ends_opens_and_keeps_them(path, open_session):
    path.write_text(OWN_USES, encoding="utf-8")
    session = open_session(path)
    assert len(session.warnings) == 9
    for line in ("give ann rope", "amend cellar notes damp", "amend orc pr 3", "start cellar", "attack ann 1 talker"):
        session.type(line)
    before, after = tomllib.loads(OWN_USES), tomllib.loads(path.read_text(encoding="utf-8"))
    assert after["purse"] == 250
    assert before["encounters"][0].items() <= after["encounters"][0].items()
    assert (after["party"][0]["xp"], after["bestiary"][0]["conditions"]) == ("lots", 7)
    assert after["party"][0]["weapons"][2]["harmless"] == "mostly"


def test_when_play_needs_such_a_key_the_old_value_is_kept_beside_it(path, open_session):
    path.write_text(OWN_USES, encoding="utf-8")
    session = open_session(path)
    for line in ("award ann 5", "give purse 3 gold", "amend cellar boss yes"):
        session.type(line)
    after = tomllib.loads(path.read_text(encoding="utf-8"))
    assert (after["purse"], after["was_purse"]) == (["3 gold"], 250)
    assert (after["party"][0]["xp"], after["party"][0]["was_xp"]) == (5, "lots")
    assert (after["encounters"][0]["boss"], after["encounters"][0]["was_boss"]) == (True, "Grendel")


def test_illusions_are_direct_in_a_file_that_does_not_say_and_in_a_new_one():
    assert [Document(raw).campaign.rules.illusions for raw in (CAMPAIGN.encode(), new_file("x"))] == ["direct"] * 2


def test_playing_a_maze_leaves_its_text_as_it_was_written(path, open_session):
    path.write_text(MAZE, encoding="utf-8")
    session = open_session(path)
    for line in ("go door", "loot ann", "try bob wheel dice 12 9", "use bob lute", "go yard", "damage 1 3", "go hall"):
        session.type(line)
    assert MAZE[MAZE.index("[[encounters]]") :] in path.read_text(encoding="utf-8")
    assert Document(path.read_bytes()).campaign == session.campaign
