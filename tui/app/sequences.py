"""What one whole escape sequence means. One that is not known means nothing, and types nothing."""

import re
from collections.abc import Sequence

from textual import events
from textual.message import Message
from textual.messages import TerminalSupportsSynchronizedOutput

from tui.app import keystrokes

_BY_LETTER = {"A": "up", "B": "down", "C": "right", "D": "left", "F": "end", "H": "home"}
_BY_LETTER |= {"P": "f1", "Q": "f2", "S": "f4"}
_BY_NUMBER = dict(enumerate(("home", "insert", "delete", "end", "pageup", "pagedown", "home", "end"), 1))
_BY_NUMBER |= {code: f"f{n}" for n, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)}
_ODD_ONES = {"OM": "enter", "OR": "f3", "[Z": "shift+tab", "[~": "shift+tab"}
_ODD_ONES |= {f"[[{letter}": f"f{n}" for n, letter in enumerate("ABCDE", 1)}  # the Linux console
_ODD_ONES |= {"b": "alt+b", "f": "alt+f"}
_ODD_ONES |= {  # rxvt
    start + letter: f"{held}+{_BY_LETTER[letter.upper()]}"
    for start, held in (("[", "shift"), ("O", "ctrl"))
    for letter in "abcd"
}

_KEY = re.compile(r"[\[O]([\d:;]*)([A-Zu~])")
_MOUSE = re.compile(r"\[(<?)(\d+);(\d+);(\d+)M")
_CAN_SYNCHRONIZE = re.compile(r"\[\?2026;[12]\$y")
_ABSURD_NUMBER = re.compile(r"\d{10}")
_RELEASED = 3
_OLD_MOUSE_OFFSET = 32
_MOUSE_MODIFIERS = 0b11100
_BUTTONS: dict[int, type[events.MouseEvent]] = dict.fromkeys((0, 1, 2), events.MouseDown)
_BUTTONS |= {64: events.MouseScrollUp, 65: events.MouseScrollDown}


def meaning(sequence: str) -> Sequence[Message]:
    body = sequence.removeprefix("\x1b")
    if _ABSURD_NUMBER.search(body):
        return []
    if body in _ODD_ONES:
        return [events.Key(_ODD_ONES[body], None)]
    if mouse := _MOUSE.fullmatch(body):
        button, column, row = map(int, mouse.groups()[1:])
        return _mouse(button if mouse[1] else button - _OLD_MOUSE_OFFSET, column, row)
    if key := _KEY.fullmatch(body):
        parameters, ending = key.groups()
        is_modifier_alone = body[0] == "O" and parameters.isdigit()  # older xterm and Konsole
        return _key(f"1;{parameters}" if is_modifier_alone else parameters, ending)
    return [TerminalSupportsSynchronizedOutput()] if _CAN_SYNCHRONIZE.fullmatch(body) else []


def with_alt(sequence: str) -> Sequence[Message]:
    """Some terminals send Alt as an Escape before the key's own sequence."""
    return [keystrokes.chord(key.key, {"alt"}) for key in _key(sequence[2:-1], sequence[-1])]


def old_mouse(sequence: bytes) -> Sequence[Message]:
    """Its three numbers are raw bytes, which past column 95 are not text."""
    return _mouse(*(byte - _OLD_MOUSE_OFFSET for byte in sequence[-3:]))


def _key(parameters: str, ending: str) -> list[events.Key]:
    """The parameters are `code:shifted:base;modifiers:event;text`, and any may be missing."""
    codes, state, text, *_ = ([int(part or 0) for part in field.split(":")] for field in f"{parameters};;".split(";"))
    (code, shifted, base, *_), (bits, event, *_) = [*codes, 0, 0], [*state, 0]
    modifiers = keystrokes.held(max(0, bits - 1))
    if event == _RELEASED:
        return []
    if ending == "u":
        return keystrokes.numbered(code, modifiers, shifted, base, text)
    if (code, ending) == (27, "~"):  # xterm's modifyOtherKeys
        return keystrokes.numbered(text[0], modifiers)
    name = _BY_NUMBER.get(code) if ending == "~" else _BY_LETTER.get(ending)
    return [keystrokes.chord(name, modifiers)] if name else []


def _mouse(button: int, column: int, row: int) -> Sequence[Message]:
    """Presses and the wheel. Nothing looks at moves or releases."""
    kind = _BUTTONS.get(button & ~_MOUSE_MODIFIERS)
    if kind is None or min(column, row) < 1:
        return []
    return [kind(None, column - 1, row - 1, 0, 0, button=(button & 3) + 1, shift=False, meta=False, ctrl=False)]
