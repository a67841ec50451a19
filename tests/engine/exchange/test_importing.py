import shutil

import pytest

from engine.common import limits
from engine.common.errors import MazeError, Refusal
from engine.files.document import Document
from engine.model.state import Exit
from engine.rules.mazes import plan_of
from engine.session import campaigns
from engine.wording import narration
from engine.wording.spans import plain
from tests.support.big_mazes import maze_text
from tests.support.maze import MAZE
from tests.support.table import CAMPAIGN
from tests.support.terminal import ROOT

THEIRS = """
[[bestiary]]
name = "ORC"
max_hp = 7
habitat = "caves"

[[bestiary]]
name = "Elf"

[[encounters]]
name = "CELLAR"
monsters = ["Elf"]
exits = [{ to = "Vault", needs = "Lock", secret = true }, { to = "Chute", one_way = true }]
challenges = [{ name = "Lock" }]

[[encounters]]
name = "Vault"
monsters = ["orc"]
mood = "grim"

[[encounters]]
name = "Chute"
"""


@pytest.fixture(autouse=True)
def theirs(tmp_path):
    (file := tmp_path / "theirs.toml").write_text(THEIRS, encoding="utf-8")
    return file


def told(entry):
    return "\n".join(map(plain, narration.lines(entry.events)))


def names(entries):
    return [one.name for one in entries]


def test_a_clash_is_refused_by_name(session):
    with pytest.raises(Refusal, match=r"1 monster \(ORC\) and 1 encounter \(CELLAR\).*Try: import theirs skip"):
        session.type("import theirs")
    assert session.revision == 0


def test_replace_takes_theirs_in_one_step_of_undo(session, path):
    before = session.campaign
    session.type("import theirs replace")
    after = session.campaign
    assert (names(after.bestiary), names(after.encounters)) == (["ORC", "Ghost", "Elf"], ["CELLAR", "Vault", "Chute"])
    assert (after.bestiary[0].extra, after.encounters[1].extra) == ('habitat = "caves"\n', 'mood = "grim"\n')
    assert Document(path.read_bytes()).campaign == after
    session.type("undo")
    assert session.campaign == before


def test_skip_keeps_ours_and_leaves_no_exit_dangling(session):
    before = session.campaign
    said = told(session.type("import theirs skip"))
    assert (session.campaign.bestiary[:2], session.campaign.encounters[:1]) == (before.bestiary, before.encounters)
    assert session.campaign.encounters[1].exits == (Exit("CELLAR", secret=True),)
    assert "is gone: Vault to CELLAR" in said
    assert "No exit leads from CELLAR to Chute" in said
    for line in ("go cellar", "go vault"):
        session.type(line)
    assert [one.hp for one in session.campaign.monsters] == [50]


def test_replace_opens_a_way_whose_challenge_it_removes_and_names_a_way_that_it_loses(campaign_of, theirs):
    theirs.write_text('[[encounters]]\nname = "Door"\n', encoding="utf-8")
    session = campaign_of("ours", MAZE, "link yard to cellar needs wheel")
    said = told(session.type("import theirs replace"))
    assert session.campaign.encounters[2].exits[-1] == Exit("Cellar")
    assert "No exit leads from Door to Hall and Door to Yard" in said


def test_what_is_the_same_is_no_clash(session, theirs):
    theirs.write_text(CAMPAIGN, encoding="utf-8")
    with pytest.raises(Refusal, match=r"nothing new.*Orc and Ghost"):
        session.type("import theirs")
    theirs.write_text(CAMPAIGN + '[[encounters]]\nname = "Den"\nmonsters = ["Orc"]\n', encoding="utf-8")
    session.type("import theirs")
    assert (names(session.campaign.bestiary), names(session.campaign.encounters)) == (
        ["Orc", "Ghost"],
        ["Cellar", "Den"],
    )


def test_a_built_in_kind_clashes_only_if_an_encounter_uses_it(session, tmp_path):
    (tmp_path / "m.csv").write_text("name,hp\nMinotaur,3\n", encoding="utf-8")
    assert "before the built-in Minotaur" in told(session.type("import m.csv"))
    for line in ("undo", "prepare Centre with minotaur"):
        session.type(line)
    with pytest.raises(Refusal, match=r"different: 1 monster \(Minotaur\)"):
        session.type("import m.csv")


