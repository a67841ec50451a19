"""The keys and clicks that run a fight. The order is Ann, Orc 1, Orc 2, Bob, Cy, Ghost h1."""

import pytest

from tests.support.screen import foot_of, last, text_of, type_at
from tui.keys import bindings, form_keys
from tui.keys.keymap import Keymap, key_in


@pytest.fixture
def calm(fighting):
    """No question or death can come of the dice."""
    return type_at(fighting, "rule fumbles 1-12 none x;rule maiming 1-12 none x;")


def click(screen, name, text, size=(78, 9)):
    pane = getattr(screen.panes, name)
    y, row = next((y, row) for y, row in enumerate(text_of(pane.draw(*size)).splitlines()) if text in row)
    screen.controls.click(pane, row.index(text), y)
    return screen


def test_enter_says_what_it_will_do_does_it_and_is_one_step_of_undo(calm):
    before = calm.campaign
    assert "Enter has Ann attack Orc 1 with mace: 50%, 2d12 damage · then Orc 1" in foot_of(calm)
    assert (last(type_at(calm, ";")).line, calm.campaign.active.label) == ('attack Ann 1 with "mace"', "Orc 1")
    assert type_at(calm, "<ctrl+z>").campaign == before


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("2", 'attack Ann 2 with "mace"'),
        ("orc 2", 'attack Ann 2 with "mace"'),
        ("<down>", 'attack Ann 2 with "mace"'),
        ("<up><up><up>", 'attack Ann 1 with "mace"'),
        ("<down><right>", 'attack Ann 2 with "bow"'),
        ("<left>2", 'attack Ann 2 with "Talker"'),
        ("+", 'attack Ann 1 with "mace" trait "Courage"'),
        ("+2", 'attack Ann 2 with "mace" trait "Courage"'),
        ("++", 'attack Ann 1 with "mace"'),
        ("+<right>", 'attack Ann 1 with "bow"'),
        ("turn bob;damage cy 3;<left>", 'cast Bob "Instant Heal" on Cy'),
        ("turn bob;damage party 3;<left>ann", 'cast Bob "Instant Heal" on Ann'),
        ("turn bob;damage cy 3;<shift+left><down>", 'cast Bob "Daze" on 2'),
        ("give bob spell Sleep;turn bob;<shift+right><down>", 'cast Bob "Sleep" on 2,1'),
        ("give bob spell Sleep;turn bob;<shift+right>2", 'cast Bob "Sleep" on 2'),
        ("turn bob;<right>1-2", 'cast Bob "Flame" on 1,2'),
    ],
)
def test_a_move_a_target_and_a_trait_are_picked(calm, keys, line):
    assert (last(type_at(calm, f"{keys};")).line, calm.prompt.text) == (line, "")


def test_a_target_or_an_answer_may_have_its_real_dice(fighting):
    assert last(type_at(fighting, "orc 2 dice 11 2 6;")).faces == (11, 2, 6)
    assert last(type_at(fighting, "1 dice 2;")).faces == (2,)


def test_a_target_that_hides_or_changes_sides_is_marked_no_more(calm):
    assert "attack Orc 2" in foot_of(type_at(calm, "hide 1;"))
    assert "attack Orc 1" in foot_of(type_at(calm, "reveal 1;ally 2;"))


def test_naming_a_friend_warns_first(calm):
    assert "Attacks an ally! Enter has Ann attack Bob" in foot_of(type_at(calm, "bob"))


def test_each_turn_selects_its_own_target(calm):
    type_at(calm, "2; attack bob dice 9 1;  ")
    assert (calm.campaign.active.label, last(type_at(calm, "a dice 2;")).events[0].target.name) == ("Cy", "Orc 1")
    assert last(type_at(calm, "  a dice 2;")).events[0].target.name == "Orc 2"


def test_a_typed_attack_leaves_the_turn_for_enter_to_pass(calm):
    assert "Enter passes the turn to Orc 1." in foot_of(type_at(calm, "a2;"))
    assert type_at(calm, ";").campaign.active.label == "Orc 1"


def test_one_key_plays_all_the_monsters_and_the_log_ends_with_what_came_of_it(calm):
    assert "> all monsters" in foot_of(type_at(calm, " "))
    assert type_at(calm, ">").campaign.active.label == "Bob"
    assert "of 2 attacks hit" in text_of(calm.panes.roll_log.draw(76, 3))
    assert "> all monsters" not in foot_of(calm)


