"""Making and changing rooms and challenges by form."""

import pytest

from engine.model.state import Exit, Result
from engine.store import disk
from tests.support.forms import fill, row_with, rows_of
from tests.support.screen import foot_of, last, page_of
from tests.support.table import CAMPAIGN, Table

MAZE = """
[[encounters]]
name = "Hall"
exits = [{ to = "Cellar", needs = "Door", colour = "red" }, { to = "Nowhere", needs = "Nothing" }]
read_aloud = "One line.\\n\\nAnother."

[[encounters.challenges]]
name = "Door"
trait = "Courage"

[[encounters]]
name = "Attic"
"""


@pytest.fixture
def maze(path, open_screen):
    path.write_text(CAMPAIGN + MAZE, encoding="utf-8")
    return open_screen(path)


def room(holder, name):
    return next(one for one in holder.campaign.encounters if one.name == name)


def test_a_room_is_made_in_one_step(screen, path):
    before = screen.campaign
    fill(screen, "room;Vault<tab>Deep<tab>Cold.<tab>Mine<tab>2 orc<tab>cel secret<tab>40 gold{Boss} <tab>50;")
    vault = room(disk.load(path), "Vault")
    assert (vault.quest, vault.read_aloud, vault.notes, vault.boss, vault.xp) == ("Deep", "Cold.", "Mine", True, 50)
    assert (vault.exits, vault.monsters[0].count) == ((Exit("Cellar", secret=True),), 2)
    assert [one.name for one in vault.treasure] == ["40 gold"]
    assert fill(screen, "undo;").campaign == before


@pytest.mark.parametrize(
    "script",
    [
        "room;Vault<tab>Deep<tab>Cold.<tab>Mine<tab>2 orc<tab>hall needs door one way<tab>40 gold{Boss} <tab>50;",
        "encounters hall;<ctrl+e>way{Exits}attic;;<escape>",
        "encounters hall;<ctrl+e>way{Challenges}<up><delete><ctrl+s><escape>",
        "challenge;Pit<tab>hall<tab>hard<tab>str<tab> <tab>Safe.<tab>Ow.<ctrl+e>2d12;;",
        "encounters hall;<ctrl+e>{Challenges}<up>;way<tab><ctrl+u>attic<tab><ctrl+u>9;<escape><escape>",
    ],
)
def test_the_logged_commands_would_do_the_same(maze, script):
    lines = last(fill(maze, script)).line.split("; ")
    assert Table(CAMPAIGN + MAZE).do(*lines).campaign.encounters == maze.campaign.encounters


@pytest.mark.parametrize(
    ("exits", "cause"),
    [
        ("Moon", '"Moon"'),
        ("Hall needs Luck", '"Luck"'),
        ("Attic", "cannot lead to itself"),
        ("Hall, hall secret", "twice"),
    ],
)
def test_a_bad_exit_is_refused_beside_its_field(maze, exits, cause):
    fill(maze, "encounters attic;<ctrl+e>{Exits}" + f"{exits}<tab>;")
    page = " ".join(rows_of(maze))
    assert cause in page[page.index("Exits") : page.index("Treasure")]
    assert maze.session.revision == 0
    Table(CAMPAIGN + MAZE).refuses(f"amend room attic exits {exits}", cause)


def test_the_exits_that_were_there_stay_as_they_were(maze):
    before = room(maze, "Hall").exits
    assert room(fill(maze, "encounters hall;<ctrl+e>{Exits}attic;;"), "Hall").exits == (*before, Exit("Attic"))


def test_an_exit_takes_the_place_of_the_one_back_unless_both_are_one_way():
    table = Table(CAMPAIGN + MAZE).do("link attic to cellar one_way", "amend room cellar exits attic one_way, hall")
    assert [one.to for one in room(table, "Hall").exits] == ["Nowhere"]
    assert room(table, "Attic").exits == (Exit("Cellar", one_way=True),)
    assert room(table.do("amend room cellar exits none"), "Cellar").exits == ()


