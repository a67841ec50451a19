import shutil

import pytest

from engine.common.errors import Illegal
from engine.store import disk
from tests.support.plays import lines_of

TROLL = '[[bestiary]]\nname = "Troll"  # from the bridge\nmax_hp = 80\n\n[[encounters]]'
PLAY = ("add orc", "damage ann 30", "damage 1 5", "next")


@pytest.fixture
def save_stale(session, path):
    """An editor opens the file in a fight, play goes on, and this is the editor saving."""
    session.type("start cellar dice 9 5 3 7 1")
    text = path.read_text(encoding="utf-8")
    for line in PLAY:
        session.type(line)

    def save(old="", new="", more=""):
        assert old in text
        path.write_text(text.replace(old, new, 1) + more, encoding="utf-8")
        session.reload()

    return save


def test_a_new_kind_of_monster_and_the_play_are_both_kept(session, path, save_stale):
    played = session.campaign
    save_stale("[[encounters]]", TROLL)
    assert "restore both" in session.behind
    session.type("restore both")
    assert [kind.name for kind in session.campaign.bestiary] == ["Orc", "Ghost", "Troll"]
    assert (session.campaign.creatures, session.campaign.fight) == (played.creatures, played.fight)
    assert (lines_of(session.store.log)[1:], session.behind) == ((*PLAY, "restore both"), "")
    assert (disk.load(path).campaign, b"# from the bridge" in path.read_bytes()) == (session.campaign, True)
    session.type("undo")
    assert session.campaign == played


def test_an_editor_that_saves_again_and_again(session, save_stale):
    save_stale("[[encounters]]", TROLL)
    save_stale("[[encounters]]", TROLL, "# more\n")
    session.type("restore both")
    session.type("damage ann 1")
    save_stale("[[encounters]]", TROLL.replace("Troll", "Imp").replace("[[encounters]]", TROLL))
    session.type("restore both")
    assert ({kind.name for kind in session.campaign.bestiary[2:]}, session.campaign.party[0].hp) == (
        {"Troll", "Imp"},
        69,
    )


@pytest.mark.parametrize(
    ("more", "label"),
    [
        ('\n[[party]]\nname = "Di"\nclass = "fighter"\nmax_hp = 9\n', "Di"),
        ('\n[[play.monsters]]\nname = "Rat"\nkind = "Rat"\nmax_hp = 9\n', "Rat 4"),
    ],
)
def test_a_newcomer_does_not_take_the_place_of_one_from_play(session, save_stale, more, label):
    before = [one.label for one in session.campaign.creatures.values()]
    for _ in range(2):
        save_stale(more=more)
        session.type("restore both")
        campaign = session.campaign
        assert sorted(one.label for one in campaign.creatures.values()) == sorted([*before, label])
        assert {seat.id for seat in campaign.fight.seats} == set(campaign.creatures)


def test_two_changes_to_one_hero(session, save_stale):
    save_stale("max_hp = 100", "max_hp = 120")
    session.type("restore both")
    assert (session.campaign.party[0].hp, session.campaign.party[0].max_hp) == (70, 120)


def test_an_order_that_was_edited_is_kept_with_what_play_added(session, save_stale):
    session.type("give ann axe")
    save_stale('["mace", "bow",', '["bow", "mace",')
    session.type("restore both")
    assert [one.name for one in session.campaign.party[0].weapons] == ["bow", "mace", "Talker", "axe"]


def test_a_clash_is_named_and_changes_nothing(session, path, save_stale):
    save_stale("max_hp = 100", "max_hp = 100\nhp = 5")
    stale = path.read_bytes()
    assert "restore both" not in session.behind
    with pytest.raises(Illegal, match="both changed Ann hp"):
        session.type("restore both")
    assert path.read_bytes() == stale


def test_a_copy_that_was_played_on_is_not_merged(session, save_stale):
    save_stale("[[encounters]]", TROLL)
    session.type("note on")
    with pytest.raises(Illegal, match="played on"):
        session.type("restore both")


def test_with_no_history_it_starts_from_a_backup(mazectl, path):
    text = path.read_text(encoding="utf-8")
    mazectl("run", path, "damage ann 30")
    shutil.rmtree(disk.places_of(path).undo)
    path.write_text(text.replace("[[encounters]]", TROLL), encoding="utf-8")
    assert mazectl("restore", path, "both")[::2] == (0, "")
    campaign = disk.load(path).campaign
    assert (campaign.party[0].hp, campaign.bestiary[-1].name) == (70, "Troll")
