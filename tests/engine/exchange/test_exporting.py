import csv
import os
import sys
import tomllib

import pytest

from engine.common import writing
from engine.common.errors import FileProblem, MazeError, Refusal
from engine.model.state import Exit, Squad
from engine.session import campaigns
from tests.support.maze import MAZE
from tests.support.table import CAMPAIGN

posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX links and permissions")


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != "lock"}


def test_a_quest_that_was_played_plays_afresh_in_another_campaign(sample, open_session, campaign_of, tmp_path):
    ours = open_session(sample)
    for line in (
        "go gatehouse",
        "kill monsters",
        "loot purse",
        "rule base_pr 5",
        "note a secret",
        "export quest obsidian to door",
    ):
        ours.type(line)
    data = tomllib.loads((tmp_path / "door.toml").read_text(encoding="utf-8"))
    assert list(data) == ["format", "name", "rules", "bestiary", "encounters"]
    assert {"Flute Statue", "Gorville"} < {kind["name"] for kind in data["bestiary"]}
    assert campaigns.read(tmp_path / "door.toml").warnings == []

    theirs = campaign_of("theirs", None, "hero Zed fighter hp 90", "import door.toml")
    assert theirs.campaign.encounters == ours.campaign.encounters
    assert [kind.name for kind in theirs.campaign.bestiary] == ["Flute Statue"]  # the rest are built in
    for line in ("go obs", "try zed wheel dice 9", "go music", "try zed statue dice 11 2"):
        theirs.type(line)
    assert [(one.name, one.pr) for one in theirs.campaign.monsters] == [("Flute Statue", 9)]
    for line in ("kill monsters", "try zed statue dice 10", "go gatehouse", "kill monsters", "loot zed"):
        theirs.type(line)
    assert (len(theirs.campaign.monsters), theirs.campaign.party[0].items[0].name) == (4, "30 gold")


def test_a_quest_takes_only_what_is_its_own(campaign_of, tmp_path):
    ours = campaign_of("ours", MAZE, "room Attic quest Up", "room Roof quest Up with ghost", "amend door quest Down")
    ours.type("link attic to roof needs pit")
    ours.type("link roof to yard")
    ours.type("amend yard quest Down")
    told = ours.type("export quest up to up.toml").text
    quest = campaigns.read(tmp_path / "up.toml").campaign
    assert [room.exits for room in quest.encounters] == [(Exit("Roof"),), ()]
    assert [kind.name for kind in quest.bestiary] == ["Ghost"]
    assert "out of the quest: Roof to Yard" in told
    assert "outside the quest: Attic to Roof" in told


def test_survivors_go_as_they_were_first_met(campaign_of, tmp_path):
    lines = (
        "add orc named Grib",
        "add Thug level 2 pr 3 hp 9",
        "start",
        "damage monsters 4",
        "condition 1 Hexed secret",
    )
    campaign_of("ours", CAMPAIGN, *lines, "end keep Rest", "export quest rest to rest.toml")
    [room] = campaigns.read(tmp_path / "rest.toml").campaign.encounters
    assert room.monsters == (Squad("Orc", name="Grib", hp="50"), Squad("Thug", level=2, pr=3, hp="9"))


