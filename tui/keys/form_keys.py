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

_FILLING_IN = (
    bind("enter ctrl+s", "save", hint=("enter", "save")),
    bind("tab down", "scroll", 1, hint=("tab ↑↓", "field")),
    bind("shift+tab up", "scroll", -1),
    bind("pagedown", "read_on", 1),
    bind("pageup", "read_on", -1),
    bind("space", "toggle"),
    bind("ctrl+o", "break_line"),
)
_KEEP_DRAFT = CLOSE._replace(hint=("esc", "close, keeping the draft"))
FORM = Keymap(*_FILLING_IN, _KEEP_DRAFT)
ENCOUNTER_FORM = Keymap(*_FILLING_IN, _FORECAST, _KEEP_DRAFT)
_IN_A_ROOM = (bind("ctrl+n", "add_challenge", hint=("^n", "challenge")), _FORECAST, CLOSE)
ROOM_FORM = Keymap(*_FILLING_IN, *_IN_A_ROOM)
CHALLENGE_LIST = Keymap(
    bind("enter", "open_challenge", hint=("enter", "open")),
    bind("ctrl+s", "save", hint=("^s", "save")),
    *_FILLING_IN[1:],
    *_IN_A_ROOM,
)
