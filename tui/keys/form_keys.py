"""The keymaps of lists and forms."""

from tui.keys.bindings import CLOSE, READING
from tui.keys.keymap import Keymap, bind

_CHOOSING = (bind("up shift+tab", "scroll", -1, hint=("↑↓", "choose")), bind("down tab", "scroll", 1))
_BROWSING = (CLOSE, bind("?", "leave_unless_searching"), bind("enter", "take"), *_CHOOSING)
_EDITING_A_BOOK = (bind("ctrl+e", "edit", hint=("^e", "edit")), bind("ctrl+n", "make", hint=("^n", "new")))
_FORECAST = bind("ctrl+f", "forecast", hint=("^f", "forecast"))
BROWSER = Keymap(*_BROWSING, *READING)
BESTIARY = Keymap(*_BROWSING, *_EDITING_A_BOOK, *READING)
ENCOUNTERS = Keymap(*_BROWSING, *_EDITING_A_BOOK, _FORECAST, *READING)
SHOP = Keymap(
    bind("enter", "take", hint=("enter", "buy")),
    bind("left", "turn", -1, hint=("←→", "buyer")),
    bind("right", "turn", 1),
    *(one for one in _BROWSING if "enter" not in one.keys),
    bind("ctrl+z", "undo", hint=("^z", "undo")),
    *_EDITING_A_BOOK,
)

# SheetPage

SHEET = Keymap(
    bind("enter ctrl+e", "edit", hint=("enter", "edit")),
    bind("tab", "edit", 1),
    bind("shift+tab", "edit", -1),
    bind("left", "turn", -1, hint=("←→", "another")),
    bind("right", "turn", 1),
    bind("up", "scroll", -1, hint=("↑↓", "scroll")),
    bind("down", "scroll", 1),
    CLOSE,
    *(one._replace(hint=None) for one in READING),
)

# Forms

_MOVING = (
    bind("tab", "tab", 1, hint=("tab", "next")),
    bind("shift+tab", "tab", -1),
    bind("down", "arrow", 1),
    bind("up", "arrow", -1),
    bind("ctrl+z", "travel", -1),
    bind("ctrl+y", "travel", 1),
    bind("ctrl+r", "reset"),
    *(one._replace(hint=None) for one in READING),
)
_SAVING = (bind("enter", "save", hint=("enter", "save")), bind("ctrl+s", "save"))
SAVE = _SAVING[1]._replace(hint=("^s", "save"))  # for the footer, where Enter does something else
_ANOTHER = bind("ctrl+n", "save_and_make_another", hint=("^n", "save+new"))
FORM = Keymap(*_SAVING, *_MOVING, CLOSE, _ANOTHER)
ENCOUNTER_FORM = Keymap(*_SAVING, *_MOVING, CLOSE, _FORECAST, _ANOTHER)
ENTRY_FORM = Keymap(
    _SAVING[0]._replace(hint=("enter", "done")), _SAVING[1], *_MOVING, CLOSE._replace(hint=("esc", "cancel"))
)

# Fields, whose keys come before their form's

TOGGLE = Keymap(
    bind("space x", "switch", hint=("space", "switch")), bind("y Y", "show", True), bind("n N", "show", False)
)
PICKABLE = Keymap(bind("space", "offer", hint=("space", "pick")))
PROSE = Keymap(bind("enter ctrl+o", "break_line", hint=("enter", "new line")))
OUTCOME = Keymap(bind("ctrl+e", "open_effects", hint=("^e", "effects")), bind("ctrl+o", "break_line"))
_REMOVE = bind("delete backspace", "remove", hint=("del", "remove"))
_OPEN = bind("enter ctrl+e", "open", hint=("enter", "edit"))
_COUNTING = (bind("+ = right", "count", 1, hint=("+ -", "count")), bind("- left", "count", -1))
EMPTY_BOX = PICKABLE
ADDING = Keymap(bind("enter", "add", hint=("enter", "add")))
_REORDERING = (bind("shift+up", "reorder", -1, hint=("shift+↑↓", "move")), bind("shift+down", "reorder", 1))
PLAIN_ROW = Keymap(_REMOVE, *_REORDERING)
ROW = Keymap(_OPEN, *PLAIN_ROW.bindings)
CHALLENGE = Keymap(_OPEN, _REMOVE)
SQUAD = Keymap(
    *_COUNTING,
    bind("space", "hide", hint=("space", "hide")),
    _OPEN,
    _REMOVE,
    *(one._replace(hint=None) for one in _REORDERING),
)
EMPTY_SQUAD_BOX = Keymap(*_COUNTING, *EMPTY_BOX.bindings)
NEW_CHALLENGE = Keymap(bind("enter space", "make", hint=("enter", "add")))

# Picker, whose keys come before its field's

_IN_A_LIST = (
    bind("down", "move", 1, hint=("↑↓", "choose")),
    bind("up", "up"),
    bind("pagedown", "move", 8),
    bind("pageup", "move", -8),
    bind("escape", "close", hint=("esc", "shut list")),
)
OFFERING = Keymap(*_IN_A_LIST)
PICKING = Keymap(bind("enter", "pick", hint=("enter", "pick")), bind("tab ctrl+s", "pick_and_pass"), *_IN_A_LIST)