def test_a_quest_clashes_with_our_own_version_of_a_built_in_kind_that_it_uses(campaign_of, session):
    campaign_of("maker", None, "room Den with gorville", "export quest den to den")
    session.type("amend gorville pr 9")
    with pytest.raises(Refusal, match="Gorville"):
        session.type("import den")


def test_a_revised_room_keeps_its_play(session, path):
    for line in ("go cellar", "start"):
        session.type(line)
    before = session.campaign
    assert "stands, until a reset" in told(session.type("import theirs replace"))
    after = session.campaign
    assert (after.room, after.played, names(after.memories)) == ("CELLAR", ("CELLAR",), ["CELLAR"])
    assert (after.creatures, after.fight, Document(path.read_bytes()).campaign) == (
        before.creatures,
        before.fight,
        after,
    )


def quest_file(quest, boss_hp):
    return f"""
        bestiary = [{{ name = "Lich", max_hp = {boss_hp} }}]
        [[encounters]]
        name = "Gate"
        quest = "{quest}"
        exits = [{{ to = "{quest} Hall", needs = "Bars" }}, "Crypt"]
        challenges = [{{ name = "Bars", fumble = {{ monsters = ["Lich"] }} }}]
        [[encounters]]
        name = "{quest} Hall"
        [[encounters]]
        name = "Crypt"
        monsters = ["Lich"]
        boss = true"""


@pytest.mark.parametrize("option", ["", "skip", "replace"])
def test_quests_that_share_names_both_come_in_whole(campaign_of, theirs, option):
    theirs.write_text(quest_file("Ice", 20), encoding="utf-8")
    session = campaign_of("ours", CAMPAIGN.partition("[[bestiary]]")[0])
    (theirs.parent / "fire.toml").write_text(quest_file("Fire", 10), encoding="utf-8")
    for line in ("import fire", "go gate"):
        session.type(line)
    before = session.campaign
    assert "Gate (Ice), Crypt (Ice) and Lich (Ice)" in told(session.type(f"import theirs {option}"))
    after = session.campaign
    assert (after.encounters[:3], after.room, after.memories) == (before.encounters, "Gate", before.memories)
    assert [names(maze.rooms) for maze in plan_of(after).mazes][1] == ["Gate (Ice)", "Ice Hall", "Crypt (Ice)"]
    assert campaigns.read(session.path).warnings == []
    with pytest.raises(Refusal, match="nothing new"):
        session.type("import theirs")
    session.type('go "Crypt (Ice)" anyway')
    assert [(one.name, one.hp) for one in session.campaign.monsters] == [("Lich", 20)]


def test_a_revised_quest_replaces_its_own_rooms_under_the_names_that_they_were_given(campaign_of, theirs):
    theirs.write_text(quest_file("Ice", 20), encoding="utf-8")
    session = campaign_of("ours", quest_file("Fire", 10), "import theirs")
    theirs.write_text(quest_file("Ice", 30) + "\nxp = 5", encoding="utf-8")
    session.type("import theirs replace")
    assert [room.xp for room in session.campaign.encounters] == [0, 0, 0, 0, 0, 5]
    assert [kind.max_hp for kind in session.campaign.bestiary] == ["10", "30"]


def test_resistances_that_nothing_matches_are_named(session, tmp_path):
    (tmp_path / "m.csv").write_text('name,resists,weak_to\nImp,"arrows, psychic, talker",Fier\n', encoding="utf-8")
    assert told(session.type("import m.csv")).endswith("does nothing: psychic and Fier")


def test_a_fix_replays_it_without_the_file(session, theirs, open_session):
    for line in ("damage ann 5", "import theirs replace", "add elf"):
        session.type(line)
    before = session.campaign
    theirs.unlink()
    session.close()
    session = open_session(session.path)
    session.type("fix 3 damage ann 6")
    after = session.campaign
    assert (after.party[0].hp, after.bestiary, after.encounters) == (94, before.bestiary, before.encounters)
    assert after.monsters == before.monsters


def test_a_fix_may_change_its_mind(session):
    for line in ("import theirs replace", "add orc", "fix 2 import theirs skip"):
        session.type(line)
    assert session.campaign.monsters[0].hp == 50
    with pytest.raises(Refusal, match="No such file"):
        session.type("fix 2 import gone")


