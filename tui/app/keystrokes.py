"""What a character or a key's number means, by the names that the keymaps use.

The numbers are those of https://sw.kovidgoyal.net/kitty/keyboard-protocol/.
"""

import sys
from collections.abc import Sequence

from textual.events import Key

_MODIFIERS = ("shift", "alt", "ctrl", "super", "hyper", "meta", "caps_lock")  # by bit; Num Lock changes nothing
_CAPITALS = {"shift", "caps_lock"}
_NAMES = {8: "backspace", 9: "tab", 13: "enter", 27: "escape", 127: "backspace"}
_FUNCTION_KEYS = range(57344, 63744)  # these type nothing, whatever text comes with them
_KEYPAD_TEXT = dict(enumerate("0123456789./*-+", 57399)) | {57415: "=", 57416: ","}
_KEYPAD_NAMES = {57414: "enter"} | dict(
    enumerate(("left", "right", "up", "down", "pageup", "pagedown", "home", "end", "insert", "delete"), 57417)
)
# Older terminals cannot tell these apart, so fingers do not.
_SAME_AS = {"shift+backspace": "backspace", "ctrl+[": "escape", "ctrl+i": "tab", "ctrl+m": "enter"}
# For terminals that do not say which key of a US keyboard was pressed.
_LATIN = {
    **dict(zip("йцукенгшщзфывапролдячсмитьіў", "qwertyuiopasdfghjklzxcvbnmso", strict=True)),
    **dict(zip("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm", strict=True)),
}


def plain(character: str) -> Key:
    """A character that came by itself."""
    code = ord(character)
    if code in _NAMES:
        return Key(_NAMES[code], None)
    if code < ord(" "):
        return Key(f"ctrl+{chr(code + ord('@')).lower()}", None)
    return Key(character, character)


def held(bits: int) -> set[str]:
    return {name for bit, name in enumerate(_MODIFIERS) if bits >> bit & 1}


def chord(name: str, modifiers: set[str]) -> Key:
    whole = "+".join([*sorted(modifiers - {"caps_lock"}), name])
    return Key(_SAME_AS.get(whole, whole), None)


def numbered(code: int, modifiers: set[str], shifted: int = 0, base: int = 0, text: Sequence[int] = ()) -> list[Key]:
    """`code` is the key in the user's layout, `shifted` the same with Shift, and `base` the key in a US layout."""
    if name := _NAMES.get(code) or _KEYPAD_NAMES.get(code):
        return [chord(name, modifiers)]
    if code in _FUNCTION_KEYS and code not in _KEYPAD_TEXT:
        return []
    key, typed = _KEYPAD_TEXT.get(code) or _character(code), "".join(map(_character, text))
    if modifiers <= _CAPITALS:
        typed = typed or _unspoken_text(key, _character(shifted), modifiers)
    elif "alt" not in modifiers or typed.lower() == key:  # only Option and AltGr make other letters
        typed = ""
    if typed or not key:
        return [plain(character) for character in typed]
    if not key.isascii():
        key = _character(base) or _LATIN.get(key.lower(), key)
    return [chord(key.lower(), modifiers)]


def _unspoken_text(key: str, shifted: str, modifiers: set[str]) -> str:
    """What a key types, where the terminal has not said."""
    if key.isalpha():
        return key.upper() if len(modifiers) == 1 else key  # Shift undoes Caps Lock
    return shifted if shifted and "shift" in modifiers else key


def _character(code: int) -> str:
    return chr(code) if code <= sys.maxunicode and chr(code).isprintable() else ""
