"""The keymap of each context. A comment names the class whose methods are its actions."""

from tui.keys import relay
from tui.keys.keymap import Binding, Hint, Keymap, bind

_BACK = "escape ctrl+c"

# Editor

_LINE_START, _LINE_END = bind("ctrl+a home", "to_start"), bind("ctrl+e end", "to_end")
_DELETE_WORD = bind("ctrl+w alt+backspace ctrl+backspace", "delete_word")
_DELETE_TO_START, _DELETE_TO_END = bind("ctrl+u", "delete_to_start"), bind("ctrl+k", "delete_to_end")
EDITING = Keymap(
    bind("left ctrl+b", "move", -1),
    bind("right ctrl+f", "move", 1),
    bind("ctrl+left alt+left alt+b", "word_back"),
    bind("ctrl+right alt+right alt+f", "word_on"),
    bind("backspace ctrl+h", "delete_behind"),
    bind("delete ctrl+d", "delete_ahead"),
    _LINE_START,
    _LINE_END,
    _DELETE_WORD,
    _DELETE_TO_START,
    _DELETE_TO_END,
)

# KeyActions

_QUIT, _PLAYERS = bind("ctrl+q", "quit", hint=("^q", "quit")), bind("ctrl+t", "show_players", hint=("^t", "players"))
EVERYWHERE = Keymap(_QUIT, _PLAYERS)
UNSEEN = Keymap(_QUIT, bind("ctrl+c", "quit"))

_RUN, _CANCEL = bind("enter", "submit", hint=("enter", "run")), bind(_BACK, "cancel", hint=("esc", "cancel"))
_TAB = bind("tab", "complete", 1, hint=("tab", "complete"))
_UP, _DOWN = bind("up", "select", -1, hint=("↑↓", "select")), bind("down", "select", 1)
_UNDO, _REDO = bind("ctrl+z", "run", "undo", hint=("^z", "undo")), bind("ctrl+y", "run", "redo")
_EARLIER, _LATER = bind("ctrl+p", "recall", 1, False, hint=("^p", "earlier line")), bind("ctrl+n", "recall", -1, None)
_WITH_DICE = bind("ctrl+r", "recall", 1, True, hint=("^r", "with its dice"))
_FIX = bind("ctrl+x", "pick_to_fix", 1, hint=("^x", "fix"))
_LOG_UP, _LOG_DOWN = bind("pageup", "page_log", -1), bind("pagedown", "page_log", 1)
_NEXT, _HELP = bind("space", "run", "next", hint=("space", "next")), bind("? f1", "run", "help", hint=("?", "help"))

# Whatever the state of the prompt, after the keymap for that state.
AT_THE_PROMPT = Keymap(
    _RUN,
    _CANCEL,
    _UP,
    _DOWN,
    _UNDO,
    _REDO,
    _EARLIER,
    _LATER,
    _WITH_DICE,
    _FIX,
    _LOG_UP,
    _LOG_DOWN,
    bind("f1", "run", "help"),
    bind("right", "accept_ghost"),
)
_LEFT, _RIGHT = bind("left", "pick_move", -1, hint=("←→", "move")), bind("right", "pick_move", 1)
_FAR_LEFT = bind("shift+left ctrl+left alt+left alt+b", "pick_move", -3)
_FAR_RIGHT = bind("shift+right ctrl+right alt+right alt+f", "pick_move", 3)
_TRAIT = bind("+ =", "add_trait", hint=("+", "trait"))
_MONSTERS = bind("> .", "run", "auto monsters", hint=(">", "all monsters"))
EMPTY_LINE = Keymap(
    _NEXT,
    _HELP,
    _LEFT,
    _RIGHT,
    _FAR_LEFT,
    _FAR_RIGHT,
    _TRAIT,
    _MONSTERS,
    bind("tab", "next_pane", 1),
    bind("shift+tab", "next_pane", -1),
)
PLAYING_ON = frozenset(key for binding in (_RUN, _NEXT, _MONSTERS) for key in binding.keys)
TYPING = Keymap(_RUN, _TAB, bind("shift+tab", "complete", -1), _UP, _CANCEL)
FIXING_HINTS: tuple[Hint, ...] = (("enter", "fix it"), ("↑↓ ^x", "another command"), ("esc", "cancel"))
RESULT_HINTS: tuple[Hint, ...] = (("enter", "put it at the prompt"), ("↑↓", "another"), ("esc", "cancel"))
ROLLING = Keymap(
    bind("enter", "give_faces", hint=("enter", "give faces, or with none let the app roll")),
    bind("ctrl+z", "take_face_back", hint=("^z", "one back")),
    _CANCEL,
    bind("ctrl+y ctrl+x f1", "ignore"),
)

