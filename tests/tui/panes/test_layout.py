"""At any size, the panes cover the screen once, and each can be drawn in what it is given."""

from random import Random

import pytest

from tests.support.pictures import DOOR, FIGHT
from tests.support.screen import type_at
from tui.panes import frames
from tui.panes.layout import arrange

SCRIPTS = {
    "first launch": "",
    "empty": "new empty;",
    "room": DOOR,
    "arrivals": "go dry;",
    "fight": FIGHT,
    "fight in a maze": "go heart;s;",
    "crowd": "m60 rat;" + "".join(f"hero Ann{letter} fighter;" for letter in "abcdefghijkl") + "s;",
    "long refusal": FIGHT + "attack " + "nobody at all " * 30 + ";",
    "map": DOOR + "map;",
    "results": FIGHT + "atack 2",
    "round-up": "m30 rat;s surprised party;>",
    "long text": f'room Library read_aloud "{"word " * 150}";go library;',
}
EDGES = [(width, height) for width in (50, 69, 70, 109, 110, 169, 170) for height in (16, 19, 20, 24, 50)]


def names_on(screen, *size):
    return [pane.name for pane in arrange(screen, screen.panes, *size)][2:]


@pytest.mark.parametrize("script", SCRIPTS.values(), ids=SCRIPTS)
def test_every_cell_is_painted_once(open_screen, sample, script):
    screen, chance = type_at(open_screen(sample), script), Random(14)
    screen.search()
    for width, height in [*EDGES, *((chance.randint(50, 220), chance.randint(16, 70)) for _ in range(20))]:
        places = arrange(screen, screen.panes, width, height)
        assert min(frames.inside(pane, region).height for pane, region in places.items()) > 0, (width, height)
        tiles = frames.framed(screen.panes, places, lambda pane, *size: pane.draw(*size), colourless=False)
        for y in range(height):
            spans = sorted(region.column_span for region in tiles if y in region.line_range)
            assert [start for start, _ in spans] + [width] == [0] + [end for _, end in spans], (width, height, y)
        if not screen.prompt.text:
            type_at(screen, "<tab>")


def test_the_lists_take_what_they_hold_and_the_card_some_of_the_rest(fighting):
    places = {pane.name: region.height for pane, region in arrange(fighting, fighting.panes, 140, 40).items()}
    assert (places["party"], places["monsters"], places["roll_log"], "card" in places) == (5, 5, 26, True)


@pytest.mark.parametrize("monsters", range(1, 7))
def test_at_80_by_24_four_heroes_six_monsters_and_a_casters_moves_all_fit(screen, monsters):
    type_at(screen, f"hero Di fighter;give bob spell Sleep, Web, Bless, Regrowth;m{monsters} orc;s;turn bob;")
    places = {pane.name: region.height - 2 for pane, region in arrange(screen, screen.panes, 80, 24).items()}
    assert (places["party"], places["monsters"], places["card"] >= 2, places["roll_log"] >= 3) == (
        4,
        monsters,
        True,
        True,
    )


def test_tab_reaches_every_pane_of_a_cramped_screen(fighting):
    type_at(fighting, "m5 orc;select ann;")
    seen = [names_on(type_at(fighting, "<tab>"), 50, 16) for _ in range(4)]
    assert [names[0] for names in seen] == ["party", "monsters", "initiative", "roll_log"]


def test_a_narrow_but_tall_screen_has_them_all(fighting):
    assert names_on(fighting, 50, 50) == ["initiative", "party", "monsters", "roll_log", "card"]
