"""The pages for paper, as Chromium prints them."""

import io
import os
from pathlib import Path

import pytest

from engine.exchange import extracts, paper
from tests.support.browser import playwrights_expect
from tests.support.players import known
from tests.support.table import CAMPAIGN, Table

playwrights_expect()
GIFTS = """
[[encounters]]
name = "Shrine"
treasure = [{ name = "Urn", notes = "Holds a djinn." }]

[[encounters.challenges]]
name = "Altar"
success = { gives = [{ name = "Ring", notes = "Cursed at dusk." }, { name = "sword", notes = "Hums near orcs." }] }
fumble = { gives = [{ name = "Flame", shelf = "spells", notes = "Smells of tar." }] }
"""


@pytest.fixture(scope="module")
def printed(chromium):
    """The words on each page."""
    from pypdf import PdfReader

    page = chromium.new_page()

    def pages(name, what, extract, size="Letter"):
        page.set_content(paper.page(what, extract.campaign))
        folder = os.environ.get("MAZECTL_SCREENSHOTS")
        pdf = page.pdf(format=size, path=folder and Path(folder, f"{name}-{size}.pdf"))
        return [" ".join(one.extract_text().split()) for one in PdfReader(io.BytesIO(pdf)).pages]

    return pages


def laden(weapons, spells, items):
    """Bob, who has five things of his own, with so many more."""
    counts = {"weapon Blade": weapons, "spell Charm": spells, "item Trinket": items}
    things = [
        f"{thing}{chr(97 + at // 26)}{chr(97 + at % 26)}" for thing, count in counts.items() for at in range(count)
    ]
    table = Table().do("forget hero ann", "forget hero cy", "give purse 40 gold", "give bob trait Strength")
    table.do("condition bob Dizzy", *(f"give bob {thing}" for thing in things))
    table.do('set bob name "Bob Wyrmsbane of the Western Marches and the Isles"')
    return extracts.of_party(known(table)), [thing.split()[1] for thing in things]


def test_the_booklet_has_the_notes_of_all_that_can_be_had(printed):
    text = " ".join(printed("booklet", "quest", extracts.of_quest(Table(CAMPAIGN + GIFTS).campaign, "Shrine")))
    notes = ("Urn (Holds a djinn.)", "Ring (Cursed at dusk.)", "sword (Hums near orcs.)", "Flame (Smells of tar.)")
    assert [one for one in notes if one not in text] == []


@pytest.mark.parametrize(
    "more", [(0, 0, 0), (3, 3, 3), (4, 6, 6), (0, 0, 25), (20, 0, 0), (0, 20, 0), (8, 10, 22)], ids=str
)
def test_a_laden_hero_has_one_page(printed, more):
    extract, things = laden(*more)
    for size in ("Letter", "A4"):
        (text,) = printed(f"sheet-{more}", "party", extract, size)
        assert [one for one in things if one not in text] == []


def test_a_sheet_that_must_run_on_has_its_name_on_each_page(printed):
    extract, things = laden(20, 20, 70)
    pages = printed("long-sheet", "party", extract)
    assert ["Wyrmsbane" in text for text in pages] == [True, True]
    assert [one for one in things if one not in "".join(pages)] == []
