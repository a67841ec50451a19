import errno
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.store import disk
from tests.support.big_mazes import maze_text
from tests.support.screen import Screen, foot_of, last, page_of, text_of, type_at
from tests.support.strategies import SENSIBLE
from tests.support.table import CAMPAIGN
from tui.keys import bindings
from tui.panes.layout import arrange
from tui.state.settings import Settings


def test_key_counts(sample, open_session):
    screen = type_at(Screen(open_session(sample)), "m4 ske;s;")
    assert ([one.label for one in screen.campaign.monsters][-1], screen.campaign.fight.round) == (
        "Mystic Skeleton 4",
        1,
    )
    type_at(screen, "turn igl;set 2 max_hp 900;set 2 hp 900;rule maiming 1-12 none x;")
    assert last(type_at(screen, "a2;")).events[0].target.name == "Mystic Skeleton 2"
    assert last(type_at(screen, "<escape>d7;")).events[0].who.name == "Mystic Skeleton 2"
    before = screen.campaign
    assert type_at(screen, " ").campaign.active != before.active
    assert type_at(screen, "<ctrl+z>").campaign == before
    assert type_at(screen, "<ctrl+y>").campaign != before


def test_with_no_maze_a_fight_is_one_key_away_and_the_next_is_then_on_offer(screen):
    type_at(screen, "prepare Crypt with orc;prepare Den with orc;prepare Lair with ghost;")
    assert type_at(screen, ";").campaign.fight.name == "Cellar"
    assert type_at(screen, "end;;").campaign.fight.name == "Crypt"
    assert type_at(screen, "end;<up>;").campaign.fight.name == "Lair"


def test_a_refusal_keeps_the_text_and_escape_clears_it(fighting):
    assert "cannot attack themself" in foot_of(type_at(fighting, "attack ann;"))
    assert fighting.prompt.text == "attack ann"
    assert type_at(fighting, "<escape>").prompt.text == ""


@pytest.mark.parametrize(
    ("script", "text"),
    [
        ("x<backspace>12", "12"),
        ("note a b<ctrl+w>c", "note a c"),
        ("ote<ctrl+a>n<ctrl+e> ?", "note ?"),
        ("one two<ctrl+left><ctrl+k>", "one "),
        ("one two<left><left><ctrl+u><delete>", "o"),
        ("att<tab>gh<tab>wi<tab>t<tab>", "attack Ghost h1 with Talker "),
        ("attack o<tab><tab>", "attack Orc 2 "),
        ("attack gh<right>", "attack Ghost h1 "),
        ("note 1;note 2;draft<ctrl+p><ctrl+p>", "note 1"),
        ("note 1;note 2;draft<ctrl+p><up><down><ctrl+n>", "draft"),
    ],
)
def test_the_line_edits_completes_and_remembers(fighting, script, text):
    assert type_at(fighting, script).prompt.text == text


def test_a_slip_is_replayed_with_its_dice_even_after_a_restart(fighting, path, open_session):
    faces = last(type_at(fighting, "damage 1 3d6;")).faces
    type_at(fighting, " ").session.close()
    screen = type_at(Screen(open_session(path)), "<ctrl+z><ctrl+z><ctrl+r>")
    assert screen.prompt.text == "damage 1 3d6 dice {} {} {}".format(*faces)
    type_at(screen, "<ctrl+a><ctrl+right><ctrl+right><backspace>2;")
    assert [one.hp for one in screen.campaign.monsters[:2]] == [50, 50 - sum(faces)]


def test_the_arrows_and_tab_select(fighting):
    assert last(type_at(fighting, "d1<down>;")).events[0].who.name == "Orc 2"
    assert last(type_at(fighting, "d1<up><up>;")).events[0].who.name == "Cy"
    assert last(type_at(fighting, "<tab><tab><tab><up>d1;")).events[0].who.name == "Ann"


@pytest.mark.parametrize("typed", ["u;", "choose nobody;", "note x;<up>;"])
def test_a_question_is_no_mode(fighting, typed):
    assert type_at(fighting, f"a2 dice 11 2 6;{typed}").campaign.questions == ()


def test_real_dice_are_asked_for_one_by_one(fighting):
    assert "Roll 1d12 for Ann's attack" in foot_of(type_at(fighting, "rule real_dice yes;a1;"))
    assert "star: roll again" in foot_of(type_at(fighting, "star;"))
    assert "cannot show 13" in foot_of(type_at(fighting, "13;"))
    assert "Roll 2d12 for damage" in foot_of(type_at(fighting, "<ctrl+u>2;<ctrl+z>7;"))
    assert "the Maiming table" in foot_of(type_at(fighting, "3 4;"))
    assert (last(type_at(fighting, "9;")).faces, fighting.campaign.monsters[0].hp) == ((12, 7, 3, 4, 9), 43)
    assert type_at(fighting, "a1;8;<escape>").prompt.text == "a1"
    assert len(last(type_at(fighting, ";8;;")).faces) == 3


