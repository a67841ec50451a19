import inspect

import pytest

from engine.language.declarations import SHORTS
from tui.app.watch_app import WatchApp
from tui.forecast.page import ForecastPage
from tui.forms.creature_forms import CreatureForm
from tui.forms.encounter_form import EncounterForm
from tui.forms.entry_form import EntryForm
from tui.forms.outcome_field import OutcomeField
from tui.forms.room_form import Challenges
from tui.forms.squads import Squads
from tui.input.key_actions import KeyActions
from tui.keys import bindings, form_keys
from tui.keys.keymap import Keymap
from tui.pages.books import BestiaryBrowser, EncounterBrowser
from tui.pages.browser import Browser
from tui.pages.map import MapPage
from tui.pages.phones import PhonesPage
from tui.pages.players import PlayersPage
from tui.pages.progress import ProgressPage
from tui.pages.sheet import SheetPage
from tui.pages.shop import ShopPage
from tui.text.editor import Editor
from tui.widgets.field import Toggle
from tui.widgets.picker import Picker
from tui.widgets.prose import Prose
from tui.widgets.rows import Rows
from tui.widgets.text import Text

KEYMAPS = {name: keymap for name, keymap in (vars(bindings) | vars(form_keys)).items() if isinstance(keymap, Keymap)}
OF_KEY_ACTIONS = ("EVERYWHERE", "UNSEEN", "AT_THE_PROMPT", "EMPTY_LINE", "TYPING", "ROLLING")
PAGES = (Browser, BestiaryBrowser, EncounterBrowser, SheetPage, ForecastPage, MapPage, PlayersPage, ProgressPage)
HANDLERS = {KEYMAPS[name]: KeyActions for name in OF_KEY_ACTIONS} | {page.keymap: page for page in PAGES}
HANDLERS |= {bindings.EDITING: Editor, bindings.WATCH: WatchApp, bindings.PHONES: PhonesPage, ShopPage.keymap: ShopPage}
HANDLERS |= {form.keys: form for form in (CreatureForm, EncounterForm, EntryForm)}
IN_A_FORM = {Toggle: "TOGGLE", Text: "PICKABLE", Prose: "PROSE", OutcomeField: "OUTCOME", Picker: "OFFERING PICKING"}
IN_A_FORM |= {
    Rows: "EMPTY_BOX ADDING PLAIN_ROW ROW",
    Squads: "SQUAD EMPTY_SQUAD_BOX",
    Challenges: "CHALLENGE NEW_CHALLENGE",
}
HANDLERS |= {KEYMAPS[name]: field for field, names in IN_A_FORM.items() for name in names.split()}


@pytest.mark.parametrize("name", KEYMAPS)
def test_every_key_has_a_handler_and_one_meaning(name):
    keymap = KEYMAPS[name]
    for binding in keymap.bindings:
        inspect.signature(getattr(HANDLERS[keymap], binding.action)).bind(None, *binding.args)
    keys = [key for binding in keymap.bindings for key in binding.keys]
    assert len(keys) == len(set(keys)) > 0


def test_the_footer_offers_only_keys_and_short_commands_that_exist():
    bound = {hint[0] for name in OF_KEY_ACTIONS for hint in KEYMAPS[name].hints}
    offered = {
        key
        for key, _ in bindings.fight_hints(moves=True, targets=True, traits=True, monsters=True)
        + bindings.PEACE_HINTS
        + bindings.MAZE_HINTS
        + bindings.QUESTION_HINTS
    }
    assert offered - bound == set(SHORTS) - {"n", "u"}