def test_the_form_shows_an_exit_that_is_written_at_the_far_end(maze):
    assert "also from Hall (needs Door)" in page_of(fill(maze, "encounters cellar;<ctrl+e>"))


def test_renaming_leaves_no_exit_dangling(maze):
    fill(maze, "encounters cellar;<ctrl+e>s;<escape>encounters hall;<ctrl+e>{Challenges}<up>;way;")
    assert "needs Doorway" in row_with(maze, "Cellars")
    assert (room(maze, "Hall").exits[0].to, room(maze, "Hall").exits[0].needs) == ("Cellars", "Doorway")


def test_a_new_room_can_have_an_exit_that_needs_a_challenge_still_to_be_made(screen):
    fill(screen, "room;Vault{Exits}cellar needs Bars{Challenges};Bars;{Exits}<ctrl+s>")
    assert (room(screen, "Vault").exits, screen.page) == ((Exit("Cellar", "Bars"),), None)
    assert [one.name for one in room(screen, "Vault").challenges] == ["Bars"]


def test_a_room_with_no_name_gets_no_challenge(screen):
    assert "It needs a name" in row_with(fill(screen, "room;{Challenges};"), "› Name")
    assert (len(screen.pages), screen.session.revision) == (1, 0)


def test_a_challenge_needs_a_room(screen):
    assert "needs a room" in foot_of(fill(screen, "forget encounter cellar;challenge;"))


def test_typing_on_a_challenge_goes_nowhere(maze):
    fill(maze, "encounters hall;<ctrl+e>{Challenges}<up>x <ctrl+o><ctrl+z>")
    assert (maze.prompt.text, maze.session.revision, len(maze.pages)) == ("", 0, 2)


def test_the_odds_follow_what_is_typed(screen):
    fill(screen, "challenge;{RONA}hard<tab>cou<tab>")
    assert row_with(screen, "Passes") == "Passes Ann 43% (trait) · Bob 25% · Cy 25%"
    assert row_with(screen, "one die").startswith("one die 0.2%")


def test_a_way_stays_open_when_its_challenge_is_moved():
    table = Table(CAMPAIGN + MAZE).do("go hall", "try bob door dice 8", "amend challenge door room attic")
    assert (table.do("go cellar").campaign.room, room(table, "Hall").challenges) == ("Cellar", ())


def test_line_breaks_survive_an_edit_and_can_be_typed(maze):
    fill(maze, "encounters hall;<ctrl+e>{Read aloud};A third.<ctrl+s>")
    assert room(maze, "Hall").read_aloud == "One line.\n\nAnother.\nA third."


def test_a_pilcrow_in_the_text_is_not_a_line_break(screen):
    fill(screen, "amend room cellar read_aloud See ¶ 2;encounters;<ctrl+e>{Read aloud};and 3<ctrl+s>")
    assert room(screen, "Cellar").read_aloud == "See ¶ 2\nand 3"


def test_a_fix_replays_forms_on_the_corrected_past(maze):
    fill(maze, "room Vault;link attic to hall;encounters attic;<ctrl+e>{Exits}vault;;<escape>")
    fill(maze, "challenge;Pit{Success}Safe.;fix 3 link attic to cellar;")
    assert room(maze, "Attic").exits == (Exit("Vault"), Exit("Cellar"))
    assert room(maze, "Vault").challenges[0].success == Result(text="Safe.")


def test_a_replayed_form_makes_no_exit_to_a_room_that_never_was(maze):
    fill(maze, "room Vault;encounters attic;<ctrl+e>{Exits}vault;;<escape>fix 2 nothing;")
    assert ([one.name for one in maze.campaign.encounters][-1], room(maze, "Attic").exits) == ("Attic", ())


def test_a_sheet_has_experience(screen):
    fill(screen, "award ann 30;sheet ann;;{Experience}<end>0;")
    assert (screen.campaign.party[0].xp, last(screen).line) == (300, 'set "Ann" xp 300')
