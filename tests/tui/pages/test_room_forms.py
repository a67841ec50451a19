"""Making and changing rooms and challenges by form."""

import pytest

from engine.model.state import Exit, Result
from engine.store import disk
from tests.support.screen import foot_of, last, page_of, type_at
from tests.support.table import CAMPAIGN, Table

TO_TEXT, TO_EXITS, TO_CHALLENGE = "<tab>" * 2, "<tab>" * 5, "<tab>" * 9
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
    type_at(screen, "room;Vault<tab>Deep<tab>Cold.<tab>Mine<tab>2 orc<tab>cel secret<tab>40 gold<tab> <tab>50;")
    vault = room(disk.load(path), "Vault")
    assert (vault.quest, vault.read_aloud, vault.notes, vault.boss, vault.xp) == ("Deep", "Cold.", "Mine", True, 50)
    assert (vault.exits, vault.monsters[0].count) == ((Exit("Cellar", secret=True),), 2)
    assert [one.name for one in vault.treasure] == ["40 gold"]
    assert type_at(screen, "undo;").campaign == before


@pytest.mark.parametrize(
    "script",
    [
        "room;Vault<tab>Deep<tab>Cold.<tab>Mine<tab>2 orc<tab>hall needs door one way<tab>40 gold<tab> <tab>50;",
        f"encounters hall;<ctrl+e>way{TO_EXITS}, attic;<escape>",
        'challenge;Pit<tab><ctrl+u>hall<tab>hard<tab>str<tab> <tab><tab><tab>Safe.<tab>"Ow." damage 2d12;',
        f"encounters hall;<ctrl+e>{TO_CHALLENGE};way<tab><ctrl+u>attic<tab><ctrl+u>9;<escape><escape>",
    ],
)
def test_the_logged_commands_would_do_the_same(maze, script):
    lines = last(type_at(maze, script)).line.split("; ")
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
    type_at(maze, f"encounters attic;<ctrl+e>{TO_EXITS}{exits}<tab>;")
    page = page_of(maze)
    assert cause in page[page.index("›exits") : page.index(" treasure")]
    assert maze.session.revision == 0
    Table(CAMPAIGN + MAZE).refuses(f"amend room attic exits {exits}", cause)


def test_the_exits_that_were_there_stay_as_they_were(maze):
    before = room(maze, "Hall").exits
    assert room(type_at(maze, f"encounters hall;<ctrl+e>{TO_EXITS}, attic;"), "Hall").exits == (*before, Exit("Attic"))


def test_an_exit_takes_the_place_of_the_one_back_unless_both_are_one_way():
    table = Table(CAMPAIGN + MAZE).do("link attic to cellar one_way", "amend room cellar exits attic one_way, hall")
    assert [one.to for one in room(table, "Hall").exits] == ["Nowhere"]
    assert room(table, "Attic").exits == (Exit("Cellar", one_way=True),)
    assert room(table.do("amend room cellar exits none"), "Cellar").exits == ()


def test_the_form_shows_an_exit_that_is_written_at_the_far_end(maze):
    assert "also from Hall (needs Door)" in page_of(type_at(maze, "encounters cellar;<ctrl+e>"))


def test_renaming_leaves_no_exit_dangling(maze):
    type_at(maze, f"encounters cellar;<ctrl+e>s;<escape>encounters hall;<ctrl+e>{TO_CHALLENGE};way;")
    assert "Cellars needs Doorway" in page_of(maze)
    assert (room(maze, "Hall").exits[0].to, room(maze, "Hall").exits[0].needs) == ("Cellars", "Doorway")


def test_a_new_room_can_have_an_exit_that_needs_a_challenge_still_to_be_made(screen):
    type_at(screen, f"room;Vault{TO_EXITS}cellar needs Bars<ctrl+n>Bars;;")
    assert (room(screen, "Vault").exits, screen.page) == ((Exit("Cellar", "Bars"),), None)
    assert [one.name for one in room(screen, "Vault").challenges] == ["Bars"]


def test_a_room_with_no_name_gets_no_challenge(screen):
    assert "›name" in page_of(type_at(screen, "room;<up>;"))
    assert (len(screen.pages), screen.session.revision) == (1, 0)


def test_a_challenge_needs_a_room(screen):
    assert "needs a room" in foot_of(type_at(screen, "forget encounter cellar;challenge;"))


def test_typing_on_a_challenge_goes_nowhere(maze):
    type_at(maze, f"encounters hall;<ctrl+e>{TO_CHALLENGE}x <ctrl+o><ctrl+z>")
    assert (maze.prompt.text, maze.session.revision, len(maze.pages)) == ("", 0, 2)


def test_the_odds_follow_what_is_typed(screen):
    rows = page_of(type_at(screen, "challenge;<tab><tab>hard<tab>cou")).splitlines()
    assert [row.split()[:3] for row in rows[-3:-1]] == [["Ann", "trait", "43%"], ["Bob", "25%", "0.2%"]]


def test_a_way_stays_open_when_its_challenge_is_moved():
    table = Table(CAMPAIGN + MAZE).do("go hall", "try bob door dice 8", "amend challenge door room attic")
    assert (table.do("go cellar").campaign.room, room(table, "Hall").challenges) == ("Cellar", ())


def test_line_breaks_survive_an_edit_and_can_be_typed(maze):
    type_at(maze, f"encounters hall;<ctrl+e>{TO_TEXT}<ctrl+o>A third.;")
    assert room(maze, "Hall").read_aloud == "One line.\n\nAnother.\nA third."


def test_a_pilcrow_in_the_text_is_not_a_line_break(screen):
    type_at(screen, f"amend room cellar read_aloud See ¶ 2;encounters;<ctrl+e>{TO_TEXT}<ctrl+o>and 3;")
    assert room(screen, "Cellar").read_aloud == "See ¶ 2\nand 3"


def test_a_fix_replays_forms_on_the_corrected_past(maze):
    type_at(maze, f"room Vault;link attic to hall;encounters attic;<ctrl+e>{TO_EXITS}, vault;<escape>")
    type_at(maze, f"challenge;Pit{'<tab>' * 7}Safe.;fix 3 link attic to cellar;")
    assert room(maze, "Attic").exits == (Exit("Vault"), Exit("Cellar"))
    assert room(maze, "Vault").challenges[0].success == Result(text="Safe.")


def test_a_replayed_form_makes_no_exit_to_a_room_that_never_was(maze):
    type_at(maze, f"room Vault;encounters attic;<ctrl+e>{TO_EXITS}vault;<escape>fix 2 nothing;")
    assert ([one.name for one in maze.campaign.encounters][-1], room(maze, "Attic").exits) == ("Attic", ())


def test_a_sheet_has_experience(screen):
    type_at(screen, f"award ann 30;sheet ann;{'<tab>' * 7}0;")
    assert (screen.campaign.party[0].xp, last(screen).line) == (300, 'set "Ann" xp 300')
