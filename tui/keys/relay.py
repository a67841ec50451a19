"""A way round the keys that a terminal keeps for itself: Ctrl+L, then the key without its Ctrl or Shift."""

import os
from string import ascii_letters

from tui.keys.keymap import Hint, Key, key_in

KEY, SHOWN = "ctrl+l", "^l"
ASKS = "Now a letter for Ctrl+letter, or an arrow for Shift+arrow. Esc cancels."

# As the footer spells them, by TERM_PROGRAM. VS Code's differ by its platform, which over SSH is not ours.
_KEPT = {"vscode": ("^e", "^f", "^k", "^p", "^q"), "Apple_Terminal": ("shift+↑↓",)}


def relayed(key: str, character: str | None) -> Key | None:
    """What a key stands for after Ctrl+L. With Ctrl still held, a letter means the same."""
    if character:
        return (f"ctrl+{character.lower()}", None) if character in ascii_letters else None
    if key in ("up", "down", "left", "right"):
        return f"shift+{key}", None
    return (key, None) if key.startswith(("ctrl+", "shift+")) else None


def for_this_terminal(hint: Hint) -> Hint:
    """A hint never names a key that is known not to arrive."""
    keys, does = hint
    if keys in _KEPT.get(os.environ.get("TERM_PROGRAM", ""), ()):
        return f"{SHOWN} {keys.removeprefix('^').removeprefix('shift+')}", does
    return hint


def key_clicked(hint: Hint, at: int) -> Key | None:
    """As `key_in`, for a hint that may be spelt with Ctrl+L."""
    before, _, keys = hint[0].partition(" ")
    return relayed(*key_in((keys, hint[1]), at - len(before) - 1)) if before == SHOWN else key_in(hint, at)
