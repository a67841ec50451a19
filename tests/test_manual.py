import re

import pytest

from docs.generate import filled
from engine.files.document import Document
from tests.support.screen import Screen, last, type_at
from tests.support.session import Session
from tests.support.terminal import ROOT

README = (ROOT / "README.md").read_text(encoding="utf-8")
RELEASED_TOUR = (
    "go obs;try igl wheel dice 3 8;go music;try fre statue dice 9 2;award party 100;m2 ske dice 7 7 7 7;"
    "s dice 9 4 2 6;a1 dice 8;n;attack pardue dice 12 8 5 9;u;n;cast flame on 2 dice 11 11 3 2 6;nobody;d99;end"
)
PAGES = {page: page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}


def test_the_generated_sections_are_current():
    assert [page.name for page, text in PAGES.items() if filled(text) != text] == [], "run: python docs/generate.py"


@pytest.mark.parametrize("seed", range(5))
def test_the_tour_goes_as_the_readme_says(sample, seed):
    screen = Screen(Session(sample, seed))

    def enter_until(has_come):
        assert any(has_come(screen.campaign) or not type_at(screen, ";") for _ in range(150))

    enter_until(lambda now: now.fight and now.room == "Gatehouse")
    enter_until(lambda now: screen.offers.marked.kind == "attack" and now.active.is_hero)
    assert last(type_at(screen, "2;")).events[0].target.name == "Gorville 2"
    enter_until(lambda now: screen.offers.marked.kind == "attack" and not now.active.is_hero)
    before = screen.campaign
    assert type_at(screen, ">").campaign != before
    assert type_at(screen, "<ctrl+z>").campaign == before
    enter_until(lambda now: not now.fight)
    enter_until(lambda now: screen.offers.marked.kind != "heal")
    assert [last(type_at(screen, ";")).line for _ in range(3)] == ["loot purse", "award party 200", 'go "Crypt"']
    assert type_at(screen, "how hurt is pardue").search().results[0].lower() == "sheet pardue"
    screen.session.close()


def test_the_lines_of_the_released_tour_keep_their_meaning(sample):
    screen = Screen(Session(sample, 1))
    after = {}
    for line in RELEASED_TOUR.split(";"):
        type_at(screen, f"{line};")
        assert not screen.message or screen.message.role != "bad", screen.message
        after[line.split()[0]] = screen.campaign
    screen.session.close()
    assert (after["go"].room, [hero.xp for hero in after["award"].party]) == ("Music Room", [100] * 3)
    assert [one.passed for one in after["try"].memories] == [("Rusted wheel",), ("Outplay the statue",)]
    assert [monster.hp for monster in after["m2"].monsters] == [14, 14]
    assert (after["s"].active.name, after["a1"].monsters[0].hp < 14) == ("Iglacia", True)
    assert (after["attack"].party[1].hp, after["attack"].party[1].maims[0].name) == (91, "an impressive scar")
    assert (after["u"].party[1].hp, after["n"].active.name) == (96, "Pardue")
    assert (len(after["cast"].questions), after["nobody"].questions) == (1, ())
    assert (after["d99"].monsters[1].dead, after["end"].fight) == (True, None)


def test_the_example_files_are_valid():
    examples = [block for text in PAGES.values() for block in re.findall(r"```toml\n(.*?)```", text, re.DOTALL)]
    assert [Document(example.encode()).warnings for example in examples] == [[]] * 2


def test_the_commands_that_make_a_maze_make_a_sound_one(session, path):
    [script] = re.findall(r"(?s)```\n(room .*?)```", PAGES[ROOT / "docs" / "preparing.md"])
    for line in script.splitlines():
        session.type(line)
    assert (len(session.campaign.encounters), Document(path.read_bytes()).warnings) == (3, [])


def test_every_link_leads_somewhere():
    links = [
        (page, *found) for page, text in PAGES.items() for found in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text)
    ]
    assert links
    for page, target, anchor in links:
        linked = page.parent / target if target else page
        text = linked.read_text(encoding="utf-8", errors="replace").lower().replace("'", "")
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in text


def test_ci_runs_the_readmes_test_command():
    [command] = re.findall(r"(?m)^(.*pytest.*?) +# or:", README)
    assert f"\n{command}\n" in (ROOT / ".ci" / "run").read_text(encoding="utf-8")
