"""The keys of the table, declared once for the controls, the help and the manual."""

from typing import NamedTuple


class Key(NamedTuple):
    shown: str
    does: str
    actions: dict[str, str] = {}  # noqa: RUF012 - Textual's name for each key, and its action


KEYS = (
    Key("Enter", "run the line; if it is empty, start the fight on offer", {"enter": "submit"}),
    Key("Space", "next turn, on an empty line"),
    Key("^Z ^Y", "undo, redo", {"ctrl+z": "undo", "ctrl+y": "redo"}),
    Key("↑ ↓", "select a row, or another answer", {"up": "up", "down": "down"}),
    Key("Tab", "complete; on an empty line, the next pane", {"tab": "tab", "shift+tab": "back_tab"}),
    Key("Esc", "cancel", {"escape": "cancel", "ctrl+c": "cancel"}),
    Key("^P ^N", "earlier and later lines", {"ctrl+p": "earlier", "ctrl+n": "later"}),
    Key("^R", "earlier lines, with the dice they rolled", {"ctrl+r": "earlier_with_dice"}),
    Key("PgUp PgDn", "scroll the log", {"pageup": "page_up", "pagedown": "page_down"}),
    Key("^T", "turn to the players' view, and back"),
    Key("^A ^E", "start and end of the line"),
    Key("^W ^U ^K", "delete a word, to the start, to the end"),
    Key("?", "this help, on an empty line; type to search it", {"f1": "help"}),
    Key("^Q", "quit; all is saved already"),
)
ACTIONS = {name: action for key in KEYS for name, action in key.actions.items()}
ON_AN_EMPTY_LINE = {" ": "next", "?": "help"}
