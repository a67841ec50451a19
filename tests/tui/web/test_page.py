"""The page in real Chromium. With MAZECTL_SCREENSHOTS=FOLDER, it leaves pictures there to look at."""

import re
from itertools import pairwise
from pathlib import Path

import pytest

from engine.common.text import in_quotes
from tests.support.browser import LEAST_CONTRAST, SIZES, hero, photograph, play, playwrights_expect, region
from tests.support.terminal import PATIENCE
from tests.support.web import Stream, eventually, free_port, served
from tui.web import site

expect = playwrights_expect()
START = "start cellar dice 9 5 3 7 1"  # Ann, Orc 1, Orc 2, Bob, Cy, and a hidden ghost
EXPLORING = ["go obs", "try igl wheel dice 9 4", "go music", "give purse 40 gold", "go dry well anyway"]
FIGHTING = ["add 22 rat", "start", "damage pardue 60", "condition freelik Poisoned", "condition 1-3 Burning", "turn 20"]
OUT_OF_SIGHT = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_it_follows_a_fight(visit, session, url):
    page = visit(url)
    play(session, START, "damage ann 7", "damage 1 45", "condition 1 Burning", "condition 2 Omen secret", "next")
    expect(page.locator("#now")).to_have_text("Round 1 Orc 1’s turn Next: Orc 2")
    expect(page.locator("#order [aria-current=true]")).to_have_text("Orc 1")
    expect(region(page, "Party")).to_contain_text("93 of 100 hit points")
    expect(region(page, "Monsters").locator(".card")).to_have_text(["Orc 1actingnear deathBurning", "Orc 2nextunhurt"])
    expect(region(page, "Lately")).to_contain_text("Ann takes 7 damage")
    assert [secret for secret in ("Ghost", "Omen") if secret in page.content()] == []


def test_a_crowd_is_one_row_that_names_who_acts(visit, session, url):
    play(session, "add 30 orc", "start", "kill 3", "turn 27")
    rows = region(visit(url), "Monsters").locator(".card")
    expect(rows).to_have_text(["Orc ×2929 unhurt1 deadOrc 27actingunhurt"])


def test_a_tapped_hero_stays_on_top_and_is_told_when_they_are_up(visit, session, url):
    play(session, START, "turn 2")
    page = visit(url)
    hero(page, "Bob").click()
    expect(hero(page, "Bob")).to_be_focused()
    page.reload()
    expect(region(page, "Your hero")).to_contain_text("Flame 10 SP")
    assert region(page, "Your hero").bounding_box()["y"] < region(page, "Monsters").bounding_box()["y"]
    play(session, "move bob before 1", "turn bob")
    page.mouse.wheel(0, 2000)
    expect(page.get_by_role("heading", name="Your turn, Bob!")).to_be_in_viewport()
    expect(page).to_have_title("Your turn! · Test Maze")
    hero(page, "Bob").press("Enter")
    expect(page.locator("#now-title")).to_have_text("Bob’s turn")
    expect(region(page, "Your hero")).to_be_hidden()


def test_a_sheet_stays_with_its_hero_whatever_becomes_of_the_names(visit, session, url):
    play(session, "give bob trait Weapon skill for staff", "give bob trait Courage", START, "turn bob")
    page = visit(url)
    hero(page, "Bob").click()
    expect(page.locator("#mine .traits dd")).to_have_text(["Weapon skill for staff", "Courage resisting fear"])
    play(session, "set bob name Robert", "set cy name Bob", "forget hero ann")
    page.reload()
    expect(page.locator("#now-title")).to_have_text("Your turn, Robert!")
    expect(page.locator("#mine h3")).to_have_text("Robert")


