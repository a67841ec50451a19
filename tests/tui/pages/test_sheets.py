"""The sheet's page and pane."""

import pytest

from tests.support.forms import click, fill, rows_of
from tests.support.screen import text_of
from tui.text.lines import width_of


def words_on(screen, size=(76, 60)):
    return " ".join(rows_of(screen, size))


def test_a_heros_sheet_shows_its_sums(screen):
    page = words_on(fill(screen, "condition ann Slow pr -2;sheet ann;"))
    sums = ("P.R. 8 = 6 + armor 2 + helm 1 + shield 1 - Slow 2", "Damage 2d12 = level 2 × 1d12 (house rule)")
    assert [one for one in (*sums, "100/100", "[x] armor", "Slow P.R. -2") if one not in page] == []


def test_a_monsters_sheet_shows_its_pr_against_what_matters(screen):
    page = words_on(fill(screen, "add ghost;sheet 1;"))
    sums = ("P.R. 3 against FIRE = 6 - weakness 3", "P.R. 9 against arrows, Swords = 6 + resistance 3")
    assert [one for one in sums if one not in page] == []


def test_the_arrows_and_buttons_turn_to_the_others_on_its_side(screen):
    assert fill(screen, "add orc;sheet ann;<left>").page.draw(76, 18).title == "Sheet: Cy"
    assert click(screen, "Next").page.draw(76, 18).title == "Sheet: Ann"
    assert click(screen, "Bob", size=(136, 34)).page.draw(76, 18).title == "Sheet: Bob"


def test_an_edit_comes_back_to_the_sheet(screen):
    assert "level 4" in words_on(fill(click(fill(screen, "sheet ann;"), "Edit"), "{Level}4;"))


def test_the_prompt_works_over_a_sheet(screen):
    assert (fill(screen, "sheet ann;damage ann 3;").page, screen.campaign.party[0].hp) == (None, 97)


@pytest.mark.parametrize("size", [(30, 12), (44, 9), (50, 16), (100, 30)])
def test_the_pane_names_everything_at_any_size(screen, size):
    drawing = fill(screen, "select bob;").panes.sheet.draw(*size)
    text = " ".join(text_of(drawing).split())
    assert [one for one in ("40/40", "60/60", "staff", "Flame", "Daze") if one not in text] == []
    assert max(map(width_of, drawing.lines)) <= size[0]


def test_a_click_on_the_pane_opens_the_page(screen):
    screen.controls.click(fill(screen, "select bob;").panes.sheet, 3, 3)
    assert screen.page.draw(76, 18).title == "Sheet: Bob"


def test_enter_is_the_prompts_while_it_waits_for_real_dice(screen):
    fill(screen, "rule real_dice yes;sheet ann;damage ann 1d6;;")
    assert (screen.asking, screen.campaign.party[0].hp < 100) == (None, True)


def test_the_weapon_in_hand_is_marked_in_a_campaign_that_is_read_again(screen, path):
    assert "mace 2d12, in hand" in words_on(fill(screen, "sheet ann;"))
    path.write_text(path.read_text(encoding="utf-8").replace("Ann", "Annie"), encoding="utf-8")
    assert (screen.tick(), "mace 2d12, in hand" in words_on(screen)) == (True, True)
