"""Pickers, rows, counts, toggles and notes, by key and by click."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.model.state import Condition, Gear, Result, Squad
from engine.store import disk
from tests.support.forms import click, fill, row_with, rows_of
from tests.support.screen import Screen, foot_of, last
from tests.support.table import CAMPAIGN
from tui.text.lines import width_of
from tui.text.symbols import in_ascii


def newest(screen):
    return screen.campaign.party[-1]


def test_the_quick_way_to_a_hero(screen):
    hero = newest(fill(screen, "hero;Glacia<tab>fighter<tab>3;"))
    assert (hero.name, hero.hero_class, hero.level, screen.page) == ("Glacia", "fighter", 3, None)


@pytest.mark.parametrize(
    ("keys", "calling"),
    [("<down><down>;;", "holy man"), ("fr<down><tab>;", "frenetic"), ("Hedge Witch;", "Hedge Witch"), (";", "fighter")],
)
def test_a_class_is_picked_or_is_any_words(screen, keys, calling):
    assert newest(fill(screen, "hero;Di<tab>" + keys)).hero_class == calling


@pytest.mark.parametrize(
    ("keys", "spell"),
    [
        ("sle;", "Sleep"),
        ("sle<up>;", "sle"),
        ("Lock;", "Lock Portal"),
        ("Portal;", "Portal"),
        ("port<down>;", "Lock Portal"),
    ],
)
def test_a_picker_finishes_a_word_only_while_it_shows_that_as_chosen(screen, keys, spell):
    assert [one.name for one in newest(fill(screen, "hero;Di{Spells}" + keys + ";")).spells] == [spell]


def test_any_words_are_a_trait_and_a_near_miss_is_pointed_out(screen):
    fill(screen, "hero;Di{Traits}Talks to moths;Strenght;")
    assert "Did you mean Strength?" in " ".join(rows_of(screen))
    assert [one.name for one in newest(fill(screen, ";")).traits] == ["Talks to moths", "Strenght"]


def test_escape_shuts_a_picker_before_its_form(screen):
    assert "frenetic" in " ".join(rows_of(fill(screen, "hero;<tab>")))
    assert "frenetic" not in " ".join(rows_of(fill(screen, "<escape>")))
    assert fill(screen, "<escape>").page is None


def test_the_arrows_visit_every_row_and_no_picker_holds_them_up(screen):
    fill(screen, "sheet bob;;")
    stops = [row_with(fill(screen, "<down>"), "›") for _ in range(22)]
    assert (len(set(stops)), screen.page.field.label) == (22, "Name")


def test_the_pr_shows_its_sum_as_gear_is_switched(screen):
    fill(screen, "hero;{Armor} {Shield}y")
    assert row_with(screen, "[-] [+] P.R.").endswith("P.R. 9 = 6 + armor 2 + shield 1")
    assert "P.R. 10 = 6 + armor 2 + helm 1 + shield 1" in rows_of(click(screen, "[ ]", "Helm"))


def test_steppers_keep_within_the_range(screen):
    click(fill(screen, "hero;Di"), "[-]", "Level")
    assert screen.page.value_of("level") == 1
    for _ in range(12):
        click(screen, "[+]", "Level")
    assert newest(click(screen, "Save")).level == 10


def test_a_row_is_removed_and_put_back(screen):
    before = screen.campaign
    assert "bow is off the list" in foot_of(fill(screen, "sheet ann;;{Weapons}<up><up><delete>"))
    assert fill(screen, "<ctrl+z><ctrl+s>").campaign == before
    click(click(fill(screen, ";"), "Remove", "mace"), "Save")
    assert [one.name for one in screen.campaign.party[0].weapons] == ["bow", "Talker"]


def test_a_row_has_a_form_that_can_be_cancelled(screen):
    fill(screen, "monster;Hag{Tricks}Stare;<up>;{Damage}2d6<escape>;{Mazes at}hard{Condition}Slow turns 2;")
    assert row_with(screen, "→") == "→ Mazes at RONA 9 and puts on Slow (2 turns)"
    fill(screen, "<ctrl+s><ctrl+s>")
    assert screen.campaign.bestiary[-1].spells == (Gear("Stare", mazes=9, condition=Condition("Slow", turns=2)),)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("sheet ann;;{Weapons}<up>;{Damage}lots;", "dice such as"),
        ("sheet ann;;{Weapons}<up>;<ctrl+u>;", "expected a name"),
        ("sheet ann;;{Weapons}<up>;{Condition}Slow, Hex;<ctrl+s>", "only a condition"),
        ("encounters;<ctrl+e>{Monsters}<up>;Zzz;", "No kind of monster"),
        ("encounters;<ctrl+e>{Monsters}<up>;{How many}0;", "from 1 to 1,000"),
    ],
)
def test_a_bad_value_keeps_a_rows_form_open(screen, keys, cause):
    assert cause in " ".join(rows_of(fill(screen, keys)))
    assert "[ Done ]" in rows_of(screen)[-1]


def test_monsters_are_picked_and_counted_by_key(screen):
    fill(screen, "prepare;Den<tab><down>;+++-3 gh<down>;<up> <up><right><down><down> <down>;<ctrl+s>")
    assert screen.campaign.encounters[-1].monsters == (Squad("Orc", 5), Squad("Ghost", 3, hidden=True))


def test_monsters_are_picked_and_counted_by_click(screen):
    fill(screen, "prepare;Den")
    for text in ("add a monster", "Maze Rat", "[+]", "[+]", "[-]", "Save"):
        click(screen, text)
    assert screen.campaign.encounters[-1].monsters == (Squad("Maze Rat", 2),)


@pytest.mark.parametrize(
    "opening", ["hero;Di", "sheet ann;;", "monster;Imp", "prepare;Den", "room;Den", "challenge;Pit"]
)
def test_notes_keep_their_lines_in_the_file(screen, path, opening):
    fill(screen, opening + "{Notes}One.;;Three.<up>Two.<ctrl+s>")
    assert 'notes = """\nOne.\nTwo.\nThree."""' in path.read_text(encoding="utf-8")
    assert disk.load(path).campaign == screen.campaign


def test_a_paste_keeps_its_lines_in_notes_and_is_rows_in_a_list(screen):
    fill(screen, "hero;Di{Items}").controls.paste("rope\r\nchalk\n")
    fill(screen, "{Notes}").controls.paste("One.\r\n\x1b[31mTwo.")
    hero = newest(fill(screen, "<ctrl+s>"))
    assert ([one.name for one in hero.items], hero.notes) == (["rope", "chalk"], "One.\n[31mTwo.")


def test_a_click_in_a_note_puts_the_caret_there(screen):
    click(fill(screen, "hero;Di{Notes}One two;three"), "two")
    assert newest(fill(screen, "and <ctrl+s>")).notes == "One and two\nthree"


def test_an_outcomes_words_are_only_words_and_its_effects_have_a_form(screen):
    assert "are not rolled" in " ".join(rows_of(fill(screen, "challenge;Pit{Failure}Take damage 2d12")))
    fill(click(screen, "Effects", "Failure"), "1d6{Brings}2 orc;;;")
    wanted = Result(text="Take damage 2d12", damage="1d6", monsters=(Squad("Orc", 2),))
    assert screen.campaign.encounters[0].challenges[0].failure == wanted


def test_a_challenge_taken_off_its_room_goes_when_that_is_saved(screen):
    fill(screen, "challenge Pit;challenge Door;encounters;<ctrl+e>{Challenges}<up><delete>;Gate;")
    assert [one.name for one in screen.campaign.encounters[0].challenges] == ["Pit", "Door", "Gate"]
    assert [one.name for one in fill(screen, "<ctrl+s>").campaign.encounters[0].challenges] == ["Pit", "Gate"]
    assert last(screen).line == 'forget challenge "Door" in "Cellar"'


def test_the_next_room_is_in_the_same_quest(screen):
    fill(screen, "room;Porch<tab>Barrow<ctrl+n>Tomb<ctrl+n><escape>")
    assert ([one.quest for one in screen.campaign.encounters[1:]], screen.drafts) == (["Barrow"] * 2, {})


def test_a_new_hero_shows_the_dice_and_not_a_roll_that_will_not_count(screen):
    page = " ".join(rows_of(fill(screen, "hero;Di{Level}2"), (136, 34)))
    assert ("│ 6d12 │" in page, "▆" in page) == (True, False)


OPENINGS = ["hero;", "sheet bob;", "sheet bob;;", "monster;", "prepare;", "room;A", "encounters;<ctrl+e>", "challenge;"]
OPENINGS += ["bestiary;", "encounters;", "?", "odds;"]
KEYS = "<tab> <tab><tab><tab> <shift+tab> <up> <down> <left> ; <delete> <ctrl+z> <ctrl+e> <ctrl+n> <pagedown> <escape>"
STEPS = st.sampled_from([*KEYS.split(), " ", "+", "orc", "3", '"', "龍" * 30, "a,"]) | st.tuples(
    st.integers(0, 75), st.integers(0, 17)
)


@given(
    st.sampled_from(OPENINGS),
    st.sampled_from([(46, 10), (76, 18), (136, 34)]),
    st.lists(STEPS, min_size=15, max_size=40),
)
def test_any_keys_and_clicks_leave_a_page_that_fits(tmp_path_factory, open_session, opening, size, steps):
    path = tmp_path_factory.mktemp("forms") / "ours.toml"
    path.write_text(CAMPAIGN, encoding="utf-8")
    screen = Screen(open_session(path))
    for step in steps:
        lines = fill(screen, "" if screen.page else "<escape>" + opening).page.draw(*size).lines
        assert (len(lines), max(map(width_of, lines)) <= size[0] + 1) == (size[1], True)
        assert in_ascii("".join(text for line in lines for text, _ in line)).replace("龍", "").isascii()
        fill(screen, step) if isinstance(step, str) else screen.controls.click(screen.panes.page, *step)
    screen.close_pages()
    screen.session.close()
    assert disk.load(path).campaign == screen.campaign


def test_a_row_is_moved(screen):
    fill(screen, "sheet ann;;{Weapons}<up><shift+up><shift+up><shift+up><ctrl+s>")
    assert [one.name for one in screen.campaign.party[0].weapons] == ["Talker", "mace", "bow"]


def test_renaming_a_challenge_is_no_change_to_its_rooms_form(screen):
    fill(screen, "challenge Pit;challenge Door;encounters;<ctrl+e>{Challenges}<up><up>;fall;")
    assert screen.page.changes == {}


def test_what_forms_did_is_replayed_from_the_log_of_an_earlier_evening(screen, path, open_screen):
    fill(screen, "challenge Pit;roll d6;encounters;<ctrl+e>{Notes}a;b{Monsters}<up>+{Challenges}<up><delete><ctrl+s>")
    screen.session.close()
    later = fill(open_screen(path), "fix 2 nothing;")
    [cellar] = later.campaign.encounters
    assert (later.session.revision, cellar.notes, cellar.challenges, cellar.monsters[1].count) == (4, "a\nb", (), 2)


def test_a_click_on_nothing_shuts_a_picker(screen):
    fill(screen, "prepare;Den<tab>").page.draw(76, 60)
    screen.controls.click(screen.panes.page, 70, 55)
    assert "Maze Rat" not in " ".join(rows_of(screen))