@pytest.mark.parametrize(("fall", "colours"), [("dead", "dark"), ("down", "light")])
def test_whoever_falls_on_their_own_turn_is_not_called_on(visit, session, url, fall, colours):
    play(session, f"rule at_zero_hp {fall}", START)
    page = visit(url, colours=colours)
    hero(page, "Ann").click()
    for lines, title in [(["damage ann 100"], f"Ann is {fall}"), (["next", "kill 1"], "Orc 1 is dead")]:
        play(session, *lines)
        expect(page.locator("#now-title")).to_have_text(title)
        photograph(page, f"fallen-{title}")
        assert (page.title(), page.locator(".up, .badge.now").count()) == ("Test Maze", 0)
        assert page.evaluate(LEAST_CONTRAST) >= 4.5


def test_what_came_of_a_swarm_is_all_under_the_banner(visit, session, url):
    play(session, "add 30 rat", "start", "attack 1-30 ann for 3 dice " + "2 " * 25 + "10 10 10 10 12 10 4")
    page = visit(url)
    latest = page.locator("#latest")
    expect(latest).to_have_text("5 of 30 attacks hit · Ann takes 15 and is maimed (an eye lost)")
    expect(latest).to_be_in_viewport(ratio=1)
    photograph(page, "swarm")


def test_what_is_read_again_is_in_sight_and_what_it_replaces_is_gone(visit, session, url):
    play(session, 'room Hall text "Dust lies thick."', "go hall", 'amend room hall read_aloud "Rain falls."', "read")
    page = visit(url)
    expect(page.locator("#latest")).to_have_text("Rain falls.")
    assert "Dust" not in page.content()
    play(session, "add 5 orc", "add 5 ghost", "start", "damage ann 1")
    expect(page.locator("#latest")).to_have_text("Ann takes 1 damage")
    page.locator("#news li").last.scroll_into_view_if_needed()
    play(session, "read")
    expect(page.locator("#latest")).to_have_text("Rain falls.")
    expect(page.locator("#latest")).to_be_in_viewport(ratio=1)


def test_a_map_says_what_is_out_of_sight_and_what_is_not_taken(visit, session, url):
    play(session, *(f"room {name}" for name in "ABCDEFGHIJKLMNOPQR"))
    play(session, *(f"link {one} to {other}" for one, other in pairwise("ABCDEFGHIJKLMNOPQR")))
    play(session, *(f"go {name}" for name in "ABCDEFGHIJKLMNOPQ"))
    page = visit(url)
    page.locator("#legend").scroll_into_view_if_needed()
    photograph(page, "wide-map")
    expect(page.locator("#map .here .door")).to_be_in_viewport(ratio=1)
    expect(page.locator("#map .door")).to_have_count(1)
    for left, arrow in ((0, "→"), (999, "←")):
        page.locator("#map .panel").evaluate("(panel, left) => panel.scrollTo(left, 0)", left)
        expect(page.locator("#legend")).to_contain_text(re.compile(f"exit not taken.*{arrow} [0-9]+ rooms"))


def test_it_asks_for_the_tap_that_lets_it_buzz(visit, session, url):
    play(session, START)
    first = visit(url)
    hero(first, "Bob").click()
    expect(first.locator("#buzz")).to_be_hidden()
    page = first.context.new_page()
    page.add_init_script("buzzes = []; navigator.vibrate = (time) => buzzes.push(time)")
    page.goto(url)
    expect(page.locator("#buzz")).to_be_in_viewport(ratio=1)
    photograph(page, "buzz")
    page.locator("#buzz").click()
    play(session, "turn bob")
    expect(page).to_have_title("Your turn! · Test Maze")
    expect(page.locator("#buzz")).to_be_hidden()
    assert len(page.evaluate("buzzes")) == 2


def test_an_old_link_gets_a_page_that_says_what_to_do(visit, url):
    page = visit(url).context.new_page()
    page.goto(f"{url[:-1]}old/")
    expect(page.get_by_role("heading")).to_have_css("color", "rgb(230, 180, 80)")
    expect(page.get_by_text("Ask the Maze Controller")).to_be_in_viewport(ratio=1)
    photograph(page, "old-link")