# Pages

CLOSE = bind(_BACK, "leave", hint=("esc", "close"))
READING = (bind("pagedown", "read_on", 1, hint=("pgdn", "read on")), bind("pageup", "read_on", -1))
FORECAST = Keymap(
    CLOSE._replace(hint=("esc", "stop and close")),
    bind("enter", "leave_unless_typing"),
    bind("up", "scroll", -1, hint=("↑↓", "scroll")),
    bind("down", "scroll", 1),
    *READING,
)
PROGRESS = Keymap(CLOSE._replace(hint=("esc", "cancel")))
MAP = Keymap(
    CLOSE,
    bind("ctrl+f", "forecast", hint=("^f", "forecast the way")),
    bind("enter", "leave_unless_typing"),
    bind("up", "scroll", -1, hint=("↑↓←→", "scroll")),
    bind("down", "scroll", 1),
    bind("left", "pan", -1),
    bind("right", "pan", 1),
    *READING,
)
PHONES = Keymap(CLOSE, bind("enter", "leave_unless_typing"), bind("tab", "switch_blocks"))
PLAYERS = Keymap(bind("escape ctrl+t", "leave"))

# WatchApp

WATCH = Keymap(bind("q ctrl+q ctrl+c", "exit"))

# The footer of an empty prompt also offers the short commands, and as many more keys as fit.

_CHANGES = (("c", "check"), ("d", "damage"), ("h", "heal"))
_MONSTER = ("m", "monster")
_MORE = Keymap(_PLAYERS, _FIX, _EARLIER, _WITH_DICE, _QUIT, _HELP).hints
_TAKE: tuple[Hint, ...] = (("enter", "do it"), *Keymap(_UNDO).hints)
PEACE_HINTS: tuple[Hint, ...] = (("s", "start"), _MONSTER, *_CHANGES, *Keymap(_UNDO).hints, *_MORE)
MAZE_HINTS: tuple[Hint, ...] = (*_TAKE, ("↑↓", "offer"), ("g", "go"), ("t", "try"), *_CHANGES, *_MORE)
QUESTION_HINTS: tuple[Hint, ...] = (*_TAKE, ("↑↓", "another answer"), *_CHANGES, *Keymap(_HELP).hints)


def fight_hints(*, moves: bool, targets: bool, traits: bool, monsters: bool) -> tuple[Hint, ...]:
    """Of the keys for the turn, only those that would do something."""
    now = Keymap(*[_MONSTERS] * monsters, *[_LEFT] * moves, *[_UP._replace(hint=("↑↓", "target"))] * targets)
    return (*_TAKE, *now.hints, *Keymap(*[_TRAIT] * traits, _NEXT).hints, ("a", "attack"), *_CHANGES, _MONSTER, *_MORE)


def _help(does: str, *bindings: Binding) -> tuple[str, str]:
    return " ".join(binding.shown for binding in bindings), does


HELP = (
    _help("run the line, or take what is on offer", _RUN),
    _help("pick a move", _LEFT, _RIGHT),
    _help("pick the move three along", _FAR_LEFT, _FAR_RIGHT),
    _help("pick a target, an offer, an answer, a result or a row", _UP, _DOWN),
    _help("add one of the hero's traits to the roll, or another", _TRAIT),
    _help("play all the monsters' turns; a full stop does too", _MONSTERS),
    _help("pass the turn", _NEXT),
    _help("undo, redo", _UNDO, _REDO),
    _help("fix an earlier command; ↑ ↓ pick it", _FIX),
    _help("complete; on an empty line, the next pane", _TAB),
    _help("cancel", _CANCEL),
    _help("earlier and later lines", _EARLIER, _LATER),
    _help("earlier lines, with the dice they rolled", _WITH_DICE),
    _help("scroll the log, or on through a room's text", _LOG_UP, _LOG_DOWN),
    _help("turn to the players' view, and back", _PLAYERS),
    _help("start and end of the line", _LINE_START, _LINE_END),
    _help("delete a word, to the start, to the end", _DELETE_WORD, _DELETE_TO_START, _DELETE_TO_END),
    _help("this help, on an empty line; type to search it", _HELP),
    _help("quit; all is saved already", _QUIT),
    (relay.SHOWN.upper(), "then a letter or an arrow: that key with Ctrl or Shift, if your terminal keeps it"),
)
