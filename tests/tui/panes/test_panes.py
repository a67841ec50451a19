import pytest

from tests.support.screen import Screen, last, text_of, type_at
from tui.text.lines import width_of


def test_a_pane_scrolls_to_whichever_moved_last_of_the_turn_and_the_selection(screen):
    pane = type_at(screen, "m9 orc;s dice 3 2 1 9;").panes.monsters
    for script, top in (("", 1), ("turn 9;", 7), ("select 2;", 2)):
        type_at(screen, script)
        assert text_of(pane.draw(50, 3))[1:].startswith(f"{top} Orc")


def test_the_wheel_scrolls_without_changing_the_target(screen):
    pane = type_at(screen, "m9 orc;").panes.monsters
    pane.draw(50, 3)
    pane.scroll(4)
    assert text_of(pane.draw(50, 3)).startswith(" 5 Orc")
    assert last(type_at(screen, "d1;")).events[0].who.name == "Orc 1"


def test_the_log_loads_older_entries_as_it_is_scrolled(screen, path, open_session):
    for number in range(60):
        type_at(screen, f"note n{number};")
    screen.session.close()
    screen = Screen(open_session(path))
    assert text_of(screen.panes.roll_log.draw(70, 2)) == "Note: n58\nNote: n59"
    assert text_of(type_at(screen, "<pageup>" * 20).panes.roll_log.draw(70, 2)) == "Note: n0\nNote: n1"
    assert text_of(type_at(screen, "<ctrl+z>").panes.roll_log.draw(70, 2)).startswith(
        "Note: n59 undone\nUndid note n59"
    )


def test_thirty_alike_share_a_row_of_the_order(screen):
    type_at(screen, "m30 orc;s dice 3 2 1 9;damage 9 99; ")
    assert text_of(screen.panes.initiative.draw(23, 10)).splitlines() == [
        "▶ 9 Orc 2 ×29",
        "  3 Ann",
        "  2 Bob",
        "  1 Cy",
        " ✝ Orc 9",
    ]


def test_a_long_name_shortens_and_keeps_its_number(fighting):
    type_at(fighting, "set 1 name " + "龍" * 40 + ";")
    drawing = fighting.panes.initiative.draw(23, 10)
    assert (text_of(drawing).splitlines()[1][-3:], max(map(width_of, drawing.lines))) == ("… 1", 23)


@pytest.mark.parametrize(
    ("name", "row", "hurt", "focus"),
    [("party", 2, "Cy", "party"), ("monsters", 1, "Orc 2", "card"), ("initiative", 3, "Bob", "initiative")],
)
def test_a_click_selects_a_row(fighting, name, row, hurt, focus):
    pane = getattr(fighting.panes, name)
    pane.draw(50, 8)
    pane.click(3, row)
    assert (fighting.selection.pane, last(type_at(fighting, "d1;")).events[0].who.name) == (focus, hurt)


def test_a_click_on_a_scrolled_pane_takes_the_row_that_shows(screen):
    pane = type_at(screen, "m9 orc;").panes.monsters
    pane.draw(50, 3)
    pane.scroll(4)
    pane.draw(50, 3)
    for row in (1, 3):  # the second is the border
        pane.click(3, row)
    assert last(type_at(screen, "d1;")).events[0].who.name == "Orc 6"


def test_a_crowd_takes_two_columns_where_they_fit(screen):
    pane = type_at(screen, "m9 orc;").panes.monsters
    drawing = pane.draw(101, 4)
    assert ([row.split("│")[1][:6] for row in text_of(drawing).splitlines()], drawing.note) == (
        [f" {number} Orc" for number in range(5, 9)],
        "↓1",
    )
    pane.click(60, 1)
    assert last(type_at(screen, "d1;")).events[0].who.name == "Orc 6"
    assert "▶9 Orc" in text_of(type_at(screen, "s;turn 9;").panes.monsters.draw(101, 4))