def test_a_screen_reader_hears_what_is_new_and_keeps_its_place(visit, session, url):
    play(session, START, "share A bell tolls")
    page = visit(url)
    hero(page, "Bob").click()
    spoken = page.locator("[aria-live=polite]")
    expect(spoken).to_be_empty()
    for line, words in [
        ("attack 1 dice 2", "Ann misses Orc 1 with mace."),
        ("next", "Orc 1's turn."),
        ("next", "Orc 2's turn. You are next."),
        ("damage bob 3", "Bob takes 3 damage."),
        ("next", "Your turn, Bob."),
    ]:
        session.type(line)
        expect(spoken).to_have_text(words)
    session.type("undo 2")
    expect(spoken).to_have_text("Orc 2's turn. You are next.")
    expect(hero(page, "Bob")).to_be_focused()
    assert [page.get_by_role(role).count() for role in ("banner", "main", "status")] == [1, 1, 1]


def test_news_keeps_its_nodes_as_it_moves_down(visit, session, url):
    """Or a screen reader that is part way through it would be left on other words."""
    play(session, *(f"share bell {n % 19}" for n in range(20)))
    page = visit(url)
    items = page.locator("#news li")
    read = items.nth(5).element_handle()
    for line, bells, at in [
        ("share bell 7", [7, 0, *range(18, 0, -1)], 6),
        ("undo 2", [*range(18, -1, -1)], 4),
        ("fix 2 nothing", [18, *range(16, -1, -1)], 3),
    ]:
        session.type(line)
        expect(items).to_have_text([f"bell {n}" for n in bells])
        assert items.nth(at).evaluate("(item, read) => item === read", read)


def test_a_blow_is_drawn_once(visit, session, url):
    """A bar that slid to its new length cost a layout in each of 25 frames."""
    play(session, START)
    page = visit(url)
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable")
    session.type("damage ann 70")
    page.wait_for_timeout(500)
    expect(region(page, "Party")).to_contain_text("30 of 100")
    metrics = {one["name"]: one["value"] for one in tools.send("Performance.getMetrics")["metrics"]}
    assert metrics["LayoutCount"] <= 3


@pytest.mark.parametrize("setting", [[], ["add 30 orc", "add 5 ghost", "start"]], ids=["exploring", "fighting"])
def test_a_phones_first_screen_has_the_heroes_and_all_that_was_shared(visit, session, url, setting):
    play(session, *setting, f"share {'A bell tolls, far below. ' * 8}")
    page = visit(url)
    expect(page.locator("#latest")).to_be_in_viewport(ratio=1)
    assert page.locator("#latest p").evaluate("(one) => one.scrollHeight <= one.clientHeight")
    expect(hero(page, "Ann")).to_be_in_viewport()


def test_names_and_notes_stay_text(visit, session, url):
    name, text = "<img src=x onerror=alert(1)>", "</p><script>alert(1)</script> &amp; <b>"
    quoted = in_quotes(name)
    play(session, f"room {quoted} text {in_quotes(text)}", f"go {quoted}", f"campaign name {quoted}")
    play(session, f"set ann name {quoted}", f"give {quoted} item {quoted}", f"condition {quoted} {quoted}")
    play(session, f"add orc named {in_quotes(name.upper() + '!')}", f"share {text}!", "start")
    page = visit(url)
    hero(page, name).click()
    for selector in ("h1", "#mine .chip", "#mine dl", "#monsters h3", "#order", "#room-title", "#map title", "#map ul"):
        expect(page.locator(selector)).to_contain_text(name, ignore_case=True)
    expect(page.locator("#room p")).to_have_text(text)
    expect(page.locator("#news")).to_contain_text(f"{text}!")
    assert page.locator("main img, main script, [style]").count() == 0