@pytest.mark.parametrize("meanwhile", ["<up>", "<down>", "<up><up><up>"])
def test_a_blow_lands_on_whom_it_was_rolled_against(fighting, meanwhile):
    type_at(fighting, f"rule real_dice yes;a;7;{meanwhile}3 4;")
    assert [(one.label, one.hp) for one in fighting.campaign.creatures.values() if one.hp < one.max_hp] == [
        ("Orc 1", 43)
    ]


def test_a_paste_runs_its_lines_as_far_as_a_refusal(fighting):
    fighting.controls.paste("damage 1 1\r\n\r\ndamage 1 2\nnote half")
    assert (fighting.campaign.monsters[0].hp, fighting.prompt.text) == (47, "note half")
    fighting.controls.paste("\nbogus\ndamage 1 9\n")
    assert (fighting.campaign.monsters[0].hp, "1 more pasted line not run" in foot_of(fighting)) == (47, True)
    type_at(fighting, "<escape>").controls.paste("bestiary\ndamage 1 9\n")
    assert (fighting.page.editor.text, "1 more pasted line not run" in foot_of(fighting)) == ("", True)


def test_open_new_and_save_a_copy(fighting, path):
    type_at(fighting, "save copy;new second;hero Di fighter;")
    assert [hero.name for hero in disk.load(path.with_stem("second")).campaign.party] == ["Di"]
    assert "No such file" in foot_of(type_at(fighting, "open third;"))
    assert type_at(fighting, "<escape>open;copy;;").campaign == disk.load(path).campaign
    assert Settings.load().recent[0] == str(path.with_stem("copy"))


def test_when_saving_fails_the_warning_stands_and_play_can_move(screen, path, monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as full:
        full.setattr(os, "fsync", refuse)
        type_at(screen, "damage ann 1;damage ann 1;<ctrl+q>")
        assert (screen.finished, screen.tick()) == (False, False)
        assert [
            word for word in ("NOT SAVED", "No space left") if word not in text_of(screen.panes.header.draw(80, 3))
        ] == []
    type_at(screen, "save other;damage ann 1;")
    assert (disk.load(path.with_stem("other")).campaign.party[0].hp, screen.session.store.trouble) == (97, "")


def test_a_stale_save_is_warned_of_until_it_is_answered(screen, path):
    stale = path.read_bytes()
    type_at(screen, "damage ann 1;damage ann 2;")
    assert screen.panes.header.height(80) == 1
    path.write_bytes(stale)
    type_at(screen, "damage ann 9;")
    assert "ours.toml: It is 2 commands behind" in text_of(screen.panes.header.draw(80, 4))
    assert "Brought back 2 commands" in foot_of(type_at(screen, "restore latest;"))
    assert [entry.line for entry, _ in screen.log] == ["damage ann 2", "damage ann 1"]
    assert (screen.campaign.party[0].hp, screen.panes.header.height(80)) == (97, 1)


def test_a_change_on_disk_is_noticed_with_no_key_pressed(screen, path):
    path.write_text(CAMPAIGN.replace("Ann", "Annie"), encoding="utf-8")
    assert (screen.tick(), screen.campaign.party[0].name, "reloaded" in foot_of(screen)) == (True, "Annie", True)


def test_the_theme_is_remembered(screen):
    type_at(screen, "theme light;symbols ascii;")
    assert (Settings.load().theme, Settings.load().symbols) == ("light", "ascii")


PAGES = [
    "?",
    "hero;",
    "sheet;",
    "monster;",
    "prepare;",
    "bestiary;",
    "encounters;",
    "rules;",
    "odds;",
    "find a;",
    "open;",
]
NAMED = [
    f"<{key}>"
    for key in (
        *(one.keys[0] for one in bindings.AT_THE_PROMPT.bindings),
        "tab",
        "shift+tab",
        "ctrl+t",
        "ctrl+e",
        "backspace",
        "left",
        "right",
        "shift+right",
    )
]
IN_A_MAZE = [";", ";;", "<down>;", "map;", "go cellar anyway;", "reset deep;", "forget encounter hall 1;"]


@settings(max_examples=settings().max_examples // 3)
@given(
    st.sampled_from([CAMPAIGN, maze_text(5)]),
    st.lists(
        SENSIBLE.map("{};".format) | st.sampled_from(PAGES + NAMED + list('a1 ",龍>+')) | st.sampled_from(IN_A_MAZE),
        min_size=10,
        max_size=25,
    ),
)
def test_any_keys_leave_a_screen_that_draws_and_a_file_that_agrees(tmp_path_factory, open_session, text, scripts):
    path = tmp_path_factory.mktemp("keys") / "ours.toml"
    path.write_text(text, encoding="utf-8")
    screen = Screen(open_session(path))
    for script in scripts:
        type_at(screen, "<ctrl+u>" * (len(screen.prompt.text) > 30) + script)  # refused lines would pile up
        assert text_of(screen.panes.prompt.draw(70, 3))
        assert all(pane.draw(44, 4).title for pane in arrange(screen, screen.panes, 200, 60) if pane.is_framed)
        assert screen.page is None or page_of(screen)
    screen.close_pages()
    screen.session.close()
    assert disk.load(path).campaign == screen.campaign
