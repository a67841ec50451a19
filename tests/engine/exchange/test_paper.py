from html.parser import HTMLParser
from itertools import pairwise

import pytest
import tomli_w

import campaigns
from engine.exchange import extracts, paper, paper_map
from engine.files.document import Document
from engine.maps import charting
from engine.maps.map_layout import layout_of
from engine.players.knowledge import knowledge_of
from tests.support.big_mazes import maze_text
from tests.support.table import Table

SAMPLE = campaigns.SAMPLE.read_text(encoding="utf-8")


class Page(HTMLParser):
    def __init__(self, what, campaign):
        super().__init__()
        self.tags, self.text = [], ""
        part = {
            "quest": lambda: extracts.of_quest(campaign, campaign.encounters[-1].name),
            "party": lambda: extracts.of_party(knowledge_of(campaign)),
            "bestiary": lambda: extracts.of_bestiary(campaign, with_built_in=False),
        }[what]()
        self.feed(paper.page(what, part.campaign))
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data if self.lasttag != "style" else ""

    def having(self, name):
        return [attributes for _, attributes in self.tags if name in attributes.get("class", "").split()]

    def lacks(self, *phrases):
        return [phrase for phrase in phrases if phrase not in self.text]


def test_a_booklet_has_all_that_is_needed_to_run_the_quest():
    campaign = Table(SAMPLE).campaign
    page = Page("quest", campaign)
    assert page.lacks(*(text for room in campaign.encounters for text in (room.read_aloud, room.notes))) == []
    assert not page.lacks(
        "Trap Darts RONA 6, Quickness helps",
        "2d12 damage; puts on Poisoned (escape 6, 1d6 damage a turn)",
        "Takes lute; gives Lute of Confidence (lends Courage)",
        "Brings Flute Statue",
        "Maze Mummy: hidden",
        "Frostbite: axe, ice",
        "Regrowth: a spell†",
        "6 Strongroom, secret, needs Hollow wall",
        "bow, dagger (P.R. 12)",
        "HP 4d12† (26)",
        "A house monster",
    )
    assert (len(page.having("room")), len(page.having("kind"))) == (8, 12)
    assert {one["href"][1:] for _, one in page.tags if "href" in one} <= {one.get("id") for _, one in page.tags}


def test_each_hero_has_a_sheet_with_none_of_the_secrets():
    lines = ("condition igl Cursed pr -3 secret", "condition igl Dizzy", "set igl notes is a spy", "damage igl 11")
    page = Page("party", Table(SAMPLE).do(*lines).campaign)
    assert len(page.having("sheet")) == 3
    assert not page.lacks(
        "of181 170 when printed", "P.R.10 6 +2 armor +1 helm +1 shield", "Dizzy", "Flame10 SP", "9d12†"
    )
    assert page.lacks("Cursed", "spy") == ["Cursed", "spy"]


@pytest.mark.parametrize("what", ["quest", "party", "bestiary"])
def test_what_users_write_stays_text_and_nothing_is_loaded(what):
    def written(text):
        condition = {"name": text, "trait": text}
        gear = dict.fromkeys(["name", "kind", "element", "trait", "for", "notes"], text) | {"condition": condition}
        arms = {"name": text, "notes": text, "resists": [text], "weapons": [gear], "spells": [gear]}
        squads = [{"kind": text, "name": text}]
        outcome = {"text": text, "takes": text, "gives": [gear], "monsters": squads}
        room = dict.fromkeys(["quest", "notes", "read_aloud"], text) | {"monsters": squads, "treasure": [gear]}
        room["challenges"] = [{"name": text, "trait": text, "notes": text, "success": outcome}]
        hero = arms | {"class": text, "traits": [gear], "items": [gear], "maims": [text], "conditions": [condition]}
        data = {"name": text, "purse": [gear], "party": [hero], "bestiary": [arms | {"origin": text}]}
        data["encounters"] = [room | {"name": text}, room | {"name": "B", "exits": [{"to": text, "needs": text}]}]
        return Page(what, Document(tomli_w.dumps(data).encode()).campaign)

    page, usual = written(marked := '"><B>&lt;{{7}}'), written("Plain")
    assert [(tag, list(own)) for tag, own in page.tags] == [(tag, list(own)) for tag, own in usual.tags]
    assert page.text.count(marked) == usual.text.count("Plain") > 3
    assert [tag for tag, own in page.tags if tag in ("script", "link", "img") or "src" in own] == []


@pytest.mark.parametrize(("count", "seed"), [(2, 0), (9, 1), (30, 2), (60, 3), (150, 4)])
def test_a_map_has_each_room_once_and_each_exit_from_door_to_door(count, seed):
    campaign = Table(maze_text(count, seed)).campaign
    chart = charting.chart_of(campaign, charting.maze_to_show(campaign))
    parts = paper_map.parts_of(chart)
    rooms = [room for part in parts for room in part.rooms]
    at = {room.at: room.number - 1 for room in rooms}
    assert sorted(room.number for room in rooms) == list(range(1, count + 1))
    corridors = [one for part in parts for one in part.corridors]
    drawn = {(at[one.points[0]], at[one.points[-1]], bool(one.lock), one.secret, bool(one.arrow)) for one in corridors}
    assert drawn == set(chart.links) - set(layout_of(count, chart.links).jumps)
    assert [one for one in corridors if not at.keys().isdisjoint(one.points[1:-1])] == []
    assert max(abs(y - next_y) for one in corridors for (_, y), (_, next_y) in pairwise(one.points)) <= 100
    assert all(height <= 1.4 * width for *_, width, height in (part.box for part in parts))