def test_it_says_when_it_is_out_of_touch_and_catches_up_after_a_restart(visit, session, path):
    with served(path, free_port()) as url:
        page = visit(url)
    status = page.get_by_role("status")
    expect(status).to_contain_text("Out of touch")
    photograph(page, "out-of-touch")
    session.type("campaign name Meanwhile")
    with served(path, None):
        expect(page.locator("h1")).to_have_text("Meanwhile")
        expect(status).to_be_empty()
    with served(path, None, new_link=True):
        expect(status).to_contain_text("This link is not in use")


@pytest.mark.parametrize("waking", ["by itself", "when it is looked at"])
def test_a_connection_that_died_in_its_sleep_is_replaced(visit, url, waking):
    """Nothing tells it of the death: the stream only goes silent."""
    page = visit(url, prepare=lambda page: page.clock.install())
    held = []
    page.route("**/events", lambda route: held.append(route))
    if waking == "by itself":
        page.clock.fast_forward(26_000)
    else:
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_role("status")).not_to_be_empty()
    eventually(lambda: page.wait_for_timeout(20) or held)
    page.unroute("**/events")
    expect(page.get_by_role("status")).to_be_empty()


def test_old_tabs_leave_room_for_a_new_one(visit, session, url):
    """Each scan of the code opens a tab, and a browser gives one server only six connections."""
    tabs = [visit(url)]
    for _ in range(6):
        tabs[-1].evaluate(OUT_OF_SIGHT)
        tabs.append(tabs[0].context.new_page())
        tabs[-1].goto(url, timeout=PATIENCE * 1000)
        expect(tabs[-1].locator("#now")).to_be_visible()
    session.type("campaign name Tabs")
    for tab in (tabs[-1], tabs[0]):
        expect(tab).to_have_title("Tabs")
        expect(tab.get_by_role("status")).to_be_empty()


def test_one_page_too_many_still_follows(visit, session, url, monkeypatch):
    monkeypatch.setattr(site, "MOST_PAGES", 1)
    with Stream(url):
        page = visit(url)
        session.type("campaign name Crowded")
        expect(page.locator("h1")).to_have_text("Crowded")
        expect(page.get_by_role("status")).to_contain_text("Many pages are open")
    expect(page.get_by_role("status")).to_be_empty()


def test_the_colours_follow_the_device_until_they_are_chosen(visit, url):
    page = visit(url, colours="light")
    expect(page.locator("html")).to_have_css("color-scheme", "light")
    page.get_by_role("button", name="Dark colours").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


@pytest.mark.parametrize(("size", "colours"), [*zip(SIZES, ["dark", "light"] * 2, strict=True), ("phone", "light")])
def test_it_fits_and_can_be_read(visit, sample, open_session, size, colours):
    def check(name):
        photograph(page, f"{name}-{size}-{colours}")
        wide, tall = page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]")
        assert wide == SIZES[size][0]
        assert "television" not in size or tall == SIZES[size][1]
        assert page.evaluate(LEAST_CONTRAST) >= 4.5

    play(session := open_session(Path(sample)), *EXPLORING)
    with served(Path(sample)) as url:
        page = visit(url, size, colours)
        expect(page.locator("#room")).to_contain_text(session.campaign.last_read[:30])
        expect(page.locator("#map .here title")).to_have_text("Dry Well")
        expect(page.locator("#map li").nth(1)).to_have_text("Music Room: leads to Obsidian Door")
        expect(page.locator("#map li").nth(2)).to_have_text("Dry Well, where you are; 2 exits not taken")
        check("exploring")
        play(session, *FIGHTING)
        expect(page.locator("#now-title")).to_contain_text(session.campaign.active.label)
        hero(page, "Pardue").click()
        check("fighting")
        long = "W" * 60
        play(session, f"set pardue name {long}", f"condition {long} {long}", f"give {long} item {long}", f"turn {long}")
        expect(page.locator("#now-title")).to_contain_text("Your turn")
        check("long-names")
