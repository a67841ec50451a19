"""Keys, and the methods that they call."""

from typing import NamedTuple

Hint = tuple[str, str]  # for the footer: the key, and what it does

Key = tuple[str, str | None]  # its name, and its character if it is a printable one

_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_SHOWN = {" ": "Space", "escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "delete": "Del", **_ARROWS}
_NAMES = {shown.lower(): key for key, shown in _SHOWN.items()}


class Binding(NamedTuple):
    keys: tuple[str, ...]  # a printable character as itself, and any other key by Textual's name
    action: str  # a method of the context's handler, which may return False to pass the key on
    args: tuple[object, ...] = ()
    hint: Hint | None = None

    @property
    def shown(self) -> str:
        held, plus, key = self.keys[0].rpartition("+") if len(self.keys[0]) > 1 else ("", "", self.keys[0])
        return f"{held.title()}{plus}".replace("Ctrl+", "^") + (_SHOWN.get(key) or key.title())


def key_in(hint: Hint, at: int) -> Key:
    """The key that a click on this cell of a hint stands for. Of several, the words mean the one that goes on."""
    names = hint[0]
    word = names[names.rfind(" ", 0, at) + 1 :].split()[0] if 0 <= at < len(names) else names.split()[0]
    if arrows := [one for one in word if one in _ARROWS.values()]:
        arrow = names[at] if 0 <= at < len(names) and names[at] in arrows else arrows[1]
        return word[: -len(arrows)] + _NAMES[arrow], None
    key = _NAMES.get(word, word.replace("^", "ctrl+"))
    return key, key if len(key) == 1 else None


def bind(keys: str, action: str, *args: object, hint: Hint | None = None) -> Binding:
    return Binding(tuple(" " if key == "space" else key for key in keys.split()), action, args, hint)


class Keymap:
    """The keys of one context. Its hints come in the order declared."""

    def __init__(self, *bindings: Binding) -> None:
        self.bindings = bindings
        self.hints = tuple(binding.hint for binding in bindings if binding.hint)
        self._by_key = {key: binding for binding in bindings for key in binding.keys}

    def press(self, handler: object, key: str, character: str | None) -> bool:
        """Whether the key was taken."""
        binding = self._by_key.get(character or key)
        return binding is not None and getattr(handler, binding.action)(*binding.args) is not False
