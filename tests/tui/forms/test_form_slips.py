"""Slips in a form: they can be seen, undone and dropped, and nothing typed is taken for something else."""

import pytest

from engine.model.state import Exit
from engine.rules.protection import protection
from engine.store import disk
from tests.support.forms import click, fill, rows_of
from tests.support.screen import foot_of
from tui.widgets.text import Amount


def hero(holder, name):
    return next(one for one in holder.campaign.party if one.name == name)


def test_a_draft_is_named_when_its_form_reopens(screen):
    fill(screen, "sheet ann;;{Weapons}<escape><up><delete>{Notes}oops<escape>;")
    assert "left unsaved: Weapons, Notes" in foot_of(screen)


@pytest.mark.parametrize("drop", [lambda screen: fill(screen, "<ctrl+r>"), lambda screen: click(screen, "Reset")])
def test_a_draft_can_be_dropped(screen, drop):
    before = screen.campaign
    drop(fill(screen, "sheet ann;;x{Helm} {Items}rope, to{Notes}oops<escape>;"))
    assert "left unsaved" not in foot_of(fill(screen, "<tab>"))
    assert fill(screen, "<ctrl+s>").campaign == before


def test_dropping_a_draft_can_be_undone(screen):
    fill(screen, "sheet ann;;{Helm} {Notes}keep<escape>;<ctrl+r><ctrl+z><ctrl+s>")
    assert (hero(screen, "Ann").helm, hero(screen, "Ann").notes) == (False, "keep")


def test_a_draft_keeps_the_quest_that_it_began_in(screen, path):
    fill(screen, "room;Porch<tab>Barrow<ctrl+n>Tomb<escape>room;;")
    assert [(one.name, one.quest) for one in disk.load(path).campaign.encounters[-2:]] == [
        ("Porch", "Barrow"),
        ("Tomb", "Barrow"),
    ]


@pytest.mark.parametrize(
    "slip",
    [
        "<ctrl+u>",
        "several letters",
        "{Level}9",
        "{Armor} ",
        "{Weapons}<escape><up><delete>",
        "{Weapons}<escape><up><shift+up>",
        "{Traits}<down>;",
        "{Weapons}<escape><up>;s;",
    ],
)
def test_any_slip_is_undone_and_redone_from_any_field(screen, slip):
    before = screen.campaign
    fill(screen, "sheet ann;;" + slip + "{Notes}")
    slipped = [field.copy().contents for field in screen.page.fields.values()]
    fill(screen, "<ctrl+z><ctrl+y>")
    assert [field.contents for field in screen.page.fields.values()] == slipped
    assert screen.page.has_unsaved_typing
    assert fill(screen, "<ctrl+z><ctrl+s>").campaign == before
    assert len(screen.pages) == 1


def test_a_new_edit_leaves_nothing_to_redo(screen):
    fill(screen, "sheet ann;;{Level}9<ctrl+z>{Notes}Brave<ctrl+y>")
    assert "nothing to redo" in foot_of(screen)
    assert (hero(fill(screen, "<ctrl+s>"), "Ann").level, hero(screen, "Ann").notes) == (2, "Brave")


def test_typing_in_each_field_is_a_step_of_its_own(screen):
    fill(screen, "sheet ann;;{Notes}Brave{Level}9<ctrl+z><ctrl+s>")
    assert (hero(screen, "Ann").level, hero(screen, "Ann").notes) == (2, "Brave")


def test_undo_does_not_take_back_what_play_gave(screen):
    fill(screen, "sheet ann;;{Weapons}<escape><up><delete><escape>give ann axe;sheet ann;;<ctrl+r><ctrl+z><ctrl+s>")
    assert [one.name for one in hero(screen, "Ann").weapons] == ["mace", "bow", "axe"]


@pytest.mark.parametrize("leave", ["<shift+tab>", "<ctrl+n>", "[Add]", "Notes", "[ Save ]"])
def test_a_marked_choice_is_taken_however_the_box_is_left(screen, leave):
    fill(screen, "hero;Di{Weapons}swo")
    if leave.startswith("<"):
        fill(screen, leave)
    else:
        click(screen, leave)
    if screen.page and screen.page.has_unsaved_typing:
        fill(screen, "<ctrl+s>")
    assert [one.name for one in hero(screen, "Di").weapons] == ["sword"]


def test_tabs_count_from_a_sheet_as_they_do_from_its_form(screen):
    fill(screen, "sheet bob;<tab><tab>4<tab><tab><tab><tab><tab> ;")
    bob = hero(screen, "Bob")
    assert (bob.hero_class, bob.level, bob.armor) == ("holy man", 4, True)


def test_a_monsters_fields_keep_the_order_of_the_first_release(screen):
    kind = fill(screen, "monster;Hag<tab>3<tab>9<tab>40<tab>2d6<tab>bow<tab>ice<tab>claw<tab><tab>Sly<ctrl+s>")
    hag = kind.campaign.bestiary[-1]
    assert (hag.pr, hag.max_hp, hag.damage, hag.resists, hag.weak_to) == (9, "40", "2d6", ("bow",), ("ice",))
    assert (hag.weapons[0].name, hag.notes) == ("claw", "Sly")