def test_the_party_goes_with_its_purse_and_without_the_fight(campaign_of, tmp_path):
    lines = ("give purse 9 gold", "start cellar", "damage ann 7", "condition ann Hexed until end 1")
    campaign_of("ours", CAMPAIGN, *lines, "export party to p.TOML", "export party to p.Csv")
    party = campaigns.read(tmp_path / "p.TOML").campaign
    assert ([hero.hp for hero in party.party], party.purse[0].name) == ([93, 40, 30], "9 gold")
    assert (party.fight, party.monsters, party.bestiary, party.party[0].conditions[0].clock) == (None, (), (), None)
    ann = next(csv.DictReader((tmp_path / "p.Csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [ann[key] for key in ("name", "hp", "armor", "traits")] == ["Ann", "93", "yes", "Courage"]


@pytest.mark.parametrize("ending", ["toml", "csv"])
def test_only_all_gives_the_party_with_its_secrets(campaign_of, tmp_path, ending):
    lines = ("set ann notes spy", "give bob spell Gift condition Doomed secret", "give cy dagger poisoned")
    lines += ("give cy item Vial heal 7d7", "add ghost", "set 1 pr 77", "join 1", "condition ann Hexed secret")
    ours = campaign_of("ours", CAMPAIGN, *lines, f"export party to p.{ending}", f"export party to mine.{ending} all")
    theirs, mine = ((tmp_path / f"{name}.{ending}").read_text(encoding="utf-8") for name in ("p", "mine"))
    secrets = ["spy", "Doomed", "poisoned", "7d7", "77", "Hexed"]
    assert [[one for one in secrets if one in text] for text in (theirs, mine)] == [[], secrets]
    assert [one for one in ("Gift", "dagger", "Vial", "Ghost") if one not in theirs] == []
    with pytest.raises(Refusal, match="handed to the players"):
        ours.type("export party to p.html all")


@pytest.mark.parametrize("file", ["b.toml", "b.csv"])
def test_a_bestiary_arrives_whole(campaign_of, file):
    ours = campaign_of(
        "ours", CAMPAIGN, "amend bog troll pr 3", "copy ember imp to Coal Imp", f"export bestiary to {file}"
    )
    assert campaign_of("theirs", None, f"import {file}").campaign.bestiary == ours.campaign.bestiary


def test_all_adds_the_built_in_kinds(session, tmp_path):
    session.type("export bestiary all to b")
    assert {"Orc", "Minotaur"} < {kind.name for kind in campaigns.read(tmp_path / "b.toml").campaign.bestiary}


@pytest.mark.parametrize("file", ["x.toml", "x.csv", "x.html"])
def test_it_overwrites_only_with_replace(session, tmp_path, file):
    (tmp_path / file).write_bytes(b"mine")
    with pytest.raises(Refusal, match=f"already exists.*Try: export party to {file} replace"):
        session.type(f"export party to {file}")
    assert (tmp_path / file).read_bytes() == b"mine"
    session.type(f"export party to {file} replace")
    assert (b"Ann" in (tmp_path / file).read_bytes(), session.revision) == (True, 0)


@pytest.mark.parametrize(
    "file",
    [
        *("ours", "ours.toml", "./ours.backups/../ours.toml", "ours.log.toml", "ours.log.old.toml"),
        *("ours.backups/x.toml", ".ours.mazectl/x.csv", "other.log.toml", "other.toml", "folder.csv", "nowhere/x.csv"),
    ],
)
def test_some_files_are_never_written_over(session, campaign_of, tmp_path, file):
    session.type("note played")
    campaign_of("other", None, "note still open")
    (tmp_path / "folder.csv").mkdir()
    before = files_in(tmp_path)
    with pytest.raises(MazeError):
        session.type(f"export party to {file} replace")
    assert files_in(tmp_path) == before


@posix
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_nor_is_the_campaign_by_another_name(session, path, link):
    link(path, path.with_name("alias.csv"))
    with pytest.raises(Refusal, match="campaign that is open"):
        session.type("export party to alias.csv replace")


@posix
def test_a_new_file_is_as_private_as_the_campaign(session, path):
    path.chmod(0o600)
    session.type("export bestiary to b.html")
    assert path.with_name("b.html").stat().st_mode & 0o777 == 0o600


def test_play_in_a_campaign_that_is_replaced_is_set_aside(session, campaign_of, tmp_path):
    campaign_of("other", None, "hero Zed fighter").close()
    session.type("export party to other replace")
    assert campaigns.read(tmp_path / "other.toml").warnings == []
    assert any("set aside" in item.summary for item in campaigns.list_backups(tmp_path / "other.toml"))


@pytest.mark.parametrize("line", ["export party to old.csv replace", "export party to new.toml"])
def test_a_full_disk_leaves_nothing_behind(session, tmp_path, monkeypatch, line):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "old.csv").write_bytes(b"mine")
    before = files_in(tmp_path)
    monkeypatch.setattr(writing, "sync", full)
    with pytest.raises(FileProblem, match="No space left"):
        session.type(line)
    assert files_in(tmp_path) == before


def test_a_path_may_start_from_home(session, tmp_path, monkeypatch):
    (home := tmp_path / "my home").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    session.type("export bestiary to ~/our beasts.csv")
    assert (home / "our beasts.csv").exists()


@pytest.mark.parametrize("file", ["sheets html", "sheets CSV", "a and b", "sheets players"])
def test_a_file_with_no_ending_takes_in_no_format_or_option(session, file):
    with pytest.raises(Refusal, match="has no ending"):
        session.type(f"export party to {file}")
