"""The lines of export, import and copy, and what the prompt makes of them."""

import pytest

from engine.common.errors import Refusal
from engine.model.state import Encounter
from tests.support.maze import MAZE
from tests.support.screen import Screen, foot_of, type_at
from tests.support.table import Table


@pytest.fixture
def session(session):
    session.type("room Gate quest Road to Ruin")
    return session


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("export party to my heroes.HTML", {"file": "my heroes.HTML"}),
        ("export party to v1.2 drafts/a, b.csv replace", {"file": "v1.2 drafts/a, b.csv", "replace": True}),
        ('export party to "x.csv replace.csv"', {"file": "x.csv replace.csv"}),
        ("export replace bestiary all to beasts", {"file": "beasts", "replace": True, "all": True}),
        ("export quest Road to Ruin to Road to Ruin.html", {"quest": "Road to Ruin", "file": "Road to Ruin.html"}),
        ("export quest road to ruin.toml", {"quest": "Road to Ruin", "file": "ruin.toml"}),
        ("import '/my files/m.csv' SKIP", {"file": "/my files/m.csv", "skip": True}),
        (r"import replace C:\My Mazes\level 3.toml", {"file": r"C:\My Mazes\level 3.toml", "replace": True}),
        ("import from monsters (2).csv", {"file": "monsters (2).csv"}),
        ("import St.Ives maze.toml", {"file": "St.Ives maze.toml"}),
        ("import skip.csv", {"file": "skip.csv"}),
        ("copy room gate to Path to Glory", {"book": "encounter", "name": "Gate", "to": "Path to Glory"}),
        ("copy orc as Elder Orc", {"book": "monster", "name": "Orc", "to": "Elder Orc"}),
    ],
)
def test_understood(session, line, meant):
    assert {key: own for key, own in session.parse(line).args.items() if key not in ("what", "joiner")} == meant


@pytest.mark.parametrize(
    ("line", "instead"),
    [
        ("export party to p.pdf", "export party to p.html"),
        ("export party to p.xls", "export party to p.xlsx"),
        ("export quest road to q.csv", "export quest road to q.html"),
        ("export party to p.csv.", "export party to p.csv"),
        ("export party p.csv", "export party to p.csv"),
        ("export party as csv", "export party as party.csv"),
        ("export party to p.csv overwrite", "export party to p.csv replace"),
        ("export party to p.csv skip", "export party to p.csv"),
        ("print the character sheets", "export party to party.html"),
    ],
)
def test_refused_with_a_line_that_would_work(session, line, instead):
    assert session.reader.search(line)[:1] == [instead]


@pytest.mark.parametrize("line", ["export quest Road to Ruim to q.toml", "copy monster Maze Rat", "export party to ~"])
def test_never_half_understood(session, line):
    with pytest.raises(Refusal):
        session.parse(line)


def test_a_file_is_completed_and_its_import_previewed(session, tmp_path):
    (tmp_path / "shared").mkdir()
    (tmp_path / "shared" / "Our beasts.CSV").write_text("name\nImp\nOrc\n", encoding="utf-8")
    assert [one.choice for one in session.reader.completions("import ")] == ["shared/"]
    screen = type_at(Screen(session), "import sh<tab>o<tab>")
    assert screen.prompt.text == 'import "shared/Our beasts.CSV" '
    assert "different: 1 monster (Orc)" in foot_of(screen)
    assert "Replaced: 1 monster (Orc) · From Our beasts.CSV: 1 monster (Imp)" in foot_of(type_at(screen, "r<tab>"))
    assert [kind.name for kind in type_at(screen, ";").campaign.bestiary] == ["Orc", "Ghost", "Imp"]
    assert "gone.csv: No such file" in foot_of(type_at(screen, "import gone.csv"))


def test_an_export_is_completed_and_previewed_and_only_enter_writes_it(session, tmp_path):
    screen = Screen(session)
    assert "Ann, Bob and Cy (no secrets) as sheets to print" in foot_of(type_at(screen, "export party to party.h<tab>"))
    assert not (tmp_path / "party.html").exists()
    assert "Wrote Ann, Bob and Cy" in type_at(screen, ";").message.text
    assert "Replaces party.html!" in foot_of(type_at(screen, "export party to party.html replace"))


def test_a_copy_of_a_kind_is_changed_apart(table):
    table.do(
        "copy monster bog troll to Fen Troll", "copy sprite to Pixie", "amend fen troll pr 3", "add fen", "add bog"
    )
    assert [(one.pr, one.conditions[0].name) for one in table.campaign.monsters] == [
        (3, "Regenerating"),
        (6, "Regenerating"),
    ]
    assert table.campaign.bestiary[-1].origin == ""
    for taken in ("ORC", "Minotaur"):
        table.refuses(f"copy monster ghost to {taken}", "taken already")


def test_a_copy_of_a_room_stands_apart_and_has_not_been_played():
    table = Table(MAZE).do("go yard", "kill monsters", "copy encounter yard to Back Yard")
    yard, copy = table.campaign.encounters[2], table.campaign.encounters[-1]
    assert copy == Encounter("Back Yard", yard.monsters, treasure=yard.treasure, xp=50)
    assert "no exits" in table.told
    assert [one.dead for one in table.do('go "back yard" anyway').campaign.monsters] == [False] * 3
    table.refuses("copy encounter yard to hall", "taken already")


@pytest.mark.parametrize("line", ["copy hero ann to Eve", "copy ann to Eve", "copy quest cellar to Attic"])
def test_copy_says_what_it_cannot_copy(table, line):
    table.refuses(line, "copy takes a monster or an encounter")
