"""The page on a television that nobody touches."""

from pathlib import Path

import pytest

from engine.common.text import in_quotes
from tests.support.browser import SIZES, photograph, play, playwrights_expect
from tests.support.web import served

expect = playwrights_expect()
TELEVISIONS = ["small television", "television"]
BEAT_MS = 8000
LETTER = "To whoever finds this: the lower stair is false, and the third torch opens the way. " * 3 + "Burn it. " * 5
KINDS = ["rat", "mummy", "Cave Spider level 2", "Skeleton Archer level 2", "Goblin level 1"]
WHAT_MATTERS = "#now, #order .acting, #order .next, .card, #purse, #latest, #room p, #map .room"
# Each word of what matters, with whether all of it can be seen, and the height of its letters.
WORDS = """(selector) => [...document.querySelectorAll(selector)].flatMap((part) => {
  const [found, range, texts] = [[], new Range(), document.createTreeWalker(part, NodeFilter.SHOW_TEXT)];
  while (texts.nextNode()) {
    const text = texts.currentNode, owner = text.parentElement;
    if (!owner.checkVisibility() || owner.closest(".unseen, title")) continue;
    for (const word of text.data.matchAll(/\\S+/g)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const box = range.getBoundingClientRect();
      let shows = box.bottom <= innerHeight;
      for (let one = owner; one; one = one.parentElement) {
        const outer = one.getBoundingClientRect();
        const isInside = box.top > outer.top - 2 && box.bottom < outer.bottom + 2
          && box.left > outer.left - 2 && box.right < outer.right + 2;
        shows &&= isInside || getComputedStyle(one).overflow === "visible";
      }
      const scale = owner.getScreenCTM?.().a ?? 1;
      found.push([word[0], shows, scale * parseFloat(getComputedStyle(owner).fontSize)]);
    }
  }
  return found;
})"""


@pytest.fixture
def six_heroes(sample, open_session):
    session = open_session(Path(sample))
    play(session, "hero Brother Odo holy man", "hero Wren frenetic", "hero Sir Gawaine fighter", "give purse 40 gold")
    play(session, "go obs", "try igl wheel dice 9 4", "go music", "go dry well anyway", "remove monsters")
    with served(Path(sample)) as url:
        yield session, url


def unseen(page, size, beats=0):
    """The words that never show in so many beats. All must be at least a fiftieth of the screen's height."""
    looks = [page.evaluate(WORDS, WHAT_MATTERS)]
    for _ in range(beats):
        page.clock.run_for(BEAT_MS)
        looks.append(page.evaluate(WORDS, WHAT_MATTERS))
    assert min(height for *_, height in looks[0]) >= SIZES[size][1] / 50
    return [word[0][0] for word in zip(*looks, strict=True) if not any(shows for _, shows, _ in word)]


@pytest.mark.parametrize("size", TELEVISIONS)
def test_a_full_table_fits_at_once(visit, six_heroes, size):
    session, url = six_heroes
    play(session, f"share {LETTER}")
    page = visit(url, size)
    photograph(page, f"letter-{size}")
    assert unseen(page, size) == []
    play(session, *(f"add 3 {kind}" for kind in KINDS), "start", "condition party Poisoned", "condition igl Dizzy")
    for line, words in [("damage wren 3", "Wren takes 3"), (f"share {LETTER}", "Burn it.")]:
        play(session, line)
        expect(page.locator("#latest")).to_contain_text(words)
        photograph(page, f"full-{line.split()[0]}-{size}")
        assert (page.locator(".card").count(), page.locator("#room").is_visible()) == (21, True)
        assert unseen(page, size) == []


def test_what_cannot_fit_turns_its_pages(visit, six_heroes):
    session, url = six_heroes
    size, text = "small television", "Water drips from the roof of the hall. " * 50
    play(session, *(f"hero {name} fighter" for name in ("Abe", "Bea", "Col", "Dot", "Eve", "Fay")))
    play(session, *(f"room {name} text {in_quotes(text)}" for name in "JKLMNOPQRSTUV"))
    play(session, *(f"go {in_quotes(name)} anyway" for name in "JKLMNOPQRSTUV"), f"share {LETTER * 3}")
    page = visit(url, size, prepare=lambda page: page.clock.install())
    photograph(page, "paged-exploring")
    assert unseen(page, size) != []
    assert unseen(page, size, beats=8) == []
    play(session, *(f"add 5 {kind}" for kind in KINDS), "start", "condition party Poisoned", "turn 25")
    expect(page.locator("#now-title")).to_contain_text("25")
    expect(page.locator("#monsters .acting")).to_be_in_viewport(ratio=0.95)
    expect(page.locator("#monsters")).to_have_attribute("data-page", "2 of 2")
    photograph(page, "paged-fighting")
    assert unseen(page, size, beats=8) == []