def test_a_campaign_of_the_first_release(campaign_of, theirs):
    shutil.copy(ROOT / "tests" / "fixtures" / "format-1" / "campaign.toml", theirs)
    old, new = campaigns.read(theirs).campaign, campaign_of("ours", None, "import theirs").campaign
    assert old.bestiary
    assert (new.bestiary, new.encounters, new.creatures, new.fight) == (old.bestiary, old.encounters, {}, None)


def test_a_campaign_never_outgrows_its_limit(session, tmp_path, monkeypatch):
    (tmp_path / "m.csv").write_text("name\n" + "\n".join(f"Imp {at}" for at in range(200)), encoding="utf-8")
    monkeypatch.setattr(limits, "FILE_BYTES", 3000)
    with pytest.raises(Refusal, match="limit"):
        session.type("import m.csv")
    session.type("note all is well")
    assert names(campaigns.read(session.path).campaign.bestiary) == ["Orc", "Ghost"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("m.CSV", "name,level\nImp,1\nElf,x\n", "m.CSV: line 3"),
        ("m.toml", '[[bestiary]]\nname = "Imp"\nlevel = "x"\n', "level"),
        ("m.toml", 'format = 2\n[[bestiary]]\nname = "Imp"\n', "Upgrade"),
        ("m.toml", '[[party]]\nname = "Zed"\n', "leaves heroes"),
        ("m.csv", "name,class,armor,helm,shield,traits\nZed,fighter\n", "heroes"),
        ("m.xls", "", "Save it as .xlsx"),
        ("m.html", "", "for printing"),
    ],
)
def test_a_file_that_will_not_do_changes_nothing(session, tmp_path, name, text, cause):
    (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(MazeError, match=cause):
        session.type(f"import {name}")
    assert session.revision == 0


def test_it_all_works_in_mazectl_run(mazectl, path):
    status, out, _ = mazectl("run", path, "import theirs skip", "copy monster elf to Drow", "export bestiary to b.csv")
    assert (status, "Skipped: 1 monster (ORC)" in out, "Wrote 4 monsters" in out) == (0, True, True)
    assert mazectl("run", path, "import theirs")[0] == 1


def test_a_door_needs_the_lever_of_its_own_quest(campaign_of, session):
    lines = (
        "room A quest Theirs",
        "room B",
        "room C",
        "challenge Lever in A",
        "link A to B",
        "link B to C needs lever",
    )
    campaign_of("maker", None, *lines, "export quest theirs to q")
    for line in ("challenge Lever in cellar", "import q", "go A", "try ann lever dice 9", "go B", "go C"):
        session.type(line)
    assert session.campaign.room == "C"


@pytest.mark.parametrize("on_clash", ["replace", "skip"])
@pytest.mark.parametrize("seed", range(6))
def test_two_mazes_that_overlap_leave_no_exit_that_leads_nowhere_or_never_opens(campaign_of, theirs, seed, on_clash):
    sizes = (25, 12) if seed % 2 else (12, 25)
    theirs.write_text(maze_text(sizes[0], seed + 50), encoding="utf-8")
    session = campaign_of("ours", maze_text(sizes[1], seed), "go hall 1", f"import theirs {on_clash}")
    saved = campaigns.read(session.path)
    assert (saved.campaign, len(saved.campaign.encounters)) == (session.campaign, 1 + 25)  # with the Cellar
    assert [one for one in saved.warnings if "exits" in one] == []


def test_a_quest_travels_with_its_own_tables_and_those_that_they_roll_on(campaign_of, tmp_path):
    making = (
        "table Omens",
        "table Haunts 1-12 monsters 1d4 ghost",
        "table Night 1-6 roll_on haunts",
        "amend table night quest Door",
    )
    first = campaign_of("first", MAZE, *making, "export quest door to quest.toml", "export quest door to quest.html")
    assert "1d4 × Ghost" in (tmp_path / "quest.html").read_text(encoding="utf-8")
    second = campaign_of("second", None, "import quest.toml")
    assert set(second.campaign.tables) == set(first.campaign.tables[1:])
    second.type("table Night 12 Dawn.")
    with pytest.raises(Refusal, match=r"1 table \(Night\)"):
        second.type("import quest.toml")
    second.type("import quest.toml replace")
    assert set(second.campaign.tables) == set(first.campaign.tables[1:])