def test_a_level_typed_in_says_that_it_brings_no_hit_points(screen):
    assert "levelup" in " ".join(rows_of(fill(screen, "sheet ann;;{Level}3")))


def test_typing_under_challenges_names_a_new_one(screen):
    fill(screen, "room;Vault{Challenges}iron door;")
    assert [one.name for one in screen.campaign.encounters[-1].challenges] == ["iron door"]


def test_a_lock_that_is_not_there_yet_is_offered_as_the_next_challenge(screen):
    fill(screen, "room;Vault{Exits}cellar;<up>;{Needs}grille;")
    assert "Add it under Challenges" in " ".join(rows_of(screen))
    vault = fill(screen, "{Challenges};;<ctrl+s>").campaign.encounters[-1]
    assert (vault.exits, vault.challenges[0].name) == ((Exit("Cellar", needs="grille"),), "grille")


@pytest.mark.parametrize(
    ("typed", "advice"), [("Belfry", "add this exit from there."), ("cellar needs grille", "Add it under Challenges.")]
)
def test_an_exit_that_is_refused_advises_no_command(screen, typed, advice):
    error = fill(screen, f"room;Vault{{Exits}}{typed};").page.errors["exits"]
    assert error.endswith(advice) and "NAME" not in error


def test_a_click_puts_the_caret_in_a_name(screen):
    fill(click(fill(screen, "hero;Glcia"), "cia"), "a;")
    assert screen.campaign.party[-1].name == "Glacia"


@pytest.mark.parametrize(
    ("form", "button", "title"),
    [("hero", "Sheets", "Sheet: Ann"), ("monster", "Bestiary", "Bestiary"), ("room", "List", "Encounters")],
)
def test_a_new_form_leads_to_those_that_are_there(screen, form, button, title):
    click(fill(screen, f"{form};"), button, "Close")
    assert (screen.page.draw(76, 20).title, len(screen.pages)) == (title, 1)


def test_a_wide_form_lists_those_that_are_there(screen):
    assert any("Bob level 1 holy man" in row for row in rows_of(fill(screen, "hero;"), (196, 44)))


def test_saving_says_how_to_get_back(screen):
    assert "type bestiary" in foot_of(fill(screen, "monster;Hag;"))


def test_the_form_after_a_monsters_is_for_a_monster(screen):
    assert fill(screen, "m orc;sheet 1;;<ctrl+n>").page.draw(76, 20).title == "New monster"


def test_edit_and_a_name_opens_their_form(screen):
    assert hero(fill(screen, "edit bob;by;"), "Bobby")


def test_quitting_from_an_unsaved_form_warns_once(screen):
    assert not fill(screen, "hero;Di<ctrl+q>").finished
    assert "not saved" in foot_of(screen)
    assert fill(screen, "<ctrl+q>").finished


def test_quitting_from_an_untouched_form_does_not_warn(screen):
    assert fill(screen, "sheet ann;;<ctrl+q>").finished


@pytest.mark.parametrize(("size", "over_the_entry"), [((76, 8), (60, 3)), ((46, 10), (5, 7))])
def test_the_wheel_scrolls_what_it_is_over(screen, size, over_the_entry):
    before = rows_of(fill(screen, "bestiary;"), size)
    screen.controls.wheel(screen.panes.page, 1, *over_the_entry)
    assert rows_of(screen, size) != before and screen.page.at == 0
    screen.controls.wheel(screen.panes.page, 1, 3, 1)
    assert screen.page.at == 1


@pytest.mark.parametrize("form", ["hero;Di", "edit ann;", "edit 1;", "monster;Imp", "room;Hall", "challenge;Lock"])
def test_a_sign_in_any_number_of_a_form_saves_or_is_refused(screen, form):
    page = fill(screen, f"add orc;{form}").page
    for field in [one for one in page.fields.values() if isinstance(one, Amount)]:
        for typed in ("-999999", "-1", "+1"):
            field.editor.set(typed)
            page.review()
            assert rows_of(screen)
        if field.key in page.errors:
            field.editor.set(field.initial)
    assert fill(screen, "<ctrl+s>").page is None


def test_a_sign_adjusts_what_a_new_hero_would_have_had(screen):
    fill(screen, "hero;Di{Level}+1{P.R.}+1{Armor} <ctrl+s>")
    assert (hero(screen, "Di").level, protection(screen.campaign.rules, hero(screen, "Di"))) == (2, 9)


def test_the_steppers_of_a_heros_pr_leave_gear_counting(screen):
    for step in (1, 1, -1):
        (screen.page or fill(screen, "edit bob;").page).fields["pr"].add(step)
    assert (hero(fill(screen, "<ctrl+s>"), "Bob").pr, hero(screen, "Bob").pr_bonus) == (None, 1)


def test_a_sign_adjusts_in_a_rows_form(screen):
    fill(screen, "edit bob;{Spells}<escape><up>;{Cost}+2{Mazes at}-1<ctrl+s><ctrl+s>")
    assert (hero(screen, "Bob").spells[-1].cost, hero(screen, "Bob").spells[-1].mazes) == (7, 6)
