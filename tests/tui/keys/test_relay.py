"""Every action has a way that VS Code's terminal and macOS Terminal pass."""

import pytest

from tests.support.forms import fill
from tests.support.screen import foot_of, keys_in, type_at
from tui.keys import bindings, form_keys, relay
from tui.keys.keymap import Keymap

# What one or the other keeps, or sends as something else, with its usual settings.
NEVER_ARRIVE = {f"ctrl+{letter}" for letter in "efgjkpqv"} | {"f1", "shift+up", "shift+down", "home", "end"}
NEVER_ARRIVE |= {f"{held}+{key}" for held in ("ctrl", "alt") for key in ("left", "right", "backspace")}
KEYMAPS = [one for one in (vars(bindings) | vars(form_keys)).values() if isinstance(one, Keymap)]


def test_every_action_can_be_reached():
    plain = [(letter, letter) for letter in "abcdefghijklmnopqrstuvwxyz"] + [("up", None), ("down", None)]
    lost = NEVER_ARRIVE - {relay.relayed(*key)[0] for key in plain}
    every = [binding for keymap in KEYMAPS for binding in keymap.bindings]
    reached = {(one.action, one.args) for one in every if set(one.keys) - lost}
    assert {(one.action, one.args) for one in every} == reached
    assert relay.KEY not in NEVER_ARRIVE | {key for one in every for key in one.keys}


def test_a_letter_is_that_letter_with_ctrl_once(screen):
    assert "Ctrl+letter" in foot_of(type_at(screen, "damage ann 7;<ctrl+l>"))
    assert type_at(screen, "pp").prompt.text == "damage ann 7p"
    assert type_at(screen, "<ctrl+l>Q").finished


def test_an_arrow_is_that_arrow_with_shift(screen):
    fill(screen, "sheet ann;;{Weapons}<up><ctrl+l><up><ctrl+l><up><ctrl+s>")
    assert [one.name for one in screen.campaign.party[0].weapons] == ["Talker", "mace", "bow"]


@pytest.mark.parametrize("key", ["<escape>", ";", "5", "é"])
def test_any_other_key_only_cancels(screen, key):
    type_at(screen, f"note a<ctrl+l>{key}q")
    assert (screen.prompt.text, screen.finished) == ("note aq", False)


def test_so_does_a_paste(screen):
    type_at(screen, "<ctrl+l>").controls.paste("note a")
    assert (screen.message, type_at(screen, "q").prompt.text) == (None, "note aq")


@pytest.mark.parametrize(
    ("terminal", "script", "hint", "key"),
    [
        ("vscode", "bestiary;", "^l e edit", "ctrl+e"),
        ("Apple_Terminal", "bestiary;", "^e edit", "ctrl+e"),
        ("Apple_Terminal", "sheet ann;;{Weapons}<up>", "^l ↑↓ move", "shift+down"),
    ],
)
def test_the_footer_names_the_way_that_works(screen, monkeypatch, terminal, script, hint, key):
    monkeypatch.setenv("TERM_PROGRAM", terminal)
    *above, footer = foot_of(fill(screen, script)).splitlines()
    assert screen.panes.prompt.click(footer.index(hint), len(above)) == (key, None)


@pytest.mark.parametrize(
    ("script", "quits"),
    [
        *((one, True) for one in ("<ctrl+q>", "<ctrl+c>", "<ctrl+l>q", "quit;", "kill bob;quiy<backspace>t;")),
        *((one, False) for one in ("q;", "quit", "note they quit;", "<escape>")),
    ],
)
def test_quitting_from_the_notice_that_the_terminal_is_too_small(screen, script, quits):
    for key in keys_in(script):
        screen.controls.press_unseen(*key)
    assert (screen.finished, screen.prompt.text, screen.session.revision) == (quits, "", 0)
