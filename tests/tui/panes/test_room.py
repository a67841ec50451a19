"""The screen between fights, in a campaign with a maze."""

import subprocess
import sys

import pytest

from engine.maps import charting, map_layout
from tests.support.big_mazes import maze_text
from tests.support.screen import foot_of, last, page_of, text_of, type_at
from tests.support.terminal import environment
from tui.panes.layout import arrange

GATEHOUSE = "go music;go gatehouse anyway;"
WON = GATEHOUSE + ";kill monsters;end;"


@pytest.fixture
def maze(open_screen, sample):
    return open_screen(sample)


def room_of(screen, width=60, height=20):
    return text_of(screen.panes.room.draw(width, height)).replace("\xa0", " ")


def panes_on(screen, size=(80, 24)):
    return {pane.name for pane in arrange(screen, screen.panes, *size)} - {"header", "prompt"}


def test_enter_alone_leads_through_the_door_and_says_so_first(maze):
    assert "Enter goes to Obsidian Door." in foot_of(maze)
    assert "Enter has Iglacia try Rusted wheel: 75%." in foot_of(type_at(maze, ";"))
    text = room_of(maze)
    assert "# Music Room needs Rusted wheel" in text
    assert "Iglacia 75% Pardue 50% Freelik 50%" in text
    assert last(type_at(maze, ";")).line == 'try Iglacia "Rusted wheel"'


def test_the_end_of_a_fight_offers_its_treasure_its_experience_and_the_way_on(maze):
    assert "Treasure: 30 gold" in room_of(type_at(maze, GATEHOUSE))
    type_at(maze, ";kill monsters;end;")
    assert [last(type_at(maze, ";")).line for _ in range(3)] == ["loot purse", "award party 200", 'go "Crypt"']
    assert "Purse: 30 gold" in room_of(maze)


def test_a_trap_is_offered_first_and_to_everyone(maze):
    assert last(type_at(maze, "go long;;")).line == 'try party "Darts"'


def test_a_door_that_has_just_been_opened_is_the_way_on(maze):
    assert type_at(maze, "go dry;end;try igl hollow dice 9 9;;").campaign.room == "Strongroom"


def test_the_log_grows_to_show_a_checks_working(maze):
    type_at(maze, ";try igl wheel dice 9 4;")
    _, _, width, height = arrange(maze, maze.panes, 80, 24)[maze.panes.roll_log]
    assert text_of(maze.panes.roll_log.draw(width - 4, height - 2)).startswith("Iglacia, check")


def test_forecast_plays_the_room_that_is_on_offer(maze):
    assert type_at(maze, WON + ";;forecast;").page.draw(76, 18).title == "Forecast: Crypt"


def test_arrows_and_clicks_pick_an_offer(maze):
    assert "Enter goes to Dry Well." in foot_of(type_at(maze, WON + "<down><down><down>"))
    assert "Enter goes to Dry Well." in foot_of(type_at(maze, "damage pardue 1;"))
    maze.panes.room.click(3, room_of(maze).splitlines().index(" Go to Crypt"))
    assert type_at(maze, ";").campaign.room == "Crypt"
    assert "Enter starts the fight." in foot_of(maze)


def test_tab_gives_the_arrows_to_the_party(maze):
    assert last(type_at(maze, ";<tab><down>d1;")).events[0].who.name == "Pardue"
    assert type_at(maze, "<tab><tab>").selection.pane == "room"


def test_the_panes_make_way_for_the_room_and_come_back_for_a_fight(maze, screen):
    usual = {"initiative", "party", "monsters", "roll_log"}
    assert panes_on(screen) == usual
    assert panes_on(maze) == {"room", "party", "map", "roll_log"}
    assert panes_on(type_at(maze, GATEHOUSE)) == {"room", "party", "monsters", "roll_log"}
    assert {"monsters", "map"} < panes_on(maze, (120, 40))
    assert panes_on(type_at(maze, "start dice 9 1 1 1 1;")) == usual | {"card"}
    assert (maze.selection.pane, maze.selection.creature) == ("card", maze.campaign.monsters[0].id)


