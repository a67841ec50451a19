"""Long work on screen."""

import pytest

from tests.support.screen import foot_of, last, page_of, type_at


@pytest.fixture
def path(lone):
    return lone


def finish(screen):
    screen.page._planning.wait()
    screen.controls.catch_up()
    return screen


def test_keys_typed_meanwhile_follow_in_order(screen):
    type_at(screen, "wander deadly;s;note af")
    assert ("playing…" in page_of(screen), screen.campaign.monsters) == (True, ())
    type_at(finish(screen), "ter;")
    assert [entry.line for entry in screen.session.entries()] == ["note after", "s", "wander deadly"]


def test_a_paste_waits_its_turn_among_the_keys(screen):
    screen.controls.paste("wander deadly\nnote one\nnote t")
    type_at(screen, "wo;").controls.paste("note three\nnote four\n")
    lines = [entry.line for entry in finish(screen).session.entries()]
    assert lines == ["note four", "note three", "note two", "note one", "wander deadly"]


def test_it_begins_again_if_the_party_is_edited_meanwhile(screen):
    first = type_at(screen, "wander deadly;note after;").page._planning
    path = screen.session.path
    path.write_text(path.read_text(encoding="utf-8").replace('"Ann"', '"Annabel"', 1), encoding="utf-8")
    again = finish(screen).page._planning
    assert (again is first, again.campaign.party[0].name, screen.campaign.monsters) == (False, "Annabel", ())
    assert (last(finish(screen)).line, bool(screen.campaign.monsters)) == ("note after", True)


def test_escape_cancels_and_runs_nothing_that_was_typed(screen):
    before = screen.campaign
    planning = type_at(screen, "generate Tomb;kill party;").page._planning
    type_at(screen, "<escape>").controls.catch_up()
    assert (screen.campaign, screen.page, planning.running) == (before, None, False)
    assert "Cancelled, and nothing is changed. Left out: 11 keys" in foot_of(screen)


def test_a_refusal_drops_the_keys_that_counted_on_it(screen):
    finish(type_at(screen, "prepare Den with dragon;balance den easy;start den;"))
    assert ("No count makes Den easy" in foot_of(screen), last(screen).line) == (True, "prepare Den with dragon")


def test_with_real_dice_the_wanderers_hit_points_are_asked_for(screen):
    finish(
        type_at(
            screen, "rule real_dice yes;forget encounter cellar;forget monster orc;forget monster ghost;wander deadly;"
        )
    )
    assert ("hit points" in foot_of(screen), screen.campaign.monsters) == (True, ())
    assert type_at(screen, ";").campaign.monsters


def test_the_map_forecasts_the_way_on_one_key(sample, open_screen):
    screen = type_at(open_screen(sample), "go gate;map;<ctrl+f>")
    assert screen.page.draw(116, 30).title == "Forecast: The Obsidian Door, from Gatehouse to the boss"
    assert type_at(screen, "<escape>").page.draw(116, 30).title.startswith("Map")
