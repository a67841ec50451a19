"""Correcting the past on screen, and what the prompt does about slips."""

from tests.support.screen import foot_of, text_of, type_at

BLOWS = "a1 dice 8 5 5; attack ann dice 10 4; "


def test_a_key_picks_a_command_and_the_preview_says_what_will_change(fighting):
    type_at(fighting, BLOWS + "<ctrl+x><up><up><up><up><down>")
    assert fighting.prompt.text == "fix 4 a1 dice 8 5 5"
    picked = [line for line in fighting.panes.roll_log.draw(70, 3).lines if "selected" in line[0][1]]
    assert "Ann → Orc 1" in "".join(text for text, _ in picked[0])
    type_at(fighting, "<ctrl+u>fix 4 a1 for 50")
    assert "Orc 1 dies · Ann HP 96 → 100 · Orc 1 HP 40 → 0 · left out: attack ann" in foot_of(fighting)
    log = text_of(type_at(fighting, ";").panes.roll_log.draw(100, 30))
    assert ("takes 50" in log, "takes 10" in log, "Fixed a1 → a1 for 50" in log) == (True, False, True)
    log = text_of(type_at(fighting, "<ctrl+z>").panes.roll_log.draw(100, 30))
    assert ("takes 50" in log, "takes 10" in log) == (False, True)


def test_a_click_picks_one_unless_something_is_being_typed(fighting):
    pane = type_at(fighting, BLOWS).panes.roll_log
    row = next(at for at, line in enumerate(text_of(pane.draw(70, 30)).splitlines()) if "Orc 1 → Ann" in line)
    pane.click(3, row)
    assert fighting.prompt.text == "fix 2 attack ann dice 10 4"
    type_at(fighting, "<escape>note x")
    pane.click(3, row)
    assert fighting.prompt.text == "note x"


def test_history_leads_to_a_fix_that_completes_as_of_its_time(fighting):
    type_at(fighting, "d3;end;history;<down>;")
    assert fighting.prompt.text == "fix 2 d3"
    assert type_at(fighting, "<ctrl+w>attack or<tab>").prompt.text == "fix 2 attack Orc 1 "


def test_dice_that_a_fix_adds_fall_as_the_preview_showed(fighting):
    fighting.session.seed = None
    type_at(fighting, "d3;fix 1 damage 1 3d12")
    shown = foot_of(fighting)
    assert f"HP 47 → {type_at(fighting, ';').campaign.monsters[0].hp}" in shown


def test_tab_takes_the_marked_result(fighting):
    assert type_at(fighting, "kill 2;heal 2 5;<tab>").prompt.text == "revive 2"


def test_the_selection_moves_off_the_dead(fighting):
    names = [fighting.campaign.creatures[type_at(fighting, "d99;").selection.creature].label for _ in range(3)]
    assert names == ["Orc 2", "Ghost h1", "Ghost h1"]
    assert type_at(fighting, "<up>next;").campaign.creatures[fighting.selection.creature].label == "Orc 2"


def test_the_preview_warns_first(fighting):
    type_at(fighting, "give ann weapon Wasp poisoned;")
    for line, warning in (
        ("a1 wasp", "Poison: a hit kills!"),
        ("a1 wasp dice 9", "Poison: a hit kills!"),
        ("new Deep Maze", "Leaves this campaign"),
        ("open ours", "Leaves this campaign"),
        (" a2", "Attacks an ally!"),
    ):
        assert foot_of(type_at(fighting, f"<escape>{line}")).splitlines()[1].startswith(f" {warning}")