@pytest.mark.parametrize(("words", "size"), [(60, (80, 24)), (110, (80, 24)), (230, (80, 24)), (70, (50, 16))])
def test_what_is_to_be_read_aloud_is_whole_where_it_can_fit(maze, words, size):
    aloud = [f"w{number:03}" for number in range(words)]
    type_at(maze, f'room Library read_aloud "{" ".join(aloud)}";link library to crypt;go library;')
    _, _, width, height = arrange(maze, maze.panes, *size)[maze.panes.room]
    assert [one for one in (*aloud, "›Go to Crypt") if one not in room_of(maze, width - 2, height - 2)] == []


def test_an_encounter_outside_the_maze_is_on_offer_too(maze):
    assert type_at(maze, "prepare Ambush with 2 rat;<down>;").campaign.fight.name == "Ambush"


def test_long_text_reads_on_and_never_hides_the_offers(maze):
    words = " ".join(f"w{number}" for number in range(150))
    type_at(maze, f'room Library read_aloud "{words}";link library to crypt;go library;')
    pages = [room_of(maze, 38, 12), *(room_of(type_at(maze, "<pagedown>"), 38, 12) for _ in range(2))]
    assert set(words.split()) <= set(" ".join(pages[:2]).split())
    assert (pages[2], all("›Go to Crypt" in page for page in pages)) == (pages[0], True)


def test_the_selected_offer_is_in_view_among_many(maze):
    type_at(maze, "".join(f"room Cell{letter};link cell{letter} to long;" for letter in "abcdefgh") + "go long;")
    assert all("›" in room_of(type_at(maze, "<down>"), 38, 8) for _ in range(12))


def test_the_log_leaves_the_words_to_the_room_and_has_the_notes_in_a_fight(maze):
    def log():
        return text_of(maze.panes.roll_log.draw(76, 40))

    type_at(maze, GATEHOUSE)
    assert ("Four scaly" in log(), "creeps up" in log(), "3 Gorvilles and Den Mother 4 arrive" in log()) == (
        False,
        False,
        True,
    )
    type_at(maze, ";")
    assert ("Read: Four scaly" in log(), "from the right" in log(), "creeps up" in log()) == (True, False, True)


def test_the_map_page_scrolls_to_every_room(open_screen, path):
    path.write_text(maze_text(60), encoding="utf-8")
    screen = type_at(open_screen(path), "map;")
    seen = ""
    for across in ("<left>" * 9, "<right>" * 9):
        for down in ("<pageup>" * 9, *["<pagedown>"] * 4):
            seen += text_of(type_at(screen, across + down).page.draw(76, 18))
    assert [number for number in range(1, 61) if f" {number} " not in seen.replace(")", " ")] == []
    assert "(Hall 1 " in page_of(type_at(screen, "<escape>map;"))


def test_play_lays_the_map_out_once_and_a_fight_never_asks_for_it(maze, monkeypatch):
    map_layout.layout_of.cache_clear()
    for script in (";", "try igl wheel dice 9 9;", ";", "<ctrl+z>", "go gatehouse anyway;"):
        type_at(maze, script).panes.map.draw(38, 7)
    assert map_layout.layout_of.cache_info().misses == 1
    monkeypatch.delattr(charting, "chart_of")
    type_at(maze, ";")
    for name in panes_on(maze, (120, 40)):
        getattr(maze.panes, name).draw(60, 10)
    assert "Round 1" in page_of(type_at(maze, "<ctrl+t>"))
    assert map_layout.layout_of.cache_info().misses == 1


def test_the_launch_does_not_load_the_map():
    script = "import sys, tui.cli.launch, tui.app.play_app; sys.exit(any('engine.maps' in one for one in sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], env=environment()).returncode == 0