def test_a_question_is_answered_by_enter_the_arrows_or_a_name(fighting):
    assert "Who takes a free attack on Ann? Enter chooses Orc 2." in foot_of(type_at(fighting, "a2 dice 11 2 6;"))
    assert "First answer the fumble" in foot_of(type_at(fighting, " "))
    for keys, line in [(";", "choose 2"), ("<up>;", "choose nobody"), ("1;", "choose 1"), ("nobody;", "choose nobody")]:
        assert last(type_at(fighting, keys)).line == line
        type_at(fighting, "<ctrl+z>")


def test_real_dice_are_asked_for_by_an_offer_and_by_the_monsters(calm):
    assert "Roll 1d12 for Ann's attack" in foot_of(type_at(calm, "rule real_dice yes;2;"))
    assert type_at(calm, "<escape>").prompt.text == "2"
    assert (type_at(calm, ";9;3 4;").campaign.monsters[1].hp, calm.campaign.active.label) == (43, "Orc 1")
    assert "Roll 1d12 for Orc 2's attack" in foot_of(type_at(calm, ">2;"))
    assert (last(type_at(calm, "3;")).faces, calm.campaign.active.label) == ((2, 3), "Bob")


def test_an_offer_is_fixed_by_its_line(calm):
    assert type_at(calm, ";<ctrl+x>").prompt.text == 'fix 1 attack Ann 1 with "mace"'
    type_at(calm, "<ctrl+u>fix 1 attack 2 dice 9 3 4;")
    assert ([one.hp for one in calm.campaign.monsters[:2]], calm.campaign.active.label) == ([50, 43], "Orc 1")


def test_enter_does_not_take_what_an_edit_has_just_put_on_offer(calm, path):
    path.write_text(path.read_text(encoding="utf-8").replace('["mace", ', "["), encoding="utf-8")
    assert (type_at(calm, ";").campaign.active.label, "reloaded" in foot_of(calm)) == ("Ann", True)


@pytest.mark.parametrize("size", [(78, 1), (78, 9)])
def test_a_click_picks_and_a_second_takes(calm, size):
    before = calm.campaign
    assert click(click(click(calm, "card", "mace", size), "card", "bow", size), "monsters", "2 Orc").campaign is before
    assert last(click(calm, "monsters", "2 Orc")).line == 'attack Ann 2 with "bow"'


def test_a_click_on_a_friend_selects_them_and_leaves_the_weapon_on_the_foe(calm):
    assert "Enter has Ann attack Orc 1" in foot_of(click(click(calm, "party", "Cy"), "party", "Cy"))
    assert last(type_at(calm, "h1;")).events[0].who.name == "Cy"


def test_the_line_under_the_prompt_and_the_footer_can_be_clicked(calm):
    before = calm.campaign
    assert click(calm, "prompt", "Enter has").campaign.active.label == "Orc 1"
    assert click(calm, "prompt", "undo").campaign == before
    assert "with bow" in foot_of(click(calm, "prompt", "→"))
    assert click(calm, "prompt", "help").page
    assert not click(calm, "prompt", "close").page


def test_every_hint_stands_for_a_key_of_its_keymap():
    for keymap in (one for one in (vars(bindings) | vars(form_keys)).values() if isinstance(one, Keymap)):
        keys = {key for binding in keymap.bindings for key in binding.keys}
        for hint in keymap.hints:
            clicked = {key_in(hint, at)[0] for at in range(-1, len(" ".join(hint)))}
            assert clicked <= keys or keymap is bindings.TYPING, hint


def test_a_line_that_is_no_command_lists_results_and_enter_only_puts_one_at_the_prompt(calm):
    before = calm.campaign
    type_at(calm, "atack 2").search()
    assert text_of(calm.panes.results.draw(78, 3)).startswith("›attack ")
    assert "Ann → Orc 2" in text_of(calm.panes.results.draw(78, 3))
    assert (type_at(calm, ";").prompt.text.split()[0], calm.campaign) == ("attack", before)
    assert last(type_at(calm, ";")).events[0].target.name == "Orc 2"


def test_a_result_can_be_clicked(calm):
    type_at(calm, "atack 2").search()
    assert click(calm, "results", "attack").prompt.text.startswith("attack ")


def test_enter_never_swaps_a_refused_command_for_its_remedy(calm):
    assert type_at(calm, "kill 2;attack 2;;").prompt.text == "attack 2"
    assert "Orc 2 is dead" in foot_of(calm)
